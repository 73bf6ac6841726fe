"""Every claim that a tour or a gallery card makes about its picture, against that picture."""

import re
from functools import cache
from urllib.parse import urlsplit

import numpy as np
import pytest
from scenes import readouts, scene_at, trace, words

from components.labs.catalogue import LABS
from components.lessons.gallery import gallery_cards
from components.lessons.tours import read_tour, tours
from ucurve import KNN, InputError, LeastSquares, bias_variance, named_mixture

STEPS = {f"{name}: {step.title}": step for name, tour in tours().items() for step in tour.steps}
CARDS = {p.title: f"./{LABS[p.lab].path}?{p.settings}" for p in gallery_cards()}


class View:
    """A link's picture with nothing hidden. `view("df=2")` is the same view with a change."""

    def __init__(self, link):
        self.link = link
        self.scene = scene_at(f"{link}&hide=")
        self.picture = self.scene.picture
        self.caption = self.picture.caption

    def __call__(self, change):
        return view_at(f"{self.link}&{change}")

    def __getitem__(self, id):
        return float(readouts(self.picture)[id])

    def y(self, name="Test", figure="error-curve"):
        return trace(self.picture, figure, name)["y"]

    def best(self, name="Test", figure="error-curve"):
        return trace(self.picture, figure, name)["x"][self.y(name, figure).argmin()]

    def is_u(self):
        return min(self.y()[0], self.y()[-1]) > 1.15 * self.y().min()

    def panel(self, id):
        return words(next(card for card in self.picture.cards if card.id == id).body)


view_at = cache(View)


def best_df_grows(v):
    best = [v.best("Sum", f"parts-{name}") for name in ("nearly-straight", "curved", "wiggly")]
    return best[0] < best[1] < best[2]


def pick_is_near_the_best(v):
    truth, estimate = (v.y(name, "estimate-curve") for name in ("True test", "Estimate"))
    return truth[estimate.argmin()] - truth.min() < 0.01


def k_1_changes_more(v):
    population = named_mixture()
    x = population.sample(500, 0).x
    sets = [population.sample(200, seed, balanced=True) for seed in range(1, 11)]
    orange = np.array([KNN([1, 100]).predict(train, x)[..., 1] > 0.5 for train in sets])
    flexible, rigid = orange.var(axis=0).mean(axis=1)
    return flexible > rigid


def fold_table(v):
    """Rows of bias and variance, for 2, 5, 10 and n folds."""
    rows = re.findall(r"folds (\S+) ± \S+ (\S+)", v.panel("quality").replace("−", "-"))
    return np.array(rows, dtype=float)


def surface_errors(v):
    return [v(f"sheet={sheet}")["test-error"] for sheet in ("plane", "smooth", "rough")]


def line_is_stable_but_biased(v):
    line = bias_variance(LeastSquares(), named_mixture(), 100, fixed_inputs=True)
    return line.variance < v["variance"] / 10 and line.bias2 > 5 * line.variance


