"""All that the server knows of Dash's private parts. assets/player/dash.js is its twin."""

import re
from pathlib import Path

import dash
from dash.fingerprint import check_fingerprint

# main.js starts Dash, once the function that the callbacks name exists.
DEFERRED_RENDERER = "var startDash = () => new DashRenderer();"
# Dash's routes for server callbacks and for its own serving of assets and scripts.
UNUSED_ENDPOINTS = ("_dash-update-component", "_reload-hash", "static", "<path:fingerprinted_path>")
OPENING_ENDPOINTS = ("_dash-layout", "_dash-dependencies")
SCRIPT = re.compile(r'<script src="[^"]*/_dash-component-suites/dash/([^"]+)"')
# The polyfill is for browsers too old for U-Curve, and slows the others down.
UNUSED_SCRIPTS = ("deps/polyfill", "dash_table/")
FOLDER = Path(dash.__file__).parent


def layout_below(config: str, folder: str) -> str:
    """Dash's `config` element, changed so that the browser asks below `folder` for the layout."""
    return re.sub(r'("requests_pathname_prefix":\s*"[^"]*)', rf"\g<1>{folder}/", config)


def serve_layout_below(app: dash.Dash, folder: str) -> None:
    for name, view in {"layout": app.serve_layout, "dependencies": app.dependencies}.items():
        rule = f"{app.config.url_base_pathname}{folder}/_dash-{name}"
        app.server.add_url_rule(rule, rule, lambda view=view, **_: view())


def first_scripts(app: dash.Dash) -> list[Path]:
    """Those that Dash's own page would load, in order."""
    names = [check_fingerprint(it)[0] for it in SCRIPT.findall(app._generate_scripts_html())]
    return [FOLDER / name for name in names if not name.startswith(UNUSED_SCRIPTS)]


def later_scripts() -> list[Path]:
    """Dash asks for each when it first needs it, beside the script that held its components."""
    return sorted(FOLDER.glob("dcc/async-*.js"))
