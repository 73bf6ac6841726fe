"""What the user should know of a table, each beside the button or menu that acts on it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from components.framework.ask import Ask
from components.framework.elements import Content, button, el
from components.framework.picture import Element, Panel
from components.framework.settings import VIEW
from components.labs.your_data import controls as c
from components.labs.your_data.rows import link_value, words_for
from components.labs.your_data.source import Source
from components.teaching.wording import listed
from core.assessment.dependence import Dependence
from core.assessment.real_data import giveaways
from core.models.least_squares import entangled_inputs
from core.tables.prepare import Prepared
from core.tables.remedies import Notice
from core.wording import counted, quoted

NO_TRUTH = "Real data has no known truth, so there is no Bayes boundary or bias to show."
MOST_NAMED = 5


def about(
    ask: Ask,
    source: Source,
    prepared: Prepared,
    facts: Sequence[str] = (),
    first: Sequence[Element] = (),
    buttons: Sequence[Element] = (),
) -> Panel:
    """`first` are notes that matter more than the table's own."""
    read = source.table
    asks = [*first, *_guess(ask, source), *_codes(ask, source, prepared)]
    asks += [*_giveaways(source, prepared), *_test(source), *encoding_notes(ask, source)]
    said = [*prepared.notices, *collinearity(prepared), *facts]
    if len(prepared.features) > len(prepared.inputs):
        said.append(f"One-hot encoding the text makes {len(prepared.features)} inputs.")
    rest: list[Content] = [" ".join([*said, *[NO_TRUTH] * (not asks), ""])]
    if doubts := len(read.notices) + len(read.skipped):
        check = f"Check {counted(doubts, 'note')} on the reading."
        rest.append(button(check, {VIEW.key: "table"}, class_="link"))
    body = [*asks, el("p", *rest, class_="hint")]
    body += [el("div", *buttons, class_="buttons roomy")] * bool(buttons)
    return Panel("about", f"{counted(len(prepared.sample), 'row')} of {read.name}", body)


def note(text: str, *actions: Element, urgent: bool = False) -> Element:
    spaced = [part for action in actions for part in (" ", action)]
    return el("p", text, *spaced, class_="note" + " urgent" * urgent)


def suspicion(dependence: Dependence, prepared: Prepared, harmless: bool) -> Element:
    words = words_for(dependence)
    sign = words.sign[0].upper() + words.sign[1:]
    harm = "though the advice holds either way" if harmless else f"so random folds {words.leak}"
    return note(
        f"{sign}, {harm}.",
        _link(words.action, {c.ROWS.key: link_value(dependence, prepared)}, "keep-together"),
        _link("They are independent", {c.ROWS.key: c.INDEPENDENT}, "independent"),
        urgent=not harmless,
    )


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


def encoding_notes(ask: Ask, source: Source) -> list[Element]:
    return [reading_note(ask, said) for said in source.table.notices if said.option == "encoding"]


def marked_codes(ask: Ask, source: Source) -> Iterator[Element]:
    names = {int(number): name for name, number in source.numbers.items()}
    marked = sorted((value, names[number]) for number, value in ask[c.MISSING] if number in names)
    for value, found in groupby(marked, lambda pair: pair[0]):
        left = tuple(code for code in ask[c.MISSING] if code[1] != value)
        yield note(
            f"{_figure(value)} counts as missing in {_some([quoted(name) for _, name in found])}.",
            _link("Undo", {c.MISSING.key: c.MISSING.format(left)}),
        )


def collinearity(prepared: Prepared) -> list[str]:
    places = prepared.contrasts
    if len(places) >= len(prepared.sample):
        return ["With more inputs than rows, a linear fit can meet every point in many ways."]
    sources = prepared.sources
    tangled = (sources[places[at]] for at in entangled_inputs(prepared.sample.x[:, places]))
    if not (names := [quoted(name) for name in dict.fromkeys(tangled)]):
        return []
    return [
        f"{_some(names)} repeat each other’s information exactly, so a linear fit cannot tell "
        "their effects apart. Untick one."
    ]


def _guess(ask: Ask, source: Source) -> Iterator[Element]:
    if source.outcome_is_a_guess:
        # Saying so changes nothing else, so the choices that depend on the outcome are repeated.
        kept = {s.key: ask.text(s.key) for s in c.column_choices() if ask.given(s)}
        confirmed = kept | {c.OUTCOME.key: source.numbers[source.outcome]}
        yield note(
            f"Which column do you want to predict? {quoted(source.outcome)} is only a guess.",
            _link("Keep it", confirmed, "confirm-outcome"),
        )


def _codes(ask: Ask, source: Source, prepared: Prepared) -> Iterator[Element]:
    by_value = sorted(prepared.codes, key=lambda code: code.value)
    for value, alike in groupby(by_value, lambda code: code.value):
        codes = list(alike)
        where = _some([f"{counted(code.rows, 'row')} of {quoted(code.column)}" for code in codes])
        marked = (*ask[c.MISSING], *((int(source.numbers[code.column]), value) for code in codes))
        yield note(
            f"{_figure(value)} fills {where}, far from the rest. Does it mean “missing”?",
            _link("Count it as missing", {c.MISSING.key: c.MISSING.format(marked)}),
            urgent=True,
        )
    yield from marked_codes(ask, source)


def _giveaways(source: Source, prepared: Prepared) -> Iterator[Element]:
    names = dict.fromkeys(prepared.sources[place] for place in giveaways(prepared.sample))
    others = tuple(source.numbers[name] for name in source.inputs if name not in names)
    if names and others:
        yield note(
            f"The outcome can be read straight off {_some([quoted(name) for name in names])}. "
            "Would you know that before you knew the outcome?",
            _link("No: untick it", {c.INPUTS.key: c.INPUTS.format(others)}, "untick"),
            urgent=True,
        )


def _test(source: Source) -> Iterator[Element]:
    remove = _link("Remove it", {c.TEST.key: ""}, "remove-test")
    if test := source.test:
        rows = f"{counted(len(test.sample), 'row')} of {quoted(test.table.name)}"
        yield note(" ".join([f"The final test is on {rows}.", *test.notices]), remove)
    elif source.test_problem:
        yield note(f"The test file is not used. {source.test_problem}", remove, urgent=True)


def _link(label: str, changes: dict[str, str], id: str = "") -> Element:
    return button(label, changes, class_="link", **({"id": id} if id else {}))


def _figure(value: float) -> str:
    return f"{value:.10g}".replace("-", "−")


def _some(items: list[str]) -> str:
    if len(items) > MOST_NAMED:
        items = [*items[: MOST_NAMED - 1], f"{len(items) - MOST_NAMED + 1} more"]
    return listed(items)
