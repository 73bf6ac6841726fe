import numpy as np
import pandas as pd
import pytest

from core.tables.reader import parse_table

DAYS = pd.Timestamp("2019-11-03") + pd.to_timedelta([400, 0, 95, 1200, 33, 777, 201], unit="D")


def dated(cells):
    text = "when\tv\n" + "".join(f"{cell}\t{n}\n" for n, cell in enumerate(cells))
    return parse_table(text.encode(), "t.tsv")


@pytest.mark.parametrize(
    "form",
    [
        *("%Y-%m-%d", "%Y-%m-%dT%H:%M:%SZ", "%Y-%m-%d %H:%M:%S.%f+00:00", "%Y/%m/%d", "%d.%m.%Y"),
        *("%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y %I:%M %p", "%d-%m-%Y %H:%M", "%d-%b-%y", "%d%b%Y"),
        *("%B %d, %Y", "%A, %d %B %Y"),
    ],
)
def test_dates_stay_text_and_give_their_times(form):
    table = dated(DAYS.strftime(form))
    assert [(c.kind, c.is_date) for c in table.columns] == [("text", True), ("numeric", False)]
    assert table.frame["when"].tolist() == DAYS.strftime(form).tolist()
    assert table.times["when"].tolist() == [day.timestamp() for day in DAYS]
    assert not table.notices


@pytest.mark.parametrize(
    "cells",
    [
        ["2021Q1", "2020Q4", "2021Q3"],
        ["Q1 2021", "Q4 2020", "Q3 2021"],
        ["2021M01", "2020M12", "2021M10"],
        ["2021-W02", "2020-W53", "2021-W10"],
        ["2021-01", "2020-12", "2021-10"],
        ["Jan-21", "Dec-20", "Oct-21"],
        ["Sept 2020", "August 2020", "May 2021"],
        ["01/01/2021", "01/12/2020", "01/10/2021"],
        ["01.02.2021", "02.01.2021", "03.04.2021"],
    ],
)
def test_periods_are_put_in_order(cells):
    assert np.argsort(dated(cells).times["when"]).tolist() == [1, 0, 2]


def test_day_or_month_first_is_settled_by_the_order_of_the_file_or_said():
    table = dated(["01/11/2024", "01/12/2024", "02/01/2024"])
    assert table.times["when"][2] == pd.Timestamp("2024-02-01").timestamp()
    table = dated(["01/02/2024", "05/03/2024", "02/01/2024"])
    assert not table.times
    assert "“01/02/2024” could have the day or the month first" in table.notices[0]


def test_gaps_and_a_stray_word_have_no_time():
    table = dated([*DAYS.strftime("%F").tolist() * 4, "NA", "unknown"])
    assert np.isnan(table.times["when"]).tolist() == [False] * 28 + [True] * 2
    assert "“unknown” is not one" in table.notices[0]


@pytest.mark.parametrize(
    "cells", [["18-24", "25-34"], ["May", "June"], ["555-1234", "1-2000"], ["10:30", "11:45"]]
)
def test_other_text_is_no_date(cells):
    assert not dated(cells).times
