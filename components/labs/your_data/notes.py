"""What the user should know of a table, each beside the button or menu that acts on it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import pandas as pd

from components.framework.ask import Ask
from components.framework.elements import Content, button, el
from components.framework.picture import Element, Panel
from components.framework.settings import VIEW
from components.framework.wording import listed, sentences
from components.labs.your_data import controls as c
from components.labs.your_data.rows import words_for
from components.labs.your_data.source import Source
from core.assessment.coefficients import contrasts
from core.assessment.missing_codes import missing_codes
from core.language import N_, tr, trn
from core.models.least_squares import entangled_inputs
from core.tables.prepare import Prepared
from core.tables.remedies import Notice
from core.wording import quoted

MOST_NAMED = 5


def about(
    ask: Ask, source: Source, prepared: Prepared, facts: list[str], buttons: Sequence[Element] = ()
) -> Panel:
    read, rows = source.table, len(prepared.sample)
    used = prepared.frame[[prepared.outcome, *prepared.inputs]]
    asks = [*_leaks(ask, source), *_guess(ask, source), *code_notes(ask, source, used)]
    asks += [*_test(source), *reading_notes(ask, source)]
    said = [*prepared.notices, _collinearity(prepared), _unticked(ask, source), *facts]
    if (count := len(prepared.features)) > len(prepared.inputs):
        said.append(tr("One-hot encoding the text makes {count} inputs.", count=count))
    if not asks:
        said.append(
            tr("Real data has no known truth, so there is no Bayes boundary or bias to show.")
        )
    rest: list[Content] = [sentences(*said), " "]
    if doubts := len(read.notices) + len(read.skipped):
        check = trn(
            "Check {count} note on the reading.", "Check {count} notes on the reading.", doubts
        )
        rest.append(_link(check, {VIEW.key: "table"}))
    body = [*asks, el("p", *rest, class_="hint")]
    body += [el("div", *buttons, class_="buttons roomy")] if buttons else []
    return Panel(
        "about", trn("{count} row of {name}", "{count} rows of {name}", rows, name=read.name), body
    )


def note(text: str, action: Element, urgent: bool = False) -> Element:
    return el("p", text, " ", action, class_="note urgent" if urgent else "note")


def reading_note(ask: Ask, notice: Notice) -> Element:
    """With the menu that the notice asks for. A sheet's is in the rail, where the names are."""
    if notice.option in (None, "sheet"):
        return el("p", notice)
    menu = c.MENUS[notice.option]
    options = [
        Element(
            "option", {"value": value} | ({"selected": ""} if value == ask[menu] else {}), [label]
        )
        for value, label in menu.options.items()
    ]
    return note(notice, el("select", *options, data_sets=menu.key, aria_label=menu.label))


def reading_notes(ask: Ask, source: Source) -> list[Element]:
    """Those that bear on the sample: the codes that count as missing, and a guessed encoding."""
    doubts = (said for said in source.table.notices if said.option == "encoding")
    return [*marked_codes(ask, source), *(reading_note(ask, said) for said in doubts)]


def marked_codes(ask: Ask, source: Source) -> Iterator[Element]:
    names = {int(number): name for name, number in source.numbers.items()}
    marked = sorted((value, names[number]) for number, value in ask[c.MISSING] if number in names)
    for value, found in groupby(marked, lambda pair: pair[0]):
        left = c.MISSING.format(tuple(code for code in ask[c.MISSING] if code[1] != value))
        where = _some([name for _, name in found])
        said = tr("{code} counts as missing in {names}.", code=_figure(value), names=where)
        yield note(said, _link(tr("Undo"), {c.MISSING.key: left}))


def _leaks(ask: Ask, source: Source) -> Iterator[Element]:
    if source.dependence.kind != "none" and not ask.given(c.ROWS):
        denial = _link(tr("They are independent"), {c.ROWS.key: c.INDEPENDENT}, "independent")
        yield note(words_for(source.dependence).sign, denial, urgent=True)

    def ticking(names: list[str]) -> dict[str, str]:
        return {c.INPUTS.key: ",".join(n for name, n in source.numbers.items() if name in names)}

    if withheld := [name for name in source.withheld if name not in source.inputs]:
        said = tr(
            "The outcome can be read straight off {names}, which the models therefore do without.",
            names=_some(withheld),
        )
        yield note(
            said,
            _link(tr("I would know it beforehand"), ticking(source.inputs + withheld), "tick"),
            urgent=True,
        )
    if source.giveaways:
        said = tr("The outcome can be read straight off {names}.", names=_some(source.giveaways))
        others = [name for name in source.inputs if name not in source.giveaways]
        yield note(said, _link(tr("Untick it"), ticking(others), "untick"), urgent=bool(others))


