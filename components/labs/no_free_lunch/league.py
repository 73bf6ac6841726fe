"""Methods against five problems, each cell a small picture that opens in its own lab."""

from collections.abc import Sequence
from functools import partial
from itertools import compress, product
from urllib.parse import quote, urlencode

import numpy as np

from components.framework.ask import Ask
from components.framework.elements import Content, el, table
from components.framework.findings import Quantity
from components.framework.picture import Column, Element, Panel, Picture
from components.framework.settings import Checklist
from components.framework.study import planned
from components.framework.wording import listed, number, sentences
from components.labs.no_free_lunch import entrants
from components.labs.no_free_lunch.entrants import FOLDS, PROBLEMS, Entry, Method, Problem
from components.labs.simulations import MIXTURE_TITLES, SEED, SPREAD, sample_size
from components.teaching.scripts import script
from core.assessment.league import winners
from core.checks import Floats
from core.language import N_, tr, trn

N = sample_size(60, 20, 1000)
METHODS = Checklist("methods", N_("Methods"), entrants.LECTURE_METHODS, {})
TITLES = [MIXTURE_TITLES[name] for name in PROBLEMS]
SCRIPT = """
methods = {{
{methods}}}
for name in {problems}:
    population = named_mixture(name, noise={noise})
    train = population.sample({n}, seed={seed}, balanced=True)
    for method, model in methods.items():
        if len(model.levels) > 1:
            estimate = cross_validate(model, train, {folds}, seed={seed}, stratify=True)
            model = model.at([model.levels[np.round(estimate.mean, 12).argmin()]])
        print(name, method, f"{{error_curve(model, train, population).test[0]:.3f}}")
"""
Cell = tuple[int, int]  # a method's row, and a problem's column


def league_view(ask: Ask) -> Picture:
    if not ask[METHODS]:
        waiting = Panel(
            "league", tr("No method has entered"), [el("p", tr("Tick one."), class_="big")]
        )
        return Picture([waiting], tr("Tick the methods that should meet the five problems."))
    league = League(ask)
    title = tr("True test errors")
    sketches = [league.entries.get((league.wins[:, at].argmax(), at)) for at in (0, 2, 4)]
    return Picture(
        lambda: [Panel("league", title, [league.table()], table=league.columns)],
        caption([method.title for method in league.methods], league.wins),
        league.findings(),
        code=league.code(),
        sketches=[entry.sketch for entry in sketches if entry],
    )