CLAIMS = {
    "squares average 1.000": lambda v: v["noise-floor"] == 1,
    "we see the true surface": lambda v: v["test-error"] == v["noise-floor"],
    "Most of its error is reducible": lambda v: v["test-error"] > 2 * v["noise-floor"],
    "not from too few points": lambda v: v("n=500")["test-error"] > 0.95 * v["test-error"],
    "the line loses to KNN": lambda v: v["test-error"] > v.y().min() + 0.05,
    "it overfits": lambda v: v["train-error"] < v["noise-floor"] < v["test-error"] / 1.3,
    "closer to the points than the true f": lambda v: (
        v["train-error"]
        < np.mean(np.diff(v("sticks=truth").y("Irreducible error", "fit"))[::3] ** 2)
    ),
    "falls as df grows": lambda v: (np.diff(v.y("Training")) < 0).all(),
    "falls with flexibility": lambda v: (np.diff(v.y("Training")) < 0).all(),
    "favours the most flexible fit": lambda v: v.y("Training").argmin() == len(v.y()) - 1,
    "test error is a U": View.is_u,
    "lowest at df = 6": lambda v: v.best() == 6,
    "lowest at df = 11": lambda v: v.best() == 11,
    "fall steeply at first": lambda v: all(v.y(n)[6] < v.y(n)[0] / 2 for n in ("Test", "Training")),
    "line is about as good as any fit": lambda v: v.y()[0] < 1.04 * v.y().min() < v.y()[-1],
    "The wigglier f is, the more flexibility": best_df_grows,
    "finds them all on the left": lambda v: 1 == v["agreement-apart"] > v["agreement-overlapping"],
    "Above: 0.223 against 0.175": lambda v: (v["test-error"], v["train-error"]) == (0.223, 0.175),
    "No K gets below it": lambda v: v.y().min() > v["bayes-error"] == v["test-error"],
    "Two of the three are blue": lambda v: v.panel("vote").startswith("1 of 3 is orange"),
    "no training mistakes": lambda v: v["train-error"] == 0 or v["train-error-2"] == 0,
    "K = 100 is worse still": lambda v: v["test-error-2"] > v["test-error"],
    "Close to KNN’s": lambda v: v["test-error"] - v["bayes-error"] < 0.03,
    "floor between K = 9 and K = 31": lambda v: 9 < v.best() < 31,
    "to zero": lambda v: v.y("Training")[-1] == 0,
    "the line most": lambda v: v["noise-floor"] < v["knn-loss"] < v["line-loss"],
    "No lower than 171.5": lambda v: v("reveal=1")["least-rss"] == 171.5,
    "mistakes on both sides": lambda v: " 0 " not in v("view=mistakes").panel("confusion"),
    "K = 15, with": lambda v: v["test-error"] < v["test-error-2"],
    "stable, but biased": line_is_stable_but_biased,
    "almost all variance": lambda v: v["variance"] > 10 * v["bias2"],
    "63%": lambda v: v["edge"] == 0.01 and round(v("p=10")["edge"], 2) == 0.63,
    "the line wins at every K": lambda v: v["line-error"] < v.y("KNN").min(),
    "No method wins them all": lambda v: v.caption.startswith("No method wins them all"),
    "Bias² is the largest part": lambda v: v["bias2"] > max(v["variance"], v["noise-floor"]),
    "Raising df shrinks it": lambda v: (
        v("df=12")["bias2"] < v["bias2"] and v("df=12")["variance"] > v["variance"]
    ),
    "It says 1.315": lambda v: (v["estimate"], v["test-error"]) == (1.315, 1.18),
    "only one way to do it": lambda v: (
        v("split=2")["estimate"] == v["estimate"] != v("seed=2")["estimate"]
    ),
    "Two folds overstate the error most": lambda v: fold_table(v)[:, 0].argmax() == 0,
    "leave-one-out varies least": lambda v: fold_table(v)[:, 1].argmin() == 3,
    "agree far more closely": lambda v: v["folds-range"] < v["validation-range"] / 5,
    "Easily.": lambda v: re.search(r"validation sets make [2-9] different picks", v.caption),
    "same side of one half": lambda v: v["estimate"] > v["true-probability"] > 0.5,
    "K = 1 changes more": k_1_changes_more,
    "within 0.01 of the best": pick_is_near_the_best,
    "Training error would pick K = 1": lambda v: v.best("Training", "estimate-curve") == 1,
    "The smooth one wins": lambda v: np.argmin(surface_errors(v)) == 1,
    "the worst of the three": lambda v: np.argmax(surface_errors(v)) == 2,
    "0.518 of the way out": lambda v: v["by-formula"] == 0.518,
    "too low on the bump": lambda v: (
        v.y("Bias²", "parts-bump")[9] > 0.95 * v["mse-bump"]
        and v.y("Variance", "parts-cubic")[9] > 0.8 * v["mse-cubic"]
    ),
    "KNN wins easily": lambda v: v["knn-error"] < v["line-error"] / 2,
    "leads from p = 9": lambda v: v.caption.endswith("first leads at p = 9."),
    "the line still wins": lambda v: v["line-error"] < v["knn-error"],
    "averages exactly one half": lambda v: len(re.findall(r"0\.500 [A-Z]", v.panel("scores"))) == 4,
    "Choosing inside each fold": lambda v: (
        v["wrong-way"] < 0.1 and abs(v["right-way"] - 0.5) < 0.03
    ),
    "KNN lose to a straight line": lambda v: v.caption.startswith("Choose Least squares"),
    "more than halves its error": lambda v: v("standardise=1")["estimate"] < v["estimate"] / 2,
    # The gallery's titles.
    "lies close to Bayes": lambda v: v["test-error"] - v["bayes-error"] < 0.03,
    "give ten curves": lambda v: np.isnan(v.y("Estimate", "validation-curves")).sum() == 10,
    "bias takes over": lambda v: v.y("Bias²", "parts-bump")[9] > 0.95 * v["mse-bump"],
    "variance takes over": lambda v: v.y("Variance", "parts-cubic")[9] > 0.8 * v["mse-cubic"],
    "The line beats KNN": lambda v: v["line-error"] < v.y("KNN").min(),
    "KNN beats the line": lambda v: v["line-error"] > v["knn-error"],
    "Until useless inputs are added": lambda v: v["line-error"] < v.y("KNN").min(),
    "No method wins on every": lambda v: v.caption.startswith("No method wins them all"),
}


