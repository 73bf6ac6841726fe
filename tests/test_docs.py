"""The docs' examples, links and quoted numbers, against the product."""

import doctest
import re

import pytest
from scenes import readouts, scene_at

import ucurve
from components.framework.files import ROOT
from components.lessons.tours import read_tour

DOCS = ROOT / "docs"
TEACHING = (DOCS / "teaching.md").read_text(encoding="utf-8")
LAB_LINK = re.compile(r"\((http://127.0.0.1:8050.*?)\)")
EXERCISES = re.split(r"\*\*\d\. ", TEACHING.partition("## Set homework")[0])[1:]


def test_the_api_page_runs_and_names_every_export():
    result = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 10) == (0, True)
    text = (DOCS / "api.md").read_text(encoding="utf-8")
    assert [name for name in ucurve.__all__ if f"`{name}" not in text] == []


def test_the_notebook_page_runs():
    page, flags = str(DOCS / "notebook.md"), doctest.NORMALIZE_WHITESPACE
    result = doctest.testfile(page, module_relative=False, encoding="utf-8", optionflags=flags)
    assert (result.failed, result.attempted > 5) == (0, True)


@pytest.mark.parametrize("number", range(6))
def test_an_exercises_numbers_are_those_of_its_links(number):
    text = EXERCISES[number]
    scenes = map(scene_at, LAB_LINK.findall(text))
    shown = {value for scene in scenes for value in readouts(scene.picture).values()}
    assert set() < set(re.findall(r"\d\.\d{3}\b", LAB_LINK.sub("", text))) <= shown


def test_the_teaching_pages_links_and_tour_are_valid(tmp_path):
    assert [link for link in LAB_LINK.findall(TEACHING) if scene_at(link).ask.notices] == []
    (tmp_path / "week.toml").write_text(re.search(r"```toml(.*?)```", TEACHING, re.S).group(1))
    assert read_tour(tmp_path / "week.toml").steps[0].answer.startswith("Zero.")


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *DOCS.glob("*.md")]:
        targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
        assert [target for target in targets if not (page.parent / target).exists()] == []
