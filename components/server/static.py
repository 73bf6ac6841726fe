"""Scripts and styles, ours and Dash's: compressed once, and cached for good."""

from importlib.resources import files
from pathlib import Path

from dash import Dash
from flask import Response, abort

from components.framework.files import ASSETS, asset_names
from components.page.dash_internals import serve_bundles
from components.server.responses import FOR_GOOD, NEVER, Body, body_cache, lifetime

# Not the system's table: Windows can map ".js" to text/plain, which browsers refuse to run.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
TYPES[".woff2"] = "font/woff2"


def serve_static_files(app: Dash) -> None:
    root, remember = app.config.url_base_pathname, body_cache()
    ours = {name: ASSETS / name for name in asset_names()}
    ours["plotly.min.js"] = Path(str(files("plotly") / "package_data" / "plotly.min.js"))

    def compressed(path: Path) -> Body:
        mimetype = TYPES.get(path.suffix) or abort(404)
        return remember(path, lambda: Body.of(path.read_bytes(), mimetype, 6))

    def own_file(asked_release: str, name: str) -> Response:
        return compressed(ours.get(name) or abort(404)).response(lifetime(asked_release))

    app.server.add_url_rule(f"{root}r/<asked_release>/static/<path:name>", view_func=own_file)
    serve_bundles(app, lambda path, fresh: compressed(path).response(FOR_GOOD if fresh else NEVER))
