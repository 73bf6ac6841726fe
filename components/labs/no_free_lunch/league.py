"""Four methods on five problems, each cell a small picture that opens in its own lab."""

from dataclasses import dataclass
from urllib.parse import quote, urlencode

from components.figures.axes import bare_plane
from components.figures.classes import class_points, regions
from components.figures.simulated import plane_of
from components.figures.thumbnail import thumbnail
from components.framework.ask import Ask
from components.framework.elements import Content, download_button, el, table
from components.framework.picture import Element, Figure, Panel, Picture
from components.labs.simulations import MIXTURE_TITLES, SEED, SPREAD, sample_size
from components.teaching.scripts import script
from components.teaching.wording import listed, number
from core.assessment.cross_validation import cross_validate, lowest
from core.assessment.errors import error_on
from core.assessment.folds import random_folds
from core.models.catalogue import FAMILIES
from core.populations.catalogue import named_mixture
from core.tables.export import to_csv

N = sample_size(60, 20, 1000)
PROBLEMS = ("gaussians", "mixture", "xor", "rings", "spirals")
METHODS = ("Least squares", "Logistic", "KNN with K cross-validated", "KNN with K = 1")
FOLDS = 10
CELLS = 44
MOST_DOTS = 120
SCRIPT = """
for name in {problems}:
    population = named_mixture(name, noise={noise})
    train = population.sample({n}, seed={seed}, balanced=True)
    estimate = cross_validate(KNN({ks}), train, {folds}, seed={seed}, stratify=True)
    k = estimate.levels[np.round(estimate.mean, 12).argmin()]
    for model in (LeastSquares(), Logistic(), KNN([k]), KNN([1])):
        print(name, model, f"{{error_curve(model, train, population).test[0]:.3f}}")
"""


@dataclass(frozen=True)
class Entry:
    """One method on one problem."""

    error: float
    k: int | None
    link: str
    sketch: Figure


class Problem:
    def __init__(self, ask: Ask, name: str) -> None:
        self.title = MIXTURE_TITLES[name]
        self._link = {"data": name, "noise": ask.text("noise"), "n": ask[N], "seed": ask[SEED]}
        self.population = named_mixture(name, ask[SPREAD])
        self._train = self.population.sample(ask[N], ask[SEED], balanced=True)
        self._window = plane_of(self.population, CELLS)
        self._dots = class_points(self._train.subset(slice(MOST_DOTS)), size=11)
        fold_ids = random_folds(self._train, FOLDS, ask[SEED], stratify=True)
        knn = FAMILIES["knn"].model().supported(self._train, fold_ids)
        self.ks = [int(k) for k in knn.levels]
        chosen = self.ks[lowest(cross_validate(knn, self._train, fold_ids).mean)]
        entrants = (("linear", None), ("logistic", None), ("knn", chosen), ("knn", 1))
        self.entries = [self._entry(*entrant) for entrant in entrants]
        # Errors that look equal are equal, as far as the integral can tell.
        least = min(round(entry.error, 3) for entry in self.entries)
        self.wins = [round(entry.error, 3) == least for entry in self.entries]

    def _entry(self, family: str, k: int | None) -> Entry:
        fit = FAMILIES[family].model([k or 1]).fit(self._train)
        traces = [*regions(self._window, fit.predict(self._window.grid)[0], ""), *self._dots]
        link = self._link | ({"k": k} if k else {"model": family, "knn": 0})
        sketch = Figure("sketch", "", "", traces, bare_plane(self._window))
        return Entry(float(error_on(fit, self.population)[0]), k, f"./?{urlencode(link)}", sketch)


def league_view(ask: Ask) -> Picture:
    problems = [Problem(ask, name) for name in PROBLEMS]
    header = [
        el(
            "span",
            p.title,
            el("small", f"Bayes {number(p.population.irreducible_error)}", answer="bayes"),
        )
        for p in problems
    ]
    rows: list[list[Content]] = [
        [method, *(_cell(p, row) for p in problems)] for row, method in enumerate(METHODS)
    ]
    title = "True test errors. Choose a fit to open it."
    options = {"noise": ask[SPREAD], "n": ask[N], "seed": ask[SEED], "ks": problems[0].ks}
    errors = [
        [p.title, m, e.k, e.error]
        for p in problems
        for m, e in zip(METHODS, p.entries, strict=True)
    ]
    return Picture(
        [
            Panel(
                "league",
                title,
                [table([download_button("Save as CSV", "league.csv"), *header], rows, "league")],
            )
        ],
        _caption(problems),
        code=script(SCRIPT.format(problems=PROBLEMS, folds=FOLDS, **options), {}),
        downloads={"league.csv": lambda: to_csv(["problem", "method", "K", "test error"], errors)},
        sketches=[p.entries[p.wins.index(True)].sketch for p in problems[::2]],
    )


def _cell(problem: Problem, row: int) -> Element:
    entry = problem.entries[row]
    source = f"data:image/svg+xml,{quote(thumbnail([entry.sketch]), safe=' =:;/,()')}"
    picture = el("img", src=source, alt=f"{METHODS[row]} on {problem.title}")
    score = el(
        "span",
        el("span", number(entry.error)),
        *([el("strong", "★ best")] if problem.wins[row] else []),
        *([el("small", f"K = {entry.k}")] if row == 2 else []),
        answer="test",
        class_="winner" if problem.wins[row] else "",
    )
    return el("a", picture, score, href=entry.link)


def _caption(problems: list[Problem]) -> str:
    won = {m: [p.title for p in problems if p.wins[row]] for row, m in enumerate(METHODS)}
    if sweeper := next((m for m, titles in won.items() if len(titles) == len(problems)), None):
        return (
            f"On these training sets, one method is never beaten: {sweeper}. "
            "That is luck, and a short list of problems. Draw new training sets."
        )
    facts = [f"{method} wins on {listed(titles)}" for method, titles in won.items() if titles]
    return f"No method wins them all. {'. '.join(facts)}."
