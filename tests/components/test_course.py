"""Every week has each of its parts, and the search knows all that there is."""

import pytest

from components.classroom.homework.task import task_at
from components.course.page import exercises_in, homework_link, labs_of, tours_of
from components.course.search import findables
from components.labs.catalogue import LABS
from components.lessons.course import weeks
from components.lessons.gallery import gallery_cards
from components.lessons.glossary import glossary
from components.practice.catalogue import exercises


def test_the_weeks_follow_the_books_chapters():
    assert [week.chapter for week in weeks().values()] == [2, 2, *range(3, 14)]


@pytest.mark.parametrize("number", range(1, 14))
def test_a_week_has_each_of_its_parts(number):
    week = weeks()[number]
    assert len(week.aims) >= 3
    assert week.sections.startswith(f"{week.chapter}.")
    assert labs_of(number)
    assert len(exercises_in(number)) >= 3
    titles = [tour.title for tour in tours_of(number)]
    assert titles
    assert number < 3 or any(title.startswith(f"Chapter {number}: ") for title in titles)


@pytest.mark.parametrize("number", range(1, 14))
def test_a_weeks_homework_is_ready_to_set(number):
    week = weeks()[number]
    link = homework_link(week).changed({"seed": "1"})
    assert link.bare().texts.keys() <= link.settings.keys()
    assert "seed" in link.settings
    assert link.lab.scene(link.bare().texts, draft=True).ask.notices == []
    assert len(week.homework.question) <= 400
    if week.homework.sealed:
        assert task_at(link).lab is link.lab


def test_the_search_has_every_lab_view_card_term_and_exercise():
    found = list(findables())
    views = {f"./{lab.path}?view={view.key}" for lab in LABS.values() for view in lab.views}
    practice = {f"./practice?topic={name}" for name in exercises()}
    assert views | practice <= {it.href for it in found}
    terms = {term.split("|")[0] for name in LABS for term in glossary(name)}
    titles = {it.title for it in (*LABS.values(), *gallery_cards())}
    assert terms | titles <= {it.title for it in found}
