"""Any family against the line, as useless inputs are added."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.path_chart import PathChart, Series
from components.figures.traces import answer, points
from components.framework.ask import Ask
from components.framework.picture import Frames, Picture, Trace
from components.labs.dimensions import contest
from components.labs.dimensions.controls import MODEL, P, along_p
from components.labs.dimensions.grid import Grid
from components.teaching.families import FAMILIES
from components.teaching.verdicts import beats_the_slider
from components.teaching.wording import listed, number
from core.wording import counted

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
    rivals = [Series(family.short_title, best, theme.TEST, answer="test")]
    if family.knob:
        symbol = family.knob.symbol
        rivals = [
            Series(
                f"Best {symbol}" if len(symbol) < 3 else "At its best",
                best,
                theme.TEST,
                answer="test",
            ),
            Series(flexibility.name_at(here), grid.errors[:, here], theme.VARIANCE, "dot", "test"),
        ]
    against_p = PathChart(
        along_p(grid.inputs),
        contest.curves(ask, grid.line, *rivals),
        contest.Y_TITLE,
        top,
        beneath=_first_lead(grid, leads),
        id="against-p",
        title="As useless inputs are added",
    )

    def picture(index: int) -> Picture:
        p, line, errors = grid.inputs[index], float(grid.line[index]), grid.errors[index]
        done, name = bool(grid.done[index]), flexibility.title_at(here)
        own = Series(family.short_title, errors, theme.TEST, answer="test", mark_best=done)
        title = f"{family.title}: the whole curve, at p = {p}"
        u = PathChart(
            flexibility, contest.curves(ask, line, own), contest.Y_TITLE, top, title=title
        )
        hint = f"mean test MSE of {grid.draws} fits"
        return Picture(
            [u.at(here), against_p.at(index)],
            f"{_verdict(grid, index)} {lead_story(grid.ladder, leads)}" if done else "",
            contest.readouts(ask, line, errors[here], name, hint),
            code=contest.code(
                ask, name, flexibility.source(flexibility.level), p, grid.n, grid.draws
            ),
        )

    begun = [p for p in ask.drawn(P) if not np.isnan(grid.errors[grid.inputs.index(p), here])]
    return Frames(P.key, {P.format(p): picture(grid.inputs.index(p)) for p in begun})


def line_leads(inputs: Sequence[int], standings: Sequence[int]) -> list[tuple[int, int]]:
    """The first and last p of each stretch in which the line is ahead."""
    runs = groupby(zip(inputs, standings, strict=False), lambda pair: pair[1] > 0)
    stretches = ([p for p, _ in run] for ahead, run in runs if ahead)
    return [(stretch[0], stretch[-1]) for stretch in stretches]


def lead_story(inputs: Sequence[int], leads: Sequence[tuple[int, int]]) -> str:
    if not leads:
        return "The line never leads here."
    if leads[0] == (inputs[0], inputs[-1]):
        return "The line leads at every p."

    def stretch(first: int, last: int) -> str:
        if first == last:
            return f"at p = {first}"
        return f"from p = {first} {'on' if last == inputs[-1] else f'to {last}'}"

    if len(leads) > 2:
        return f"The lead keeps changing hands, and the line first has it at p = {leads[0][0]}."
    only = "only " * (leads[-1][1] < inputs[-1])
    return f"The line leads {only}{listed([stretch(*lead) for lead in leads])}."


def _first_lead(grid: Grid, leads: Sequence[tuple[int, int]]) -> list[Trace]:
    if not leads or leads[0][0] == grid.ladder[0]:
        return []
    p = leads[0][0]
    name, height = f"The line first leads at p = {p}", grid.line[grid.inputs.index(p)]
    ring = points([p], [height], theme.INK, name=name, size=18, symbol="circle-open", keyed=True)
    return answer("test", ring)


def _verdict(grid: Grid, index: int) -> str:
    flexibility, errors, p = grid.flexibility, grid.errors[index], grid.inputs[index]
    family, best = flexibility.family, flexibility.best(errors)
    here = flexibility.levels.index(flexibility.level)
    name = family.title + f" at its best ({flexibility.name_at(best)})" * bool(family.knob)
    useless = counted(p - 1, "useless input") if p > 1 else "no useless inputs"
    said = f"{contest.verdict(name, grid.line[index], errors[best])}, with {useless}."
    if beats_the_slider(flexibility, here, errors):
        said += f" The typed {flexibility.name_at(here)} does better still: {number(errors[here])}."
    return said
