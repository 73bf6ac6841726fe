from urllib.parse import parse_qs, urlsplit

import pytest
from scenes import VIEWS, card, picture_at
from takeaways import LINKS, SURVIVAL, WITHOUT, assert_prints_the_numbers, taken_away

from components.framework.takeaway import FILE
from components.labs.catalogue import LABS
from components.server import downloads
from components.teaching import steps
from core.checks import InputError
from core.sample import Sample


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("link", LINKS)
def test_the_plain_script_prints_the_pages_numbers(link, tmp_path, monkeypatch, capsys):
    picture, made = taken_away(link, tmp_path)
    assert "ucurve" not in made["python"]
    monkeypatch.chdir(tmp_path)
    exec(made["python"], {})
    assert_prints_the_numbers(picture, capsys.readouterr().out)


def test_every_view_has_a_script_that_is_run_or_is_listed_as_having_none():
    names, run = {f"/{lab.path}": name for name, lab in LABS.items()}, set()
    for link in map(urlsplit, LINKS):
        name = names[link.path]
        run.add((name, *parse_qs(link.query).get("view", [LABS[name].views[0].key])))
    assert set(VIEWS) - run == {(name, it) for name in WITHOUT for it in WITHOUT[name].split()}


def test_a_hidden_answer_cannot_be_taken_away():
    with pytest.raises(InputError, match="no such file"):
        downloads.download(picture_at("/regression?hide=test"), FILE)


def test_a_users_names_stay_text(tmp_path, monkeypatch):
    import pandas as pd

    frame = pd.DataFrame({"y": [1.0, 2, 3], "=fold": [4.0, 5, 7]})
    sample = Sample(frame, pd.Series(["a\nraise", "b", "b"], name="z\nraise"))
    made, found = downloads.taken_away([steps.points(sample)], {}), {}
    assert made["data"].startswith("y_,'=fold,y")
    (tmp_path / "data.csv").write_text(made["data"], newline="")
    monkeypatch.chdir(tmp_path)
    exec(made["python"], found)
    assert found["x"].tolist() == frame.to_numpy().tolist()
    assert found["y"].tolist() == [0, 1, 1]


@pytest.mark.parametrize("table", ["auto", "election", "penguins"])
def test_the_script_gives_the_pages_coefficients(table, tmp_path, monkeypatch):
    picture, made = taken_away(f"/your-data?data={table}&view=coefficients", tmp_path)
    monkeypatch.chdir(tmp_path)
    exec(made["python"], found := {})
    page = {column.name: list(column.values) for column in picture.downloads["coefficients.csv"]()}
    for name, own in (("coefficient", found["fit"].params), ("standard error", found["fit"].bse)):
        assert own.to_numpy().T.ravel() == pytest.approx(page[name], rel=1e-4)


def test_the_script_gives_the_pages_hazard_ratios(tmp_path, monkeypatch):
    picture, made = taken_away(SURVIVAL, tmp_path)
    monkeypatch.chdir(tmp_path)
    exec(made["python"], found := {})
    page = {column.name: list(column.values) for column in card(picture, "cox").table()}
    assert list(found["x"]) == page["term"]
    assert found["fit"].params == pytest.approx(page["coefficient"], rel=1e-5)
    assert found["fit"].bse == pytest.approx(page["standard error"], rel=1e-5)
