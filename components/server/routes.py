"""The routes that the player calls. They are internal, and every address names the release."""

import hashlib
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import orjson
from flask import Blueprint, Response, abort, request

from components.framework.lab import Lab
from components.framework.study import unpacked
from components.lessons.tours import tour_json, tours
from components.page.pages import PAGES, page_json
from components.page.qr import qr_svg
from components.server.capacity import Lane, Lanes
from components.server.downloads import download
from components.server.encoding import scene_json
from components.server.posted import Posted
from components.server.responses import JSON, NEVER, Body, body_cache, lifetime
from components.server.thumbnails import thumbnail_svg
from core.checks import InputError
from core.language import ENGLISH, language, speaking, tr

SVG = "image/svg+xml"
LARGE_REQUEST = 2**20


class SceneRequest(Posted):
    values: dict[str, str]
    study: Any = None

    def answer(self, lab: Lab) -> Body:
        return _scene(lab, self.values, self.study)


def player_routes(lanes: Lanes) -> Blueprint:
    routes = Blueprint("player", __name__)
    remember = body_cache()

    def shared(make: Callable[[], Body], lane: Lane | Lanes | None = None, *more: Hashable) -> Body:
        """The answer that everyone who asks this gets. Only making it takes a turn."""
        key = (request.endpoint, request.path.rpartition("/")[2], request.query_string, *more)
        digest = hashlib.sha256(repr(key).encode()).digest()
        return remember(digest, partial(lane.run, make) if lane else make)

    @routes.get("/r/<asked_release>/page/<name>")
    def page(asked_release: str, name: str) -> Response:
        found = PAGES.get(name) or abort(404)
        return shared(lambda: Body.of(page_json(found), JSON)).response(lifetime(asked_release))

    @routes.get("/r/<asked_release>/tour/<name>")
    def tour(asked_release: str, name: str) -> Response:
        found = tours().get(name) or abort(404, tr("There is no such tour."))
        body = shared(lambda: Body.of(orjson.dumps(tour_json(found)), JSON))
        return body.response(lifetime(asked_release))

    @routes.get("/r/<asked_release>/thumbnail/<name>")
    def small_picture(asked_release: str, name: str) -> Response:
        lab = _lab(name)
        body = shared(lambda: Body.of(thumbnail_svg(lab, _linked(lab)), SVG, 6), lanes.slow)
        return body.response(lifetime(asked_release))

    @routes.get("/r/<asked_release>/scene/<name>")
    def scene(asked_release: str, name: str) -> Response:
        lab = _lab(name)
        body = shared(lambda: _scene(lab, _linked(lab), None), lanes)
        return body.response(lifetime(asked_release))

    @routes.post("/r/<asked_release>/scene/<name>")
    def posted_scene(asked_release: str, name: str) -> Response:
        lab = _lab(name)
        if is_large():
            # The body is not even read until its turn comes.
            return lanes.large.run(lambda: SceneRequest.read().answer(lab)).response(NEVER)
        posted = SceneRequest.read()
        places = {setting.kept_in for setting in lab.settings if setting.key in posted.values}
        if places <= {"query"}:
            # The next batch of a study is the same for everyone who has come this far.
            body = shared(lambda: posted.answer(lab), lanes.slow, request.get_data())
            return body.response(NEVER)
        lane = lanes.slow if posted.study or "memory" in places else lanes
        return lane.run(lambda: posted.answer(lab)).response(NEVER)

    @routes.post("/r/<asked_release>/qr")
    def qr_code(asked_release: str) -> Response:
        # Posted, and kept nowhere, because a link's fragment can hold a user's own points.
        request.max_content_length = LARGE_REQUEST
        link = request.get_data(as_text=True)
        return lanes.quick.run(lambda: Body.of(qr_svg(link), SVG)).response(NEVER)

    return routes


def _lab(name: str) -> Lab:
    return (PAGES.get(name) or abort(404)).lab or abort(404)


def _linked(lab: Lab) -> dict[str, str]:
    for setting in lab.settings:
        if setting.kept_in != "query" and setting.key in request.args:
            raise InputError(tr("{key} is private, so it must be POSTed.", key=setting.key))
    return request.args.to_dict()


def is_large() -> bool:
    return (request.content_length or LARGE_REQUEST) >= LARGE_REQUEST


def _scene(lab: Lab, texts: dict[str, str], study: Any) -> Body:
    progress = None if study is None else unpacked(study)
    draft = "draft" in texts or ("download" in texts and "frame" not in texts)
    if "download" not in texts:
        return Body.of(scene_json(lab.scene(texts, draft=draft, progress=progress)), JSON)
    too_soon = InputError(tr("That level has not been worked out yet. Try again shortly."))
    # Programs read the names in a file, so those are the same in every language.
    with speaking(language() if lab.files_have_prose else ENGLISH):
        scene = lab.scene(texts, draft=draft, progress=progress)
        picture = scene.frames.pictures.get(texts["frame"]) if "frame" in texts else scene.picture
        if picture is None:
            raise too_soon
        return Body.csv(download(picture, texts["download"], scene.ask.study.progress))
