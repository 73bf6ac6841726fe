import numpy as np
import pandas as pd
import pytest

from core.tables.reader import parse_table

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]
X = np.random.default_rng(0).normal([50, 8], [10, 2], (12, 2)).round(1)
STATISTICS = {
    "Summe": X.sum(0),
    "平均": X.mean(0),
    "Écart-type": X.std(0, ddof=1),
    "Мин": X.min(0),
    "Макс": X.max(0),
    "N": (12, 12),
    "Skew": (0.31, -0.77),
}


def line(label, numbers):
    return ",".join([str(label), *(f"{round(number, 2):g}" for number in numbers)])


def read(lines):
    return parse_table("\n".join(["who,a,b", *lines]).encode(), "t.csv")


@pytest.mark.parametrize("labels", [NAMES, range(1, 13), ["north", "south"] * 6])
@pytest.mark.parametrize("gap", [[], [""]])
@pytest.mark.parametrize(
    "below", ["Summe", "平均 Écart-type", "Мин Макс", "N 平均 Écart-type Skew Мин Макс"]
)
def test_summaries_are_known_by_their_values(labels, gap, below):
    summaries = [line(label, STATISTICS[label]) for label in below.split()]
    table = read([*map(line, labels, X), *gap, *summaries])
    assert table.frame[["a", "b"]].to_numpy().tolist() == X.tolist()
    assert [skip.text.split()[0] for skip in table.skipped] == below.split()
    assert not table.notices


@pytest.mark.parametrize("labels", [NAMES, range(1, 13), ["north", "south"] * 6])
@pytest.mark.parametrize("gap", [[], [""]])
@pytest.mark.parametrize("above", ["平均", "Écart-type", "平均 Écart-type", "N 平均 Skew Мин Макс"])
def test_summaries_may_stand_above_the_data(labels, gap, above):
    summaries = [line(label, STATISTICS[label]) for label in above.split()]
    data = list(map(line, labels, X))
    for lines in (["who,a,b", *summaries, *gap, *data], [*summaries, *gap, "who,a,b", *data]):
        table = parse_table("\n".join(lines).encode(), "t.csv")
        assert table.frame[["a", "b"]].to_numpy().tolist() == X.tolist()
        assert [skip.text.split()[0] for skip in table.skipped] == above.split()


@pytest.mark.parametrize("labels", [NAMES, range(1, 13)])
def test_a_description_from_pandas_is_skipped_whole(labels):
    described = pd.DataFrame(X).describe()
    table = read([*map(line, labels, X), *map(line, described.index, described.to_numpy())])
    assert table.frame[["a", "b"]].to_numpy().tolist() == X.tolist()


def test_a_total_that_adds_in_other_summaries_does_not_hide_them():
    x = np.vstack([X, X.mean(0), X.std(0, ddof=1)]).round(2)
    table = read([*map(line, [*NAMES, "Mean", "SD"], x), line("Total", x.sum(0))])
    assert table.frame["who"].tolist() == NAMES


def test_a_workbook_with_totals_below(saved):
    table = saved("totals_below.xlsx")
    assert len(table.frame) == 100
    assert [skip.reason for skip in table.skipped] == [
        f"the {name} of the other rows" for name in ("total", "mean", "standard deviation")
    ]


@pytest.mark.parametrize("labels", [NAMES, ["Good", "Poor"] * 6])
@pytest.mark.parametrize("word", ["Average", "Total"])
def test_a_category_that_sounds_like_a_summary_is_data(labels, word):
    table = read([*map(line, labels, X), line(word, (47.3, 9.9))])
    assert (len(table.frame), table.skipped, table.notices) == (13, (), ())


def test_totals_above_between_and_beside_a_rate():
    rows = list(map(line, NAMES, X))
    assert len(read([line("All", X.sum(0)), *rows]).frame) == 12
    assert len(read([*rows, line("All", (X[:, 0].sum(), 8.4))]).frame) == 12
    parts = [*rows[:5], line("East", X[:5].sum(0)), *rows[5:], line("West", X[5:].sum(0))]
    assert read([*parts, line("All", X.sum(0))]).frame["who"].tolist() == NAMES


def test_a_row_that_may_be_a_mean_is_kept_with_a_notice():
    table = read([*map(line, NAMES, X.round()), f"Mean,{X[:, 0].round().mean():.2f},"])
    assert len(table.frame) == 13
    assert "could be the mean" in table.notices[0]


def test_the_head_of_a_ranking_is_no_total():
    rest = np.array([211, 97.5, 60.2, 31.4, 22.9, 14.1, 9.6, 7.3, 4.8, 3.1, 1.2])
    lines = map(line, NAMES, np.r_[rest.sum() + 0.1, rest][:, None])
    assert len(parse_table("\n".join(["who,a", *lines]).encode(), "t").frame) == 12


def test_rows_of_data_are_not_lost_to_luck():
    chance = np.random.default_rng(1)
    for trial in range(300):
        x = np.sort(chance.integers(0, (2, 6, 14)[trial % 3], (12, 2)), axis=trial % 2)
        labels = (NAMES, range(12), [*"ababababab", "c", "Average"], x[:, 0])[trial % 4]
        assert not read(map(line, labels, x)).skipped
