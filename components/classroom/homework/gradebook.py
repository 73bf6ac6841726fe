"""The marks as a platform's gradebook imports them. A student with no points has no row."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from components.classroom.homework.marks import Cell, Mark, Rule, points_cell
from components.classroom.homework.roster import Student

Rows = list[list[Cell]]


def moodle(title: str, rule: Rule, marks: Sequence[Mark]) -> Rows:
    """Its import asks which column names the student, and stops at a row where that is empty."""
    graded = _graded(marks)
    names = {"ID number": "id", "Email address": "email", "Username": "login"}
    known = {name: [getattr(it, field) for it, _ in graded] for name, field in names.items()}
    columns = {name: cells for name, cells in known.items() if all(cells)} or known
    columns[title] = [points_cell(mark.points) for _, mark in graded]
    columns["Feedback"] = [mark.feedback for _, mark in graded]
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def canvas(title: str, rule: Rule, marks: Sequence[Mark]) -> Rows:
    """It wants these five columns in this order, and takes any other for an assignment."""
    rows: Rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        ["Points Possible", "", "", "", "", points_cell(rule.points)],
    ]
    for student, mark in _graded(marks):
        login = student.login or student.email
        known = [student.name or student.id or login, student.canvas_id, student.id, login]
        rows.append([*known, student.section, points_cell(mark.points)])
    return rows


GRADEBOOKS: dict[str, Callable[[str, Rule, Sequence[Mark]], Rows]] = {
    "moodle": moodle,
    "canvas": canvas,
}


def _graded(marks: Sequence[Mark]) -> list[tuple[Student, Mark]]:
    """Where the export has no ID, login or address, the one that she typed must do."""
    graded = {}
    for mark in marks:
        student = mark.entry.student
        if not (student.id or student.login or student.email or student.canvas_id):
            student = replace(student, id=mark.entry.id)
        if mark.points is not None and student.identity:
            graded[student.identity] = student, mark
    return list(graded.values())
