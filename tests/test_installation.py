"""The `ucurve` command, the wheel and the pins."""

import re
import socket
import subprocess
import sys
import tomllib
import urllib.request
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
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


def test_the_wheel_serves_the_styled_page_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    assert "ucurve = app:main" in next(site.glob("*/entry_points.txt")).read_text()
    with (site / "assets" / "styles" / "base.css").open("a") as styles:
        styles.write("/* from the wheel */")
    with serving([sys.executable, str(site / "app.py")], cwd=tmp_path) as address:

        def fetch(path):
            with urllib.request.urlopen(address + path, timeout=60) as response:
                return response.read().decode()

        (api,) = re.findall(r'data-api="(.*?)"', fetch(""))
        assert api != f"r/{release()}"  # any change to a file makes a new release
        assert fetch(f"{api}/static/styles/base.css").endswith("/* from the wheel */")
        assert "Start the tour" in fetch(f"{api}/page/gallery")
        assert "penguins.csv" in fetch(f"{api}/scene/your-data")


def test_the_pins_meet_every_requirement():
    project = tomllib.loads(Path(ROOT, "pyproject.toml").read_text())["project"]
    pins = re.findall(r"^([\w-]+)==(\S+)", Path(ROOT, "requirements.txt").read_text(), re.M)
    for line in project["dependencies"] + project["optional-dependencies"]["deploy"]:
        wanted = Requirement(line)
        versions = [version for name, version in pins if name == wanted.name]
        assert versions, f"{wanted.name} has no pin. Run: make pins"
        assert all(version in wanted.specifier for version in versions)
