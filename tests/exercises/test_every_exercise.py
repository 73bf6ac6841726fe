"""What holds for every exercise, on many seeds. Its solver is in `solve_<lab>.py`."""

import re
import runpy
from collections import Counter
from itertools import compress
from pathlib import Path

import numpy as np
import pytest
from exercises import SOLVERS, numbers_in, pictures_of
from scenes import all_text

from components.framework.link import Link
from components.labs.catalogue import LABS
from components.practice.catalogue import exercises
from components.questions.question import judge

SEEDS = range(12)  # two, three or four options can each be right equally often

for file in Path(__file__).parent.glob("solve_*.py"):
    runpy.run_path(str(file))


def agrees_with_its_solver(question, solved):
    key = question.key
    rights = [judge(key, at).right for at in range(len(key.options))]
    if key.kind == "number":
        assert judge(key, solved).right
        assert judge(key, numbers_in(key.answer.replace(",", ""))[0]).right
        assert not any(judge(key, (it.low + it.high) / 2).right for it in key.outcomes[1:])
    elif key.kind == "choice":
        assert [bool(solved(text)) for text in key.options] == rights
        assert sum(rights) == 1
    else:
        costs, within = solved
        assert list(np.subtract(costs, np.nanmin(costs)) <= within + 1e-12) == rights
        assert len(pictures_of(question.picture)) == len(key.options)


def keeps_its_answer_back(question):
    key, pictures = question.key, pictures_of(question.picture)
    shown = " ".join([question.prompt, *question.hints, *map(all_text, pictures[:1])])
    if key.kind == "number" and re.search(r"\.\d\d", key.answer):
        told = " ".join([*question.hints, *map(all_text, pictures)])
        assert key.answer not in re.findall(r"-?\d+\.\d+", told)
    assert not re.search(r"\b(nan|inf)\b|\bbest:", shown)
    assert all(picture.caption == picture.code == "" for picture in pictures)


def explains_itself(question):
    key = question.key
    assert len(question.hints) >= 2
    assert all(it.feedback for it in key.outcomes[key.kind == "number" :])
    assert key.kind != "number" or len(key.outcomes) > 1
    if key.kind != "choice":
        assert numbers_in(key.answer)[-1] in numbers_in(question.solution)
    said = " ".join([question.solution, *question.hints, *(it.feedback for it in key.outcomes)])
    assert not re.search(r"\{[a-z_]+\}", re.sub(r"\$[^$]*\$", "", question.prompt + said))
    assert not re.search(r"\b(nan|inf)\b|np\.\w+\(", question.prompt + said)
    assert Link.read(question.link, LABS).damaged == []


def best_blind_score(keys):
    """How many variants she gets by always picking one value, or one place on the slider."""
    rights = [[it.right for it in key.outcomes] for key in keys]
    values = Counter(
        it for key, own in zip(keys, rights, strict=True) for it in compress(key.options, own)
    )
    places = (sum(own[at * len(own) // 100] for own in rights) for at in range(100))
    return max(*values.values(), *places)


def stands_out(key):
    """A student who knows nothing picks the longest option."""
    return all(len(key.answer) > len(text) + 10 for text in key.options if text != key.answer)


@pytest.mark.parametrize("name", exercises())
def test_an_exercise_is_right_fair_and_varied(name):
    exercise = exercises()[name]
    assert 1 <= exercise.week <= 13
    questions = [exercise.variant(seed) for seed in SEEDS]
    for question in questions:
        agrees_with_its_solver(question, SOLVERS[name](question))
        keeps_its_answer_back(question)
        explains_itself(question)
    first, again = questions[0], exercise.variant(SEEDS[0])
    assert (again.prompt, again.key, again.solution) == (first.prompt, first.key, first.solution)
    assert all(picture.cards for picture in pictures_of(first.reveal)[:1])
    assert len({it.solution for it in questions}) >= len(SEEDS) / 2
    if first.key.kind == "choice":
        places = Counter(it.key.options.index(it.key.answer) for it in questions)
        assert sorted(places) == list(range(len(first.key.options)))
        assert max(places.values()) - min(places.values()) <= 1
        assert len({it.key.answer for it in questions}) > 1
        assert sum(stands_out(it.key) for it in questions) <= len(SEEDS) / 2
    else:
        assert len({it.key.answer for it in questions}) > 2
    if first.key.kind == "place":
        assert best_blind_score([it.key for it in questions]) <= len(SEEDS) / 2
