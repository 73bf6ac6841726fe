"""The classroom's pages and routes, which the layers below do not know of."""

import os

from dash import html
from dash.development.base_component import Component
from flask import Flask, Response, jsonify

from components.classroom.homework.identity import seed_for
from components.classroom.homework.lab import LAB as MARKING
from components.classroom.live.routes import live_routes
from components.classroom.live.service import LiveClasses
from components.classroom.message import message
from components.classroom.store.access import Store
from components.page.pages import Page
from components.page.tags import tag
from components.server.responses import NEVER
from core.language import N_


def _entrance() -> list[Component]:
    """assets/classroom/live/entrance.js fills it."""
    return [tag(html.Div, id="entrance")]


CLASSROOM_PAGES = (
    Page("class", "class", N_("Live class"), content=_entrance, served=True),
    Page(MARKING.name, MARKING.path, MARKING.title, MARKING, served=True),
)


def serve_classroom(server: Flask, root: str) -> None:
    store = Store()
    live = LiveClasses(store, os.environ.get("UCURVE_CLASS_KEY", "").strip())
    server.register_blueprint(live_routes(live), url_prefix=f"{root}r/<asked_release>/class")
    server.before_request(store.keep_tidy)

    @server.post(f"{root}r/<asked_release>/own-sample")
    def own_sample(asked_release: str) -> Response:
        sent = message()
        response = jsonify(seed=seed_for(sent.assignment, sent.id))
        response.headers["Cache-Control"] = NEVER
        return response
