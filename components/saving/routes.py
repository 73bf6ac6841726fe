"""Share → Save as a web page. The browser asks for the scenes one batch at a time, and joins them.

So the server keeps nothing, and a save waits its turn like any study.
"""

from typing import Any

import orjson
from flask import Blueprint, Response, abort
from pydantic import Field

from components.framework.link import Link
from components.framework.study import Progress, unpacked
from components.labs.catalogue import LABS
from components.page.pages import PAGES
from components.saving.document import Document, SavedView, fixed_bytes
from components.saving.making import PAGE_MEGABYTES, TOUR_KEYS, budget
from components.saving.plan import Planner, require_within_limits
from components.saving.scenes import Entry, Recipe, advance
from components.server.capacity import Lanes
from components.server.posted import Posted
from components.server.responses import JSON, NEVER, Body
from components.server.routes import is_large


class View(Posted, extra="forbid"):
    values: dict[str, str]
    options: dict[str, str] = Field({})


class SceneRequest(View):
    changes: dict[str, str | None] = Field({})
    whole: bool = True
    study: Any = None  # after a first batch

    def answer(self, link: Link) -> object:
        recipe = Recipe(link.changed(self.changes), self.whole, must_work=not self.changes)
        made = advance(recipe, self.study and unpacked(self.study))
        if isinstance(made, Progress):
            return {"study": made.packed()}
        return {"scenes": [{"entry": s.entry, "element": s.parcel.element} for s in made]}


class PlanRequest(View):
    bytes: int = Field(1, ge=1, le=10**9)  # of the view's own scene
    keep: list[str] | None = None  # the controls to keep live

    def answer(self, link: Link) -> object:
        plan = Planner(link, self.bytes).plan(budget(PAGE_MEGABYTES), self.keep)
        require_within_limits([plan], fixed_bytes())
        return {
            "offered": plan.offered,
            "kept": plan.live_keys,
            "live": plan.live,
            "whole": plan.whole,
            "changes": list(plan.changes()),
            "bytes": fixed_bytes() + plan.bytes,
        }


class FrameRequest(View):
    live: dict[str, list[str]] = Field({})
    entries: list[Entry] = Field(min_length=1)

    def answer(self, link: Link) -> object:
        page, view = PAGES[link.lab.name], SavedView(link, self.live, self.entries)
        return {"parts": Document([page], [view]).around_scenes(page.window_title)}


STEPS: dict[str, type[SceneRequest | PlanRequest | FrameRequest]] = {
    "scene": SceneRequest,
    "plan": PlanRequest,
    "frame": FrameRequest,
}


def saving_routes(lanes: Lanes) -> Blueprint:
    routes = Blueprint("saving", __name__)

    @routes.post("/r/<asked_release>/save/<name>/<step>")
    def save(asked_release: str, name: str, step: str) -> Response:
        lab, kind = LABS.get(name) or abort(404), STEPS.get(step) or abort(404)

        def job() -> Body:
            posted = kind.read()
            link = Link(lab, posted.values | posted.options).without(TOUR_KEYS)
            return Body.of(orjson.dumps(posted.answer(link)), JSON)

        return (lanes.large if is_large() else lanes.slow).run(job).response(NEVER)

    return routes
