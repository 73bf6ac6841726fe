"""The importance of a table's columns is judged on rows, and groups, that the forest never saw."""

import numpy as np
import pandas as pd
import pytest
from made_up_tables import picture_of, saved
from scenes import output_of, readouts

CHANCE, N = np.random.default_rng(1), 120
SITE, PERSON = CHANCE.choice(["north", "south", "east"], N), np.repeat(np.arange(12), 10)
DOSE, LOTTERY = CHANCE.normal(size=(2, N)).round(3)


def importance(columns, **texts):
    return picture_of(pd.DataFrame(columns), view="importance", **texts)


def test_a_text_column_is_shuffled_whole_and_a_useless_number_earns_nothing():
    y = DOSE + 4 * (SITE == "east") + CHANCE.normal(size=N)
    picture = importance({"site": SITE, "dose": DOSE, "lottery": LOTTERY, "outcome": y})
    rows = saved(picture, "importance.csv").set_index("input")
    assert list(rows.index) == ["site", "dose", "lottery"]
    truth = 2 * np.array([16 * np.var(SITE == "east"), DOSE.var(), 0])
    assert rows.iloc[:, 0].to_numpy() == pytest.approx(truth, rel=0.35, abs=0.2)
    assert rows["impurity share"]["lottery"] > 0.05


def test_an_input_that_only_identifies_a_person_earns_nothing_on_new_people():
    height, y = CHANCE.normal(size=(2, 12))[:, PERSON] + CHANCE.normal(0, 0.02, (2, N))
    columns = {"person": PERSON, "height": height, "lottery": LOTTERY, "outcome": y}
    assert "“height” hurts" in importance(columns, inputs="2,3", rows="independent").caption
    assert "should not be trusted" in importance(columns, inputs="2,3", rows="g1").caption


@pytest.mark.parametrize("rows", ["g1", "order"])
def test_the_script_thins_and_deals_the_rows_as_the_page_does(rows, tmp_path, monkeypatch):
    monkeypatch.setattr("components.labs.your_data.importance.FEW_ROWS", 100)
    monkeypatch.setattr("components.labs.your_data.importance.SHUFFLED_ROWS", 100)
    monkeypatch.chdir(tmp_path)
    y = np.where(DOSE + LOTTERY > 0, "ill", "well")
    columns = {"person": PERSON, "site": SITE, "dose": DOSE, "outcome": y}
    picture = importance(columns, inputs="2,3", rows=rows)
    (tmp_path / picture.code.split("open('")[1].split("'")[0]).write_text(
        pd.DataFrame(columns).to_csv(index=False)
    )
    printed = [line.split()[-1] for line in output_of(picture.code).splitlines()]
    assert printed == list(readouts(picture).values())


@pytest.mark.parametrize(("times", "plus"), [(1e-9, 0), (1e40, 0), (1, 1.7e9)])
def test_units_do_not_change_the_answer(times, plus):
    dose, y = times * DOSE + plus, times * (DOSE + np.sin(np.arange(N)) / 3)
    picture = importance({"dose": dose, "lottery": LOTTERY, "outcome": y}, inputs="1,2")
    baseline, estimate, rise = (it.value / times**2 for it in picture.readouts)
    assert estimate < baseline / 4
    assert rise == pytest.approx(2 * DOSE.var(), rel=0.3)
