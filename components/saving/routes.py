"""Share → Save as a web page. The browser asks for the scenes one batch at a time, and joins them.

So the server keeps nothing, and a save waits its turn like any study. Each request is the JSON
{"values", "options"} of the view, with what else its route names.
"""

from collections.abc import Callable
from typing import Any

import orjson
from flask import Blueprint, Response, abort, request

from components.framework.link import Link
from components.framework.study import Progress, unpacked
from components.page.pages import PAGES, Page
from components.saving.document import Document, SavedView, fixed_bytes
from components.saving.making import PAGE_MEGABYTES, budget, without_tour
from components.saving.plan import Planner, recipe_for, require_within_limits
from components.saving.scenes import advance
from components.server.capacity import Lanes
from components.server.responses import JSON, NEVER, Body
from components.server.routes import LARGE_REQUEST
from core.checks import InputError

MALFORMED = "The request is not one that Save as a web page makes. Reload the page, and try again."
Posted = dict[str, Any]


def saving_routes(lanes: Lanes) -> Blueprint:
    routes = Blueprint("saving", __name__)

    @routes.post("/r/<asked_release>/save/<name>/<step>")
    def save(asked_release: str, name: str, step: str) -> Response:
        page, answer = PAGES.get(name), STEPS.get(step)
        if page is None or page.lab is None or page.served or answer is None:
            abort(404)

        def job() -> Body:
            posted = _posted()
            assert page.lab
            link = without_tour(Link(page.lab, posted["values"] | posted["options"]))
            return Body.of(orjson.dumps(answer(page, link, posted)), JSON)

        large = (request.content_length or LARGE_REQUEST) >= LARGE_REQUEST
        return (lanes.large if large else lanes.slow).run(job).response(NEVER)

    return routes


def _scene(page: Page, link: Link, posted: Posted) -> Posted:
    """With `changes`, `whole` and, after a first batch, `study`."""
    recipe = recipe_for(link, posted["changes"], posted["whole"])
    made = advance(recipe, posted["study"] and unpacked(posted["study"]))
    if isinstance(made, Progress):
        return {"study": made.packed()}
    return {"scenes": [{"entry": s.entry, "element": s.parcel.element} for s in made]}


def _plan(page: Page, link: Link, posted: Posted) -> Posted:
    """With the `bytes` of the view's own scene, and the keys to `keep` live or else null."""
    planner = Planner(link, link.lab.scene(recipe_for(link, {}).texts), max(posted["bytes"], 1))
    plan = planner.plan(budget(PAGE_MEGABYTES), posted["keep"])
    require_within_limits([plan], fixed_bytes())
    return {
        "offered": plan.offered,
        "kept": plan.live_keys,
        "live": plan.live,
        "whole": plan.whole,
        "changes": list(plan.changes()),
        "bytes": fixed_bytes() + plan.bytes,
    }


def _frame(page: Page, link: Link, posted: Posted) -> Posted:
    """With the plan's `live`, and the `entries` of the scenes."""
    if not posted["entries"]:
        raise InputError(MALFORMED)
    view = SavedView(link, posted["live"], posted["entries"])
    return {"parts": Document([page], [view]).around_scenes(page.window_title)}


STEPS: dict[str, Callable[[Page, Link, Posted], Posted]] = {
    "scene": _scene,
    "plan": _plan,
    "frame": _frame,
}
BLANK = {"options": {}, "changes": {}, "whole": True, "study": None, "bytes": 1, "keep": None}


def _posted() -> Posted:
    try:
        posted: Posted = BLANK | {"live": {}, "entries": []} | orjson.loads(request.get_data())
        changed = [text for text in posted["changes"].values() if text is not None]
        texts = [*posted["values"].values(), *posted["options"].values(), *changed]
        texts += [*(posted["keep"] or ()), *posted["live"].keys()]
        texts += [text for entry in posted["entries"] for text in entry["values"].values()]
        if all(isinstance(text, str) for text in texts) and type(posted["bytes"]) is int:
            return posted
    except (orjson.JSONDecodeError, AttributeError, KeyError, TypeError):
        pass
    raise InputError(MALFORMED)
