"""Share → Save as a web page. The browser asks for the scenes one batch at a time, and joins them.

So the server keeps nothing, and a save waits its turn like any study.
"""

from typing import Any

import orjson
from flask import Blueprint, Response, abort
from pydantic import BaseModel, Field

from components.framework.link import Link
from components.framework.study import Progress, unpacked
from components.labs.catalogue import LABS
from components.lessons.tours import TOUR_KEYS, Tour, tours
from components.saving.document import SavedView, fixed_bytes
from components.saving.making import PAGE_MEGABYTES, around_scenes, budget, step_budget
from components.saving.plan import Plan, Planner, require_within_limits
from components.saving.scenes import Entry, Recipe, advance
from components.server.capacity import Lanes
from components.server.posted import Posted
from components.server.responses import JSON, NEVER, Body
from components.server.routes import is_large
from core.checks import InputError
from core.language import tr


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
        return _plan_json(Planner(link, self.bytes).plan(budget(PAGE_MEGABYTES), self.keep))


def _plan_json(plan: Plan) -> object:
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
        return {"parts": around_scenes([SavedView(link, self.live, self.entries)])}


class TourPlanRequest(Posted):
    step: int = Field(ge=0)
    bytes: int = Field(ge=1, le=10**9)

    def answer(self, tour: Tour) -> object:
        step = tour.steps[self.step] if self.step < len(tour.steps) else abort(404)
        planner = Planner(Link.read(step.link, LABS), self.bytes)
        return _plan_json(
            planner.plan(step_budget(tour), [] if step.slide else None, step.controls)
        )


class SavedStep(BaseModel):
    live: dict[str, list[str]]
    entries: list[Entry] = Field(min_length=1)


class TourFrameRequest(Posted):
    views: list[SavedStep]

    def answer(self, tour: Tour) -> object:
        if len(self.views) != len(tour.steps):
            raise InputError(tr("This tour has changed. Reload the page."))
        views = [
            SavedView(Link.read(step.link, LABS), view.live, view.entries)
            for step, view in zip(tour.steps, self.views, strict=True)
        ]
        return {"parts": around_scenes(views, tour)}


TOUR_PARTS: dict[str, type[TourPlanRequest | TourFrameRequest]] = {
    "plan": TourPlanRequest,
    "frame": TourFrameRequest,
}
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

    @routes.post("/r/<asked_release>/save-tour/<name>/<part>")
    def save_tour(asked_release: str, name: str, part: str) -> Response:
        tour, kind = tours().get(name) or abort(404), TOUR_PARTS.get(part) or abort(404)

        def job() -> Body:
            return Body.of(orjson.dumps(kind.read().answer(tour)), JSON)

        return (lanes.large if is_large() else lanes.slow).run(job).response(NEVER)

    return routes
