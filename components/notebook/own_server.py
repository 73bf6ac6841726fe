"""The server behind `explore`."""

import pickle
import socket

from flask import Flask, Response, request

from components.notebook.own_labs import install
from components.server.gateway import Gateway
from components.server.responses import NEVER
from components.server.serving import serve


def serve_exhibit(parcel: bytes, listener: socket.socket) -> None:
    try:
        install(pickle.loads(parcel))
        from app import server  # it builds the pages, so it comes second
    except (Exception, SystemExit) as error:  # the user's modules run as the parcel is opened
        server = _apology(f"U-Curve could not start. {type(error).__name__}: {error}")
    # No other site can then reach the table, by pointing a name of its own at this computer.
    server.config["TRUSTED_HOSTS"] = [listener.getsockname()[0], "localhost"]
    server.after_request(_kept_nowhere)
    serve(lambda: Gateway(server), listener, workers=1)


def _kept_nowhere(response: Response) -> Response:
    """The next call may serve another model at the same address."""
    if "/static/" not in request.path and "_dash-component-suites" not in request.path:
        response.headers["Cache-Control"] = NEVER
    return response


def _apology(message: str) -> Flask:
    server = Flask(__name__)
    server.register_error_handler(404, lambda _: Response(message, 500, mimetype="text/plain"))
    return server
