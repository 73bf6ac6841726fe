"""Classes that the last release stored go on, with the numbers that it would have revealed."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from live import Instructor
from scenes import readouts_at

REVEALED = {
    1: {"room-middle": "1", "room-best": "5", "room-cost": "0.040"},
    4: {"room-middle": "0.5", "room-best": "0", "room-cost": "2.254"},
    7: {"room-rss": "234.6", "room-least": "171.5"},
    10: {"room-bias2": "0.263", "room-variance": "0.248", "room-error": "1.510"},
}


@pytest.fixture
def resumed(tmp_path, server_on):
    """The instructor whose secret is this number."""
    with closing(sqlite3.connect(tmp_path / "classes")) as store, store:
        store.executescript(Path(__file__).with_name("released_store.sql").read_text("utf-8"))
        store.execute("UPDATE ucurve_classes SET started = ?", [time.time()])
    post = server_on(f"sqlite:///{tmp_path / 'classes'}").post
    return lambda secret: Instructor(post, f"{secret:032x}", round=1)


def test_each_open_round_is_revealed(resumed):
    assert {secret: resumed(secret).reveal().readouts for secret in REVEALED} == REVEALED


def test_a_late_vote_between_the_rungs_is_costed(resumed):
    instructor = resumed(1)
    phone = instructor.student()
    phone.send(k=20)
    instructor.reveal()
    hers, best = (float(readouts_at(f"/?n=30&k={k}")["test-error"]) for k in (20, 5))
    assert float(phone.result().readouts["own-cost"]) == pytest.approx(hers - best, abs=0.0011)
    assert instructor.call("download").text.count("K = ") == 3
