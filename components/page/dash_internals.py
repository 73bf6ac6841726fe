"""All that the server knows of Dash's private parts. assets/player/dash.js is its twin."""

import re
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

import dash
from dash.fingerprint import check_fingerprint
from flask import Response, abort

# main.js starts Dash, once the function that the callbacks name exists.
DEFERRED_RENDERER = "var startDash = () => new DashRenderer();"
# Dash's routes for server callbacks and for its own serving of assets.
UNUSED_ENDPOINTS = ("_dash-update-component", "_reload-hash", "static")
# The polyfill is for browsers too old for U-Curve, and slows the others down.
UNUSED_SCRIPTS = re.compile(r'<script src="[^"]*/(deps/polyfill|dash_table/)[^"]*"></script>')
BUNDLES = "_dash-component-suites/<string:package_name>/<path:fingerprinted_path>"


def layout_below(config: str, folder: str) -> str:
    """Dash's `config` element, changed so that the browser asks below `folder` for the layout."""
    return re.sub(r'("requests_pathname_prefix":\s*"[^"]*)', rf"\g<1>{folder}/", config)


def serve_layout_below(app: dash.Dash, folder: str) -> None:
    for name, view in {"layout": app.serve_layout, "dependencies": app.dependencies}.items():
        rule = f"{app.config.url_base_pathname}{folder}/_dash-{name}"
        app.server.add_url_rule(rule, rule, lambda view=view, **_: view())


def serve_bundles(app: dash.Dash, send: Callable[[Path, bool], Response]) -> None:
    """`send` answers for Dash's scripts, given the file and whether the address is current."""
    parts = (dash, dash.dcc, dash.html, dash.dash_table)
    versions = [f".v{part.__version__.replace('.', '_')}m" for part in parts]

    def bundle(package_name: str, fingerprinted_path: str) -> Response:
        name, _ = check_fingerprint(fingerprinted_path)
        if name not in app.registered_paths.get(package_name, ()):
            abort(404)
        current = any(version in fingerprinted_path for version in versions)
        return send(Path(str(files(package_name) / name)), current)

    app.server.view_functions[app.config.url_base_pathname + BUNDLES] = bundle
