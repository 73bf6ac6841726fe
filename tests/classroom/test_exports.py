"""Exports as Moodle, Canvas, Blackboard and the forms save them. All are made up."""

from pathlib import Path

import pytest
from exports import block, sealed_block

from components.classroom.homework.block import read_block
from components.classroom.homework.sheet import Sheet
from core.checks import InputError
from core.tables.reader import read_cells

EXPORTS = Path(__file__).with_name("exports")
ODD_KS = [f"K = {k}" for k in range(5, 21, 2)]


def column(marks, name):
    return [mark[name] for mark in marks]


def answers(rows, **options):
    """For each student: the row that counts, and her answer or what is wrong."""
    entries = Sheet([list(map(str, row)) for row in rows], **options).entries
    return [(it.row, it.block.answer if it.block else it.fault) for it in entries]


def own(id, level):
    return sealed_block("w", str(id), level)


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("blackboard_question_repeated", ODD_KS),
        ("blackboard_random_order", ODD_KS),
        ("from_a_saved_site", [f"df = {df}" for df in range(5, 13)]),
    ],
)
def test_each_students_own_answer_is_marked(grade, name, choices):
    marks = grade((EXPORTS / f"{name}.csv").read_bytes())
    assert column(marks, "Choice") == choices
    assert set(column(marks, "Flags")) == {""}
    assert all(column(marks, "Points"))


def test_long_answers_are_read_whole():
    rows = read_cells((EXPORTS / "long_answers.csv").read_bytes(), "long_answers.csv")
    entries = Sheet(rows).entries
    assert len(entries) == (EXPORTS / "long_answers.csv").read_text().count("U-Curve answer")
    assert {(it.block.answer, it.block.reason.count("\n")) for it in entries} == {("21", 15)}
    assert all(it.student.goes_by(it.block.id) and it.student.listed for it in entries)


def test_the_last_attempt_counts_and_goes_to_canvas(grade):
    export = (EXPORTS / "canvas_two_attempts.csv").read_bytes()
    marks = grade(export)
    assert column(marks, "Choice") == ["K = 9", ""] * 3
    assert set(column(marks, "Flags")) == {""}
    assert (marks[1]["Points"], marks[1]["Feedback"]) == ("", "The attempt in row 2 counts.")
    possible, first, *others = grade(
        export, "--for", "canvas", "--points", "4", "--tolerance", "99"
    )
    assert list(possible.values()) == ["Points Possible", "", "", "", "", "4"]
    assert len(others) == 2
    assert first == {
        **{"Student": "N", "ID": "900", "SIS User ID": "20410", "SIS Login ID": ""},
        **{"Section": "S", "Homework k3x9qa": "4"},
    }


def test_an_id_is_checked_against_the_address(grade):
    first, *others = grade((EXPORTS / "forms_email_only.csv").read_bytes())
    assert (first["Flags"], first["Points"]) == (
        "Wrong sample: it was made with the ID “99999”.",
        "0",
    )
    assert column(others, "Flags") == [""] * 7


def test_a_damaged_answer_is_flagged_and_has_no_points(grade):
    marks = {it["Surname"]: it for it in grade((EXPORTS / "moodle_damaged_links.csv").read_bytes())}
    for name in ("Garbled", "CutBeforeK", "CutInK", "Wrapped", "Space"):
        assert marks[name]["Flags"].startswith("Unreadable.")
        assert {marks[name][it] for it in ("Choice", "Cost", "Points")} == {""}
    for name in ("Copier", "CopierEdit"):
        assert (marks[name]["Flags"][:12], marks[name]["Points"]) == ("Wrong sample", "0")
    for name in ("Check", "Sentence", "OffLadder"):
        assert marks[name]["Flags"].startswith("Check:")
    whole = {"Html": "K = 9", "OneLine": "K = 7", "Twice": "K = 25", "Ok": "K = 20"}
    assert {(marks[name]["Choice"], marks[name]["Flags"]) for name in whole} == {
        (choice, "") for choice in whole.values()
    }
    assert marks["Honest"]["Reason"].startswith("If K<5 the boundary is noisy, and if K>50 it is")
    assert marks["Html"]["Reason"] == "K<5 noisy, K>50 rigid"
    assert (marks["Blank"]["Flags"], marks["Noise"]["Flags"][:7]) == ("No answer.", "Altered")


def test_a_row_for_each_question_gives_one_answer_for_each_student():
    question = "Open U-Curve: https://a.example/?hide=test&n=50 and paste your answer."
    rows = [["Username", "Question", "Answer"]]
    for id, answer in enumerate([own(1, 3), "<Unanswered>", own(3, 5)], 1):
        rows += [[id, question, answer], [id, "2 + 2?", "4"]]
    assert answers(rows) == [(2, "degree = 3"), (4, "No answer."), (6, "degree = 5")]


