"""Scripts and styles, ours and Dash's: joined and compressed once, and cached for good."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from dash import Dash
from flask import Response, abort

from components.framework.files import ASSETS, asset_names
from components.page.dash_internals import OPENING_ENDPOINTS, first_scripts, later_scripts
from components.page.site import SAVED
from components.server.modules import joined_sheets, served_module
from components.server.responses import JSON, Body, body_cache, lifetime

# Not the system's table: Windows can map ".js" to text/plain, which browsers refuse to run.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
TYPES[".woff2"] = "font/woff2"


def serve_static_files(app: Dash) -> None:
    root, remember = app.config.url_base_pathname, body_cache()
    plotly = files("plotly") / "package_data" / "plotly.min.js"
    sheets = [name for name in asset_names("*.css") if not name.startswith(SAVED)]
    makers: dict[str, Callable[[], bytes | str]] = {
        **{name: (ASSETS / name).read_bytes for name in asset_names()},
        **{name: partial(served_module, name) for name in asset_names("*.js")},
        **{f"dash/{path.name}": path.read_bytes for path in later_scripts()},
        # With React and the components. Dash refuses a page that names no script so.
        "dash/dash-renderer.js": lambda: b"\n;\n".join(map(Path.read_bytes, first_scripts(app))),
        "styles.css": lambda: joined_sheets(sheets, str),
        "plotly.min.js": plotly.read_bytes,
    }

    def own_file(asked_release: str, name: str) -> Response:
        make, mimetype = makers.get(name) or abort(404), TYPES.get(Path(name).suffix) or abort(404)
        body = remember(name, lambda: Body.of(make(), mimetype, 6))
        return body.response(lifetime(asked_release))

    app.server.add_url_rule(f"{root}r/<asked_release>/static/<path:name>", view_func=own_file)

    def unchanging(endpoint: str, encode: Callable[[], Response]) -> Response:
        """Dash would encode it for every visitor, and not compress it."""
        body = remember(endpoint, lambda: Body.of(encode().get_data(), JSON, 6))
        return body.response("no-cache")

    views: dict[str, Any] = app.server.view_functions
    for name in OPENING_ENDPOINTS:
        views[root + name] = partial(unchanging, name, views[root + name])
