import uuid

import pytest
import requests
from chromium import ONE_PROCESS
from serving import serving
from student import Student


@pytest.fixture(scope="session")
def server_url():
    with serving() as address:
        yield address.rstrip("/")


@pytest.fixture(scope="session")
def shared_student(server_url, tmp_path_factory):
    """Tests share one browser, because starting it takes longer than most of them."""
    student = Student(server_url, tmp_path_factory.mktemp("downloads"), ONE_PROCESS, shell=True)
    yield student
    student.driver.quit()


@pytest.fixture
def student(shared_student):
    """A test that expects console errors must collect them itself."""
    shared_student.reset()
    # Thumbnails that the last test left behind may still fill the slow lane. Queue behind them.
    turn = f"{shared_student.server_url}/r/any/thumbnail/clusters?turn={uuid.uuid4()}"
    shared_student.until(lambda: requests.get(turn, timeout=60).ok)
    yield shared_student
    assert shared_student.console_errors() == []
    assert shared_student.foreign_requests() == []


@pytest.fixture
def visit(shared_student):
    """For a test that only looks. `visit(link)` keeps the last such test's page loaded."""
    student = shared_student
    if not student.js("return window.seen?.visited"):
        student.reset()
    student.screen(1280, 720)

    def go(link):
        (student.follow if student.js("return window.seen?.visited") else student.open)(link)
        student.js("seen.visited = true")
        return student

    yield go
    assert student.console_errors() == []
    assert student.foreign_requests() == []
