"""Subcommands of `ucurve`."""

from pathlib import Path

import pytest

from components.server.command import Subcommand, run
from core.checks import InputError


def shout(options):
    if not (text := options.file.read_text()):
        raise InputError("The file is empty.")
    print(text.upper())


@pytest.fixture
def ucurve(monkeypatch):
    def call(*arguments):
        monkeypatch.setattr("sys.argv", ["ucurve", *map(str, arguments)])
        job = Subcommand("shout", "Shout.", lambda it: it.add_argument("file", type=Path), shout)
        run(None, "/", [job])

    return call


def test_a_subcommand_runs_without_a_server(ucurve, tmp_path, capsys):
    (tmp_path / "a").write_text("hello")
    ucurve("shout", tmp_path / "a")
    assert capsys.readouterr().out == "HELLO\n"


def test_bad_input_ends_a_subcommand_with_one_line(ucurve, tmp_path):
    with pytest.raises(SystemExit, match=r"a: No such file or directory\.$"):
        ucurve("shout", tmp_path / "a")
    (tmp_path / "a").touch()
    with pytest.raises(SystemExit, match=r"^The file is empty\.$"):
        ucurve("shout", tmp_path / "a")
