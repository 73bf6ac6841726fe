import pytest

from components.framework.ask import Ask
from components.framework.settings import Choice, Slider

POWERS = tuple(10 ** (half / 2) for half in range(-12, 7))
PENALTY = Slider("penalty", "Penalty", 1, POWERS)


@pytest.mark.parametrize("rung", POWERS)
def test_every_rung_of_a_fractional_ladder_survives_its_link(rung):
    text = PENALTY.format(rung)
    assert "e" not in text
    assert PENALTY.parse(text) == rung


@pytest.mark.parametrize(("text", "value"), [("0.123456", 0.1235), ("0.0000234", 0.000023)])
def test_a_typed_fraction_is_rounded_but_never_to_zero(text, value):
    assert PENALTY.parse(text) == value


def test_a_tiny_value_survives_on_a_ladder_that_starts_at_zero():
    assert Slider("penalty", "Penalty", 0, (0, *POWERS)).parse("0.00003") == 0.00003


def test_options_without_a_button_go_in_the_menu():
    model = Choice("model", "Model", "knn", {}, buttons=("knn", "linear"))
    ask = Ask([model], {"model": "tree"})
    assert ask.choose(model, {"knn": "KNN", "tree": "Tree", "svm": "SVM"}, "knn") == "tree"
    assert ask.controls()["model"]["inMenu"] == ["tree", "svm"]
