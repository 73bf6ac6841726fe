"""What every request passes through: limits, plain errors and security headers."""

import json

from dash import Dash
from flask import Flask, Response, abort, redirect, request
from werkzeug.exceptions import HTTPException

from components.framework.refusal import CorrectableError
from components.page.dash_internals import UNUSED_ENDPOINTS
from components.page.missing import missing_page
from components.page.pages import page_at
from components.server.headers import security_headers
from core.checks import InputError
from core.language import tr

LARGEST_REQUEST = 30 * 2**20  # a 20 MB table in base64, and its settings
LONGEST_HEADER = 2000  # nginx takes 4 kB of headers in all


def install_guards(app: Dash) -> None:
    server: Flask = app.server
    server.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    headers, root = security_headers(app), app.config.requests_pathname_prefix

    @server.after_request
    def protect(response: Response) -> Response:
        response.headers.update(headers)
        # A page names its release's files, so it must never outlive that release.
        response.headers.setdefault("Cache-Control", "no-cache")
        if response.mimetype == "text/html":
            response.vary.update(["Accept-Language", "Cookie"])
        return response

    @server.before_request
    def refuse_unknown_pages() -> None:
        query = request.query_string.decode(errors="replace")
        if f"{request.path}/" == root:  # Flask would name a scheme, and behind TLS the wrong one
            abort(redirect(f"{root}?{query}".removesuffix("?"), 308))
        # Dash would answer any address with the app.
        path = (request.view_args or {}).get("path")
        unused = (request.endpoint or "").endswith(UNUSED_ENDPOINTS)
        if not unused and (path is None or page_at(path)):
            return
        # A link is typed with a slash or a capital, or takes in the full stop of its sentence.
        if not unused and (meant := page_at(str(path).rstrip("/.,)").lower())):
            abort(redirect(f"{root}{meant.path}?{query}".removesuffix("?")))
        abort(404, tr("There is no such page."))

    @server.errorhandler(InputError)
    def explain(error: InputError) -> Response:
        return Response(str(error), 422, mimetype="text/plain")

    @server.errorhandler(CorrectableError)
    def offer_remedies(error: CorrectableError) -> Response:
        response, remedies = explain(error), error.remedies
        if len(json.dumps(remedies)) > LONGEST_HEADER:  # the options go by their numbers instead
            remedies = {key: got and {n: n for n in [*got][:100]} for key, got in remedies.items()}
        response.headers["Remedies"] = json.dumps(remedies)
        return response

    @server.errorhandler(HTTPException)
    def lead_home(error: HTTPException) -> Response:
        if error.code == 404 and "text/html" in request.accept_mimetypes.values():
            return Response(missing_page(root), 404)
        return plainly(error)


def plainly(error: HTTPException) -> Response:
    return Response(error.description, error.code, error.get_headers(), mimetype="text/plain")
