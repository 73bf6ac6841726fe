"""Each request is answered in its reader's language."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request

from components.framework.languages import language_for
from core.language import Language, speaking

COOKIE = "ucurve-lang"  # the menu sets it; see assets/player/language-menu.js


def speak_languages(server: Flask, root: str) -> None:
    answer = server.wsgi_app

    def in_her_language(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        with speaking(_asked(Request(environ, populate_request=False, shallow=True), root)):
            return answer(environ, start)

    server.wsgi_app = in_her_language  # type: ignore[method-assign, assignment]


def _asked(request: Request, root: str) -> Language:
    """Only a page looks beyond its address. All that it then fetches names its language."""
    path = request.path.removeprefix(root)
    if path.startswith(("r/", "_dash-")):
        return language_for([path.removeprefix("r/").partition("/")[0].partition(".")[2]])
    # As links are read: in any case, and after an "&" that a course site has made "&amp;".
    linked = [text for key, text in request.args.items() if key.lower().split(";")[-1] == "lang"]
    chosen = [request.cookies.get(COOKIE, ""), *request.accept_languages.values()]
    return language_for(linked or chosen)
