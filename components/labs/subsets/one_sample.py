"""One sample's search: which inputs it takes at each size, and which size each rule picks."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.path_chart import PathChart
from components.figures.subsets import (
    FIT,
    RULE_TITLES,
    SCORES,
    SEARCHED,
    SubsetGrid,
    along_sizes,
    rule_chart,
    rule_path,
    subset_steps,
    validation_code,
)
from components.figures.traces import points
from components.framework.ask import Ask
from components.framework.elements import Content, button, el, table
from components.framework.findings import Finding, Path, Quantity
from components.framework.picture import Column, Figure, Frames, Panel, Picture
from components.framework.wording import sentences
from components.labs.subsets.problem import FOLDS, RULE, SIZE, Problem
from components.teaching.errors import Errors, error_paths
from components.teaching.scripts import script
from core.assessment.subsets import select
from core.language import tr, trn
from core.models.subset_search import every_subset

MOST_DOTTED = 11  # inputs, for which every subset gets a dot
TESTED = """intercept, slopes = fit(x, y, subsets[d])
test = noise**2 + intercept**2 + np.sum((mixing @ slopes - effects) ** 2)
"""


class Searched(Problem):
    def __init__(self, ask: Ask, folds: bool = False) -> None:
        super().__init__(ask)
        ask.limit(SIZE, self.p)
        self.sample, self.found = self.searched(self.seed, folds)
        self.sweep = along_sizes(SIZE.key, self.p)
        self.false, self.missed = self.mistakes(self.found)
        test = self.population.test_errors(self.sample, self.found.slopes)
        errors = error_paths(self.sweep, self.found.rss / self.n, test, self.population, self.title)
        self.errors = Errors(
            replace(errors.train, code="rss[d] / n"),
            replace(errors.test, code="test"),
            replace(errors.floor, code="noise**2"),
        )

    def script(self, size: int, more: str, findings: list[Quantity]) -> str:
        start = f"{self.code}x, y = draw({self.seed})\nd = {size}\n"
        return script(start + SEARCHED + FIT + TESTED + more, findings)

    def verdict(self, size: int) -> str:
        false, missed = int(self.false[size]), int(self.missed[size])
        if not false and not missed:
            return tr("That is the true model.")
        misses = trn(
            "It misses {count} input that matters.", "It misses {count} inputs that matter.", missed
        )
        keeps = trn("It keeps {count} useless input.", "It keeps {count} useless inputs.", false)
        return sentences(misses if missed else "", keeps if false else "")


def search_view(ask: Ask) -> Frames:
    it = Searched(ask)
    (train, test, floor), found = it.errors, it.found
    best = found if it.search == "best" else select(it.sample, "best")
    names = [f"x{at}".translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")) for at in range(1, 16)]
    least = Path("least", it.sweep, best.rss / it.n, tr("Best subset’s training MSE"))
    top = round_up(1.02 * max(train.values[0], test.values[0]))

    @cache
    def charts() -> tuple[SubsetGrid, Callable[[int], Figure]]:
        title = tr("{search}: the inputs at each size", search=it.title)
        grid = SubsetGrid(it.sweep, found, names[: it.p], title, it.useful, best.chosen)
        return grid, _error_chart(it, top)

    def draw(size: int) -> list[Figure]:
        grid, errors_at = charts()
        return [grid.at(size), errors_at(size)]

    def picture(size: int) -> Picture:
        counting = f"sum(at >= {it.useful} for at in subsets[d])"
        false = Quantity("false-picks", it.false[size], tr("False picks"), tr("useless, but kept"))
        findings = [
            train.at(size),
            test.at(size),
            floor,
            replace(false, answer="truth", decimals=0, code=counting),
        ]
        if (found.chosen[size] != best.chosen[size]).any():
            lead = tr(
                "A stepwise search never undoes a step: its training MSE is {own}, where best "
                "subset reaches {least}.",
                own=train.at(size),
                least=least.at(size),
            )
        elif size:
            lead = tr("No other subset of this size fits the training points more closely.")
        else:
            lead = tr("With no input, the model predicts the mean.")
        ending = tr("The test MSE is lowest at d = {size}.", size=test.best)
        return Picture(
            lambda: draw(size),
            sentences(lead, it.verdict(size), ending),
            [*findings, least],
            code=it.script(size, "", findings),
            takeaway=lambda: subset_steps(it.sample, it.search, size),
        )

    return ask.frames(SIZE, picture)


def rules_view(ask: Ask) -> Frames:
    it, rule = Searched(ask, folds=True), ask[RULE]
    (train, test, _), found = it.errors, it.found
    paths = {name: rule_path(it.sweep, found, name) for name in RULE_TITLES}
    cp, cv = paths["cp"], replace(paths["cv"], short=tr("CV"))
    pick = found.pick(rule)
    ask.prefer(SIZE, pick)
    caption = sentences(
        tr("{rule} picks d = {size}.", rule=paths[rule].name, size=pick),
        it.verdict(pick),
        tr("No size has a lower test MSE.")
        if pick == test.best
        else tr(
            "Its test MSE is {own}; the lowest is {least}, at d = {size}.",
            own=test.at(pick),
            least=test.at_best,
            size=test.best,
        ),
        tr("RSS falls with every input, so it always takes them all.") if rule == "rss" else "",
    )
    more = SCORES + validation_code(FOLDS, it.seed)

    @cache
    def cards() -> tuple[PathChart, PathChart, Panel]:
        top = round_up(1.02 * max(cv.values[0], test.values[0]))
        title = tr("Cp and cross-validation estimate the test MSE")
        errors = PathChart(it.sweep, [train, cp, cv, test], tr("MSE"), top, title=title)
        return errors, rule_chart(replace(paths[rule], short=" "), pick), _picks(it)

    def picture(size: int) -> Picture:
        def draw() -> list[Figure | list[Figure | Panel]]:
            errors, own, panel = cards()
            return [errors.at(size), [own.at(size), panel]]

        shown = dict.fromkeys([rule, "cp", "cv"])
        findings = [*(paths[name].at(size) for name in shown), test.at(size)]
        listed: list[Finding] = [
            *findings,
            train,
            *(paths[name] for name in paths if name not in shown),
        ]
        return Picture(
            draw,
            caption,
            listed,
            code=it.script(size, more, findings),
            takeaway=lambda: subset_steps(it.sample, it.search, size),
        )

    return ask.frames(SIZE, picture)


def _error_chart(it: Searched, top: float) -> Callable[[int], Figure]:
    """With a dot, and a row of its table, for every subset if there are not too many."""
    train, test, floor = it.errors
    chart = partial(PathChart, it.sweep, (floor, train, test), tr("MSE"), top)
    if it.p > MOST_DOTTED:
        return chart().at
    sizes, rss = every_subset(it.sample.x, it.sample.y)
    name = tr("Training MSE of each of the {count:,} subsets", count=len(rss))
    dots = points(sizes, rss / it.n, theme.GHOST, name=name, size=4, keyed=True, hover=False)
    dotted, order = chart(beneath=[dots]), np.lexsort([rss, sizes])

    def saved() -> list[Column]:
        curves = dotted.table()
        repeated = [replace(own, values=np.take([*own.values], sizes[order])) for own in curves]
        return [*repeated, Column(tr("Training MSE of this subset"), rss[order] / it.n)]

    return lambda size: replace(dotted.at(size), table=saved)


def _picks(it: Searched) -> Panel:
    picks, test = np.array([it.found.pick(rule) for rule in RULE_TITLES]), it.errors.test
    rows: list[list[Content]] = [
        [
            tr(title),
            button(f"d = {size}", {SIZE.key: str(size), RULE.key: rule}, class_="link"),
            *(el("span", str(counts[size]), answer="truth") for counts in (it.false, it.missed)),
            el("span", test.at(size).text, answer="test"),
        ]
        for (rule, title), size in zip(RULE_TITLES.items(), picks, strict=True)
    ]
    columns = [
        Column(tr("Rule"), [row[0] for row in rows]),
        Column(tr("Picks"), picks),
        Column(tr("False"), it.false[picks], "truth"),
        Column(tr("Missed"), it.missed[picks], "truth"),
        Column(tr("Test MSE"), test.values[picks], "test"),
    ]
    body = table(["", *(column.name for column in columns[1:])], rows, "compact")
    return Panel("picks", tr("What each rule picks"), [body], table=lambda: columns)
