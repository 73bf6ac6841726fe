"""The player as a saved page runs it: its modules, its styles, Plotly, and their licences."""

import base64
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files

from components.framework.files import ASSETS, ROOT, asset_names
from components.page.site import SAVED
from components.saving.parcels import Parcel
from components.server.static import TYPES

IMPORT = re.compile(r'^((?:import|export)\b[^;"]*?)"(\.\.?/[^"]+\.js)";', re.MULTILINE)
LINKED_FILE = re.compile(r'url\("([^":]+\.(svg|woff2))"\)')
MAIN = f"{SAVED}main.js"
# These take the place of the player's modules of the same name, which need Dash or a server.
STAND_INS = ("address.js", "dash.js", "requests.js")
NOTICE = re.compile(r"/\*[*!](?:(?!\*/).){0,2000}?(?:licen[cs]e|copyright).*?\*/", re.I | re.S)


def program(page_scripts: Iterable[str]) -> Parcel:
    """A page has no addresses of its own to import from, so modules import each other by name."""
    modules: dict[str, str] = {}
    waiting = [MAIN, *page_scripts]
    while waiting:
        name = waiting.pop()
        if name not in modules:
            modules[name], imported = _module(name)
            waiting += imported
    sheets = sorted(asset_names("*.css"), key=lambda name: name.startswith(SAVED))
    return Parcel.of_json({"modules": modules, "styles": "".join(map(_sheet, sheets))})


def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def svg_address(svg: str) -> str:
    return _data_address(svg.encode(), ".svg")


def _data_address(content: bytes, suffix: str) -> str:
    return f"data:{TYPES[suffix]};base64,{base64.b64encode(content).decode()}"


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _sheet(name: str) -> str:
    def inline(found: re.Match[str]) -> str:
        path = ASSETS / _beside(name, found[1])
        return f'url("{_data_address(path.read_bytes(), path.suffix)}")'

    return LINKED_FILE.sub(inline, asset(name))


def _module(name: str) -> tuple[str, list[str]]:
    imported = []

    def by_name(found: re.Match[str]) -> str:
        target = _beside(name, found[2])
        folder, file = posixpath.split(target)
        imported.append(f"{SAVED}{file}" if folder == "player" and file in STAND_INS else target)
        return f'{found[1]}"ucurve/{imported[-1]}";'

    return IMPORT.sub(by_name, asset(name)), imported


def _plotly_source() -> bytes:
    return (files("plotly") / "package_data" / "plotly.min.js").read_bytes()


@cache
def plotly() -> Parcel:
    return Parcel.of(_plotly_source())


@cache
def licences() -> str:
    notices = dict.fromkeys(NOTICE.findall(_plotly_source().decode()))
    sections = {
        "U-Curve": (ROOT / "LICENSE").read_text(encoding="utf-8"),
        "Fonts": asset("fonts/LICENSE.txt"),
        "Plotly": distribution("plotly").read_text("licenses/LICENSE.txt"),
        "Notices in plotly.js": "\n".join(notices).replace("\\n", "\n"),
    }
    return "\n\n".join(f"{title}\n\n{text}" for title, text in sections.items())
