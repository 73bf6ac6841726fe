"""Settings count columns. When a file replaces another, they follow their columns by name."""

from collections.abc import Sequence

from components.framework.ask import Ask
from components.framework.wording import listed
from components.labs.your_data import controls as c
from core.language import tr
from core.wording import quoted


def follow_columns(ask: Ask, names: Sequence[str]) -> None:
    """Renumber the choices that were made on the table that `c.NAMES` describes."""
    outcome, *before = ask[c.NAMES]
    moved = {str(i): str(names.index(n) + 1) for i, n in enumerate(before, 1) if n in names}
    ask.rewrite(c.NAMES, None)
    kinds = {int(moved[str(at)]): kind for at, kind in ask[c.KINDS].items() if str(at) in moved}
    codes = tuple((int(moved[str(at)]), code) for at, code in ask[c.MISSING] if str(at) in moved)
    ask.rewrite(c.KINDS, c.KINDS.format(kinds) or None)
    ask.rewrite(c.MISSING, c.MISSING.format(codes) or None)
    rows, chosen = ask[c.ROWS], [s for s in (c.ROWS, *c.column_choices()) if ask.given(s)]
    used = [ask[c.OUTCOME], *ask[c.INPUTS], rows[1:]]
    if ask.given(c.EVENT) and ask[c.EVENT] not in moved:
        ask.rewrite(c.HAPPENED, None)
    for menu in (c.TIME, c.EVENT, c.GROUP, c.COVARIATES):
        used += (numbers := ask.text(menu.key).split(","))
        ask.rewrite(menu, ",".join(moved[at] for at in numbers if at in moved) or None)
    if not moved:
        ask.rewrite(c.HAPPENED, None)
        ask.rewrite(c.AT, None)
    gone = [quoted(n) for i, n in enumerate(before, 1) if str(i) in used and n not in names]
    if gone and moved:
        ask.notices.append(
            tr("This table lacks {names}, which you had chosen.", names=listed(gone))
        )
    if outcome not in names:
        for setting in chosen:
            ask.rewrite(setting, None)
    elif chosen:
        ask.rewrite(c.OUTCOME, str(names.index(outcome) + 1))
        ask.rewrite(c.INPUTS, ",".join(moved[at] for at in ask[c.INPUTS] if at in moved) or None)
        if rows[1:].isdigit():
            ask.rewrite(c.ROWS, rows[0] + moved[rows[1:]] if rows[1:] in moved else None)
