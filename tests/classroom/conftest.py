import csv

import openpyxl
import pytest
from exports import as_csv
from live import Instructor
from postgres import ADVICE, postgres, programs

from app import create_app, main


@pytest.fixture(scope="session")
def postgres_server():
    if not programs():
        pytest.skip(ADVICE)
    with postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request, tmp_path):
    """That of an empty database."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'classes.sqlite3'}"
    return request.getfixturevalue("postgres_server").new_database()


@pytest.fixture
def instructor(client):
    instructor = Instructor(client.post)
    yield instructor
    instructor.call("end")


@pytest.fixture
def server_on(monkeypatch):
    """Starts an app, as a restarted or a second server would be, and gives its test client."""

    def start(address, key=""):
        monkeypatch.setenv("UCURVE_DATABASE", address)
        monkeypatch.setenv("UCURVE_CLASS_KEY", key)
        return create_app().server.test_client()

    return start


@pytest.fixture
def grade(tmp_path, monkeypatch):
    def run(data, *options, output="marks.csv"):
        (tmp_path / "export").write_bytes(data if isinstance(data, bytes) else as_csv(data))
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr("sys.argv", ["ucurve", "grade", "export", "-o", output, *options])
        main()
        if output.endswith(".xlsx"):
            return openpyxl.load_workbook(output).active
        with open(output, encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return run
