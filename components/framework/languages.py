"""The languages: each is a gettext catalogue in components/locales, read when first asked for."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from gettext import c2py
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import read_po

from components.framework.files import ROOT, release
from core.language import ENGLISH, Language, language

LOCALES = ROOT / "components" / "locales"
CATALOGUE = "LC_MESSAGES/ucurve.po"
# What a translation must keep: a formula, a tour's {{key}}, or a {blank}. Any other brace counts.
KEPT = re.compile(r"\$\$.+?\$\$|\$[^$]+\$|\{\{[^{}]*\}\}|\{[^{}]*\}|[{}]", re.DOTALL)
WORDS_IN_FORMULA = re.compile(r"(\\text\{+)[^{}]*(?=\})")


@cache
def catalogues() -> dict[str, Path]:
    """By code, as a link and <html lang> write it: the folder pt_BR is "pt-BR"."""
    paths = sorted(LOCALES.glob(f"*/{CATALOGUE}"))
    return {path.parents[1].name.replace("_", "-"): path for path in paths}


def codes() -> list[str]:
    return [*dict.fromkeys([ENGLISH.code, *catalogues()])]


def language_for(wishes: Iterable[str]) -> Language:
    """The first of these that there is, or else English. "es-MX" makes do with "es"."""
    known = {code.lower(): code for code in codes()}
    for wish in wishes:
        tag = re.sub(r"[^\w-]", "", wish).lower().replace("_", "-")
        if code := known.get(tag) or known.get(tag.partition("-")[0]):
            return _read(code)
    return ENGLISH


def name_of(code: str) -> str:
    """In that language itself."""
    try:
        name = Locale.parse(code, sep="-").display_name or code
    except (ValueError, UnknownLocaleError):
        return code
    return name[0].upper() + name[1:]


def edition() -> str:
    """The release and the language. Every address below /r/ names both, to keep caches apart."""
    return release() if language() is ENGLISH else f"{release()}.{language().code}"


def kept_parts(text: str) -> set[str]:
    found = KEPT.findall(text)
    return {"".join(WORDS_IN_FORMULA.sub(r"\1", it).split()) if "$" in it else it for it in found}


def fits(english: Sequence[str], translations: Sequence[str]) -> bool:
    """Whether these have the English's blanks and formulas. A form for "one" may lack {count}."""
    wanted = [kept_parts(form) for form in english]
    least, most = set.intersection(*wanted), set.union(*wanted)
    if len(english) > 1:
        least, most = least - {"{count}"}, most | {"{count}"}
    found = [kept_parts(form) for form in translations]
    return all(least <= parts <= most for parts in found) and wanted[-1] <= found[-1]


def language_of(code: str, catalogue: Catalog) -> Language:
    """What is untranslated, is marked as needing work, or does not fit, stays in English."""
    forms, in_scripts = {}, []
    for message in catalogue:
        english, own = forms_of(message.id), forms_of(message.string or "")
        if english[0] and all(own) and not message.fuzzy and fits(english, own):
            # A glossary term may have several spellings. As a label, it has the first of them.
            has_spellings = "|" in own[0] and "|" not in english[0] and len(english) == 1
            forms[english[0]] = (own[0].partition("|")[0], own[0]) if has_spellings else own
            if any(path.startswith("assets/") for path, _ in message.locations):
                in_scripts.append(english[0])
    return Language(code, forms, c2py(catalogue.plural_expr), in_scripts)


def forms_of(text: str | Sequence[str]) -> Sequence[str]:
    return (text,) if isinstance(text, str) else text


@cache
def _read(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    with catalogues()[code].open("rb") as file:
        return language_of(code, read_po(file))
