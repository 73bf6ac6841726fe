"""Every claim that a tour or a gallery card makes about its picture, against that picture.

A claim is a phrase of the text, and a check of its view. A lab may keep its own in claims/<lab>.py.
"""

import re
import runpy
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from scenes import readouts, scene_at, trace, words

from components.labs.catalogue import LABS
from components.lessons.gallery import gallery_cards
from components.lessons.tours import tours
from ucurve import KNN, LeastSquares, bias_variance, cross_validate, named_mixture

STEPS = {f"{name}: {step.title}": step for name, tour in tours().items() for step in tour.steps}
CARDS = {p.title: f"./{LABS[p.lab].path}?{p.settings}" for p in gallery_cards()}


class View:
    """A link's picture with nothing hidden. `view("df=2")` is the same view with a change."""

    def __init__(self, link):
        self.link = link
        self.scene = scene_at(f"{link}&hide=&reveal=1")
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


def leave_one_out_varies_most(v):
    """In the picture, and on other data sets too: its 80 can rank the variances by luck."""
    samples = (named_mixture("xor").sample(30, seed) for seed in range(200))
    estimates = [[cross_validate(LeastSquares(), s, k).mean[0] for k in (5, 30)] for s in samples]
    five, each = np.var(estimates, axis=0)
    return fold_table(v)[:, 1].argmax() == 3 and each > 1.2 * five


def surface_errors(v):
    return [v(f"sheet={sheet}")["test-error"] for sheet in ("plane", "smooth", "rough")]


def line_is_stable_but_biased(v):
    line = bias_variance(LeastSquares(), named_mixture(), 100, fixed_inputs=True)
    return line.variance < v["variance"] / 10 and line.bias2 > 5 * line.variance


def vote_follows_the_share(v):
    winner = re.search(r"→ +(\w+)", v.panel("vote"))[1]
    return winner == ("orange" if v["estimate"] > 0.5 else "blue")


def line_first_leads(v):
    line, knn = (v.y(name, "against-p") for name in ("Line", "Best K"))
    return trace(v.picture, "against-p", "Line")["x"][np.argmax(line < knn)]


def lowering_the_threshold_trades(v):
    low, high = v("threshold=0.2"), v("threshold=0.5")
    return low["recall"] > high["recall"] and low["false-alarms"] > high["false-alarms"]


def a_third_is_left_out(v):
    left_out = [len(v(f"resamples={at}").y("Left out", "resample")) for at in range(1, 11)]
    return 0.3 < np.mean(left_out) / 50 < 0.4 and round((1 - 1 / 50) ** 50, 2) == 0.36


def true_error_of_the_pick(v):
    return v.y("True test", "estimate-curve")[v.y("Estimate", "estimate-curve").argmin()]


