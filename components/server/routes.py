"""The routes that the player calls. They are internal, and every address names the release."""

import hashlib
import mimetypes
from collections.abc import Callable, Hashable
from importlib.resources import files
from pathlib import Path
from typing import Any

import orjson
from flask import Blueprint, Response, abort, request

from components.figures.thumbnail import thumbnail
from components.files import ASSETS, release
from components.lab import Lab
from components.labs.catalogue import LABS
from components.lessons.tours import tours
from components.page.pages import PAGES, page_json
from components.page.qr import qr_svg
from components.picture import Figure
from components.server.downloads import download
from components.server.encoding import scene_json
from components.server.responses import FOR_GOOD, NEVER, Body, body_cache
from components.study import unpacked
from core.checks import InputError

JSON = "application/json"
# Windows can map these endings to text/plain, which browsers refuse to run.
TYPES = {".js": "text/javascript", ".css": "text/css"}
MOST_THUMBNAIL_FIGURES = 3


def player_routes() -> Blueprint:
    routes = Blueprint("player", __name__)
    remember, remember_file = body_cache(), body_cache()
    static_files = {path.name: path for path in ASSETS.iterdir()}
    static_files["plotly.min.js"] = Path(str(files("plotly") / "package_data" / "plotly.min.js"))

    def kept(asked_release: str, body: Body) -> Response:
        # While replicas of two releases run side by side, one must not fill the other's caches.
        return body.response(FOR_GOOD if asked_release == release() else NEVER)

    def shared(asked_release: str, make: Callable[[], Body], *more: Hashable) -> Response:
        key = (request.endpoint, request.path.rpartition("/")[2], request.query_string, *more)
        return kept(asked_release, remember(hashlib.sha256(repr(key).encode()).digest(), make))

    @routes.get("/r/<asked_release>/static/<name>")
    def static_file(asked_release: str, name: str) -> Response:
        path = static_files.get(name) or abort(404)
        mimetype = TYPES.get(path.suffix) or mimetypes.guess_type(name)[0] or "text/plain"
        return kept(
            asked_release, remember_file(name, lambda: Body.of(path.read_bytes(), mimetype, 6))
        )

    @routes.get("/r/<asked_release>/page/<name>")
    def page(asked_release: str, name: str) -> Response:
        found = PAGES.get(name) or abort(404)
        return shared(asked_release, lambda: Body.of(page_json(found), JSON))

    @routes.get("/r/<asked_release>/tour/<name>")
    def tour(asked_release: str, name: str) -> Response:
        found = tours().get(name) or abort(404, "There is no such tour.")
        return shared(asked_release, lambda: Body.of(orjson.dumps(found), JSON))

    @routes.get("/r/<asked_release>/thumbnail/<name>")
    def small_picture(asked_release: str, name: str) -> Response:
        lab = _lab(name)
        return shared(asked_release, lambda: _thumbnail(lab, request.args.to_dict()))

    @routes.route("/r/<asked_release>/scene/<name>", methods=["GET", "POST"])
    def scene(asked_release: str, name: str) -> Response:
        lab = _lab(name)
        if request.method != "POST":
            return shared(asked_release, lambda: _scene(lab, request.args.to_dict(), None))
        texts, study = _posted()
        private = {setting.key for setting in lab.settings if setting.kept_in != "query"}
        if private & set(texts):
            return _scene(lab, texts, study).response(NEVER)
        # The next batch of a study is the same for everyone who has come this far.
        response = shared(asked_release, lambda: _scene(lab, texts, study), request.get_data())
        response.headers["Cache-Control"] = NEVER
        return response

    @routes.post("/r/<asked_release>/qr")
    def qr_code(asked_release: str) -> Response:
        # Posted, and kept nowhere, because a link's fragment can hold a user's own points.
        return Body.of(qr_svg(request.get_data(as_text=True)), "image/svg+xml").response(NEVER)

    return routes


def _lab(name: str) -> Lab:
    return LABS.get(name) or abort(404)


def _posted() -> tuple[dict[str, str], Any]:
    try:
        posted = orjson.loads(request.get_data())
        if all(isinstance(text, str) for text in posted["values"].values()):
            return posted["values"], posted.get("study")
    except (orjson.JSONDecodeError, AttributeError, KeyError, TypeError):
        pass
    raise InputError('The request must be JSON of the form {"values": {"key": "text"}}.')


def _scene(lab: Lab, texts: dict[str, str], study: Any) -> Body:
    progress = None if study is None else unpacked(study)
    draft = "draft" in texts or "download" in texts
    scene = lab.scene(texts, draft=draft, progress=progress)
    if "download" in texts:
        return Body.of(download(scene.picture, texts["download"]).encode("utf-8-sig"), "text/csv")
    return Body.of(scene_json(scene), JSON)


def _thumbnail(lab: Lab, texts: dict[str, str]) -> Body:
    """The view's figures, or only those that `figures` lists by id."""
    picture = lab.finished_scene(texts, draft=True).picture
    cards = picture.sketches or picture.cards
    wanted = texts.get("figures", "").split(",")
    figures = [c for c in cards if isinstance(c, Figure) and (wanted == [""] or c.id in wanted)]
    return Body.of(thumbnail(figures[:MOST_THUMBNAIL_FIGURES]), "image/svg+xml", 6)
