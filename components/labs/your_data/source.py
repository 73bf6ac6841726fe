"""The table that the settings name, the columns chosen from it, and its test file."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from components.framework.ask import Ask
from components.labs.your_data import controls as c
from components.labs.your_data.comparison import Comparison, Data
from components.labs.your_data.inputs import File
from components.labs.your_data.reading import Reading
from components.labs.your_data.rows import chosen_dependence
from components.labs.your_data.shelf import shelf
from components.teaching.families import LECTURES
from core.assessment.leaks import giveaways, safe_inputs
from core.checks import InputError
from core.language import tr
from core.tables import packing
from core.tables.choices import default_inputs, default_outcome, guess_task, is_named_as_outcome
from core.tables.examples import EXAMPLES
from core.tables.prepare import Prepared, prepare
from core.wording import quoted, shortened

LONGEST_LABEL = 60
GUESSED = ""  # as the outcome: the user has not yet said


class Source:
    """Either `prepared` is the sample, or `problem` says why these columns give none."""

    def __init__(self, ask: Ask, predicts: bool = True) -> None:
        self._ask, self.example = ask, shelf().get(ask[c.DATA])
        file = File(self.example.file_name, self.example.data) if self.example else ask[c.FILE]
        assert file is not None
        self._reading = Reading(ask, file, is_public=self.example is not None)
        self.table = self._reading.table
        self.numbers = {column.name: str(i) for i, column in enumerate(self.table.columns, 1)}
        self.labels = _distinct_labels({number: name for name, number in self.numbers.items()})
        self._choose_columns()
        self.prepared: Prepared | None = None
        self.problem = self.test_problem = self.caveat = ""
        if not predicts:
            return
        try:
            self.prepared = prepare(self.table, self.outcome, self.inputs, self._task)
        except InputError as error:  # the table is fine, and the user may be between two choices
            self.problem = str(error)
            return
        self.dependence = chosen_dependence(ask, self.prepared)
        self.giveaways = giveaways(self.prepared)
        if 0 < len(self.giveaways) < len(self.inputs):
            self.caveat = tr(
                "Careful: this holds only if you would know {name} before the outcome.",
                name=quoted(self.giveaways[0]),
            )

    def compared(self, prepared: Prepared) -> Comparison:
        ask, sample, test = self._ask, prepared.sample, self.test
        if test:
            ask.conceal(c.HOLD_OUT)

        def standardise(name: str) -> bool:
            # With one input, scaling changes no neighbour, and would only cost the shortcut.
            return ask[c.STANDARDISE] and (sample.inputs > 1 or name not in LECTURES)

        final = (test.sample, test.lines) if test else None
        rows = sample, self.dependence, self.code(prepared), prepared.lines
        return Comparison(ask, Data(*rows, ask[c.HOLD_OUT], final, self.caveat), standardise)

    @cached_property
    def test(self) -> Prepared | None:
        """The test file's rows. If it has none to give, `test_problem` says why."""
        file, reading = self._ask[c.TEST], self._reading
        if file is None or self.prepared is None:
            return None
        # Its columns take their kinds and their missing codes from the table's.
        tag = repr(([column.kind for column in self.table.columns], self._test_options()))
        table = packing.unpacked(file.packed, reading.key + tag)[0] if file.packed else None
        try:
            table = table or self.prepared.read_alike(file.data, file.name, **self._test_options())
            reading.offer_packed(c.TEST, table, tag)
            return self.prepared.matched(table, self.dependence.shared)
        except InputError as error:
            self.test_problem = str(error)
            return None

    def code(self, prepared: Prepared | None) -> str:
        """Python that makes `sample`; and once it is prepared, any `groups`, `times` or `final`."""
        name, data = self._reading.file.name, self._data_code()
        arguments = repr([name, self.outcome, self.inputs, self._task])[1:-1]
        arguments = f"data, {arguments}{_keywords(self._reading.options)}"
        if prepared is None or not (self.test or self.dependence.arguments):
            return f"data = {data}\nsample = read_sample({arguments})\n"
        code = f"data = {data}\ntable = read_prepared({arguments})\nsample = table.sample\n"
        columns, shared = ", ".join(map(repr, self.dependence.columns)), self.dependence.shared
        for kind in self.dependence.arguments:
            code += (
                f"{kind} = table.{kind}({columns})\n"
                if columns
                else "times = np.arange(len(sample))\n"
            )
        if self.test:
            name = self.test.table.name
            options = _keywords(self._test_options() | ({"new": list(shared)} if shared else {}))
            code += f'final = table.test_sample(open({name!r}, "rb").read(), {name!r}{options})\n'
        return code

    def table_code(self) -> str:
        """Python that makes `table`, a DataFrame of every row and column."""
        file, options = self._reading.file, dict(self._reading.options)
        codes = options.pop("missing", None)
        data = "data.to_csv(index=False).encode()" if file.is_frame else "data"
        code = f"data = {self._data_code()}\n"
        code += f"table = read_table({data}, {file.name!r}{_keywords(options)})\n"
        return code + (f"table = table.mask(table.isin({codes!r}))\n" if codes else "")

    def _data_code(self) -> str:
        if self._reading.file.is_frame:
            return "frame  # your DataFrame"
        if self._ask[c.DATA] in EXAMPLES:
            return f'example_file("{self._ask[c.DATA]}")'
        return f'open({self._reading.file.name!r}, "rb").read()'

    def _test_options(self) -> dict[str, Any]:
        """A test file is taken to be saved as the table is."""
        options = {k: v for k, v in self._reading.options.items() if k not in ("sheet", "kinds")}
        used = (self.outcome, *self.inputs)
        codes = {name: found for name, found in options.pop("missing", {}).items() if name in used}
        return options | ({"missing": codes} if codes else {})

    def _choose_columns(self) -> None:
        ask, table, numbers = self._ask, self.table, self.numbers
        names = {number: name for name, number in numbers.items()}
        labels = dict(self.labels)
        first, is_sure = self._first_outcome()
        guess = {} if is_sure else {GUESSED: tr("{name} (a guess)", name=labels[numbers[first]])}
        chosen = ask.choose(c.OUTCOME, guess | labels, numbers[first] if is_sure else GUESSED)
        self.outcome, self.outcome_is_a_guess = names.get(chosen, first), chosen == GUESSED
        ask.choose(c.NAMES, {}, () if self.example else (self.outcome, *numbers))
        del labels[numbers[self.outcome]]
        self._task = ask.choose(c.TASK, c.TASK.options, guess_task(table, self.outcome))
        if self.example and self.example.outcome == self.outcome and self.example.inputs:
            suggested, self.withheld = [n for n in self.example.inputs if n in numbers], list[str]()
        else:
            usual, tied = default_inputs(table, self.outcome), ask[c.ROWS] != c.INDEPENDENT
            suggested, self.withheld = safe_inputs(table, self.outcome, usual, self._task, tied)
        ticked = ask.choose(c.INPUTS, labels, tuple(numbers[name] for name in suggested))
        self.inputs = [names[number] for number in ticked if number in labels]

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
    return {n: f"{label} ({n})" if labels.count(label) > 1 else label for n, label in short.items()}


def _keywords(options: dict[str, Any]) -> str:
    return "".join(f", {name}={value!r}" for name, value in options.items())
