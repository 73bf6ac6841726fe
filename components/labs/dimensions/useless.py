"""Any family against the line, as useless inputs are added."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.path_chart import PathChart
from components.figures.traces import answer, points
from components.framework.ask import Ask
from components.framework.findings import Finding, Path, Sweep
from components.framework.picture import Columns, Frames, Picture, Trace
from components.framework.wording import number, sentences
from components.labs.dimensions import contest
from components.labs.dimensions.controls import MODEL, P, along_p
from components.labs.dimensions.grid import Grid
from components.teaching.families import FAMILIES
from components.teaching.sweeps import along
from components.teaching.verdicts import beats_the_slider
from core.language import tr, trn

LEAST_TOP = 0.05  # where every fit is exact


def useless_inputs_view(ask: Ask) -> Frames:
    family = FAMILIES[ask[MODEL]]
    grid = Grid(ask, family)
    flexibility, best = grid.flexibility, grid.best
    here = flexibility.levels.index(flexibility.level)
    typical = np.fmin.reduce(grid.errors, axis=1)
    reach = max(np.nanmax(typical), min(grid.line.max(), 2 * grid.line.min()), LEAST_TOP)
    top = round_up(1.2 * reach)
    # A typed p is drawn, but the story of the whole curve does not depend on it.
    stops = [at for at, p in enumerate(grid.inputs) if p in grid.ladder and grid.done.all()]
    leads = line_leads(grid.ladder, [contest.standing(grid.line[at], best[at]) for at in stops])
    by_p, floor, y_title = along_p(ask), contest.noise_floor(ask), tr(contest.Y_TITLE)
    line, curves = contest.line_path(by_p, grid.line), _rivals(grid, by_p, here)
    against_p = PathChart(
        by_p,
        [floor, line, *curves],
        y_title,
        top,
        beneath=_first_lead(grid, leads),
        id="against-p",
        title=tr("As useless inputs are added"),
        ringed=[],
    )
    hint = trn("mean test MSE of {count} fit", "mean test MSE of {count} fits", grid.draws)
    by_level, source = along(flexibility), flexibility.source(flexibility.level)

    def picture(index: int) -> Picture:
        p, done = grid.inputs[index], grid.done[index]
        sweep = by_level if done else replace(by_level, contenders=[])
        own = contest.rival_path(sweep, grid.errors[index], family, family.short_title)
        rival = own.at(here, name=flexibility.title_at(here), hint=hint)
        findings: list[Finding] = [rival, line.at(index, hint=hint), floor, *curves]

        def draw() -> Columns:
            title = tr("{model}: the whole curve, at p = {p}", model=family.title, p=p)
            u = PathChart(sweep, [floor, line.at(index), own], y_title, top, title=title)
            return [u.at(here), against_p.at(index)]

        caption = sentences(_verdict(grid, index), lead_story(grid.ladder, leads)) if done else ""
        code = contest.code(ask, findings, source, p, grid.n, grid.draws)
        return Picture(draw, caption, findings, code=code)

    begun = [p for p in ask.drawn(P) if not np.isnan(grid.errors[grid.inputs.index(p), here])]
    return Frames(P.key, {P.format(p): picture(grid.inputs.index(p)) for p in begun})


def _rivals(grid: Grid, by_p: Sweep, here: int) -> list[Path]:
    """The family at its best for each p and, if it has a slider, at the level of that."""
    family = grid.flexibility.family
    best = Path(
        "best-error", by_p, grid.best, family.short_title, answer="test", model=family.title
    )
    if not family.knob:
        return [best]
    symbol, level = family.knob.symbol, grid.flexibility.name_at(here)
    fixed = replace(best, key="level-error", values=grid.errors[:, here], name=level)
    name = tr("Best {what}", what=symbol) if len(symbol) < 3 else tr("At its best")
    return [replace(best, name=name), replace(fixed, colour=theme.VARIANCE, dash="dot")]


def line_leads(inputs: Sequence[int], standings: Sequence[int]) -> list[tuple[int, int]]:
    """The first and last p of each stretch in which the line is ahead."""
    runs = groupby(zip(inputs, standings, strict=False), lambda pair: pair[1] > 0)
    stretches = ([p for p, _ in run] for ahead, run in runs if ahead)
    return [(stretch[0], stretch[-1]) for stretch in stretches]


def lead_story(inputs: Sequence[int], leads: Sequence[tuple[int, int]]) -> str:
    if not leads:
        return tr("The line never leads here.")
    first, last = leads[0]
    if len(leads) > 1:
        return tr("The lead keeps changing hands, and the line first has it at p = {p}.", p=first)
    if (first, last) == (inputs[0], inputs[-1]):
        return tr("The line leads at every p.")
    if first == last:
        return tr("The line leads only at p = {p}.", p=first)
    if last == inputs[-1]:
        return tr("The line leads from p = {p} on.", p=first)
    return tr("The line leads only from p = {first} to {last}.", first=first, last=last)


def _first_lead(grid: Grid, leads: Sequence[tuple[int, int]]) -> list[Trace]:
    if not leads or leads[0][0] == grid.ladder[0]:
        return []
    p = leads[0][0]
    name, height = tr("The line first leads at p = {p}", p=p), grid.line[grid.inputs.index(p)]
    ring = points([p], [height], theme.INK, name=name, size=18, symbol="circle-open", keyed=True)
    return answer("test", ring)


def _verdict(grid: Grid, index: int) -> str:
    flexibility, errors, p = grid.flexibility, grid.errors[index], grid.inputs[index]
    family, best = flexibility.family, flexibility.best(errors)
    here = flexibility.levels.index(flexibility.level)
    tuned = tr("{model} at its best ({at})", model=family.title, at=flexibility.name_at(best))
    typed = tr("The typed value does better still: {error}.", error=number(errors[here]))
    useless = trn("{count} input is useless.", "{count} inputs are useless.", p - 1)
    return sentences(
        useless if p > 1 else tr("No input is useless."),
        contest.verdict(tuned if family.knob else family.title, grid.line[index], errors[best]),
        typed if beats_the_slider(flexibility, here, errors) else "",
    )
