"""Methods against five problems, each cell a small picture that opens in its own lab."""

from collections.abc import Sequence
from itertools import compress, product
from urllib.parse import quote, urlencode

import numpy as np

from components.figures import theme
from components.framework.ask import Ask
from components.framework.elements import Content, download_button, el, table
from components.framework.picture import Column, Element, Panel, Picture, Readout
from components.framework.settings import Checklist
from components.labs.no_free_lunch import entrants
from components.labs.no_free_lunch.entrants import FOLDS, PROBLEMS, Entry, Method, Problem
from components.labs.simulations import MIXTURE_TITLES, SEED, SPREAD, sample_size
from components.teaching.filling import BATCH_SECONDS
from components.teaching.scripts import script
from components.teaching.wording import listed, number
from core.assessment.league import winners
from core.checks import Floats

N = sample_size(60, 20, 1000)
METHODS = Checklist("methods", "Methods", entrants.LECTURE_METHODS, {})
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
        waiting = Panel("league", "No method has entered", [el("p", "Tick one.", class_="big")])
        return Picture([waiting], "Tick the methods that should meet the five problems.")
    league = League(ask)
    title = "True test errors. Choose a fit to open it."
    sketches = [league.entries.get((league.wins[:, at].argmax(), at)) for at in (0, 2, 4)]
    return Picture(
        [Panel("league", title, [league.table()])],
        caption([method.title for method in league.methods], league.wins),
        league.readouts(),
        code=league.code(),
        downloads={"league.csv": league.columns},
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
        self._settled = ~np.isnan(self._errors).any(axis=0)
        self.wins = winners(self._errors) & self._settled

    def table(self) -> Element:
        header = [
            el("span", title, el("small", f"Bayes {number(rate)}", answer="bayes"))
            for title, rate in zip(TITLES, self._bayes_rates(), strict=True)
        ]
        rows: list[list[Content]] = [
            [method.title, *(self._cell((row, at)) for at in range(len(PROBLEMS)))]
            for row, method in enumerate(self.methods)
        ]
        grid = table([download_button("Save as CSV", "league.csv"), *header], rows, "league")
        return el("div", grid, style=f"--rows:{len(rows)}")

    def readouts(self) -> list[Readout]:
        least = [number(e.min()) if not np.isnan(e).any() else "…" for e in self._errors.T]
        return [
            Readout(f"least-{name}", title, value, theme.TEST, "the winner’s error", "test")
            for name, title, value in zip(PROBLEMS, TITLES, least, strict=True)
        ]

    def columns(self) -> list[Column]:
        cells, rates = sorted(self.entries, key=lambda cell: cell[::-1]), self._bayes_rates()
        levels = [self._level_name(cell) for cell in cells]
        return [
            Column("problem", [TITLES[at] for _, at in cells]),
            Column("method", [self.methods[row].title for row, _ in cells]),
            Column("level", levels, "test"),
            Column("test error", [self._errors[cell] for cell in cells], "test"),
            Column("Bayes error", [rates[at] for _, at in cells], "bayes"),
        ]

    def code(self) -> str:
        ask, pairs = self._ask, zip(self.methods, self._models, strict=True)
        methods = "".join(f'    "{method.title}": {model!r},\n' for method, model in pairs)
        options = {"noise": ask[SPREAD], "n": ask[N], "seed": ask[SEED], "folds": FOLDS}
        return script(SCRIPT.format(methods=methods, problems=PROBLEMS, **options), {})

    def _bayes_rates(self) -> list[float]:
        return [problem.population.irreducible_error for problem in self._problems]

    def _entries(self) -> dict[Cell, Entry]:
        """Those that are done. A study carries only the place of each cell's chosen level."""
        batches = self._batches()

        def run(index: int) -> dict[str, Floats]:
            places = np.zeros((len(self.methods), len(PROBLEMS)))
            for row, at in batches[index]:
                places[row, at] = entrants.chosen_place(self.methods[row], self._problems[at])
            return {"places": places}

        if len(batches) == 1:
            places, done = run(0)["places"], 1
        else:
            progress = self._ask.study.run(len(batches), run)
            places, done = progress.tally["places"], progress.done
        entries = {}
        for row, at in (cell for batch in batches[:done] for cell in batch):
            levels = self._models[row].levels
            level = levels[int(places[row, at]) % len(levels)]
            entries[row, at] = entrants.entry(self.methods[row], self._problems[at], level)
        return entries

    def _batches(self) -> list[list[Cell]]:
        """The quickest methods first, so that the table is soon mostly full."""
        costs = [
            entrants.seconds(method, self._problems[0], model)
            for method, model in zip(self.methods, self._models, strict=True)
        ]
        batches: list[list[Cell]] = [[]]
        room = BATCH_SECONDS
        for row, at in product(np.argsort(costs, kind="stable").tolist(), range(len(PROBLEMS))):
            if costs[row] > room and batches[-1]:
                batches.append([])
                room = BATCH_SECONDS
            batches[-1].append((row, at))
            room -= costs[row]
        return batches

    def _level_name(self, cell: Cell) -> str:
        family = self.methods[cell[0]].family
        return family.name_at(self.entries[cell].level) if family.knob else ""

    def _cell(self, cell: Cell) -> Element:
        if cell not in self.entries:
            return el("small", "working…")
        method, entry, won = self.methods[cell[0]], self.entries[cell], self.wins[cell]
        source = f"data:image/svg+xml,{quote(entry.svg, safe=' =:;/,()')}"
        picture = el("img", src=source, alt=f"{method.title} on {TITLES[cell[1]]}")
        score = el(
            "span",
            el("span", number(entry.error)),
            *([el("strong", "★ best")] if won else []),
            *([el("small", self._level_name(cell))] if method.is_tuned else []),
            answer="test",
            class_="winner" if won else "",
        )
        return el("a", picture, score, href=self._link(method, cell[1], entry))

    def _link(self, method: Method, at: int, entry: Entry) -> str:
        ask, knob = self._ask, method.family.knob
        link = {"data": PROBLEMS[at], "noise": ask.text("noise"), "n": ask[N], "seed": ask[SEED]}
        # "knn=0" takes the yardstick's boundary off a model that has no knob.
        link |= {"model": method.name, **({knob.key: entry.level} if knob else {"knn": 0})}
        # Whoever may not see the errors here must not find them one click away.
        return f"./?{urlencode(link | ({'hide': ask.text('hide')} if ask.text('hide') else {}))}"


def caption(methods: Sequence[str], wins: np.typing.NDArray[np.bool_]) -> str:
    if len(methods) == 1:
        return "One method has no rival. Tick another, and see whether either wins everywhere."
    if unbeaten := [method for method, row in zip(methods, wins, strict=True) if row.all()]:
        return (
            f"Never beaten on these training sets: {listed(unbeaten)}. Five problems are a short "
            "list, and one sample is partly luck. Draw new training sets, or tick more methods."
        )
    taken: dict[tuple[str, ...], list[str]] = {}
    for title, column in zip(TITLES, wins.T, strict=True):
        taken.setdefault(tuple(compress(methods, column)), []).append(title)
    facts = [
        f"{listed(best)} {'wins' if len(best) == 1 else 'tie'} on {listed(titles)}."
        for best, titles in taken.items()
    ]
    return " ".join(["No method wins them all.", *facts])
