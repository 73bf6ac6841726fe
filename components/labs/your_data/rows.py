"""How a table's rows are tied together: the menu, and the words for each way."""

from typing import NamedTuple

from components.framework.ask import Ask
from components.labs.your_data import controls as c
from core.assessment import leaks
from core.assessment.dependence import Dependence
from core.language import N_, tr
from core.tables.prepare import Prepared
from core.wording import shortened

COPIES, AS_LISTED = "copies", "order"
LONGEST_NAME = 30


class Words(NamedTuple):
    sign: str
    folds: str
    intervals: str


WORDS = {
    "copies": Words(
        N_("Many rows are exact copies, so random folds would test a model on rows it has seen."),
        N_("Copies are kept in one fold."),
        N_("The intervals count copies once."),
    ),
    "groups": Words(
        N_("The rows seem to come in groups, by “{name}”, so random folds would flatter a model."),
        N_("Each “{name}” is kept in one fold."),
        N_("The intervals allow for rows that share a “{name}”."),
    ),
    "time": Words(
        N_("The rows seem to follow each other in time, so random folds would flatter a model."),
        N_("Later rows are predicted from earlier ones."),
        N_("The intervals allow for rows that are close in time."),
    ),
    "none": Words("", "", ""),
}


def words_for(dependence: Dependence) -> Words:
    name = shortened("".join(dependence.columns), LONGEST_NAME)
    return Words(*(words and tr(words, name=name) for words in WORDS[dependence.kind]))


def chosen_dependence(ask: Ask, prepared: Prepared) -> Dependence:
    """What the user says of the rows, or else what they show."""
    columns = dict(enumerate(prepared.table.columns, 1))
    options = {
        c.ROWS.default: tr("Not sure: check for leaks"),
        c.INDEPENDENT: tr("Independent"),
        COPIES: tr("Repeated, as copies"),
        AS_LISTED: tr("In time order, as listed"),
    }
    for letter, label, can in (
        ("g", N_("Grouped by {name}"), leaks.can_group),
        ("t", N_("In time order, by {name}"), leaks.can_order),
    ):
        options |= {
            f"{letter}{number}": tr(label, name=shortened(column.name, LONGEST_NAME))
            for number, column in columns.items()
            if can(prepared, column)
        }
    choice = ask.choose(c.ROWS, options, c.ROWS.default)
    if choice == c.ROWS.default:
        return leaks.dependence_in(prepared)
    if choice == c.INDEPENDENT:
        return Dependence.none(len(prepared.sample))
    if choice == COPIES:
        return leaks.copies(prepared)
    name = None if choice == AS_LISTED else columns[int(choice[1:])].name
    if name is not None and choice[0] == "g":
        return leaks.grouped_by(prepared, name)
    return leaks.ordered_by(prepared, name)
