"""The server behind `explore`."""

import os
import pickle
import socket
from secrets import compare_digest

from flask import Flask, Response, request

from components.notebook.own_labs import install
from components.server.gateway import Gateway
from components.server.responses import NEVER
from components.server.serving import serve
from core.language import tr


def serve_exhibit(parcel: bytes, listener: socket.socket) -> None:
    try:
        install(pickle.loads(parcel))
        from app import server  # it builds the pages, so it comes second
    except (Exception, SystemExit) as error:  # the user's modules run as the parcel is opened
        server = _apology(f"U-Curve could not start. {type(error).__name__}: {error}")
    server.before_request_funcs.setdefault(None, []).insert(0, _require_token)
    server.after_request(_kept_nowhere)
    serve(lambda: Gateway(server), listener, workers=1)


def _require_token() -> Response | None:
    """The token is in the path, since browsers may refuse a frame its cookies."""
    root = os.environ["UCURVE_PREFIX"].encode()
    if compare_digest(f"{request.path}/".encode()[: len(root)], root):
        return None
    return Response(tr("Open the whole address that explore gave."), 403, mimetype="text/plain")


def _kept_nowhere(response: Response) -> Response:
    """The next call may serve another model at the same address."""
    if "/static/" not in request.path and "_dash-component-suites" not in request.path:
        response.headers["Cache-Control"] = NEVER
    return response


def _apology(message: str) -> Flask:
    server = Flask(__name__)
    server.register_error_handler(404, lambda _: Response(message, 500, mimetype="text/plain"))
    return server
