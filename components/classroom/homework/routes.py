"""Share → Set homework. The browser asks for one batch at a time, so the server keeps nothing."""

import orjson
from flask import Blueprint, Response, abort
from pydantic import Field

from components.classroom.homework.key import Terms
from components.classroom.homework.sealing import SAMPLES, Draft, Sealed, advance, wrapping
from components.classroom.homework.task import task_at
from components.framework.link import Link
from components.labs.catalogue import LABS
from components.server.capacity import Lanes
from components.server.posted import Posted
from components.server.responses import JSON, NEVER, Body
from core.checks import InputError

LARGEST_BODY = 2**20


class TaskRequest(Posted):
    link: str

    def answer(self, link: Link) -> object:
        """The dialog asks this of any view, so a refusal is an ordinary answer."""
        try:
            return {"link": str(task_at(link)), "samples": SAMPLES}
        except InputError as error:
            return {"refusal": str(error)}


class SampleRequest(TaskRequest):
    terms: Terms
    place: int = Field(ge=0, lt=SAMPLES)
    draft: Draft = Field(default_factory=Draft)

    def answer(self, link: Link) -> object:
        made = advance(link, self.terms, self.place, self.draft)
        return {"draft" if isinstance(made, Draft) else "sealed": made.model_dump()}


class FilesRequest(TaskRequest):
    terms: Terms
    pool: list[Sealed] = Field(min_length=1, max_length=SAMPLES)

    def answer(self, link: Link) -> object:
        parts, key = wrapping(link, self.terms, self.pool)
        return {"parts": parts, "key": key.model_dump()}


STEPS: dict[str, type[TaskRequest]] = {
    "task": TaskRequest,
    "sample": SampleRequest,
    "files": FilesRequest,
}


def sealing_routes(lanes: Lanes) -> Blueprint:
    routes = Blueprint("sealing", __name__)

    @routes.post("/r/<asked_release>/seal/<step>")
    def seal(asked_release: str, step: str) -> Response:
        posted = (STEPS.get(step) or abort(404)).read(LARGEST_BODY)
        link = Link.read(posted.link, LABS).bare()
        body = lanes.slow.run(lambda: Body.of(orjson.dumps(posted.answer(link)), JSON))
        return body.response(NEVER)

    return routes
