"""The player as a saved page runs it: its modules, its styles, Plotly, and their licences."""

import base64
import re
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files

from components.framework.files import ASSETS, ROOT, asset_names
from components.page.site import SAVED
from components.saving.parcels import Parcel
from components.server.modules import joined_sheets, script_of
from components.server.static import TYPES

# These take the place of the player's modules of the same name, which need Dash or a server.
STAND_INS = {f"player/{name}": SAVED + name for name in ("address.js", "dash.js", "requests.js")}
MAIN = f"{SAVED}main.js"
NOTICE = re.compile(r"/\*[*!](?:(?!\*/).){0,2000}?(?:licen[cs]e|copyright).*?\*/", re.I | re.S)


def program(page_scripts: Iterable[str]) -> Parcel:
    sheets = sorted(asset_names("*.css"), key=lambda name: name.startswith(SAVED))
    script = script_of([MAIN, *page_scripts], STAND_INS)
    return Parcel.of_json({"script": script, "styles": joined_sheets(sheets, _inline)})


def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def svg_address(svg: str) -> str:
    return _data_address(svg.encode(), ".svg")


def _data_address(content: bytes, suffix: str) -> str:
    return f"data:{TYPES[suffix]};base64,{base64.b64encode(content).decode()}"


def _inline(name: str) -> str:
    path = ASSETS / name
    return _data_address(path.read_bytes(), path.suffix)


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
