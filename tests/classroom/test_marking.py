"""Homework as a link: a sample for each ID, and marks from a learning platform's export."""

import base64
import csv
import html
import io

import pytest
from exports import as_csv, as_workbook, block

from components.classroom.homework.identity import seed_for
from components.classroom.homework.lab import LAB
from components.server.downloads import download
from components.teaching.families import K
from ucurve import KNN, error_curve, named_mixture

# As release 0.1.0 copied it.
RELEASED = """U-Curve: Classification
Question: Which K? See https://course.example/week3

View: Boundary
K nearest neighbours: 21
Noise: class overlap: 0.45

Training error: {train} (share wrong, on the points shown)
Test error: ? (of this fit, on new points)
Bayes error: 0.202 (the least possible)
Some answers are hidden. Look at what is left, and make your prediction.

https://stats.example/ucurve/?k=21&seed={seed}&hide=test&question=Which+K%3F&without=hide"""


def true_curve(seed):
    population = named_mixture("mixture")
    return error_curve(KNN(K.ladder), population.sample(200, seed, balanced=True), population)


def test_an_id_draws_one_sample_however_it_is_typed_and_for_good(client):
    def seed(id, assignment="week3"):
        return client.post("/r/any/own-sample", json={"assignment": assignment, "id": id})

    seeds = {seed(id).json["seed"] for id in ("S012345", " s 012-345 ", "Ｓ012345")}
    assert seeds == {478660560}
    assert seed("007").json == seed("7").json != seed("70").json
    assert seed("S012345", "week4").json["seed"] not in seeds
    assert [seed(id).status_code for id in (" - ", "7" * 81)] == [422, 422]


@pytest.mark.parametrize(
    "saved",
    [
        as_csv,
        lambda rows: as_csv(rows, "utf-16", delimiter="\t"),
        lambda rows: as_csv(rows, "utf-8-sig", delimiter=";"),
        as_workbook,
    ],
)
def test_each_choice_is_costed_on_its_own_sample_and_every_cell_is_kept(grade, saved):
    rows = [
        ["Name", "Number", "Cost", "Paste your U-Curve answer: https://stats.example/?hide=test"],
        ["Points Possible", "", "1,50", ""],
        ["Zoë", "007", "NA", block("007", "k=1", reason='It said "best", so;\nI kept it.')],
        ["Total", "20418", "", block("20418", "k=40")],
    ]
    points, *marks = grade(saved(rows))
    assert [list(mark.values())[:4] for mark in (points, *marks)] == rows[1:]
    assert (points["Flags"], marks[0]["Reason"]) == (
        "No answer.",
        'It said "best", so;\nI kept it.',
    )
    for mark, k in zip(marks, (1, 40), strict=True):
        seed, population = seed_for("week3", mark["Number"]), named_mixture("mixture")
        test, train = true_curve(seed).test, population.sample(200, seed, balanced=True)
        own = error_curve(KNN(k), train, population).test[0]
        assert (mark["Choice"], mark["Flags"]) == (f"K = {k}", "")
        assert mark["Best choice"] == f"K = {K.ladder[test.argmin()]}"
        assert mark["Points"] == ("10" if own <= 1.1 * test.min() else "0")
        assert f"{own:.3f}" in mark["Feedback"]
        assert float(mark["Cost (U-Curve)"]) == pytest.approx(max(own - test.min(), 0), abs=5e-5)


def test_a_block_reads_the_same_however_a_platform_stores_it(grade):
    def spellings(text):
        lines = html.escape(text).split("\n")
        yield from (text, text.replace("\n", " "), text.replace("\n", ""), f"Hello!\n\n{text}")
        yield "".join(f"<p>{line}</p>" for line in lines)
        yield "<br />".join(lines).replace("ID: ", "ID:&nbsp;")

    reason = "K < 21 & more; see http://a.example/?k=3"
    answers = [list(spellings(block(f"s{n}", answer="21", reason=reason)))[n] for n in range(6)]
    marks = grade([["Id", "Text"], *([f"s{n}", text] for n, text in enumerate(answers))])
    assert {(it["Choice"], it["Answer"], it["Reason"], it["Flags"]) for it in marks} == {
        ("K = 21", "21", reason, "")
    }