def said(step):
    return f"{step.text} {step.question} {step.answer}"


@pytest.mark.parametrize("name", STEPS)
def test_a_step_is_true_of_its_picture(name):
    step, view = STEPS[name], view_at(STEPS[name].link)
    assert view.scene.ask.notices == []
    assert "$" in step.text
    assert all((step.question, step.answer))
    claims = [phrase for phrase in CLAIMS if phrase in said(step)]
    assert claims
    assert [phrase for phrase in claims if not CLAIMS[phrase](view)] == []
    assert set(re.findall(r"\d\.\d{3}", said(step))) <= set(readouts(view.picture).values())


@pytest.mark.parametrize("plate", gallery_cards(), ids=lambda plate: plate.title)
def test_a_card_is_true_of_its_picture(plate):
    view = view_at(CARDS[plate.title])
    assert view.scene.ask.notices == []
    assert [phrase for phrase in CLAIMS if phrase in plate.title and not CLAIMS[phrase](view)] == []
    ids = {card.id for card in view.picture.cards}
    assert set(filter(None, plate.figures.split(","))) <= ids


def test_every_claim_is_still_made_and_every_link_key_exists():
    everything = " ".join([*map(said, STEPS.values()), *CARDS])
    assert [phrase for phrase in CLAIMS if phrase not in everything] == []
    for link in [*CARDS.values(), *(step.link for step in STEPS.values())]:
        keys = set(re.findall(r"(\w+)=", urlsplit(link).query)) - {"tour", "step"}
        assert keys <= set(view_at(link).scene.ask.controls())


STEP = '[[step]]\ntitle = "Über"\ntext = "Look."\n'


@pytest.mark.parametrize(("start", "ending"), [("", "\n"), ("\ufeff", "\r\n")])
def test_an_instructors_tour_takes_a_pasted_address(tmp_path, start, ending):
    text = f'{start}title = "Mine"\n{STEP}link = "https://a.example/u/regression?df=4&step=9"\n'
    (tmp_path / "mine.toml").write_bytes(text.replace("\n", ending).encode())
    (step,) = read_tour(tmp_path / "mine.toml").steps
    assert (step.title, step.link) == ("Über", "./regression?df=4&step=1&tour=mine")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = Mine", "not valid TOML.*line 1"),
        ('title = "Mine"', r"at least one \[\[step\]\]"),
        (f'title = "Mine"\n{STEP}', "Step 1 .* needs a link"),
        (f'title = "Mine"\n{STEP}link = "/"\nanwser = "x"', "has “anwser”"),
        (f'title = "Mine"\n{STEP}link = "/"\nanswer = 3', "quotes around its answer"),
        (f'title = "Mine"\n{STEP}link = "/regresion"', "“regresion”, which is not a lab"),
    ],
)
def test_a_faulty_tour_names_its_fault(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_tour(tmp_path / "mine.toml")
