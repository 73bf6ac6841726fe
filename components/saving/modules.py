"""The player's ES modules as one inline script.

A learning platform may refuse scripts at data: and blob: addresses, and a saved page has no others
to import from. So each module becomes a function, which assets/saved/start.js runs.
"""

import posixpath
import re
from collections.abc import Iterable

from components.framework.files import ASSETS
from components.page.site import SAVED

IMPORT = re.compile(r'^import (?:(\{[^}]*\}|\* as \w+) from )?"(\.\.?/[^"]+\.js)";', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+|[{[][^=]*))", re.MULTILINE)
LEFT_OVER = re.compile(r"^(?:import|export|await)\b.*", re.MULTILINE)
BOUND_NAME = re.compile(r"\b\w+\b(?!:)")
# These take the place of the player's modules of the same name, which need Dash or a server.
STAND_INS = ("address.js", "dash.js", "requests.js")


def script_of(names: Iterable[str]) -> str:
    """It defines those modules and all that they import, and runs none."""
    functions: dict[str, str] = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name not in functions:
            functions[name], imported = _function(name)
            waiting += imported
    listed = "".join(f'"{name}": {function},\n' for name, function in functions.items())
    return f'"use strict";\nwindow.savedModules = {{\n{listed}}};'


def beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _function(name: str) -> tuple[str, list[str]]:
    imported: list[str] = []
    exported: list[str] = []

    def use(found: re.Match[str]) -> str:
        target = beside(name, found[2])
        folder, file = posixpath.split(target)
        imported.append(f"{SAVED}{file}" if folder == "player" and file in STAND_INS else target)
        pattern = (found[1] or "{}").removeprefix("* as ").replace(" as ", ": ")
        declared = "".join(f"let {bound}; " for bound in BOUND_NAME.findall(pattern))
        return f'{declared}useModule("{imported[-1]}", (exports) => ({pattern} = exports));'

    def offer(found: re.Match[str]) -> str:
        exported.extend(BOUND_NAME.findall(found[2]))
        return found[1]

    body = EXPORT.sub(offer, IMPORT.sub(use, (ASSETS / name).read_text(encoding="utf-8")))
    if left := LEFT_OVER.search(body):
        raise SyntaxError(f"A saved page cannot run this line of {name}: {left[0]}")
    return f"() => {{\n{body}\nreturn {{ {', '.join(exported)} }};\n}}", imported
