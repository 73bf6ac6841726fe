"""The `ucurve` command, the wheel and the pins."""

import os
import re
import socket
import subprocess
import sys
import tomllib
import urllib.request
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import nbformat
import openpyxl
import pytest
from hatchling.builders.wheel import WheelBuilder
from nbclient import NotebookClient
from packaging.requirements import Requirement
from serving import FROM_CHECKOUT, serving

from components.framework.files import ROOT, release


def test_a_busy_port_is_explained_in_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [*FROM_CHECKOUT, "--no-browser", "--port", str(port)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert result.returncode == 1
    assert result.stderr == f"Port {port} is already in use. Try: ucurve --port {port + 1}\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder into which the wheel is installed."""
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def coursework(tmp_path):
    """A student's folder, whose own modules have the checkout's names."""
    for name in ("app", "core", "components"):
        (tmp_path / f"{name}.py").write_text(f"raise SystemExit('the student’s {name}.py ran')")
    return tmp_path


def test_the_wheel_holds_one_name_and_every_file(site):
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["ucurve"]
    for part in ("assets", "components", "core"):
        ours, theirs = (
            {path.relative_to(root) for path in (root / part).rglob("*.*") if path.suffix != ".pyc"}
            for root in (ROOT, site / "ucurve")
        )
        assert ours == theirs


def test_importing_the_wheel_starts_nothing_and_reads_a_workbook(site, coursework):
    book = openpyxl.Workbook()
    for row in [("x", "y"), (1, 2), (3, 4)]:
        book.active.append(row)
    book.save(coursework / "book.xlsx")
    script = """if True:
        import sys, threading, numpy, scipy.linalg
        from threadpoolctl import threadpool_info, threadpool_limits
        threadpool_limits(2)
        import ucurve
        assert not {"dash", "flask", "plotly", "core", "components", "app"} & set(sys.modules)
        assert {pool["num_threads"] for pool in threadpool_info()} == {2}
        assert threading.active_count() == 1
        print(ucurve.__file__, ucurve.read_table(open("book.xlsx", "rb").read(), "book").y.sum())
    """
    result = subprocess.run(
        [sys.executable, "-c", script],
        cwd=coursework,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert result.stdout == f"{site / 'ucurve' / '__init__.py'} 6.0\n", result.stderr


def test_the_wheels_command_serves_the_styled_page(site, coursework):
    (installed,) = distributions(path=[str(site)])
    (entry,) = installed.entry_points.select(group="console_scripts", name="ucurve")
    command = [sys.executable, "-c", f"from {entry.module} import {entry.attr}; {entry.attr}()"]
    with (site / "ucurve" / "assets" / "styles" / "base.css").open("a") as styles:
        styles.write("/* from the wheel */")
    with serving(command, cwd=coursework, PYTHONPATH=str(site)) as address:

        def fetch(path):
            with urllib.request.urlopen(address + path, timeout=60) as response:
                return response.read().decode()

        (api,) = re.findall(r'data-api="(.*?)"', fetch(""))
        assert api != f"r/{release()}"  # any change to a file makes a new release
        assert fetch(f"{api}/static/styles/base.css").endswith("/* from the wheel */")
        assert "Start the tour" in fetch(f"{api}/page/gallery")
        assert "penguins.csv" in fetch(f"{api}/scene/your-data")
        for code, words in (("es", "Error de prueba"), ("zh", "测试误差")):
            (api,) = re.findall(r'data-api="(.*?)"', fetch(f"?lang={code}"))
            assert words in fetch(f"{api}/scene/classification?draft=1")


AFTER_THE_PRACTICAL = """
import requests
assert u.__file__.startswith({site!r})
assert curve.train[-1] < 0.01
assert min(curve.test[0], curve.test[-1]) > 1.5 * curve.test.min()  # a U
assert by_neighbours.mean.min() < by_tree.mean.min()
assert true_curve.test.min() > population.irreducible_error
assert parts.bias2[0] > parts.variance[0] and parts.bias2[-1] < parts.variance[-1]
for address, title in [
    (lab.url.replace("/?", "/r/any/scene/classification?draft=1&"), "Your SVC, gamma = 1"),
    (table_lab.url.replace("/your-data", "/r/any/scene/your-data"), "Your KNeighbors"),
]:
    assert title in requests.get(address, timeout=120).text
"""


def test_the_practical_runs_against_the_wheel(site, coursework):
    practical = nbformat.read(ROOT / "docs" / "practical.ipynb", as_version=4)
    practical.cells.append(nbformat.v4.new_code_cell(AFTER_THE_PRACTICAL.format(site=str(site))))
    client = NotebookClient(practical, timeout=300, startup_timeout=300)
    client.execute(cwd=coursework, env=os.environ | {"PYTHONPATH": str(site)})
    outputs = [output for cell in practical.cells for output in cell.get("outputs", ())]
    shown = [output["data"] for output in outputs if "data" in output]
    assert sum("application/vnd.plotly.v1+json" in data for data in shown) == 5
    pages = [data.get("text/html", "") for data in shown]
    assert sum("plotly-graph-div" in page for page in pages) == 5  # for want of Plotly's extension
    assert sum(page.startswith("<iframe") for page in pages) == 2
    assert "Dropped 11 rows" in "".join(output.get("text", "") for output in outputs)


def test_the_pins_meet_every_requirement():
    project = tomllib.loads(Path(ROOT, "pyproject.toml").read_text())["project"]
    pins = re.findall(r"^([\w-]+)==(\S+)", Path(ROOT, "requirements.txt").read_text(), re.M)
    for line in project["dependencies"] + project["optional-dependencies"]["deploy"]:
        wanted = Requirement(line)
        versions = [version for name, version in pins if name == wanted.name]
        assert versions, f"{wanted.name} has no pin. Run: make pins"
        assert all(version in wanted.specifier for version in versions)
