"""Scripts and styles, ours and Dash's: compressed once, and cached for good."""

from importlib.resources import files
from pathlib import Path

import dash
from dash.fingerprint import check_fingerprint
from flask import Response, abort

from components.framework.files import ASSETS, asset_names
from components.server.responses import FOR_GOOD, NEVER, Body, body_cache, lifetime

# Not the system's table: Windows can map ".js" to text/plain, which browsers refuse to run.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
DASH_BUNDLES = "_dash-component-suites/<string:package_name>/<path:fingerprinted_path>"
DASH_VERSIONS = [
    f".v{part.__version__.replace('.', '_')}m"
    for part in (dash, dash.dcc, dash.html, dash.dash_table)
]


def serve_static_files(app: dash.Dash) -> None:
    root, remember = app.config.url_base_pathname, body_cache()
    ours = {name: ASSETS / name for name in asset_names()}
    ours["plotly.min.js"] = Path(str(files("plotly") / "package_data" / "plotly.min.js"))

    def compressed(path: Path) -> Body:
        mimetype = TYPES.get(path.suffix) or abort(404)
        return remember(path, lambda: Body.of(path.read_bytes(), mimetype, 6))

    def own_file(asked_release: str, name: str) -> Response:
        return compressed(ours.get(name) or abort(404)).response(lifetime(asked_release))

    def dash_bundle(package_name: str, fingerprinted_path: str) -> Response:
        name, _ = check_fingerprint(fingerprinted_path)
        if name not in app.registered_paths.get(package_name, ()):
            abort(404)
        current = any(version in fingerprinted_path for version in DASH_VERSIONS)
        body = compressed(Path(str(files(package_name) / name)))
        return body.response(FOR_GOOD if current else NEVER)

    app.server.add_url_rule(f"{root}r/<asked_release>/static/<path:name>", view_func=own_file)
    app.server.view_functions[root + DASH_BUNDLES] = dash_bundle