CLAIMS = {
    "squares average {{noise-floor}}": lambda v: v["noise-floor"] == 1,
    "we see the true surface": lambda v: v["test-error"] == v["noise-floor"],
    "Most of its error is reducible": lambda v: v["test-error"] > 2 * v["noise-floor"],
    "not from too few points": lambda v: v("n=500")["test-error"] > 0.95 * v("n=50")["test-error"],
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
    "finds them all where they are well apart": lambda v: (
        1 == v["agreement-apart"] > v["agreement-overlapping"]
    ),
    "Above:": lambda v: v["test-error"] > v["train-error"],
    "No K gets below it": lambda v: v.y().min() > v["bayes-error"] == v["test-error"],
    "wins above one half": vote_follows_the_share,
    "On one side blue wins the vote": vote_follows_the_share,
    "Orange, like most of the dots nearby": lambda v: v("view=probe&x1=-1&x2=2")["estimate"] > 0.5,
    "each set has its own": lambda v: v["expected"] != v["test-error"] != v("seed=2")["test-error"],
    "The parties overlap": lambda v: v.y().min() > v["bayes-error"] > 0,
    "Neither is good": lambda v: min(v["test-error"], v["test-error-2"]) > v["bayes-error"] + 0.03,
    "no training mistakes": lambda v: v["train-error"] == 0 or v["train-error-2"] == 0,
    "K = 100 is worse still": lambda v: v["test-error-2"] > v["test-error"],
    "Close to KNN’s": lambda v: v["test-error"] - v["bayes-error"] < 0.03,
    "lowest point between K = 9 and K = 31": lambda v: 9 < v.best() < 31,
    "to zero": lambda v: v.y("Training")[-1] == 0,
    "the line most": lambda v: v["noise-floor"] < v["knn-loss"] < v["line-loss"],
    "No lower than": lambda v: v["least-rss"] <= v["your-rss"],
    "mistakes on both sides": lambda v: " 0 " not in v("view=mistakes").panel("confusion"),
    "K = 15, with": lambda v: v["test-error"] < v["test-error-2"],
    "stable, but biased": line_is_stable_but_biased,
    "almost all variance": lambda v: v["variance"] > 10 * v["bias2"],
    "63%": lambda v: v("p=1")["edge"] == 0.01 and round(v("p=10")["edge"], 2) == 0.63,
    "the line wins at every K": lambda v: v["line-error"] < v.y("KNN").min(),
    "No method wins them all": lambda v: v.caption.startswith("No method wins them all"),
    "At df = 2, bias² is the largest part": lambda v: v("df=2")["bias2"] > v("df=2")["total"] / 2,
    "Raising df shrinks it": lambda v: (
        v("df=12")["bias2"] < v("df=2")["bias2"] and v("df=12")["variance"] > v("df=2")["variance"]
    ),
    "It needed no new data": lambda v: abs(v["estimate"] / v["test-error"] - 1) < 0.15,
    "only one way to do it": lambda v: (
        v("split=2")["estimate"] == v["estimate"] != v("seed=2")["estimate"]
    ),
    "Two folds overstate the error most": lambda v: fold_table(v)[:, 0].argmax() == 0,
    "leave-one-out varies least": lambda v: fold_table(v)[:, 1].argmin() == 3,
    "leave-one-out varies most": leave_one_out_varies_most,
    "agree far more closely": lambda v: v["folds-range"] < v["validation-range"] / 5,
    "Easily.": lambda v: re.search(r"validation sets make [2-9] different picks", v.caption),
    "same side of one half": vote_follows_the_share,
    "K = 1 changes more": k_1_changes_more,
    "within 0.01 of the best": pick_is_near_the_best,
    "Training error would pick K = 1": lambda v: v.best("Training", "estimate-curve") == 1,
    "The smooth one wins": lambda v: np.argmin(surface_errors(v)) == 1,
    "the worst of the three": lambda v: np.argmax(surface_errors(v)) == 2,
    "closer to the rim": lambda v: v["by-formula"] > 0.5,
    "too low on the bump": lambda v: (
        v.y("Bias²", "parts-bump")[9] > 0.95 * v["mse-bump"]
        and v.y("Variance", "parts-cubic")[9] > 0.8 * v["mse-cubic"]
    ),
    "KNN wins easily": lambda v: v["knn-error"] < v["line-error"] / 2,
    "first leads at p = 9": lambda v: line_first_leads(v) == 9,
    "the line still wins": lambda v: v["line-error"] < v["knn-error"],
    "averages exactly one half": lambda v: len(re.findall(r"0\.500 [A-Z]", v.panel("scores"))) == 4,
    "Choosing inside each fold": lambda v: (
        v["wrong-way"] < 0.1 and abs(v["right-way"] - 0.5) < 0.03
    ),
    "KNN lose to a straight line": lambda v: v.caption.startswith("Choose Least squares"),
    "more than halves its error": lambda v: (
        v("standardise=1")["estimate"] < v("standardise=0")["estimate"] / 2
    ),
    # Chapter 4.
    "within a point of the least": lambda v: v["test-error"] - v["bayes-error"] < 0.01,
    "no better than a coin": lambda v: v["test-error"] > 0.48,
    "is near the Bayes rate": lambda v: v["test-error"] - v["bayes-error"] < 0.02,
    "Fewer ill people are missed": lowering_the_threshold_trades,
    "only slides along the curve": lambda v: (
        v("threshold=0.5")["area"] == v["area"] < v("model=knn")["area"] - 0.05
    ),
    "right about 97 people": lambda v: round(v["accuracy"], 2) == 0.97,
    "finds next to none": lambda v: v["recall"] < 0.02 and round(v["accuracy"], 2) == 0.97,
    "more than half of the ill": lambda v: v["recall"] > 0.5,
    "most alarms are false": lambda v: v["precision"] < 0.5,
    "cheapest there too": lambda v: (
        v("threshold=0.2")["average-cost"] == round(v.y("KNN", "cost-curve").min(), 3)
    ),
    # Chapter 5.
    "those of ten folds only": lambda v: v["folds-range"] < v["validation-range"] / 5,
    "within a fifth of the truth": lambda v: abs(v["estimate"] / v["test-error"] - 1) < 0.2,
    "pick the most flexible fit": lambda v: v.best("Training", "estimate-curve") == 20,
    "nearly as good as the true best": lambda v: (
        true_error_of_the_pick(v) < 1.02 * v.y("True test", "estimate-curve").min()
    ),
    "About a third.": a_third_is_left_out,
    "Just about:": lambda v: abs(v["bootstrap-error"] / v["true-error"] - 1) < 0.1,
    "in a hundred fail to cover": lambda v: 90 <= v["formula-covers"] < 100,
    "The formula’s are too short": lambda v: v["formula-covers"] < 85 < 90 < v["bootstrap-covers"],
    "close in on the wrong value": lambda v: all(
        v("n=500")[id] == 0 < v("n=50")[id] for id in ("formula-covers", "bootstrap-covers")
    ),
    # Chapter 8.
    "and then climbs again": lambda v: v.is_u() and (np.diff(v.y("Training")) <= 0).all(),
    "over half as large again": lambda v: (
        v.y("True test", "estimate-curve")[-1] > 1.5 * true_error_of_the_pick(v)
    ),
    "Variance, by far": lambda v: v["variance"] > 10 * v["bias2"],
    "out-of-bag error is far nearer": lambda v: (
        3 * abs(v["out-of-bag"] - v["test-error"]) < v["test-error"] - v["train-error"]
    ),
    # The gallery's titles.
    "Ridge shrinks every slope": lambda v: v["kept"] == 40,
    "The lasso drops inputs": lambda v: v["kept"] < 20,
    "falls a second time": lambda v: v.y()[-1] < 1 and v.y().max() > 1000,
    "Wild where it first": lambda v: v["train-error"] == 0 and v["test-error"] > 1000,
    "lies close to Bayes": lambda v: v["test-error"] - v["bayes-error"] < 0.03,
    "give ten curves": lambda v: np.isnan(v.y("Estimate", "validation-curves")).sum() == 10,
    "bias takes over": lambda v: v.y("Bias²", "parts-bump")[9] > 0.95 * v["mse-bump"],
    "variance takes over": lambda v: v.y("Variance", "parts-cubic")[9] > 0.8 * v["mse-cubic"],
    "The line beats KNN": lambda v: v["line-error"] < v.y("KNN").min(),
    "KNN beats the line": lambda v: v["line-error"] > v["knn-error"],
    "Until useless inputs are added": lambda v: v["line-error"] < v.y("KNN").min(),
    "No method wins on every": lambda v: v.caption.startswith("No method wins them all"),
}
for path in sorted(Path(__file__).with_name("claims").glob("*.py")):
    own = runpy.run_path(str(path))["CLAIMS"]
    assert not own.keys() & CLAIMS.keys(), path
    CLAIMS |= own


