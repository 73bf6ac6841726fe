"""The columns of a survival analysis, as the user has chosen them, and what to tell her of them."""

from contextlib import suppress

import numpy as np

from components.framework.ask import Ask
from components.framework.elements import button, el
from components.framework.picture import Element
from components.framework.settings import Choice
from components.framework.wording import listed
from components.labs.your_data import controls as c
from components.labs.your_data.notes import code_notes, note, reading_notes
from components.labs.your_data.rows import chosen_dependence
from components.labs.your_data.source import Source
from core.checks import Indices, InputError
from core.language import tr
from core.tables import lifetimes
from core.tables.choices import MAX_CATEGORIES
from core.tables.lifetimes import Durations, label_of, levels_of
from core.tables.prepare import prepare
from core.wording import quoted, shortened

LONGEST_LABEL = 30


class Chosen:
    """A name is None until it is known."""

    def __init__(self, ask: Ask, source: Source) -> None:
        self._ask, self._source, columns = ask, source, source.table.columns
        time, event = lifetimes.guess_columns(source.table)
        self.time = self._column(c.TIME, [it.name for it in columns if it.distinct], time)
        coded = [it.name for it in columns if lifetimes.can_code_events(it)]
        self.event = self._column(c.EVENT, coded, event)
        others = [it for it in columns if it.name not in (self.time, self.event)]
        few = [it.name for it in others if 2 <= it.distinct <= lifetimes.MOST_GROUPS]
        self.group = self._column(c.GROUP, few, None)
        usable = {
            source.numbers[it.name]: it.name
            for it in others
            if it.distinct > 1 and (it.kind == "numeric" or it.distinct <= MAX_CATEGORIES)
        }
        ticked = ask.choose(c.COVARIATES, {at: source.labels[at] for at in usable}, ())
        self.covariates = [usable[at] for at in ticked if at in usable]

        self._levels = levels_of(source.table.frame[self.event]) if self.event else []
        guess = lifetimes.guess_events(self.event, self._levels) if self.event else None
        places = {str(at): level for at, level in enumerate(self._levels, 1)}
        options = {at: shortened(label_of(level), LONGEST_LABEL) for at, level in places.items()}
        usual = tuple(at for at, level in places.items() if level in (guess or ()))
        self.events = [places[at] for at in ask.choose(c.HAPPENED, options, usual) if at in places]
        self._is_open = guess is None and not self.events
        if not self.event:
            ask.conceal(c.HAPPENED)

    def durations(self) -> Durations:
        if not (self.time and self.event):
            raise InputError(
                tr(
                    "Choose two columns: the time for which each row was followed, and the one "
                    "that says whether the event happened then."
                )
            )
        if self._is_open:
            raise InputError(
                tr(
                    "Which value of {name} means that the event happened? Tables differ in this, "
                    "so tick it under “The event is”.",
                    name=quoted(self.event),
                )
            )
        return lifetimes.durations(
            self._source.table, self.time, self.event, self.events, self.group
        )

    def clusters(self) -> Indices | None:
        """For the rows of `durations`, a number that tied rows share."""
        assert self.time
        assert self.event
        ask, inputs = self._ask, [self.event, *filter(None, [self.group])]
        with suppress(InputError):  # too few rows, or too little variation, to look for ties
            tie = chosen_dependence(
                ask, prepare(self._source.table, self.time, inputs, "regression")
            )
            if tie.kind != "time":
                return None if tie.kind == "none" else np.unique(tie.values, return_inverse=True)[1]
            # Durations are often sorted, and late entrants have short ones: neither is a tie.
            if not ask.given(c.ROWS):
                return None
            ranks = np.searchsorted(np.sort(tie.values), tie.values)
            return np.asarray(ranks // round(len(ranks) ** 0.5))
        ask.conceal(c.ROWS)
        return None

    def notes(self) -> list[Element]:
        ask, source = self._ask, self._source
        used = source.table.frame[[*dict.fromkeys(filter(None, [self.time, *self.covariates]))]]
        return [*self._coding(), *code_notes(ask, source, used), *reading_notes(ask, source)]

    def _coding(self) -> list[Element]:
        if not self.event or self._is_open:
            return []
        rest = {at: it for at, it in enumerate(self._levels, 1) if it not in self.events}
        events, censored = (
            listed([quoted(label_of(it)) for it in values]) or tr("no value")
            for values in (self.events, rest.values())
        )
        said = tr(
            "In {name}, the event is {events}; censored is {censored}.",
            name=quoted(self.event),
            events=events,
            censored=censored,
        )
        changes = {c.HAPPENED.key: ",".join(map(str, rest))}
        swap = button(tr("Swap them"), changes, class_="link", id="swap")
        return [note(said, swap) if rest else el("p", said)]

    def _column(self, menu: Choice, names: list[str], guess: str | None) -> str | None:
        source = self._source
        by_number = {source.numbers[name]: name for name in names}
        options = {} if guess else {"": tr("None") if menu is c.GROUP else tr("Choose a column")}
        options |= {at: source.labels[at] for at in by_number}
        return by_number.get(
            self._ask.choose(menu, options, source.numbers[guess] if guess else "")
        )
