import numpy as np
import pandas as pd
import pytest

from core.assessment.missing_codes import missing_codes
from core.checks import InputError
from core.tables.choices import default_inputs, default_outcome, guess_task
from core.tables.prepare import prepare
from core.tables.reader import parse_table

N = np.arange(60)


def table_of(**columns):
    return parse_table(pd.DataFrame(columns).to_csv(index=False).encode(), "t.csv")


@pytest.fixture(scope="module")
def table():
    return table_of(
        row=N + 1,
        patientId=N * 7 % 61,
        name=[f"person {n}" for n in N],
        size=np.where(N % 20 == 3, np.nan, N / 4),
        colour=["red", "green", "blue"] * 20,
        smokes=["no", "yes"] * 30,
        grade=[10, 2, 2, -1] * 15,
        site="here",
        constant=1,
        unused=np.nan,
        sparse=np.where(N < 5, N, np.nan),
        wild=np.where(N == 8, np.inf, N),
        price=N**2,
        year=2000 + N % 3,
    )


def test_defaults_leave_out_what_cannot_predict(table):
    assert default_outcome(table) == "price"
    assert default_inputs(table, "price") == ("size", "colour", "smokes", "grade", "wild", "year")
    assert default_outcome(table_of(Target=N % 2, x=N / 2)) == "Target"
    assert default_inputs(table_of(t=N, v=N**2), "v") == ("t",)


def test_a_table_with_nothing_to_predict_says_so():
    with pytest.raises(InputError, match="No column can be predicted"):
        default_outcome(table_of(a=[1] * 20, b="x"))


def test_the_task_is_guessed_and_can_be_changed(table):
    guesses = [guess_task(table, name) for name in ("colour", "grade", "price", "size")]
    assert guesses == ["classification", "classification", "regression", "regression"]
    classes = prepare(table, "grade", ["price"]).sample
    assert (classes.classes, classes.y[:4].tolist()) == (("-1", "2", "10"), [2, 1, 1, 0])
    amounts = prepare(table, "grade", ["price"], "regression").sample
    assert (amounts.classes, amounts.y[:4].tolist()) == ((), [10, 2, 2, -1])


def test_text_inputs_become_indicators(table):
    ready = prepare(table, "price", ["colour", "smokes"])
    assert ready.features == ("colour = blue", "colour = green", "colour = red", "smokes = yes")
    assert ready.sample.x[:3].tolist() == [[0, 0, 1, 0], [0, 1, 0, 1], [1, 0, 0, 0]]


def test_only_gaps_in_chosen_columns_drop_rows(table):
    assert len(prepare(table, "price", ["grade"]).sample) == 60
    ready = prepare(table, "price", ["size"])
    assert (len(ready.sample), ready.lines[:4].tolist()) == (57, [2, 3, 4, 6])
    np.testing.assert_array_equal(ready.sample.y, (ready.lines - 2) ** 2)
    assert "Dropped 3 rows" in ready.notices[0]


def test_a_constant_input_is_left_out_with_a_notice(table):
    ready = prepare(table, "price", ["constant", "grade", "site"])
    assert ready.inputs == ready.features == ("grade",)
    assert "“constant” is constant" in ready.notices[0]


def test_a_rare_class_gets_a_notice():
    ready = prepare(table_of(x=N, y=np.where(N == 0, "b", "a")), "y", ["x"])
    assert "“b” has only 1 row" in ready.notices[0]


def test_a_long_table_keeps_every_row():
    n = np.arange(12_000)
    ready = prepare(table_of(x=n, y=n // 6_000), "y", ["x"])
    assert (ready.sample.x[:, 0].tolist(), ready.notices) == (n.tolist(), ())


@pytest.mark.parametrize(
    ("outcome", "inputs", "task", "cause"),
    [
        ("site", ["size"], None, "only one class, “here”"),
        ("constant", ["size"], "regression", "“constant” is constant"),
        ("price", ["constant"], None, "“constant” is constant"),
        ("price", ["wild"], None, "“wild” is infinite .* on line 10"),
        ("price", ["sparse", "size"], None, "Too few rows.*“sparse” has the most gaps"),
        ("price", ["name"], None, "“name” is text with 60 different values"),
        ("price", ["size"], "classification", "57 different values.*Choose regression"),
        ("colour", ["size"], "regression", "“colour” holds text"),
        ("price", ["unused"], None, "“unused” has no values"),
        ("price", ["price"], None, "cannot also be an input"),
        ("price", [], None, "at least one input"),
        ("price", ["absent"], None, "no column “absent”"),
        ("price", ["size"], "ranking", "regression or classification"),
    ],
)
def test_a_choice_that_cannot_work_says_why(table, outcome, inputs, task, cause):
    with pytest.raises(InputError, match=cause):
        prepare(table, outcome, inputs, task)


def test_too_few_rows_and_too_many_indicators_are_refused():
    with pytest.raises(InputError, match="only 9 rows"):
        prepare(table_of(x=N[:9], y=N[:9]), "y", ["x"])
    labels = {name: [f"v{n % 50}" for n in N] for name in "abcde"}
    with pytest.raises(InputError, match="250 inputs"):
        prepare(table_of(y=N, **labels), "y", list(labels))


def test_likely_codes_and_spellings_get_a_notice():
    age, sex = (
        np.where(N % 10, 18 + N, -99),
        np.where(N % 2, "Male", np.where(N, "Female", "Female;")),
    )
    ready = prepare(table_of(age=age, sex=sex, score=40 + N), "score", ["age", "sex"])
    assert [notice.partition(",")[0] for notice in ready.notices] == ["In “sex”"]
    assert missing_codes("age", ready.frame.age.to_numpy()) == [("age", -99, 6)]
