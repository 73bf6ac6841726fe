"""Bytes → text."""

import codecs
import re
import unicodedata

from core.checks import InputError
from core.language import N_, tr
from core.tables.remedies import Notice, ReadingError
from core.wording import quoted

# What a user may choose, with a label for each.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": N_("UTF-16, little-endian"),
    "utf-16-be": N_("UTF-16, big-endian"),
    "cp1252": N_("Western (Windows-1252)"),
    "iso8859-1": N_("Western (Latin-1)"),
    "mac-roman": N_("Western (Mac)"),
    "cp1250": N_("Central European"),
    "cp1251": N_("Cyrillic"),
    "cp1253": N_("Greek"),
    "cp1254": N_("Turkish"),
    "cp1255": N_("Hebrew"),
    "cp1256": N_("Arabic"),
    "cp1257": N_("Baltic"),
    "cp1258": N_("Vietnamese"),
    "cp874": N_("Thai"),
    "cp932": N_("Japanese (Shift JIS)"),
    "gb18030": N_("Simplified Chinese"),
    "cp950": N_("Traditional Chinese"),
    "cp949": N_("Korean"),
}
WESTERN = "cp1252"
WHITESPACE = " "
SEPARATORS = {
    ",": N_("commas"),
    ";": N_("semicolons"),
    "\t": N_("tabs"),
    "|": N_("bars"),
    WHITESPACE: N_("spaces"),
}

# Left to guess among all encodings, the detector garbles short headers such as "Temperature(°C)".
_DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", WESTERN)
_ALIASES = {"ascii": "utf-8", "utf-8-sig": "utf-8", "shift_jis": "cp932", "gbk": "gb18030"}
_INVISIBLE = "\x00\x1a\u200b\ufeff"
_FOREIGN = re.compile(r"[^\x00-\x7f]")
_BETWEEN_WORDS = re.compile(r'[ \n\t,;|"]')


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with "\\n" for every line end, and its encoding as a key of ENCODINGS."""
    import chardet  # every lab's page loads this module, for its menus

    if encoding is None:
        found = chardet.detect(data, include_encodings=_DETECTED, max_bytes=len(data) or 1)
        encoding = found["encoding"]
    if encoding is None:
        raise ReadingError(
            tr("This file is not text, a workbook, or a Stata, SPSS or R file. Save it as CSV."),
            "encoding",
        )
    encoding = listed_encoding(encoding)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise ReadingError(
            tr(
                "The file is not text in the encoding {encodings}. Choose another "
                "encoding, or save it as CSV in UTF-8.",
                encodings=ENCODINGS[encoding],
            ),
            "encoding",
        ) from None
    return tidy(text), encoding


def tidy(text: str) -> str:
    """Text without differences that a reader cannot see."""
    for character in _INVISIBLE:  # a pattern would hold every piece between them at once
        text = text.replace(character, "")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def listed_encoding(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
    except (LookupError, TypeError, ValueError):
        name = ""
    name = _ALIASES.get(name, name)
    if name not in ENCODINGS:
        raise InputError(f"encoding must be one of {', '.join(ENCODINGS)}, not {quoted(encoding)}.")
    return name


def encoding_notices(text: str, encoding: str | None) -> list[Notice]:
    """Nothing in a file tells the older encodings apart, so show a word that depends on it."""
    found = encoding == WESTERN and _FOREIGN.search(text)
    if not found:
        return []
    start = max(found.start() - 30, 0)
    word = next(w for w in _BETWEEN_WORDS.split(text[start : start + 60]) if not w.isascii())
    return [
        Notice(
            tr(
                "The file is not Unicode, so it is read as {encodings}. If {word} "
                "looks wrong, choose another encoding.",
                encodings=ENCODINGS[WESTERN],
                word=quoted(word),
            ),
            "encoding",
        )
    ]