def test_what_is_amiss_is_flagged_and_nothing_else(grade):
    reason = "The boundary is smooth there, and the training error has levelled off."
    answers = {
        "": [block("1"), block("2", "k=9&rings=1"), block("3", "k=9&view=probe&x1=2")],
        "Wrong sample: it does not belong to this ID.": [block("4", seed=77)],
        "Wrong sample: it was made with the ID “99”.": [block("99")],
        "Altered settings: noise is 0.1, not 0.45.": [block("6", "k=21&noise=0.1")],
        "Altered settings: it is from another lab, Regression.": [block("7", page="regression")],
        "Duplicate: same reason as row 10.": [block("8", reason=reason)],
        "Duplicate: same reason as row 9.": [block("9", reason=reason.upper())],
        "Check: the answer says 9, but the slider was at 21.": [block("10", answer="K = 9")],
        "Unreadable. Its link is damaged or cut short.": [block("11", "k=banana")],
        "Unreadable. It holds nothing that “Copy my answer” gives.": [
            "I chose 15, see http://127.0.0.1:9/notes"
        ],
        "Unreadable. Its link is missing.": [block("13").partition("Link")[0]],
        "Unreadable. It comes from a newer release of U-Curve.": [block("14").replace("1,", "3,")],
    }
    expected = [flag for flag, texts in answers.items() for _ in texts]
    texts = [text for texts in answers.values() for text in texts]
    marks = grade([["SIS ID", "Response"], *enumerate(texts, 1)])
    assert [mark["Flags"] for mark in marks] == expected
    assert marks[2]["Choice"] == "K = 9"


def test_a_cut_or_broken_link_is_flagged_and_never_costed(grade):
    whole = block("1", "k=41", answer="41", reason="As n<p and K>10, it is smooth.")
    broken = [
        whole[: whole.index("k=41")],
        whole[: whole.index("k=41") + 3],
        whole.replace("&seed", "\n&seed"),
        whole.replace("hide=test", "hide=test, bayes"),
        whole.replace("k=41", "k="),
        whole.replace("&hide=test", "…"),
    ]
    intact = [whole, whole.replace("=test", "=test [1]"), f"{block('1', 'k=3')}\n{whole}"]
    marks = grade([["Text"], *([text] for text in intact + broken)])
    assert {(it["Choice"], it["Reason"]) for it in marks[:3]} == {
        ("K = 41", "As n<p and K>10, it is smooth.")
    }
    for mark in marks[3:]:
        assert mark["Flags"].startswith("Unreadable. Its link is damaged or cut short.")
        assert {mark[name] for name in ("Choice", "Test error", "Cost", "Points")} == {""}
    assert marks[5]["Reason"] == marks[0]["Reason"]


def test_a_copied_answer_whose_link_lost_its_end_is_not_marked_at_another_k(grade):
    text = RELEASED.format(seed=1, train="?")
    marks = grade([["Text"], [text], [text], [text[: text.index("?k=21") + 4]]])
    assert [bool(mark["Cost"]) for mark in marks] == [True, True, False]
    assert marks[2]["Flags"].startswith("Unreadable.")


@pytest.mark.parametrize("page", ["#/regression", "regression/", "lab.html#/regression"])
def test_an_answer_from_a_saved_site_is_marked_in_its_own_lab(grade, page):
    link = f"https://x.example/ucurve/{page}?hide=test&df="
    marks = grade([["Id", "Paste"], *([df, f"U-Curve: Regression\n\n{link}{df}"] for df in (5, 9))])
    assert [(it["Choice"], it["Flags"]) for it in marks] == [("df = 5", ""), ("df = 9", "")]