def _unticked(ask: Ask, source: Source) -> str:
    """Why the suggested inputs leave out columns that look usable."""
    if ask.given(c.INPUTS) or (source.example and source.example.inputs):
        return ""
    known = {source.outcome, *source.inputs, *source.withheld}
    left = [it for it in source.table.columns if it.name not in known and not it.is_id]
    tied = [it.name for it in left if (it.name,) == source.dependence.shared]
    lacking = (it for it in left if it.distinct and it.name not in tied)
    names = [it.name for it in lacking if it.missing or (it.kind == "text" and it.distinct > 3)]
    said = {
        N_("{names} is not ticked, since it says nothing of a new group."): tied,
        N_("Not ticked, for too many gaps or labels: {names}."): names,
    }
    return sentences(*(tr(why, names=_some(which)) for why, which in said.items() if which))


def _collinearity(prepared: Prepared) -> str:
    sample = contrasts(prepared.sample)[0]
    if sample.inputs >= len(sample):
        return tr("With more inputs than rows, a linear fit can meet every point in many ways.")
    names = _some([sample.names[at] for at in entangled_inputs(sample.x)])
    return names and tr(
        "{names} repeat each other’s information exactly, so a linear fit cannot tell "
        "their effects apart. Untick one.",
        names=names,
    )


def _guess(ask: Ask, source: Source) -> Iterator[Element]:
    if source.outcome_is_a_guess:
        # Saying so changes nothing else, so the choices that depend on the outcome are repeated.
        kept = {s.key: ask.text(s.key) for s in c.column_choices() if ask.given(s)}
        confirmed = kept | {c.OUTCOME.key: source.numbers[source.outcome]}
        said = tr(
            "Which column do you want to predict? {name} is only a guess.",
            name=quoted(source.outcome),
        )
        yield note(said, _link(tr("Keep it"), confirmed, "confirm-outcome"))


def code_notes(ask: Ask, source: Source, used: pd.DataFrame) -> Iterator[Element]:
    numbers = {
        name: used[name].dropna().to_numpy() for name in used.select_dtypes("number").columns
    }
    found = (code for name, values in numbers.items() for code in missing_codes(name, values))
    by_value = sorted(found, key=lambda code: code.value)
    for value, alike in groupby(by_value, lambda code: code.value):
        codes = list(alike)
        marked = (*ask[c.MISSING], *((int(source.numbers[code.column]), value) for code in codes))
        said = trn(
            "{code} fills {count} row of {names}, far from the rest. Does it mean “missing”?",
            "{code} fills {count} rows of {names}, far from the rest. Does it mean “missing”?",
            sum(code.rows for code in codes),
            code=_figure(value),
            names=_some([code.column for code in codes]),
        )
        changes = {c.MISSING.key: c.MISSING.format(marked)}
        yield note(said, _link(tr("Count it as missing"), changes), urgent=True)


def _test(source: Source) -> Iterator[Element]:
    remove = _link(tr("Remove it"), {c.TEST.key: ""}, "remove-test")
    if test := source.test:
        said = trn(
            "The final test is on {count} row of {name}.",
            "The final test is on {count} rows of {name}.",
            len(test.sample),
            name=quoted(test.table.name),
        )
        yield note(sentences(said, *test.notices), remove)
    elif source.test_problem:
        yield note(sentences(tr("The test file is not used."), source.test_problem), remove, True)


def _link(label: str, changes: dict[str, str], id: str = "") -> Element:
    return button(label, changes, class_="link", **({"id": id} if id else {}))


def _figure(value: float) -> str:
    return f"{value:.10g}".replace("-", "−")


def _some(names: list[str]) -> str:
    items = list(map(quoted, names))
    if len(items) > MOST_NAMED:
        items[MOST_NAMED - 1 :] = [tr("{count} more", count=len(items) - MOST_NAMED + 1)]
    return listed(items)
