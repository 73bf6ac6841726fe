"""`make messages`: gather every sentence into the template, and update each language's file.

Babel's own extractors pass over a call inside another's blank, so the calls are found here.
"""

import ast
import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from components.framework.files import ROOT
from components.framework.languages import LOCALES, catalogues, forms_of
from components.framework.passages import WORDED_KEYS, is_worded, paragraphs

Found = Iterator[tuple[str | tuple[str, str], str]]  # a message, and a word to its translator
LITERAL = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
TEXT = rf"{LITERAL}(?:\s*\+\s*{LITERAL})*"
SCRIPT_CALL = re.compile(rf"\btr\(\s*({TEXT})|\btrn\(\s*({TEXT}),\s*({TEXT})")
SPELLINGS = 'A glossary term: its spellings, divided by "|". List those that your translations use.'


def in_python(source: str) -> Found:
    nodes = ast.walk(ast.parse(source))
    calls = [it for it in nodes if isinstance(it, ast.Call) and isinstance(it.func, ast.Name)]
    for call in sorted(calls, key=lambda it: (it.lineno, it.col_offset)):
        texts = call.args[: {"tr": 1, "N_": 1, "trn": 2}.get(call.func.id, 0)]
        if texts and all(isinstance(it, ast.Constant) for it in texts):
            yield texts[0].value if len(texts) == 1 else (texts[0].value, texts[1].value), ""


def in_script(source: str) -> Found:
    def joined(text: str) -> str:
        return "".join(map(ast.literal_eval, re.findall(LITERAL, text)))

    for single, one, many in SCRIPT_CALL.findall(source):
        yield joined(single) if single else (joined(one), joined(many)), ""


def in_notes(source: str) -> Found:
    return ((it, "") for it in paragraphs(source) if is_worded(it) and not it.startswith("# "))


def in_glossary(terms: dict[str, str]) -> Found:
    for spellings, meaning in terms.items():
        yield spellings, SPELLINGS
        yield meaning, f"The meaning of {json.dumps(spellings, ensure_ascii=False)}."


def in_toml(value: Any, key: str = "") -> Found:
    if key == "glossary":
        yield from in_glossary(value)
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from in_toml(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from in_toml(inner, key)
    elif key in WORDED_KEYS and isinstance(value, str) and is_worded(value):
        yield value, ""


def found_in(path: Path) -> Found:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".toml":
        return in_toml(tomllib.loads(source), path.stem)
    return {".py": in_python, ".js": in_script, ".md": in_notes}[path.suffix](source)


def template() -> Catalog:
    """The glossaries come first, so that a translator fixes her terms before she uses them."""
    patterns = ["components/**/glossary.toml", "components/**/lesson.toml", "core/**/*.py"]
    patterns += [
        "components/**/*.py",
        "assets/**/*.js",
        "components/**/*.md",
        "components/**/*.toml",
    ]
    catalogue = Catalog(project="U-Curve", header_comment="# U-Curve. See docs/languages.md.")
    for path in dict.fromkeys(path for it in patterns for path in sorted(ROOT.glob(it))):
        place = [(path.relative_to(ROOT).as_posix(), None)]
        for message, note in found_in(path):
            added = catalogue.add(message, locations=place, auto_comments=[note] if note else [])
            added.flags.clear()  # Babel takes "5% of" for a format, and TeX for blanks
    return catalogue


def write(catalogue: Catalog, path: Path) -> None:
    for message in catalogue:
        message.flags &= {"fuzzy"}
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    sentences = template()
    LOCALES.mkdir(exist_ok=True)
    write(sentences, LOCALES / "ucurve.pot")
    for code, path in catalogues().items():
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(sentences, no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue, path)
        left = sum(it.fuzzy or not all(forms_of(it.string or "")) for it in catalogue if it.id)
        print(f"{code}: {left} of {len(catalogue)} sentences are left to translate.")


if __name__ == "__main__":
    main()
