"""The table that the settings name, read with the user's corrections."""

from typing import Any

from components.framework.ask import Ask
from components.labs.your_data import controls as c
from components.labs.your_data.inputs import File
from core.checks import InputError
from core.tables.choices import default_inputs, default_outcome, guess_task
from core.tables.examples import EXAMPLES
from core.tables.prepare import Prepared, prepare
from core.tables.reader import parse_table
from core.tables.table import Table
from core.tables.workbook import is_workbook
from core.wording import shortened

LONGEST_LABEL = 60


class Source:
    def __init__(self, ask: Ask) -> None:
        self._ask, self.example = ask, EXAMPLES.get(ask[c.DATA])
        file = File(self.example.file_name, self.example.data) if self.example else ask[c.FILE]
        assert file is not None
        self._file, self._options = file, self._corrections()
        ask.conceal(*([c.ENCODING, c.SEPARATOR] if is_workbook(file.data) else [c.SHEET]))
        self.table = self._read()
        self._names = {str(i): column.name for i, column in enumerate(self.table.columns, 1)}
        self._choose_columns()

    def prepared(self) -> Prepared:
        return prepare(self.table, self.outcome, self.inputs, self._task)

    def code(self) -> str:
        """Python that makes `sample`."""
        data = f'open({self._file.name!r}, "rb").read()'
        if self.example:
            data = f'example_file("{self._ask[c.DATA]}")'
        arguments = [self._file.name, self.outcome, self.inputs, self._task]
        options = "".join(f", {name}={value!r}" for name, value in self._options.items())
        return f"data = {data}\nsample = read_sample(data, {repr(arguments)[1:-1]}{options})\n"

    def _corrections(self) -> dict[str, Any]:
        ask = self._ask
        options = {
            "encoding": None if ask[c.ENCODING] == "auto" else ask[c.ENCODING],
            "separator": c.SEPARATOR_MARKS.get(ask[c.SEPARATOR]),
            "decimal": c.DECIMAL_MARKS.get(ask[c.DECIMAL]),
            "header_row": None if ask[c.HEADER] == "auto" else int(ask[c.HEADER]),
        }
        return {name: value for name, value in options.items() if value is not None}

    def _read(self) -> Table:
        """Settings count sheets and columns, so a first reading must find their names."""
        ask, (name, data) = self._ask, self._file
        table = parse_table(data, name, **(self._options if ask[c.SHEET] == "auto" else {}))
        sheets = {str(number): sheet for number, sheet in enumerate(table.sheets, 1)}
        if ask[c.SHEET] != "auto":
            if ask[c.SHEET] in sheets:
                self._options["sheet"] = sheets[ask[c.SHEET]]
            table = parse_table(data, name, **self._options)
        ask.choose(c.SHEET, c.AUTOMATIC | sheets, "auto")
        kinds = ask[c.KINDS]
        named = {col.name: kinds[i] for i, col in enumerate(table.columns, 1) if i in kinds}
        if not named:
            return table
        self._options["kinds"] = named
        return parse_table(data, name, **self._options)

    def _choose_columns(self) -> None:
        ask, table, names = self._ask, self.table, self._names
        numbers = {name: number for number, name in names.items()}
        labels = {number: shortened(name, LONGEST_LABEL) for number, name in names.items()}
        self.outcome = names[ask.choose(c.OUTCOME, labels, numbers[self._first_outcome()])]
        labels = {n: label for n, label in labels.items() if n != numbers[self.outcome]}
        suggested = default_inputs(table, self.outcome)
        if self.example and self.example.outcome == self.outcome:
            suggested = tuple(name for name in self.example.inputs if name in numbers)
        ticked = ask.choose(c.INPUTS, labels, tuple(numbers[name] for name in suggested))
        self.inputs = [names[number] for number in ticked if number in labels]
        self._task = ask.choose(c.TASK, c.TASK.options, guess_task(table, self.outcome))

    def _first_outcome(self) -> str:
        if self.example and self.example.outcome in self._names.values():
            return self.example.outcome
        try:
            return default_outcome(self.table)
        except InputError:  # the page stays open, so that the user can correct the reading
            return self.table.columns[-1].name
