"""Each family shows its own idea."""

import pytest
from selenium.webdriver import Keys

RECORD = """
window.errors = [];
const read = (id) => Number(document.getElementById(id).textContent);
const record = () => errors.push(["train-error", "test-error"].map(read));
document.addEventListener("ucurve:shown", record);
"""


def test_space_plays_the_network_learning_and_then_overfitting(student):
    student.open("/?model=network&n=100&epochs=1").js(RECORD)
    untrained, asked = student.number("test-error"), len(student.requests)
    student.press(Keys.SPACE).until(lambda: student.link.get("epochs") == "2000")
    train, test = zip(*student.rest().js("return errors"), strict=True)
    assert min(test) + 0.03 < min(untrained, test[-1])
    assert train[-1] < train[test.index(min(test))]
    assert len(student.requests) == asked


@pytest.mark.exhaustive
def test_a_tap_lights_another_path_through_the_tree(student):
    before = student.open("/?model=tree&view=probe&leaves=48").text("#tree")
    after = student.stroke("boundary", (-1.5, -1.5)).text("#tree")
    assert before.startswith("x₂ ≤ −0.25? No")
    assert after.startswith("x₂ ≤ −0.25? Yes")
