"""A learning platform's export: its cells as they were written, and each student's answer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from components.classroom.homework.block import Block
from components.classroom.homework.cells import Likeness, Reading, answers_in, read_cell
from components.classroom.homework.roster import Roster, Student
from core.checks import InputError
from core.language import N_, tr
from core.wording import quoted

MOST_STUDENTS = 2000
MOST_ROWS = 40_000  # a student may have one for each question and each attempt
TOO_MANY = N_("Up to {students} students, in {rows} rows, can be marked at once. Split the file.")
NO_ANSWERS = N_(
    "No column holds U-Curve answers. Export the students’ responses, and not only their grades."
)


@dataclass(frozen=True)
class Entry:
    """The answer that counts for one student."""

    row: int  # as a spreadsheet numbers the marked file
    student: Student
    block: Block | None
    fault: str = ""  # why there is no block
    earlier: Sequence[int] = ()  # the rows of her other attempts

    @property
    def id(self) -> str:
        """The platform's own, if it has a column of them, or else the one typed."""
        return self.student.listed or (self.block.id if self.block else "")


class Sheet:
    def __init__(
        self, rows: Sequence[Sequence[str]], column: str = "", assignment: str = ""
    ) -> None:
        """`column` is a name, or a number from 1. Without one, the answers may be in any.

        A quiz may hold several homeworks. It is `assignment` that is read, or else the commonest.
        """
        if len(rows) > MOST_ROWS:
            raise _too_many()
        width = max(map(len, rows), default=0)
        self.rows = [[*row, *[""] * (width - len(row))] for row in rows]
        found = answers_in(rows)
        if not any(found):
            raise InputError(tr(NO_ANSWERS))
        first = next(place for place, row in enumerate(found) if row)
        filled = [sum(map(bool, row)) for row in rows[:first]]
        if not filled:
            self.rows.insert(0, [f"Column {at + 1}" for at in range(width)])
            found.insert(0, {})
        # Titles above the header are narrower than it.
        self.header = filled.index(max(filled)) if filled else 0
        self._found, self._body = found[self.header + 1 :], self.rows[self.header + 1 :]
        counts = Counter(at for row in self._found for at in row)
        self.answer_columns = [at for at, _ in counts.most_common()]
        names = Counter(it.block.assignment for row in found for it in row.values() if it.block)
        commonest = max(names, key=lambda name: (bool(name), names[name]), default="")
        self._assignment = assignment if assignment and assignment in names else commonest
        self.columns = [self._column_named(column)] if column else self._columns_in_turn()
        self._read = [self._reading(*it) for it in zip(self._body, self._found, strict=True)]
        typed = [it.block.id if it.block else "" for it in self._read]
        self.roster = Roster(self.rows[self.header], self._body, typed)
        if sum(bool(entry.block) for entry in self.entries) > MOST_STUDENTS:
            raise _too_many()

    def name_of(self, column: int) -> str:
        return " ".join(self.rows[self.header][column].split()) or tr(
            "Column {number}", number=column + 1
        )

    @cached_property
    def entries(self) -> list[Entry]:
        """Where the export does not say who a row belongs to, each is a student's."""
        students = [self.roster.student(row) for row in self._body]
        tried = [at for at, it in enumerate(self._read) if it.likeness >= Likeness.REMAINS]
        own: dict[object, list[int]] = defaultdict(list)
        for place, student in enumerate(students):
            own[student.identity or place].append(place)
        if len({students[at].identity or at for at in tried}) < len(tried):
            tried = self.roster.order(tried)
        # An answer to another of the quiz's homeworks is no later attempt at this one.
        tried.sort(key=lambda at: self._is_ours(self._read[at]) or not self._read[at].block)
        turn = {place: number for number, place in enumerate(tried)}
        entries, offset = [], self.header + 2
        for places in own.values():
            # Her other rows answer other questions.
            attempts = sorted((at for at in places if at in turn), key=turn.__getitem__)
            *earlier, last = attempts or [min(places, key=lambda at: self._read[at].likeness)]
            _, block, fault = self._read[last]
            rows = [at + offset for at in earlier]
            entries.append(Entry(last + offset, students[last], block, fault, rows))
        return entries

    def _column_named(self, wanted: str) -> int:
        for at in self.answer_columns:
            if wanted.strip() in (self.name_of(at), str(at + 1)):
                return at
        named = ", ".join(f"{at + 1} ({quoted(self.name_of(at))})" for at in self.answer_columns)
        said = N_("{name} is not a column of answers. These are: {columns}.")
        raise InputError(tr(said, name=quoted(wanted), columns=named))

    def _is_ours(self, reading: Reading) -> bool:
        return reading.block is not None and reading.block.assignment == self._assignment

    def _columns_in_turn(self) -> list[int]:
        """The one with the most answers to a homework, and those that take turns with it."""
        holding = [{at for at, it in row.items() if self._is_ours(it)} for row in self._found]
        filled = Counter(at for row in holding for at in sorted(row))
        main, *others = [at for at, _ in filled.most_common()] or self.answer_columns
        both = Counter(at for row in holding if main in row for at in row)
        return [main, *(at for at in others if 2 * both[at] <= filled[at])]

    def _reading(self, row: Sequence[str], found: dict[int, Reading]) -> Reading:
        if answers := [found[at] for at in self.columns if at in found]:
            return max(answers, key=lambda it: (self._is_ours(it), it.likeness))
        # Beside a blank, plain text is the answer to another question.
        return max(
            (read_cell(row[at]) for at in self.columns),
            key=lambda it: (it.likeness >= Likeness.REMAINS, it.likeness is Likeness.BLANK),
        )


def _too_many() -> InputError:
    return InputError(tr(TOO_MANY, students=f"{MOST_STUDENTS:,}", rows=f"{MOST_ROWS:,}"))
