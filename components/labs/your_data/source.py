"""The table that the settings name, the columns chosen from it, and its test file."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from components.framework.ask import Ask
from components.labs.your_data import controls as c
from components.labs.your_data.inputs import File
from components.labs.your_data.reading import Reading
from components.labs.your_data.shelf import shelf
from core.checks import InputError
from core.tables import excerpt
from core.tables.choices import default_inputs, default_outcome, guess_task, is_named_as_outcome
from core.tables.examples import EXAMPLES
from core.tables.prepare import Prepared, prepare
from core.wording import shortened

LONGEST_LABEL = 60
GUESSED = ""  # as the outcome: the user has not yet said


class Source:
    """Either `prepared` is the sample, or `problem` says why these columns give none."""

    def __init__(self, ask: Ask) -> None:
        self._ask, self.example = ask, shelf().get(ask[c.DATA])
        file = File(self.example.file_name, self.example.data) if self.example else ask[c.FILE]
        assert file is not None
        self._reading = Reading(ask, file, is_public=self.example is not None)
        self.table = self._reading.table
        self.numbers = {column.name: str(i) for i, column in enumerate(self.table.columns, 1)}
        self._choose_columns()
        self.prepared: Prepared | None = None
        self.problem = self.test_problem = ""
        try:
            self.prepared = prepare(self.table, self.outcome, self.inputs, self._task)
        except excerpt.NeedsWholeTable:
            raise
        except InputError as error:  # the table is fine, and the user may be between two choices
            self.problem = str(error)
        if not self.example:
            rows = self.prepared.rows if self.prepared else None
            self._reading.hand_back(c.FILE, self.table, rows)

    @cached_property
    def test(self) -> Prepared | None:
        """The test file's rows. If it has none to give, `test_problem` says why."""
        file, reading = self._ask[c.TEST], self._reading
        # Its columns take their kinds and their missing codes from the table's.
        tag = repr(([column.kind for column in self.table.columns], self._test_options()))
        if file is None or self.prepared is None:
            return None
        try:
            if file.excerpt:
                return self.prepared.matched(excerpt.unpacked(file.excerpt, reading.key + tag))
            table = self.prepared.read_alike(file.data, file.name, **self._test_options())
            matched = self.prepared.matched(table)
            reading.hand_back(c.TEST, table, matched.rows, tag)
            return matched
        except excerpt.NeedsWholeTable:
            raise
        except InputError as error:
            self.test_problem = str(error)
            return None

    def code(self, in_full: bool = False) -> str:
        """Python that makes `sample`, and `in_full` also `table`, and `final` from a test file."""
        name = self._reading.file.name
        data = f'open({name!r}, "rb").read()'
        if self._reading.file.is_frame:
            data = "frame  # your DataFrame"
        elif self._ask[c.DATA] in EXAMPLES:
            data = f'example_file("{self._ask[c.DATA]}")'
        arguments = repr([name, self.outcome, self.inputs, self._task])[1:-1]
        arguments = f"data, {arguments}{_keywords(self._reading.options)}"
        if not in_full:
            return f"data = {data}\nsample = read_sample({arguments})\n"
        code = f"data = {data}\ntable = read_prepared({arguments})\nsample = table.sample\n"
        if self.test:
            name, options = self.test.table.name, _keywords(self._test_options())
            code += f'final = table.test_sample(open({name!r}, "rb").read(), {name!r}{options})\n'
        return code

    def _test_options(self) -> dict[str, Any]:
        """A test file is taken to be saved as the table is."""
        options = {k: v for k, v in self._reading.options.items() if k not in ("sheet", "kinds")}
        used = (self.outcome, *self.inputs)
        codes = {name: found for name, found in options.pop("missing", {}).items() if name in used}
        return options | ({"missing": codes} if codes else {})

    def _choose_columns(self) -> None:
        ask, table, numbers = self._ask, self.table, self.numbers
        names = {number: name for name, number in numbers.items()}
        labels = _distinct_labels(names)
        first, is_sure = self._first_outcome()
        guess = {} if is_sure else {GUESSED: f"{labels[numbers[first]]} (a guess)"}
        chosen = ask.choose(c.OUTCOME, guess | labels, numbers[first] if is_sure else GUESSED)
        self.outcome, self.outcome_is_a_guess = names.get(chosen, first), chosen == GUESSED
        del labels[numbers[self.outcome]]
        suggested = default_inputs(table, self.outcome)
        if self.example and self.example.outcome == self.outcome and self.example.inputs:
            suggested = tuple(name for name in self.example.inputs if name in numbers)
        ticked = ask.choose(c.INPUTS, labels, tuple(numbers[name] for name in suggested))
        self.inputs = [names[number] for number in ticked if number in labels]
        self._task = ask.choose(c.TASK, c.TASK.options, guess_task(table, self.outcome))

    def _first_outcome(self) -> tuple[str, bool]:
        """A column to predict, and whether it is surely the one."""
        if self.example and self.example.outcome in self.numbers:
            return self.example.outcome, True
        name = self.table.columns[-1].name
        with suppress(InputError):  # the page stays open, so that the user can correct the reading
            name = default_outcome(self.table)
        return name, is_named_as_outcome(name)


def _distinct_labels(names: dict[str, str]) -> dict[str, str]:
    """Short enough for a menu. Names that would then read alike get their column's number."""
    short = {number: shortened(name, LONGEST_LABEL) for number, name in names.items()}
    labels = list(short.values())
    return {n: label + f" (column {n})" * (labels.count(label) > 1) for n, label in short.items()}


def _keywords(options: dict[str, Any]) -> str:
    return "".join(f", {name}={value!r}" for name, value in options.items())
