"""Moodle XML, as Moodle's question/format/xml/format.php reads it."""

import base64

from components.framework.elements import el
from components.framework.picture import Element
from components.practice.quiz.item import Answer, Item, Passage, html_of, images_of
from components.practice.quiz.markup import with_tex, written
from components.practice.quiz.platform import Named, Piece

FILE = "bank.xml"


class Moodle:
    suffix = ".xml"

    def open_bank(self, bank: Named, points: int) -> Piece:
        return {FILE: '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'}

    def open_group(self, bank: Named, group: Named) -> Piece:
        names = (it.title.replace("/", "//") for it in (bank, group))
        path = el("text", "/".join(["$course$", "top", *names]))
        return {FILE: written(el("question", el("category", path), type="category")) + "\n"}

    def question(self, bank: Named, name: Named, item: Item) -> Piece:
        choosing = [el("single", "true"), el("shuffleanswers", "false")]
        question = el(
            "question",
            el("name", el("text", name.title)),
            el("questiontext", *_text(item.asked), format="html"),
            el("generalfeedback", *_text(item.solution), format="html"),
            el("defaultgrade", "1"),
            el("penalty", "0.3333333"),
            *([] if item.typed else [*choosing, el("answernumbering", "none")]),
            *(_answer(it, item.typed) for it in item.answers),
            *(el("hint", *_text([hint]), format="html") for hint in item.hints),
            type="numerical" if item.typed else "multichoice",
        )
        return {FILE: written(question) + "\n"}

    def close_group(self, bank: Named) -> Piece:
        return {}

    def close_bank(self, bank: Named) -> Piece:
        return {FILE: "</quiz>\n"}


def _text(passage: Passage) -> list[Element]:
    html = with_tex(html_of(passage, lambda image: f"@@PLUGINFILE@@/{image.name}"))
    files = (
        el("file", base64.b64encode(it.png).decode(), name=it.name, path="/", encoding="base64")
        for it in images_of(passage)
    )
    return [el("text", html), *files]


def _answer(it: Answer, typed: bool) -> Element:
    return el(
        "answer",
        *([el("text", it.text), el("tolerance", it.tolerance)] if typed else _text([it.text])),
        el("feedback", *_text([it.feedback]), format="html"),
        fraction="100" if it.right else "0",
        format="plain_text" if typed else "html",
    )