def said(step):
    return f"{step.text} {step.question} {step.answer}"


def false_claims(text, view):
    return [phrase for phrase in CLAIMS if phrase in text and not CLAIMS[phrase](view)]


def quoted(text):
    return re.findall(r"{{(.+?)}}", text)


@pytest.mark.parametrize("name", STEPS)
def test_a_step_is_true_of_its_picture(name):
    step, view = STEPS[name], view_at(STEPS[name].link)
    assert view.scene.ask.notices == []
    assert "$" in step.text or name.startswith("start-here")
    assert all((step.question, step.answer))
    assert any(phrase in said(step) for phrase in CLAIMS)
    assert false_claims(said(step), view) == []
    assert not re.search(r"\d\.\d{3}", said(step)), "quote the readout instead"
    assert set(quoted(said(step))) <= {*readouts(view.picture), *step.controls}
    assert set(step.conceal) <= {*readouts(view.picture), *(c.id for c in view.picture.cards)}


def changes_to(key, control):
    """What a student might do with one control."""
    if "ladder" in control:
        return [f"{key}={control['ladder'][end]}" for end in (0, -1)]
    texts = [value for value, _ in control.get("options", ())] or ("234" if key == "seed" else "1")
    return [f"{key}={text}" for text in texts]


@pytest.mark.parametrize("name", [name for name in STEPS if STEPS[name].controls])
def test_an_answer_is_still_true_after_doing_what_the_step_says(name):
    step, view = STEPS[name], view_at(STEPS[name].link)
    for key in step.controls:
        control = view.scene.ask.controls()[key]
        assert not control["hidden"]
        for change in changes_to(key, control):
            assert false_claims(step.answer, view(change)) == [], change


def test_a_step_that_asks_for_a_change_names_its_controls():
    asking = r"\b(Drag|drag|Move|move|Draw|Try|Add|Step through|raise|Raising)\b"
    steps = {name: step for name, step in STEPS.items() if not step.controls}
    assert [n for n, step in steps.items() if re.search(asking, step.text + step.question)] == []


@pytest.mark.parametrize("name", [name for name in STEPS if "{{" in STEPS[name].answer])
def test_a_step_does_not_print_its_answer_before_it_is_revealed(name):
    step = STEPS[name]
    final, before = readouts(view_at(step.link).picture), scene_at(step.link).picture
    answer = next(final[id] for id in quoted(step.answer) if id in final)
    printed = [value for id, value in readouts(before).items() if id not in step.conceal]
    for card in before.cards:
        if card.id not in step.conceal:
            labels = [t["text"] for t in getattr(card, "traces", ()) if t.get("mode") == "text"]
            printed += [card.title, words(getattr(card, "body", ())), words(labels)]
    assert answer not in " ".join(printed)


@pytest.mark.parametrize("plate", gallery_cards(), ids=lambda plate: plate.title)
def test_a_card_is_true_of_its_picture(plate):
    view = view_at(CARDS[plate.title])
    assert view.scene.ask.notices == []
    assert false_claims(plate.title, view) == []
    ids = {card.id for card in view.picture.cards}
    assert set(filter(None, plate.figures.split(","))) <= ids


def test_every_claim_is_still_made_and_every_link_key_exists():
    everything = " ".join([*map(said, STEPS.values()), *CARDS])
    assert [phrase for phrase in CLAIMS if phrase not in everything] == []
    for link in [*CARDS.values(), *(step.link for step in STEPS.values())]:
        keys = set(re.findall(r"(\w+)=", urlsplit(link).query)) - {"tour", "step", "without"}
        assert keys <= set(view_at(link).scene.ask.controls())
