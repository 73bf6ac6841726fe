"""What captions say with numbers, and what the rest of the page must show for it to be true.

In a phrase, # is a number, @ is a level such as "K = 15", and * is a name.
"""

import re

import numpy as np
from scenes import card, readouts, words

from components.figures.tables import table_of
from components.framework.picture import Figure
from components.teaching.wording import number

NUMBER = r"-?\d+(?:,\d{3})*(?:\.\d+)?(?:e\+\d+)?"
SLOTS = {"#": f"({NUMBER})", "@": rf"\w+ = ({NUMBER})", "*": r"([^.:;]+?)"}


def value(text):
    return float(text.replace(",", "")) if re.fullmatch(NUMBER, text) else text


def shown(amount, decimals=3):
    return value(number(amount, decimals))


def near(a, b, by):
    """Numbers from 1,000 up are shown whole, and from 10¹⁰ with three digits."""
    size = max(abs(a), abs(b))
    return abs(a - b) <= max(by, 1.5 * (size >= 1000), 0.01 * size * (size >= 1e10)) + 1e-9


class Page:
    """One frame as a student could check it: by readouts, panels and the figures' CSV."""

    def __init__(self, scene, at):
        self.picture, self.level = scene.frames.pictures[at], at and float(at)
        self._controls, self._key = scene.ask.controls(), scene.frames.key

    def __getitem__(self, id):
        return value(readouts(self.picture)[id])

    def setting(self, key):
        return self.level if key == self._key else value(self._controls[key]["value"])

    def panel(self, id):
        return [value(text) for text in re.findall(NUMBER, words(card(self.picture, id).body))]

    def curve(self, name, figure=None):
        """Level -> value, from the first column whose name ends so."""
        for each in self.picture.cards:
            if isinstance(each, Figure) and each.table and figure in (None, each.id):
                first, *columns = table_of(each)
                for column in (c for c in columns if c.name.endswith(name)):
                    return dict(zip(first.values, column.values, strict=False))
        raise KeyError(name)

    def lowest(self, name, level, error=None, figure=None):
        """Whether the curve is nowhere lower than at this level, where it has this error."""
        least = self.least(name, figure)
        return shown(self.curve(name, figure)[level]) == least and error in (None, least)

    def least(self, name, figure=None):
        curve = self.curve(name, figure)
        stops = self._controls[self._key]["ladder"] if self._key else curve
        return shown(min(curve[stop] for stop in stops))

    def excess(self, name, level):
        return shown(self.curve(name)[level]) - self.least(name)

    def both(self, id):
        """A readout, and its twin in a view of two fits."""
        return [self[each] for each in (id, f"{id}-2") if each in readouts(self.picture)]

    @property
    def floor(self):
        return self["bayes-error" if "bayes-error" in readouts(self.picture) else "noise-floor"]


def better_fit(page, which, _, better, worse):
    errors = page.both("test-error")[:: 1 if which == "first" else -1]
    return [better, worse] == errors and better < worse


def contest(sign):
    def holds(page, rival, line):
        best = page["knn-error"]
        if page.level:  # the readout is of the slider's level, and the caption of the best
            best = shown(list(table_of(card(page.picture, "against-p"))[3].values)[_row(page)])
        return (rival, line, np.sign(line - rival)) == (best, page["line-error"], sign)

    return holds


def _row(page):
    return list(page.curve("Line", "against-p")).index(page.level)


def line_leads(page):
    _, _, line, best, *_ = (list(c.values) for c in table_of(card(page.picture, "against-p")))
    inputs = page.curve("Line", "against-p")
    return [p for p, a, b in zip(inputs, line, best, strict=False) if shown(a) < shown(b)]


def leads_told(page, story):
    inputs, told = list(page.curve("Line", "against-p")), []
    for first, last, alone in re.findall(r"from p = (\d+) (?:to (\d+)|on)|at p = (\d+)", story):
        low, high = float(first or alone), float(last or alone or "inf")
        told += [p for p in inputs if low <= p <= high]
    return told == line_leads(page)


def probability(page, name, amount):
    two_classes = "green" not in words(card(page.picture, "vote").body)
    orange = page["true-probability"]
    if name == "orange" or two_classes:
        return near(amount, orange if name == "orange" else 1 - orange, 0.001)
    return 0.333 <= amount <= 1.001 - orange


def spread(page):
    return page["validation-range"] - page["folds-range"]


def variances(page):
    *_, ten, _, _, each = page.panel("quality")
    return ten, each


