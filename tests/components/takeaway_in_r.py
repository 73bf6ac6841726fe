"""`make r-scripts`. It needs R, so its name keeps it out of the ordinary run."""

import os
import subprocess

import pytest
from takeaways import LINKS, assert_prints_the_numbers, taken_away

RUN_ALL = """for (folder in commandArgs(TRUE)) {
  setwd(folder)
  capture.output(try(source("analysis.R", local = new.env()), outFile = "error"), file = "output")
}"""


@pytest.fixture(scope="module")
def runs(request, tmp_path_factory):
    found = {}
    for link in (it.callspec.params["link"] for it in request.session.items):
        folder = tmp_path_factory.mktemp("r")
        picture, files = taken_away(link, folder)
        (folder / "analysis.R").write_text(files["r"], "utf-8")
        found[link] = picture, folder
    (runner := tmp_path_factory.getbasetemp() / "all.R").write_text(RUN_ALL)
    folders = [folder for _, folder in found.values()]
    subprocess.run(
        ["Rscript", runner, *folders], check=True, env=os.environ | {"LC_ALL": "C.UTF-8"}
    )
    return found


@pytest.mark.parametrize("link", LINKS)
def test_the_r_script_prints_the_pages_numbers(runs, link):
    picture, folder = runs[link]
    assert not (folder / "error").exists(), (folder / "error").read_text()
    assert_prints_the_numbers(picture, (folder / "output").read_text("utf-8"), in_r=True)
