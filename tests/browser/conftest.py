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
def new_student(server_url, tmp_path_factory):
    """Starts a browser. Tests share one, because starting it takes longer than most of them."""
    students = []

    def start():
        downloads = tmp_path_factory.mktemp("downloads")
        students.append(Student(server_url, downloads, ONE_PROCESS, shell=True))
        return students[-1]

    yield start
    for student in students:
        student.driver.quit()


@pytest.fixture(scope="session")
def shared_student(new_student):
    return new_student()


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