def test_a_copied_block_is_a_duplicate_even_with_no_column_of_ids(grade):
    marks = grade([[block("1")], [block("2")], [block("1")]])
    assert marks[0]["Flags"] == "Duplicate: same ID as row 4. Duplicate: same sample as row 4."
    assert (len(marks), marks[1]["Flags"]) == (3, "")


def test_answers_copied_from_the_released_version_are_marked(grade):
    place, seeds = K.ladder.index(21), (1234, 5678, 9012)
    trains = [f"{true_curve(seed).train[place]:.3f}" for seed in seeds[:2]] + ["0.001"]
    texts = [RELEASED.format(seed=seed, train=it) for seed, it in zip(seeds, trains, strict=True)]
    marks = grade([["Who", "Text"], *zip("abc", texts, strict=True)])
    flags = ["", "", "Altered numbers: those pasted are not those of the link."]
    assert [mark["Flags"] for mark in marks] == flags
    assert float(marks[1]["Test error"]) == pytest.approx(true_curve(5678).test[place], abs=5e-5)


def test_the_homeworks_own_link_overrules_the_majority_and_a_column_can_be_chosen(grade):
    rows = [["Id", "One", "Two"], *([n, block(n), block(n, "k=5&n=50")] for n in "12")]
    assert [mark["Flags"] for mark in grade(rows, "--column", "Two")] == ["", ""]
    marks = grade(rows, "--column", "3", "--link", "http://host/?assignment=week3&n=100")
    assert marks[0]["Flags"] == "Altered settings: n is 50, not 100."


def test_a_view_with_no_curve_gives_its_numbers(grade):
    lines = ["view=beat&left=5&right=7", "view=beat&left=4&right=9", "view=beat&left=3&right=6"]
    answers = [block(str(n), line, page="regression") for n, line in enumerate(lines, 1)]
    first, *_ = grade([["Id", "Text"], *enumerate(answers, 1)])
    assert (first["Choice"], first["Flags"], first["Cost"]) == ("left = 5, right = 7", "", "")
    assert float(first["Your RSS"]) > 0


def test_a_goal_that_is_no_test_error_has_columns_of_its_own(grade):
    answer = block("1", "view=cost&threshold=0.5", page="thresholds")
    (mark,) = grade([["Id", "Text"], [1, answer]])
    assert "Test error" not in mark
    gap = float(mark["Cost at her choice"]) - float(mark["Cost at the best choice"])
    assert float(mark["Cost"]) == pytest.approx(gap, abs=2e-4)


def test_students_text_stays_text_in_either_spreadsheet(grade):
    rows = [["Id", "Text"], ["@1", block("@1", answer="=1+1", reason="-2+3")]]
    (mark,) = grade(rows)
    assert (mark["Id"], mark["Answer"], mark["Reason"]) == ("'@1", "'=1+1", "'-2+3")
    cells = {head.value: cell for head, cell in grade(rows, output="marks.xlsx").columns}
    assert (cells["Answer"].value, cells["Answer"].data_type) == ("=1+1", "s")
    assert cells["Cost"].data_type == "n"


@pytest.mark.parametrize(
    ("rows", "output", "reason"),
    [
        ([["Id", "Grade"], [1, 5]], "marks.csv", "No column holds U-Curve answers"),
        ([["Id", "Text"], [1, block("1")]], "marks.txt", "must end in .csv or .xlsx"),
        ([["Id", "Text"], [1, block("1")]], "no/marks.csv", "There is no folder"),
    ],
)
def test_the_command_refuses_in_one_line(grade, rows, output, reason):
    with pytest.raises(SystemExit, match=reason):
        grade(rows, output=output)


def test_the_page_marks_in_batches_and_gives_what_the_command_does(grade):
    data = as_csv([["Id", "Text"], *([n, block(str(n), f"k={n}")] for n in range(1, 13))])
    texts = {"file": f"{base64.b64encode(data).decode()},export.csv"}
    assert LAB.scene(texts).ask.study.progress.total == 2
    text = download(LAB.finished_scene(texts).picture, "marks.csv")
    assert list(csv.DictReader(io.StringIO(text, newline=""))) == grade(data)
