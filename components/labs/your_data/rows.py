"""How a table's rows are tied together: the menu, its link values, and the words for each way."""

from typing import NamedTuple

from components.framework.ask import Ask
from components.labs.your_data import controls as c
from core.assessment.dependence import Dependence
from core.tables import structure
from core.tables.prepare import Prepared
from core.wording import quoted, shortened

COPIES, AS_LISTED = "copies", "order"
LONGEST_NAME = 30


class Words(NamedTuple):
    sign: str  # what gives it away: a whole clause
    leak: str  # finishes "random folds …"
    way: str  # finishes "its error is 0.5 …"
    action: str
    label: str  # for a readout or the end of a curve
    hint: str


def chosen_dependence(ask: Ask, prepared: Prepared) -> Dependence:
    columns = dict(enumerate(prepared.table.columns, 1))
    options = c.ROWS_UNTIED | {COPIES: "Repeated, as copies", AS_LISTED: "In time order, as listed"}
    for letter, how, can in (
        ("g", "Grouped by", structure.can_group),
        ("t", "In time order, by", structure.can_order),
    ):
        options |= {
            f"{letter}{number}": f"{how} {shortened(column.name, LONGEST_NAME)}"
            for number, column in columns.items()
            if can(prepared, column)
        }
    choice = ask.choose(c.ROWS, options, c.ROWS.default)
    if choice in c.ROWS_UNTIED:
        return Dependence.none(len(prepared.sample))
    if choice == COPIES:
        return structure.copies(prepared)
    name = None if choice == AS_LISTED else columns[int(choice[1:])].name
    if name is not None and choice[0] == "g":
        return structure.grouped_by(prepared, name)
    return structure.ordered_by(prepared, name)


def link_value(dependence: Dependence, prepared: Prepared) -> str:
    if dependence.column is None:
        return COPIES if dependence.kind == "copies" else AS_LISTED
    return f"{dependence.kind[0]}{list(prepared.table.frame).index(dependence.column) + 1}"


def words_for(dependence: Dependence) -> Words:
    name = quoted(shortened(dependence.column or "", LONGEST_NAME))
    if dependence.kind == "copies":
        return Words(
            "many rows are exact copies of others",
            "test a model on rows that it has already seen",
            "with copies kept together",
            "Keep copies together",
            "By copies",
            "copies together",
        )
    if dependence.kind == "groups":
        return Words(
            f"the rows seem to come in groups, by {name}",
            "test a model on groups that it has already seen",
            f"with each {name} kept together",
            f"Keep each {name} together",
            "By group",
            "groups together",
        )
    if dependence.kind == "time":
        return Words(
            "the rows seem to follow each other in time" + f", by {name}" * bool(dependence.column),
            "show a model the moments on either side of each test",
            "on later rows, predicted from earlier ones",
            "Validate forward in time",
            "Forward",
            "past to future",
        )
    return Words("", "", "with random folds", "Use random folds", "Random", "shuffled rows")