def test_a_repeated_question_is_no_answer_even_where_answers_are_bare_links():
    asked, link = "See https://a.example/?n=50", "https://a.example/?n=50&k="
    rows = [["Username", "Question", "Answer"], *([n, asked, f"{link}{n}"] for n in "123")]
    entries = Sheet([*rows, ["4", asked, "<Unanswered>"]]).entries
    assert [it.block and it.block.link.texts["k"] for it in entries] == ["1", "2", "3", None]


def test_two_homeworks_in_random_order_are_told_apart():
    other = sealed_block("v", "1", 9)
    rows = [["Username", "Answer 1", "Answer 2"], [1, own(1, 3), other], [2, other, own(2, 4)]]
    assert answers(rows, assignment="w") == [(2, "degree = 3"), (3, "degree = 4")]
    rows = [["Username", "Answer"], [1, own(1, 3)], [1, other], [2, own(2, 4)]]
    assert answers(rows, assignment="w") == [(2, "degree = 3"), (4, "degree = 4")]


def test_a_second_question_does_not_stand_in_for_a_blank():
    rows = [["Id", "One", "Two"], *([n, block(n, answer="a"), block(n, answer="b")] for n in "123")]
    rows += [["4", "", block("4", answer="b")], ["5", block("5", answer="a"), ""]]
    assert [answer for _, answer in answers(rows)] == ["a", "a", "a", "No answer.", "a"]


@pytest.mark.parametrize(
    "dates",
    [
        ("10 May 2026  9:00 AM", "9 May 2026  11:00 PM", "11 May 2026  8:00 AM"),
        (
            "2026/05/01 1:00:00 PM GMT+1",
            "2026/05/01 9:00:00 AM GMT+1",
            "2026/05/02 9:00:00 AM GMT+1",
        ),
        ("2026-05-01 13:00:00 UTC", "2026-05-01 09:00:00 UTC", "2026-05-02 09:00:00 UTC"),
    ],
)
def test_attempts_go_by_their_dates_and_a_blank_one_undoes_nothing(dates):
    given = zip(dates, [own(1, 3), own(1, 9), "-"], strict=True)
    rows = [["Email", "Started", "Response"], *(["jo@a.example", *it] for it in given)]
    assert answers(rows) == [(2, "degree = 3")]


@pytest.mark.parametrize(
    "stored",
    [
        lambda text: text.replace("\n", ""),
        lambda text: text.replace("\n", "_x000D_\n").replace(": ", ":\u00a0"),
        lambda text: "".join(f'<p dir="ltr">{line}</p>' for line in text.split("\n")),
        lambda text: text.replace("<", "&lt;").replace(">", "&gt;"),
        lambda text: f"{own(7, 2)}\n\n{text}",
    ],
)
def test_a_sealed_answer_reads_the_same_however_it_is_stored(stored):
    read = read_block(stored(sealed_block("w", "7", 12, "As n<p and K>10, it is smooth.")))
    assert (read.id, read.level, read.damaged) == ("7", "12", False)
    assert read.reason == "As n<p and K>10, it is smooth."


def test_no_cut_or_slip_turns_a_sealed_answer_into_another():
    text = own(71, 12)
    cuts = [text[:at] for at in range(len(text))]
    slips = [text[:at] + new + text[at + 1 :] for at in range(len(text)) for new in ("", "3")]
    read = set()
    for damaged in cuts + slips:
        try:
            found = read_block(damaged)
        except InputError:
            continue
        read |= set() if found.damaged else {(found.assignment, found.id, found.level)}
    assert read == {("w", "71", "12")}


def test_ids_are_read_as_a_spreadsheet_leaves_them():
    given = [("41.0", 41), ("42.0", 42), ("43.0", 41), ("n/a", 44), ("n/a", 45)]
    rows = [[cell, own(id, 3)] for cell, id in [*given, ("46.0", 46)]]
    entries = Sheet([["ID number", "Answer"], *rows]).entries
    assert [it.id for it in entries] == ["41", "42", "43", "44", "45", "46"]
    assert [it.id for it in entries if not it.student.goes_by(it.block.id)] == ["43"]


def test_two_thousand_students_are_taken_and_no_more():
    rows = [["Username", "Answer"], *([id, own(id, 3)] for id in range(1, 2002))]
    assert len(answers([*rows[:-1], ["Overall average", ""], rows[1]])) == 2001
    with pytest.raises(InputError, match="Up to 2,000 students"):
        answers(rows)
