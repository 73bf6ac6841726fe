"""A QTI 1.2 package, as Canvas's lib/cc/qti/ writes one and its qti_exporter plugin reads it."""

from collections.abc import Iterator

from components.framework.elements import el
from components.framework.picture import Element
from components.practice.quiz.item import Answer, Item, Passage, decimal, html_of, images_of
from components.practice.quiz.markup import opening, with_tex, written
from components.practice.quiz.platform import Named, Piece
from core.language import tr

MANIFEST = "imsmanifest.xml"
XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
FILE_BASE = "%24IMS-CC-FILEBASE%24"
RESPONSE = "response1"
FIRST_OPTION = 1001  # Canvas finds an option's feedback by its number


class Canvas:
    suffix = ".zip"

    def open_bank(self, bank: Named, points: int) -> Piece:
        path, settings_id = f"{bank.id}/assessment_meta.xml", f"{bank.id}_settings"
        settings = el(
            "quiz",
            el("title", bank.title),
            el("description"),
            el("shuffle_answers", "false"),
            el("quiz_type", "assignment"),
            el("points_possible", str(points)),
            el("allowed_attempts", "1"),
            el("available", "false"),
            identifier=bank.id,
            xmlns=CANVAS,
        )
        files = el("file", href=_quiz(bank)), el("dependency", identifierref=settings_id)
        manifest = [
            opening("manifest", {"identifier": f"{bank.id}_manifest", "xmlns": PACKAGE}),
            written(el("metadata", el("schema", "IMS Content"), el("schemaversion", "1.1.3"))),
            "<organizations/><resources>",
            written(el("resource", *files, identifier=bank.id, type="imsqti_xmlv1p2")),
            _resource(settings_id, SETTINGS, path),
        ]
        quiz = [
            opening("questestinterop", {"xmlns": QTI}),
            opening("assessment", {"ident": bank.id, "title": bank.title}),
            written(_fields(cc_maxattempts="1")),
            opening("section", {"ident": "root_section"}),
        ]
        texts = {MANIFEST: manifest, _quiz(bank): quiz, path: [written(settings)]}
        return {path: XML + "\n".join(lines) for path, lines in texts.items()}

    def open_group(self, bank: Named, group: Named) -> Piece:
        points = el("selection_extension", el("points_per_item", "1"))
        one = el("selection_ordering", el("selection", el("selection_number", "1"), points))
        section = opening("section", {"ident": group.id, "title": group.title})
        return {_quiz(bank): section + written(one)}

    def question(self, bank: Named, name: Named, item: Item) -> Piece:
        # Named for their question, so that no other piece adds to the same file.
        folder = f"images/{name.id}"
        files = {f"{folder}-{it.name}": it.png for it in images_of([*item.asked, *item.solution])}
        listed = (_resource(f"{name.id}_{at}", "webcontent", it) for at, it in enumerate(files))
        xml = written(_item(name, item, f"{FILE_BASE}/{folder}"))
        return {_quiz(bank): f"\n{xml}", MANIFEST: "".join(listed), **files}

    def close_group(self, bank: Named) -> Piece:
        return {_quiz(bank): "</section>\n"}

    def close_bank(self, bank: Named) -> Piece:
        ends = "</section></assessment></questestinterop>\n"
        return {_quiz(bank): ends, MANIFEST: "</resources></manifest>\n"}


def _quiz(bank: Named) -> str:
    return f"{bank.id}/{bank.id}.xml"


def _resource(id: str, type: str, path: str) -> str:
    return written(el("resource", el("file", href=path), identifier=id, type=type, href=path))


def _fields(**entries: str) -> Element:
    fields = (
        el("qtimetadatafield", el("fieldlabel", label), el("fieldentry", entry))
        for label, entry in entries.items()
    )
    return el("qtimetadata", *fields)


def _item(name: Named, item: Item, images: str) -> Element:
    def material(passage: Passage) -> Element:
        html = with_tex(html_of(passage, lambda image: f"{images}-{image.name}"))
        return el("material", el("mattext", f"<div>{html}</div>", texttype="text/html"))

    feedback = {"general_fb": item.solution}
    rules = [_rule(el("other"), _show("general_fb"))]
    if item.typed:
        box = el("render_fib", el("response_label", ident="answer1"), fibtype="Decimal")
        response = el("response_str", box, ident=RESPONSE, rcardinality="Single")
        rules += [_right(_near(it)) for it in item.answers if it.right]
        # Canvas gives full marks for any number that is listed, so mistakes are told in words.
        if mistakes := list(_mistakes(item)):
            feedback["general_incorrect_fb"] = mistakes
            rules.append(_rule(el("other"), _show("general_incorrect_fb")))
    else:
        options = {str(at): it for at, it in enumerate(item.answers, FIRST_OPTION)}
        labels = (el("response_label", material([it.text]), ident=id) for id, it in options.items())
        choices = el("render_choice", *labels)
        response = el("response_lid", choices, ident=RESPONSE, rcardinality="Single")
        feedback |= {f"{id}_fb": [it.feedback] for id, it in options.items()}
        rules += [_rule(_equal(id), _show(f"{id}_fb")) for id in options]
        rules += [_right(_equal(id)) for id, it in options.items() if it.right]
    kind = "numerical_question" if item.typed else "multiple_choice_question"
    score = el("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return el(
        "item",
        el("itemmetadata", _fields(question_type=kind, points_possible="1")),
        el("presentation", material(item.asked), response),
        el("resprocessing", el("outcomes", score), *rules),
        *(
            el("itemfeedback", el("flow_mat", material(it)), ident=id)
            for id, it in feedback.items()
        ),
        ident=name.id,
        title=name.title,
    )


def _mistakes(item: Item) -> Iterator[str]:
    for it in (it for it in item.answers if not it.right):
        decimals = len(it.tolerance.partition(".")[2])
        said = tr("If you got about {number}:", number=decimal(round(float(it.text), decimals)))
        yield written(el("p", el("strong", said))) + it.feedback


def _equal(value: str) -> Element:
    return el("varequal", value, respident=RESPONSE)


def _near(it: Answer) -> Element:
    low, high = (decimal(float(it.text) + way * float(it.tolerance)) for way in (-1, 1))
    ends = el("vargte", low, respident=RESPONSE), el("varlte", high, respident=RESPONSE)
    return el("or", _equal(it.text), el("and", *ends))


def _show(feedback: str) -> Element:
    return el("displayfeedback", feedbacktype="Response", linkrefid=feedback)


def _rule(condition: Element, effect: Element, go_on: str = "Yes") -> Element:
    return el("respcondition", el("conditionvar", condition), effect, continue_=go_on)


def _right(condition: Element) -> Element:
    return _rule(condition, el("setvar", "100", action="Set", varname="SCORE"), go_on="No")
