import csv
import io

import numpy as np
import pytest
from made_up_tables import picture_of
from scenes import card, output_of, readouts, words

from components.server.downloads import download
from ucurve import KNN, cross_validate, example_file, read_sample


@pytest.mark.parametrize("k", [1, 3, 9])
def test_a_table_sorted_by_class_gives_knn_no_lean(k):
    rows = "".join(f"{i % 400},{i % 400 // 20},{'ab'[i >= 2400]}\n" for i in range(4800))
    picture = picture_of(f"u,v,class\n{rows}", model="knn", k=str(k))
    guesses = [row[3] for row in csv.reader(io.StringIO(download(picture, "predictions.csv")))]
    assert guesses.count("a") / 4800 == pytest.approx(0.5, abs=0.05)


def test_the_page_and_its_downloads_agree_with_the_api():
    data = example_file("auto")
    picture = picture_of(data.decode(), outcome="10", inputs="4", model="knn", k="9", folds="5")
    assert "392 rows" in card(picture, "about").title
    sample = read_sample(data, "auto.csv", "mpg", ["horsepower"])
    expected = cross_validate(KNN(9), sample, 5, seed=1)
    assert readouts(picture)["estimate"] == f"{expected.mean[0]:.3f}"
    rows = list(csv.reader(io.StringIO(download(picture, "predictions.csv"))))[1:]
    np.testing.assert_allclose([float(row[-1]) for row in rows], expected.predictions[0], 1e-6)


def test_the_final_test_rows_have_no_say_in_the_choice():
    chance = np.random.default_rng(1)
    x = chance.random(100)
    y = np.sin(6 * x) + chance.normal(0, 0.3, 100)

    def answer(outcomes):
        table = "x,y\n" + "".join(f"{a:.5f},{b:.5f}\n" for a, b in zip(x, outcomes, strict=True))
        return picture_of(table, holdout="1")

    before = answer(y)
    used = [
        int(row[0]) - 2
        for row in list(csv.reader(io.StringIO(download(before, "predictions.csv"))))[1:]
    ]
    assert len(used) == 80
    after = answer(np.where(np.isin(np.arange(100), used), y, y + 50))
    assert words(card(after, "families").body) == words(card(before, "families").body)
    changed = [id for id, value in readouts(after).items() if value != readouts(before)[id]]
    assert len(changed) == 1
    assert float(readouts(after)[changed[0]]) > 2000


def test_labels_stay_text_in_figures_downloads_and_code(tmp_path, monkeypatch):
    rows = "".join(f"{i},{i * 7 % 11},{['=1+1', '<i>no</i>'][i % 2]}\n" for i in range(30))
    text = f"@SUM(A1),<b>x</b>'s,=y\n{rows}"
    picture = picture_of(text, inputs="1,2")
    figure = card(picture, "fit")
    assert figure.layout["yaxis"]["title"]["text"] == "&lt;b&gt;x&lt;/b&gt;'s"
    assert "&lt;i&gt;no&lt;/i&gt;" in {trace["name"] for trace in figure.traces}
    for name in ("predictions.csv", "fit.csv", "curves.csv"):
        cells = [cell for row in csv.reader(io.StringIO(download(picture, name))) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "@"))]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_text(text)
    assert set(readouts(picture).values()) <= set(output_of(picture.code).split())


def table_of(**columns):
    rows = zip(*columns.values(), strict=True)
    return "\n".join(",".join(map(str, row)) for row in [columns, *rows])


def test_the_baseline_of_equal_classes_is_one_half_even_when_leaving_one_out():
    picture = picture_of(table_of(x=np.arange(60) % 7, y=["a", "b"] * 30), folds="loo")
    assert readouts(picture)["baseline"] == "0.500"


@pytest.mark.parametrize("odd", [-9.99e37, 0.1 + 0.2], ids=["a huge code", "a rounding error"])
def test_inputs_too_close_to_tell_apart_limit_the_curves_but_drop_none(odd):
    x = [*np.tile([0.1, 0.2, 0.3, 0.4, 0.5], 8), *[odd] * 4]
    picture = picture_of(table_of(x=x, y=np.arange(44) % 13 / 2))
    assert "Left out" not in words(card(picture, "about").body)
    assert "Regression spline" in words(card(picture, "families").body)
