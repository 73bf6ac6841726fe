"""The settings of the multiple testing lab, and the hypotheses that they describe."""

from dataclasses import replace
from typing import Any

from components.framework.ask import Ask
from components.framework.settings import Choice, Setting, Slider, in_view, steps
from components.labs.simulations import SEED
from core.assessment.multiple_testing import Hypotheses
from core.language import N_

WITH_EFFECTS, SHUFFLING = in_view("study", "rates", "spread"), in_view("permutation")
WITH_TESTS = in_view("study", "family", "rates", "spread")
METHODS = {
    "none": N_("No correction"),
    "bonferroni": N_("Bonferroni"),
    "holm": N_("Holm"),
    "bh": N_("Benjamini-Hochberg"),
}

ALPHA = Slider(
    "alpha",
    N_("Level, α"),
    0.05,
    (0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.075, 0.1, 0.125, 0.15, 0.2, 0.25, 0.3),
    ends=(N_("strict"), N_("lenient")),
    when=WITH_TESTS,
)
METHOD = Choice("method", N_("Correction"), "none", METHODS, when=in_view("study", "rates"))
TESTS = Slider(
    "m",
    N_("Tests, m"),
    100,
    (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500),
    when=WITH_TESTS,
)
REAL = Slider("real", N_("Real effects, %"), 20, tuple(range(0, 105, 5)), when=WITH_EFFECTS)
EFFECT = Slider(
    "effect",
    N_("Size of a real effect"),
    3.0,
    steps(0.5, 5, 0.25),
    hint=N_("In standard errors."),
    when=WITH_EFFECTS,
    folded=True,
)
CORRELATION = Slider(
    "correlation",
    N_("Correlation of the tests"),
    0.0,
    steps(0, 0.9, 0.1),
    when=WITH_TESTS,
    folded=True,
)
SHUFFLES = Slider(
    "shuffles",
    N_("Shuffles"),
    199,
    (1, 2, 3, 4, 5, 9, 19, 49, 99, 199, 499, 999),
    step_label=N_("Shuffle more"),
    when=SHUFFLING,
)
SHAPE = Choice(
    "shape",
    N_("The outcome is"),
    "normal",
    {"normal": N_("Normal"), "skewed": N_("Skewed")},
    when=SHUFFLING,
)
GAP = Slider("gap", N_("True effect"), 0.8, steps(0, 2, 0.1), when=SHUFFLING)
N = Slider("n", N_("People in each group"), 10, (5, 6, 8, 10, 12, 15, 20, 30, 50), when=SHUFFLING)


def settings() -> list[Setting[Any]]:
    own: list[Setting[Any]] = [ALPHA, METHOD, TESTS, REAL, SHUFFLES, SHAPE, GAP, N]
    return [*own, replace(SEED, label=N_("New study")), EFFECT, CORRELATION]


def chosen_hypotheses(ask: Ask) -> Hypotheses:
    count = ask[TESTS]
    return Hypotheses(count, round(count * ask[REAL] / 100), ask[EFFECT], ask[CORRELATION])


def p_values_code(hypotheses: Hypotheses, studies: int = 0) -> str:
    """Makes `p`, with a row for each study if there are several, and `null`."""
    count, shared = hypotheses.count, hypotheses.correlation
    z = f"np.sqrt({shared}) * z[:, :1] + np.sqrt(1 - {shared}) * z[:, 1:]" if shared else "z[:, 1:]"
    return f"""null = np.arange({count}) >= {hypotheses.real}
z = normals({4 if studies else 5}, {count + 1}, {studies or 1}).T
z = {z} + {hypotheses.effect} * ~null
p = 2 * norm.sf(abs(z{"" if studies else "[0]"}))
"""
