"""The best subset of a table's inputs at each size, and the size that each rule picks."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from components.figures.path_chart import PathChart
from components.figures.subsets import (
    FIT,
    RULE_TITLES,
    SCORES,
    SEARCH_TITLES,
    SEARCHED,
    SubsetGrid,
    along_sizes,
    rule_chart,
    rule_path,
    search_code,
    subset_steps,
    validation_code,
)
from components.framework.ask import Ask
from components.framework.elements import Content, button, el, table
from components.framework.findings import Path
from components.framework.picture import Column, Columns, Frames, Panel, Picture
from components.framework.wording import decimals_for, listed, sentences
from components.labs.your_data import controls as c
from components.labs.your_data.comparison import Unfittable
from components.labs.your_data.least_squares import contrasts_code, needs_a_number
from components.labs.your_data.notes import about
from components.labs.your_data.rows import words_for
from components.labs.your_data.source import Source
from components.teaching.scripts import script
from core.assessment.coefficients import contrasts
from core.assessment.identifiable import require_identifiable
from core.assessment.subsets import Selection, select
from core.checks import InputError
from core.language import tr, trn
from core.models.subset_search import MOST_EXACT
from core.sample import Sample
from core.tables.prepare import Prepared
from core.wording import quoted, shortened

FOLDS, MOST_NAMED = 10, 12


def subsets_view(ask: Ask, source: Source, prepared: Prepared) -> Frames | Picture:
    if prepared.sample.classes:
        ask.conceal(c.SIZE, c.SEARCH, c.RULE)
        return needs_a_number(ask, source)
    sample, names, references = _inputs(ask, prepared)
    dependence, p = source.dependence, sample.inputs
    is_cut_short = ask[c.SEARCH] == "best" and p > MOST_EXACT
    search, folds = "forward" if is_cut_short else ask[c.SEARCH], min(FOLDS, dependence.most_folds)
    found = select(sample, search, dependence.split(sample, folds, ask[c.SPLIT]))
    is_tied = dependence.kind != "none"
    rule = ask.choose(c.RULE, c.RULE.options, "cv" if is_tied else "bic")
    pick, sweep = found.pick(rule), along_sizes(c.SIZE.key, p)
    ask.offer(c.SIZE, range(p + 1), pick)
    paths = {name: rule_path(sweep, found, name) for name in RULE_TITLES}
    mallows = "rss[d] / rss[-1] * (n - p - 1) - n + 2 * (d + 1)"
    paths["cp"] = replace(
        paths["cp"], values=found.mallows_cp, name=tr("Mallows’ Cp"), code=mallows
    )
    paths["rss"] = replace(paths["rss"], better=None)
    for name in ("rss", "cv"):  # these are in the outcome's units, which may be small
        paths[name] = replace(paths[name], decimals=decimals_for(paths[name].values[0]))
    caption = _caption(paths[rule].name, pick, p, is_cut_short, is_tied)
    code = source.code(prepared) + _script(source, prepared, search, rule, folds, ask[c.SPLIT])
    facts = [*references, words_for(dependence).folds]

    @cache
    def cards() -> tuple[SubsetGrid, PathChart, Panel]:
        title = tr("{search}: the inputs at each size", search=tr(SEARCH_TITLES[search]))
        grid = SubsetGrid(sweep, found, names, title)
        chart = rule_chart(replace(paths[rule], short=" "), pick)
        return grid, chart, about(ask, source, prepared, facts)

    def draw(size: int) -> Columns:
        grid, chart, notes = cards()
        return [grid.at(size), [chart.at(size), _picks(found, paths, names, size), notes]]

    def picture(size: int) -> Picture:
        shown = dict.fromkeys([rule, "bic", "adjusted", "cp", "rss"])
        findings = [paths[name].at(size) for name in shown]
        body = code.replace(SEARCHED, f"d = {size}\n{SEARCHED}")
        return Picture(
            partial(draw, size),
            caption,
            findings,
            code=script(body, findings),
            takeaway=partial(subset_steps, sample, search, size, mallows=True),
        )

    return ask.frames(c.SIZE, picture)


def _inputs(ask: Ask, prepared: Prepared) -> tuple[Sample, list[str], list[str]]:
    """With each text column's first label left out; their names; and what to say of that."""
    sample, references = contrasts(prepared.sample)
    names = list(sample.names)
    try:
        require_identifiable(sample.x, names)
    except InputError as error:
        ask.conceal(c.SIZE, c.SEARCH, c.RULE)
        raise Unfittable(str(error)) from None
    said = [
        tr(
            "Each label of {name} is chosen on its own, and is set against {label}.",
            name=quoted(name),
            label=quoted(label),
        )
        for name, label in references.items()
        if len(prepared.labels[name]) > 2
    ]
    return sample, names, said


def _caption(rule: str, pick: int, p: int, is_cut_short: bool, is_tied: bool) -> str:
    if p == 1:
        return tr("With one input there is little to choose. Tick more, and compare their subsets.")
    limit = tr(
        "Best subset is exact for up to {most} inputs, so with {count} this is forward selection.",
        most=MOST_EXACT,
        count=p,
    )
    return sentences(
        limit if is_cut_short else "",
        tr("{rule} picks {size} of the {count} inputs.", rule=rule, size=pick, count=p),
        tr("Only cross-validation allows for rows that are tied together.")
        if is_tied
        else tr("Other subsets may fit almost as well."),
        tr("Picked inputs get p-values that are too small."),
    )


def _picks(found: Selection, paths: dict[str, Path], names: list[str], size: int) -> Panel:
    rules = [rule for rule in paths if rule != "rss"]
    buttons: list[Content] = [
        button(
            f"d = {found.pick(rule)}",
            {c.RULE.key: rule, c.SIZE.key: str(found.pick(rule))},
            class_="link",
            aria_label=tr("{rule}: d = {size}", rule=paths[rule].name, size=found.pick(rule)),
        )
        for rule in rules
    ]
    header = [tr("CV") if rule == "cv" else tr(RULE_TITLES[rule]) for rule in rules]
    kept = [shortened(names[at], 30) for at in np.flatnonzero(found.chosen[size])]
    if size > MOST_NAMED:
        kept[MOST_NAMED - 1 :] = [tr("{count} more", count=size - MOST_NAMED + 1)]
    said = trn(
        "The model with {count} input has {names}.",
        "The model with {count} inputs has {names}.",
        size,
        names=listed(kept),
    )

    def saved() -> list[Column]:
        scores = (Column(path.name, path.values) for path in paths.values())
        return [Column("d", range(len(found.rss))), *scores]

    body = [table(["", *header], [[tr("Picks"), *buttons]], "compact")]
    body += [el("p", said)] if size else []
    return Panel("picks", tr("What each rule picks"), body, table=saved)


def _script(
    source: Source, prepared: Prepared, search: str, rule: str, folds: int, seed: int
) -> str:
    code = f"{contrasts_code(prepared, contrasts(prepared.sample)[0])}x, y = sample.x, sample.y\n"
    code += f"n, p = x.shape\n{search_code(search)}{SEARCHED}print(subsets[d])  # from 0{SCORES}"
    if rule == "cv":
        code += FIT + validation_code(folds, seed, *source.dependence.arguments)
    return code
