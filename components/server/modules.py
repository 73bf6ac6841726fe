"""The player's ES modules joined into one script, with no build step.

That spares a served page a request for each. And a learning platform may refuse scripts at data:
and blob: addresses, which are all that a saved page could import from. So each module becomes a
function, which assets/use-module.js runs.
"""

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from components.framework.files import ASSETS

IMPORT = re.compile(r'^import (?:(\{[^}]*\}|\* as \w+) from )?"(\.\.?/[^"]+\.js)";', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+|[{[][^=]*))", re.MULTILINE)
LEFT_OVER = re.compile(r"^(?:import|export|await)\b.*", re.MULTILINE)
BOUND_NAME = re.compile(r"\b\w+\b(?!:)")
LATE_IMPORT = re.compile(r'\bimport\("(\.\.?/[^"]+\.js)"\)')
LINKED_FILE = re.compile(r'url\("([^":]+\.(svg|woff2))"\)')
SERVED = "served.js"


class Module(NamedTuple):
    function: str
    imported: list[str]
    exported: list[str]


def script_of(names: Iterable[str], stand_ins: Mapping[str, str]) -> str:
    """It defines those modules and all that they import, and runs none."""
    return f'"use strict";\n{_runner()}{_defined(_gathered(names, stand_ins))}'


def served_module(name: str) -> str:
    """An ES module with the same effect and exports. It leaves out what SERVED has brought."""
    modules, start = _gathered([name], {}, posixpath.dirname(name)), _runner()
    exported = ", ".join(modules[name].exported)
    if name != SERVED:
        loaded = _gathered([SERVED], {})
        modules, start = {key: it for key, it in modules.items() if key not in loaded}, ""
    run = f'export const {{ {exported} }} = useModule("{name}");'
    return f"{start}{_defined(modules)}\n{run}\n"


def joined_sheets(names: Iterable[str], address_of: Callable[[str], str]) -> str:
    """`address_of` is given the name of each font or image that they use."""

    def sheet(name: str) -> str:
        text = (ASSETS / name).read_text(encoding="utf-8")
        return LINKED_FILE.sub(lambda it: f'url("{address_of(beside(name, it[1]))}")', text)

    return "".join(map(sheet, names))


def beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _runner() -> str:
    return (ASSETS / "use-module.js").read_text(encoding="utf-8")


def _gathered(
    names: Iterable[str], stand_ins: Mapping[str, str], folder: str = ""
) -> dict[str, Module]:
    """`folder` is that of the script's own address."""
    modules: dict[str, Module] = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name not in modules:
            modules[name] = _module(name, stand_ins, folder)
            waiting += modules[name].imported
    return modules


def _defined(modules: Mapping[str, Module]) -> str:
    listed = "".join(f'"{name}": {module.function},\n' for name, module in modules.items())
    return f"Object.assign(window.joinedModules, {{\n{listed}}});"


def _module(name: str, stand_ins: Mapping[str, str], folder: str) -> Module:
    imported: list[str] = []
    exported: list[str] = []

    def use(found: re.Match[str]) -> str:
        target = beside(name, found[2])
        imported.append(stand_ins.get(target, target))
        pattern = (found[1] or "{}").removeprefix("* as ").replace(" as ", ": ")
        declared = "".join(f"let {bound}; " for bound in BOUND_NAME.findall(pattern))
        return f'{declared}useModule("{imported[-1]}", (exports) => ({pattern} = exports));'

    def offer(found: re.Match[str]) -> str:
        exported.extend(BOUND_NAME.findall(found[2]))
        return found[1]

    def later(found: re.Match[str]) -> str:
        top = "../" * len(folder.split("/")) if folder else "./"
        return f'import("{top}{beside(name, found[1])}")'

    body = EXPORT.sub(offer, IMPORT.sub(use, (ASSETS / name).read_text(encoding="utf-8")))
    if left := LEFT_OVER.search(body):
        raise SyntaxError(f"This line of {name} cannot be joined: {left[0]}")
    body = f"{LATE_IMPORT.sub(later, body)}\nreturn {{ {', '.join(exported)} }};"
    return Module(f"() => {{\n{body}\n}}", imported, exported)
