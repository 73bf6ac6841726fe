"""A question is the same for everyone, so any cache may answer for it.

To download a week, the browser asks for one question at a time and joins them.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import orjson
from flask import Blueprint, Response, abort, request
from pydantic import Field

from components.practice import saved, scorm
from components.practice.catalogue import exercises, exercises_of
from components.practice.encoding import question_json
from components.server.capacity import Lanes
from components.server.posted import Posted
from components.server.responses import JSON, NEVER, Body, body_cache, lifetime
from core.checks import InputError
from core.language import tr

QUESTION = "<path:exercise>/<int(max=999999):variant>"
CACHE_BYTES = 16 * 2**20
LARGEST_REQUEST = 2**16


class WeekRequest(Posted):
    parcels: dict[str, list[Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]]]
    scorm: bool

    def answer(self, week: int) -> Body:
        if self.parcels.keys() != exercises_of(week).keys():
            raise InputError(tr("This week’s exercises have changed. Reload the page."))
        head, foot = saved.around_questions(week, self.parcels, self.scorm)
        parts = {"head": head, "foot": foot, "page": scorm.PAGE, "others": scorm.manifest(week)}
        return Body.of(orjson.dumps(parts), JSON)


def practice_routes(lanes: Lanes) -> Blueprint:
    routes = Blueprint("practice", __name__)
    remember = body_cache(CACHE_BYTES)

    def shared(
        encode: Callable[[str, int], bytes], asked_release: str, exercise: str, variant: int
    ) -> Response:
        if exercise not in exercises():
            abort(404, tr("There is no such exercise."))
        make = partial(lanes.slow.run, lambda: Body.of(encode(exercise, variant), JSON))
        body = remember((request.endpoint, exercise, variant), make)
        return body.response(lifetime(asked_release))

    for kind, encode in (("question", _question), ("question-parcel", _parcel)):
        routes.add_url_rule(f"/r/<asked_release>/{kind}/{QUESTION}", kind, partial(shared, encode))

    @routes.post("/r/<asked_release>/practice-file/<int:week>")
    def week_file(asked_release: str, week: int) -> Response:
        posted = WeekRequest.read(LARGEST_REQUEST)
        return lanes.slow.run(partial(posted.answer, week)).response(NEVER)

    return routes


def _question(exercise: str, variant: int) -> bytes:
    return question_json(exercises()[exercise].variant(variant))


def _parcel(exercise: str, variant: int) -> bytes:
    parcel = saved.question_parcel(exercise, variant)
    return orjson.dumps(
        {"name": parcel.name, "element": parcel.element, "variants": saved.VARIANTS}
    )
