"""Tours as instructors really write them."""

import pytest

from components.framework import files
from components.lessons.tours import read_tour, tours
from ucurve import InputError

STEP = '[[step]]\ntitle = "Über"\ntext = "Look."\n'
WHOLE = f'title = "Mine"\n{STEP}link = "/"\n'


@pytest.mark.parametrize(("start", "ending"), [("", "\n"), ("\ufeff", "\r\n")])
def test_an_instructors_tour_takes_a_pasted_address(tmp_path, start, ending):
    text = f'{start}title = "Mine"\n{STEP}link = "https://a.example/u/regression?df=4&step=9"\n'
    (tmp_path / "mine.toml").write_bytes(text.replace("\n", ending).encode())
    (step,) = read_tour(tmp_path / "mine.toml").steps
    assert (step.title, step.link) == ("Über", "./regression?df=4&tour=mine&step=1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = Mine", "not valid TOML.*line 1"),
        ('title = "Mine"', r"at least one \[\[step\]\]"),
        (f'title = "Mine"\n{STEP}', "Step 1 .* needs a link"),
        (f'title = "Mine"\n{STEP}link = "/"\nanwser = "x"', "has “anwser”"),
        (f'title = "Mine"\n{STEP}link = "/"\nanswer = 3', "quotes around its answer"),
        (f'title = "Mine"\n{STEP}link = "/regresion"', "“regresion”, which is not a lab"),
        (f'title = "Mine"\n{STEP}link = "/"\nanswer = "$\\alpha$"', "between single quotes"),
        (f'title = "Mine"\n{STEP}link = "/"\ncontrols = ["kk"]', "“kk”, which is not a control"),
        (f'titel = "Mine"\n{STEP}link = "/"', "tour mine.toml: It has “titel”; it may have title"),
        (f'title = "Mine"\nweek = 14\n{STEP}link = "/"', "week must be a whole number from 1"),
        ('title = "Mine"\n[step]\ntitle = "One"', r"at least one \[\[step\]\]"),
        ('title = "Mine"\nstep = ["One"]', r"at least one \[\[step\]\]"),
        (f'{WHOLE}{STEP}link = "/"\nconceal = "k"', "Step 2 of the tour mine.toml.*as a list"),
        (f"{WHOLE}choices = [1, 2]", "quotes around its choices"),
        (f"{WHOLE}week = 2", "Step 1 .* has “week”"),
        (f'{WHOLE}choices = ["a", "b"]', "needs a question"),
        (f'{WHOLE}question = "?"\nchoices = ["a", "a"]', "different choices"),
        (f'{WHOLE}question = "?"\nchoices = ["a", "b"]\ncorrect = "c"', "one of its choices"),
        (f'{WHOLE}question = "?"\nchoices = ["a", "b"]\ncorrect = "a"\nwhy = ["so"]', "one reason"),
    ],
)
def test_a_faulty_tour_names_its_fault(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_tour(tmp_path / "mine.toml")


def step_from(tmp_path, link="/", more=""):
    (tmp_path / "mine.toml").write_text(
        f'title = "Mine"\n{STEP}link = "{link}"\n{more}', encoding="utf-8"
    )
    return read_tour(tmp_path / "mine.toml").steps[0]


@pytest.mark.parametrize(
    ("link", "opened"),
    [
        ("http://[your-server]/", "./?"),
        ("http://[your-server]:8050/regression?df=3", "./regression?df=3&"),
        ("/regression/?df=3", "./regression?df=3&"),
        ("regression?df=3&amp;hide=test", "./regression?df=3&hide=test&"),
        ("https://a.example/courses/ucurve/?k=3", "./?k=3&"),
        ("https://a.example?k=3", "./?k=3&"),
    ],
)
def test_a_link_opens_the_lab_that_it_names(tmp_path, link, opened):
    assert step_from(tmp_path, link).link == f"{opened}tour=mine&step=1"


def test_a_formula_between_double_quotes_keeps_its_backslashes(tmp_path):
    formula = r"$\beta \ne \frac{\theta}{\rho \nu}$"
    step = step_from(tmp_path, more=f'question = "{formula},\\nor not?"')
    assert step.question == f"{formula},\nor not?"


def test_a_dangling_link_to_a_tour_is_named(tmp_path):
    (tmp_path / "gone.toml").symlink_to(tmp_path / "nowhere")
    with pytest.raises(InputError, match=r"gone\.toml cannot be read"):
        read_tour(tmp_path / "gone.toml")


def test_a_file_that_replaces_a_built_in_tour_says_so(tmp_path, monkeypatch, caplog):
    (tmp_path / "beyond.toml").write_text(f'title = "Mine"\n{STEP}link = "/"', encoding="utf-8")
    monkeypatch.setenv("UCURVE_TOURS", str(tmp_path))
    assert tours.__wrapped__()["beyond"].title == "Mine"
    assert "takes the place of the built-in tour “Beyond the lectures”" in caplog.text


def test_no_two_built_in_tours_share_a_name(caplog):
    tours.__wrapped__()
    assert caplog.text == ""


def test_tours_go_by_week_and_a_replacement_keeps_its_place(tmp_path, monkeypatch):
    for name, start in {"a": "", "b": "week = 2\n", "start-here": ""}.items():
        (tmp_path / f"{name}.toml").write_text(start + WHOLE, encoding="utf-8")
    monkeypatch.setenv("UCURVE_TOURS", str(tmp_path))
    order = list(tours.__wrapped__())
    assert (order[0], order[-2:]) == ("start-here", ["beyond", "a"])
    assert order.index("model-accuracy") < order.index("b") < order.index("chapter-4")


@pytest.mark.parametrize("library", ["scikit-learn", "pandas", "statsmodels", "numpy", "scipy"])
def test_the_release_changes_with_a_library(monkeypatch, library):
    before, installed = files.release(), files.version
    monkeypatch.setattr(files, "version", lambda name: "0" if name == library else installed(name))
    assert files.release.__wrapped__() != before


def test_the_release_names_a_tour_as_it_was_read_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setenv("UCURVE_TOURS", str(tmp_path))
    step_from(tmp_path)
    before = files.release.__wrapped__()
    (tmp_path / "mine.toml").write_text("edited", encoding="utf-8")
    assert files.release.__wrapped__() == before
    files.tour_bytes.cache_clear()  # a new start
    assert files.release.__wrapped__() != before
