"""A made-up language with no Latin letter, so that any English that is left stands out."""

import re
from functools import cache

from components.framework.languages import KEPT, forms_of
from core.language import Language
from deploy import messages

SMALL = "abcdefghijklmnopqrstuvwxyz"
CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
LETTERS = str.maketrans(SMALL + SMALL.upper(), CYRILLIC + CYRILLIC.upper())
UNTOUCHED = re.compile(rf"({KEPT.pattern}|</?\w+>|\]\(.*?\))", re.DOTALL)
template = cache(messages.template)


def disguised(text):
    pieces = UNTOUCHED.split(text)
    return "".join(it if at % 2 else it.translate(LETTERS) for at, it in enumerate(pieces))


@cache
def pseudo():
    known = [(forms_of(it.id), it.locations) for it in template() if it.id]
    in_scripts = [it[0] for it, places in known if any("assets/" in path for path, _ in places)]
    forms = {it[0]: [*map(disguised, it)] for it, _ in known}
    return Language("qps", forms, in_scripts=in_scripts)
