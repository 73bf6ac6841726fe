"""A lab is one folder and one line: a copy of the product gets one, and nothing else is edited."""

import csv
import shutil
import subprocess
import sys

import orjson
import pytest

from components.framework.files import ROOT
from components.labs.catalogue import LABS, lesson_of, week_of
from components.lessons.course import weeks

FOLDER = {
    "__init__.py": """
import numpy as np

from components.figures.path_chart import PathChart
from components.framework.findings import Path
from components.framework.lab import Lab, View
from components.framework.picture import Frames, Picture
from components.framework.settings import Seed, Slider
from components.teaching.sweeps import along_slider

GUESS = Slider("guess", "Your guess", 1, (1, 2, 3, 4, 5))


def view(ask):
    sweep = along_slider(ask, GUESS, "guess")
    errors = (np.array(sweep.levels) - 3.0) ** 2 + 1
    path = Path("test-error", sweep, errors, "Test error", better="low", answer="test")
    chart = PathChart(sweep, [path], "Error", 6)
    pictures = {
        str(level): Picture([chart.at(at)], "A bowl.", [path.at(at)])
        for at, level in enumerate(sweep.levels)
    }
    return Frames("guess", pictures)


SETTINGS = [GUESS, Seed("seed", "New sample")]
LAB = Lab("bowl", "bowl", "The bowl", [View("bowl", "Bowl", view)], lambda: SETTINGS)
""",
    "notes.md": "# bowl\n\nThe error is $(g - 3)^2 + 1$.",
    "lesson.toml": """
week = 7
shows = "The lowest point"
glossary = {bowl = "A curve with one lowest point."}
card = [{after = "a parabola", title = "At the bottom", settings = "guess=3"}]
""",
    "tours/bowl.toml": 'title = "Downhill"\nstep = [{title = "One", link = "/bowl", text = "Go."}]',
}
USE = """
import sys
import orjson
import app
from live import Instructor

client = app.server.test_client()
pages = [f"r/x/{at}" for at in ("page/course", "page/bowl", "page/gallery", "scene/bowl")]
seen = [client.get(page).text for page in pages]
instructor = Instructor(client.post)
instructor.ask("/bowl?hide=test", "vote", key="guess")
instructor.student().send(guess=5)
print(orjson.dumps([*seen, instructor.reveal().readouts]).decode())
for command in ("export /bowl --live guess -o bowl.html", "grade answers.csv -o marks.csv"):
    sys.argv = ["ucurve", *command.split()]
    app.main()
"""
ANSWER = "U-Curve answer 1, assignment w\nID: 7\nLink: https://a.example/bowl?guess=2\nAnswer:"


def test_a_new_lab_is_listed_drawn_saved_voted_on_and_marked(tmp_path):
    for part in ("assets", "components", "core"):
        shutil.copytree(ROOT / part, tmp_path / part)
    for file in ("app.py", "ucurve.py", "LICENSE", "pyproject.toml", "tests/support/live.py"):
        shutil.copy(ROOT / file, tmp_path)
    labs = tmp_path / "components" / "labs"
    (labs / "bowl" / "tours").mkdir(parents=True)
    for name, text in FOLDER.items():
        (labs / "bowl" / name).write_text(text, encoding="utf-8")
    catalogue = (labs / "catalogue.py").read_text(encoding="utf-8")
    with_line = catalogue.replace('    "your_data",\n', '    "bowl",\n    "your_data",\n')
    (labs / "catalogue.py").write_text(with_line, encoding="utf-8")
    (tmp_path / "answers.csv").write_text(f'Name,Response\nAda,"{ANSWER}"\n', encoding="utf-8")

    ran = subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    course, page, gallery, scene, vote = orjson.loads(ran.stdout.splitlines()[0])
    seventh, eighth = (course.index(weeks()[week].aims[0]) for week in (7, 8))
    assert seventh < course.index("The lowest point") < eighth
    assert "one lowest point" in orjson.loads(page)["glossary"]["bowl"]
    assert "<math" in orjson.loads(page)["notes"]["bowl"]
    assert gallery.index("Chapter 6") < gallery.index("Downhill") < gallery.index("Chapter 8")
    assert "At the bottom" in gallery
    assert orjson.loads(scene)["frames"]["5"]["readouts"][0]["value"] == "5.000"
    assert (vote["room-best"], vote["room-cost"]) == ("3", "4.000")
    assert "<title>The bowl" in (tmp_path / "bowl.html").read_text(encoding="utf-8")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [float(row["Cost"]) for row in csv.DictReader(file)] == [1]


@pytest.mark.parametrize("name", LABS)
def test_a_lesson_has_a_place_in_the_course_and_no_misspelt_key(name):
    assert {"shows"} <= set(lesson_of(name)) <= {"week", "shows", "glossary", "card"}
    assert week_of(name) in (None, *range(1, 14))