FITS = {
    "its error is # on new data": lambda p, error: error == p["test-error"],
    "its error is # on the training points but # on new data": lambda p, train, test: (
        p["train-error"] == train < test == p["test-error"]
    ),
    "new data, against # at @": lambda p, error, at: p.lowest("Test", at, error),
    "too rigid": lambda p: p["test-error"] > p.least("Test"),
    "but no better": lambda p: p["test-error"] > p.least("Test"),
    "(?:is|level with) the best of": lambda p: p["test-error"] == p.least("Test"),
    "is close to the best": lambda p: (
        p.least("Test") < p["test-error"] < 1.04 * p.least("Test") + 0.002
    ),
    "chases the noise": lambda p: p.floor > 0,
    "Training error can be below": lambda p: min(p.both("train-error")) < p.floor,
    "Training error is higher than at @": lambda p, at: (
        p["train-error"] > shown(p.curve("Training")[at])
    ),
    "puts a test error below the Bayes rate": lambda p: min(p.both("test-error")) < p.floor,
    "An error of # is worse than guessing": lambda p, e: e > 0.5 and e in p.both("test-error"),
    "’s best, # at @": lambda p, error, at: p.lowest("Test", at, error),
    "its test error of # is above": lambda p, e: e == p["test-error"] > p.least("Test"),
    "its test error of # is below": lambda p, e: e == p["test-error"] < p.least("Test"),
    "its test error of # is about level": lambda p, error: (
        error == p["test-error"] and near(error, p.least("Test"), 0.003)
    ),
    "errs at a rate of #": lambda p, error: error == p["test-error"] > 0,
    "about equally well: # against #": lambda p, a, b: (
        [a, b] == sorted(p.both("test-error")) and near(a, b, 0.003)
    ),
    r"the (first|second) fit \((.+?)\) does better, # against #": better_fit,
    "gets # of # training points wrong": lambda p, wrong, n: shown(wrong / n) == p["train-error"],
    "no training mistakes, and its error on new points is #": lambda p, error: (
        (p["train-error"], p["test-error"]) == (0, error)
    ),
    "the true probability of * here is #": probability,
    "but * is likelier here, with a true probability of #": probability,
    "and * would do as well: each has a true probability of #": probability,
    "x[₁₂] ≤ −?#": lambda p, _: bool(card(p.picture, "tree")),
}
REGRESSION = {
    "squared, average #": lambda p, amount: amount == p.floor > 0,
    "matched least squares": lambda p: p["your-rss"] == p["least-rss"],
    "RSS is # above": lambda p, by: by > 0 and near(by, p["your-rss"] - p["least-rss"], 0),
    "does (no better|better) than a flat line": lambda p, how: (
        (how == "better") == (p["your-rss"] < shown(p.curve("RSS")["Flat line"], 1))
    ),
    r"of Y at x₀, #\. The line guesses # and KNN #": lambda p, best, *guesses: all(
        near(abs(guess - best), max(p[id] - p.floor, 0) ** 0.5, 0.04)
        for guess, id in zip(guesses, ("line-loss", "knn-loss"), strict=True)
    ),
    r"the (\w+)(?: spline)? does best on new points, with a test MSE of #": lambda p, fit, error: (
        error == shown(p.curve("Test")[fit.title()]) == shown(min(p.curve("Test").values()))
    ),
}
BIAS_AND_VARIANCE = {
    "so bias² outweighs variance": lambda p: p["bias2"] > p["variance"],
    "so variance outweighs bias²": lambda p: p["variance"] > p["bias2"],
    "of like size": lambda p: (
        max(p["bias2"], p["variance"]) <= (2 * min(p["bias2"], p["variance"]) + 0.002)
    ),
    "no bias, no variance": lambda p: p["bias2"] == p["variance"] == 0,
    "the sum is lowest here": lambda p: p.lowest("Sum", p.level, p["total"]),
    "the sum is lowest at @": lambda p, at: at != p.level and p.lowest("Sum", at),
    "average # and the truth is #: (that gap|there is next)": lambda p, mean, truth, gap: (
        (mean != truth) == (gap == "that gap")
        # Simulation adds to the gap, and bias² has that share taken out.
        and (p["bias2"] == "–" or p["bias2"] <= (abs(mean - truth) + 0.011) ** 2 + 0.001)
    ),
    "scatter by about #": lambda p, sd: sd > 0 and near(sd, p["variance"] ** 0.5, 0.028 + sd / 300),
    "its bias² is #, # and #": lambda p, *biases: (
        list(biases) == [shown(p.curve("Bias²", each.id)[1]) for each in p.picture.cards]
    ),
    "@ for the * one": lambda p, at, truth: p.lowest(
        "Sum", at, figure=next(c.id for c in p.picture.cards if c.title.lower() == truth)
    ),
    "@ is the best for all three": lambda p, at: all(
        p.lowest("Sum", at, figure=each.id) for each in p.picture.cards
    ),
    "The truth decides": lambda p: len(set(re.findall(SLOTS["@"], p.picture.caption))) > 1,
    "From @ to @, variance goes from # to #, and bias² from # to #": lambda p, a, b, *ends: (
        list(ends) == [shown(p.curve(part)[at]) for part in ("Variance", "Bias²") for at in (a, b)]
    ),
    "set * the average: # against #": lambda p, luck, own, average: (
        (own, average) == (p["test-error"], p["expected"])
        and np.sign(own - average)
        == {"was luckier than": -1, "did as well as": 0, "was less lucky than": 1}[luck]
    ),
    "every set gave #": lambda p, rate: rate == p["test-error"] == p["expected"],
    "gave from # to #": lambda p, low, high: all(
        p.floor <= low <= p[id] <= high for id in ("test-error", "expected")
    ),
}
CROSS_VALIDATION = {
    "its error there, #": lambda p, error: error == p["fold-error"],
    "folds average #": lambda p, error: error == p["estimate"],
    "That is the whole estimate": lambda p: p["fold-error"] == p["estimate"],
    "the true test error is #": lambda p, error: error == p["test-error"],
    "estimated at #, and is truly #": lambda p, *both: both == (p["estimate"], p["test-error"]),
    "the estimate is lowest at @": lambda p, at: p.lowest("Estimate", at),
    "at @, which is truly": lambda p, at: p.lowest("True test", at),
    "at @, which costs # more than the best, @": lambda p, at, cost, best: (
        cost > 0 and near(cost, p.excess("True test", at), 0) and p.lowest("True test", best)
    ),
    "would pick @, at a cost of #": lambda p, at, cost: (
        cost > 0 and near(cost, p.excess("True test", at), 0) and p.lowest("Training", at)
    ),
    "would pick @, at no cost": lambda p, at: p.lowest("True test", at),
    "agree more closely": lambda p: spread(p) > 0,
    "agree no more closely": lambda p: spread(p) <= 0,
    "put the error # higher": lambda p, by: by > 0 and near(by, p["bias-two"] - p["bias-n"], 0),
    "varies more than 10-fold": lambda p: np.diff(variances(p)) > 0,
    "varies less than 10-fold": lambda p: np.diff(variances(p)) < 0,
    "both ways report #": lambda p, error: error == p["wrong-way"] == p["right-way"],
    "an error of #; choosing again inside each fold reports #": lambda p, *both: (
        both == (p["wrong-way"], p["right-way"])
    ),
}
SMALL_LABS = {
    "holds #% of the data": lambda p, share: near(share / 100, p.setting("r"), 0),
    "spans #%": lambda p, share: share > 0 and near(share / 100, p["edge"], 0.005),
    "spans over #%": lambda p, share: p["edge"] > share / 100,
    "is #% as far": lambda p, share: share > 0 and near(share / 100, p["ratio"], 0.005),
    "is under #% as far": lambda p, share: p["ratio"] < share / 100,
    "typically #% of the way": lambda p, share: near(share / 100, p["by-formula"], 0.005),
    "beats the line, # against #": contest(1),
    "loses to the line, # against #": contest(-1),
    "is level with the line, at #": lambda p, error: contest(0)(p, error, error),
    "The line never leads": lambda p: not line_leads(p),
    "The line leads at every p": lambda p: line_leads(p) == list(p.curve("Line", "against-p")),
    r"The line leads (?!at every)(.*)\.": leads_told,
    "first has it at @": lambda p, at: at == line_leads(p)[0],
    "almost exactly": lambda p: max(p["mse-bump"], p["mse-cubic"]) <= 0.01,
    "#% of the bump’s error is bias²": lambda p, share: near(
        share / 100, p.curve("Bias²")[p.level] / p.curve("MSE")[p.level], 0.0055
    ),
    "#% is variance": lambda p, share: near(
        share / 100,
        p.curve("Variance", "parts-cubic")[p.level] / p.curve("MSE", "parts-cubic")[p.level],
        0.0055,
    ),
    "averages #, like every other": lambda p, error: p.panel("scores").count(error) >= 4,
    "true groups on #% of": lambda p, share: near(share / 100, p["agreement"], 0.005),
    "falls from # to #": lambda p, before, after: before > after == p["within"],
    r"puts #% of [^.]+ and #% where": lambda p, apart, overlapping: (
        near(apart / 100, p["agreement-apart"], 0.005)
        and near(overlapping / 100, p["agreement-overlapping"], 0.005)
    ),
}
CLAIMS = {
    re.compile(re.sub("[#@]|(?<![.])[*]", lambda slot: SLOTS[slot[0]], phrase)): holds
    for claims in (FITS, REGRESSION, BIAS_AND_VARIANCE, CROSS_VALIDATION, SMALL_LABS)
    for phrase, holds in claims.items()
}


def faults(page):
    """The claims of its caption that are false, and any decimals that no claim accounts for."""
    caption = unread = page.picture.caption
    false = []
    for phrase, holds in CLAIMS.items():
        for found in phrase.finditer(caption):
            if not holds(page, *map(value, found.groups())):
                false.append(found[0])
            unread = unread[: found.start()] + " " * len(found[0]) + unread[found.end() :]
    return false + re.findall(r"(?<![=] )\b\d+\.\d+", unread)
