"""The page /builder, and what assets/builder/ asks for. Nothing is kept."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import orjson
from dash import html
from flask import Blueprint, Response, abort, request
from pydantic import Field

from components.builder.exercises import exercise_step
from components.builder.files import lecture_from, tour_file
from components.framework.prose import phrase_html, prose_html
from components.lessons import lecture as limits
from components.lessons.lecture import OWN, excess_of, lecture_tour, require_size, within_limits
from components.lessons.tours import Fault, Step, TourFile, checked_step, parsed, tour_json, tours
from components.page.pages import Page
from components.page.tags import tag
from components.practice.catalogue import exercises
from components.practice.page import course
from components.saving.routes import TourFrameRequest, TourPlanRequest
from components.server.capacity import Lanes
from components.server.posted import Posted
from components.server.responses import JSON, NEVER, Body
from core.checks import InputError
from core.language import N_, tr
from core.wording import shortened

DRAFT = f"{OWN}draft"  # as in assets/classroom/lecture.js
SAVED = "lecture"  # its name in a saved page
LIMITS = N_(
    "A lecture can have {steps} steps of {characters:,} characters each, {all:,} characters in "
    "all, and {megabytes} MB with its pictures. The draft is kept in this browser alone."
)


def _offered() -> dict[str, Any]:
    stated = tr(
        LIMITS,
        steps=limits.MOST_STEPS,
        characters=limits.STEP_CHARACTERS,
        all=limits.ALL_CHARACTERS,
        megabytes=limits.MOST_MEGABYTES,
    )
    return course(exercises()) | {
        "tours": {name: tour.title for name, tour in tours().items()},
        "limits": stated,
    }


BUILDER = Page(
    "builder",
    "builder",
    N_("Lecture builder"),
    content=lambda: [tag(html.Div, id="builder")],
    served=True,
    scripts=("builder/page.js",),
    data=_offered,
)


class Asked(Posted):
    def answer(self) -> object:
        raise NotImplementedError


class Preview(Asked):
    """A step that is half written is shown all the same, with what it still needs."""

    step: Step

    def answer(self) -> object:
        step, fault = self.step, ""
        if excess := excess_of(step):
            raise InputError(excess)
        try:
            checked_step(step)
        except Fault as found:
            fault = str(found)
        return {key: prose_html(getattr(step, key)) for key in ("text", "question", "answer")} | {
            "choices": [*map(phrase_html, step.choices)],
            "why": [*map(prose_html, step.why)],
            "fault": fault,
        }


class Start(Asked):
    tour: str

    def answer(self) -> object:
        found = tours().get(self.tour) or abort(404, tr("There is no such tour."))
        return within_limits(lecture_from(found)).model_dump()


class Exercise(Asked):
    exercise: str
    variant: int = Field(ge=0, le=999_999)

    def answer(self) -> object:
        found = exercises().get(self.exercise) or abort(404, tr("There is no such exercise."))
        return asdict(exercise_step(found, self.variant))


class Play(Asked):
    lecture: TourFile

    def answer(self) -> object:
        return tour_json(lecture_tour(self.lecture, DRAFT))


class Write(Play):
    def answer(self) -> object:
        return tour_file(self.lecture)


class Plan(Play):
    """This and the next save a lecture as the server's own tours are saved."""

    part: TourPlanRequest

    def answer(self) -> object:
        return self.part.answer(lecture_tour(self.lecture, SAVED))


class Frame(Play):
    part: TourFrameRequest

    def answer(self) -> object:
        return self.part.answer(lecture_tour(self.lecture, SAVED))


ASKED: dict[str, type[Asked]] = {
    kind.__name__.lower(): kind for kind in (Preview, Start, Exercise, Play, Write, Plan, Frame)
}
SCENE_LISTS = 4 * 10**6  # the room in a Frame, beyond that for its lecture


def builder_routes(lanes: Lanes) -> Blueprint:
    routes = Blueprint("builder", __name__)

    def answered(job: Callable[[], object], quick: bool = False) -> Response:
        lane = lanes.quick if quick else lanes.slow
        return lane.run(lambda: Body.of(orjson.dumps(job()), JSON)).response(NEVER)

    @routes.post("/r/<asked_release>/builder/open")
    def open_file(asked_release: str) -> Response:
        request.max_content_length = require_size(request.content_length)
        name, content = shortened(request.args.get("name", ""), 80), request.get_data()
        return answered(lambda: parsed(content, name, within_limits).model_dump())

    @routes.post("/r/<asked_release>/builder/<action>")
    def ask(asked_release: str, action: str) -> Response:
        kind = ASKED.get(action) or abort(404)
        more = SCENE_LISTS if kind is Frame else 0
        posted = kind.read(require_size((request.content_length or 0) - more) + more)
        return answered(posted.answer, quick=kind is Preview)

    return routes