class League:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self.methods = [m for name, m in entrants.methods().items() if name in ask[METHODS]]
        self._problems = [Problem(name, ask[SPREAD], ask[N], ask[SEED]) for name in PROBLEMS]
        # The problems' samples are of one size, so a method has the same levels on each.
        self._models = [entrants.candidates(method, self._problems[0]) for method in self.methods]
        self.entries = self._entries()
        self._errors = np.full((len(self.methods), len(PROBLEMS)), np.nan)
        for cell, entry in self.entries.items():
            self._errors[cell] = entry.error
        self.wins = winners(self._errors) & ~np.isnan(self._errors).any(axis=0)

    def table(self) -> Element:
        header = [
            el(
                "span",
                tr(title),
                el("small", tr("Bayes {rate}", rate=number(rate)), answer="bayes"),
            )
            for title, rate in zip(TITLES, self._bayes_rates(), strict=True)
        ]
        rows: list[list[Content]] = [
            [method.title, *(self._cell((row, at)) for at in range(len(PROBLEMS)))]
            for row, method in enumerate(self.methods)
        ]
        # In a saved page, a fit leads nowhere.
        invitation = el("small", tr("Choose a fit to open it."), class_="served")
        grid = table([invitation, *header], rows, "league")
        return el("div", grid, style=f"--rows:{len(rows)}")

    def findings(self) -> list[Quantity]:
        """The least error on each problem, once every method has met it."""
        titles, hint = [method.title for method in self.methods], tr("the winner’s error")
        least = partial(Quantity, hint=hint, better="low", answer="test")
        problems = zip(PROBLEMS, TITLES, self._errors.min(axis=0), self.wins.T, strict=True)
        return [
            least(f"least-{name}", error, tr(title), model=listed(list(compress(titles, won))))
            for name, title, error, won in problems
        ]

    def columns(self) -> list[Column]:
        cells, rates = sorted(self.entries, key=lambda cell: cell[::-1]), self._bayes_rates()
        levels = [self._level_name(cell) for cell in cells]
        return [
            Column(tr("problem"), [tr(TITLES[at]) for _, at in cells]),
            Column(tr("method"), [self.methods[row].title for row, _ in cells]),
            Column(tr("level"), levels, "test"),
            Column(tr("test error"), [self._errors[cell] for cell in cells], "test"),
            Column(tr("Bayes error"), [rates[at] for _, at in cells], "bayes"),
        ]

    def code(self) -> str:
        ask, pairs = self._ask, zip(self.methods, self._models, strict=True)
        methods = "".join(f'    "{method.title}": {model!r},\n' for method, model in pairs)
        options = {"noise": ask[SPREAD], "n": ask[N], "seed": ask[SEED], "folds": FOLDS}
        return script(SCRIPT.format(methods=methods, problems=PROBLEMS, **options), [])

    def _bayes_rates(self) -> list[float]:
        return [problem.population.irreducible_error for problem in self._problems]

    def _entries(self) -> dict[Cell, Entry]:
        """Those that are done. A study carries only the place of each cell's chosen level."""
        pairs = zip(self.methods, self._models, strict=True)
        costs = [entrants.seconds(method, self._problems[0], model) for method, model in pairs]
        # The quickest methods come first, so that the table is soon mostly full.
        cells = product(np.argsort(costs, kind="stable").tolist(), range(len(PROBLEMS)))

        def run(batch: Sequence[Cell]) -> dict[str, Floats]:
            places = np.zeros((len(self.methods), len(PROBLEMS)))
            for row, at in batch:
                places[row, at] = entrants.chosen_place(self.methods[row], self._problems[at])
            return {"places": places}

        tally, done = self._ask.study.work(planned(cells, lambda cell: costs[cell[0]]), run)
        entries = {}
        for row, at in done:
            levels = self._models[row].levels
            level = levels[int(tally["places"][row, at]) % len(levels)]
            entries[row, at] = entrants.entry(self.methods[row], self._problems[at], level)
        return entries

    def _level_name(self, cell: Cell) -> str:
        family = self.methods[cell[0]].family
        return family.name_at(self.entries[cell].level) if family.knob else ""

    def _cell(self, cell: Cell) -> Element:
        if cell not in self.entries:
            return el("small", tr("working…"))
        method, entry, won = self.methods[cell[0]], self.entries[cell], self.wins[cell]
        source = f"data:image/svg+xml,{quote(entry.svg, safe=' =:;/,()')}"
        alt = tr("{method} on {problem}", method=method.title, problem=tr(TITLES[cell[1]]))
        score = el(
            "span",
            el("span", number(entry.error)),
            *([el("strong", tr("★ best"))] if won else []),
            *([el("small", self._level_name(cell))] if method.is_tuned else []),
            answer="test",
            class_="winner" if won else "",
        )
        return el(
            "a", el("img", src=source, alt=alt), score, href=self._link(method, cell[1], entry)
        )

    def _link(self, method: Method, at: int, entry: Entry) -> str:
        ask, knob = self._ask, method.family.knob
        link = {"data": PROBLEMS[at], "noise": ask.text("noise"), "n": ask[N], "seed": ask[SEED]}
        # "knn=0" takes the yardstick's boundary off a model that has no knob.
        link |= {"model": method.name, **({knob.key: entry.level} if knob else {"knn": 0})}
        # Whoever may not see the errors here must not find them one click away.
        return f"./?{urlencode(link | ({'hide': ask.text('hide')} if ask.text('hide') else {}))}"


def caption(methods: Sequence[str], wins: np.typing.NDArray[np.bool_]) -> str:
    if len(methods) == 1:
        return tr("One method has no rival. Tick another, and see whether either wins everywhere.")
    if unbeaten := [method for method, row in zip(methods, wins, strict=True) if row.all()]:
        return tr(
            "Never beaten on these training sets: {methods}. Five problems are a short list, and "
            "one sample is partly luck. Draw new training sets, or tick more methods.",
            methods=listed(unbeaten),
        )
    taken: dict[tuple[str, ...], list[str]] = {}
    for title, column in zip(TITLES, wins.T, strict=True):
        taken.setdefault(tuple(compress(methods, column)), []).append(tr(title))
    facts = [
        trn(
            "{who} wins on {where}.",
            "{who} tie on {where}.",
            len(best),
            who=listed(best),
            where=listed(on),
        )
        for best, on in taken.items()
        if best
    ]
    return sentences(tr("No method wins them all."), *facts)
