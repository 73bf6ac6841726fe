"""Wire U-Curve together: `server` for a WSGI server, and `main` for the `ucurve` command."""

import os
import sys

from dash import Dash
from threadpoolctl import threadpool_limits

from components.builder.routes import BUILDER, builder_routes
from components.classroom.homework.command import GRADE, HOMEWORK
from components.classroom.homework.routes import sealing_routes
from components.classroom.wiring import CLASSROOM_PAGES, serve_classroom
from components.course.page import COURSE_PAGES
from components.lessons.tours import tours
from components.page.pages import add_pages
from components.page.site import Site
from components.practice.command import EXPORT
from components.practice.page import PRACTICE
from components.practice.quiz.command import QUIZ
from components.practice.quiz.routes import quiz_routes
from components.practice.routes import practice_routes
from components.saving.routes import saving_routes
from components.server.capacity import Lanes
from components.server.command import run
from components.server.gateway import Gateway
from components.server.guards import install_guards
from components.server.languages import speak_languages
from components.server.routes import player_routes
from components.server.static import serve_static_files
from core.checks import InputError


def create_app(prefix: str | None = None) -> Dash:
    """The app, served below the path `prefix`, which defaults to UCURVE_PREFIX or else "/"."""
    folder = (os.environ.get("UCURVE_PREFIX", "") if prefix is None else prefix).strip("/")
    root = f"/{folder}/" if folder else "/"
    # The matrices are small: more BLAS threads only fight each other, and the other requests.
    threadpool_limits(1)
    tours()  # a fault in an instructor’s tour shows now, not in the lecture
    add_pages(PRACTICE, *COURSE_PAGES, BUILDER, *CLASSROOM_PAGES)
    app = Site(root)
    lanes = Lanes()
    app.server.register_blueprint(player_routes(lanes), url_prefix=root)
    app.server.register_blueprint(saving_routes(lanes), url_prefix=root)
    app.server.register_blueprint(practice_routes(lanes), url_prefix=root)
    app.server.register_blueprint(sealing_routes(lanes), url_prefix=root)
    app.server.register_blueprint(quiz_routes(lanes), url_prefix=root)
    app.server.register_blueprint(builder_routes(lanes), url_prefix=root)
    serve_classroom(app.server, root)
    serve_static_files(app)
    for path in {"/healthz", f"{root}healthz"}:
        app.server.add_url_rule(path, path, lambda: {"status": "ok"})
    install_guards(app)
    speak_languages(app.server, root)
    return app


try:
    _app = create_app()
except InputError as error:
    sys.exit(str(error))
server = _app.server


def gateway() -> Gateway:
    return Gateway(server)


def main() -> None:
    run(gateway, _app.config.url_base_pathname, subcommands=[EXPORT, QUIZ, HOMEWORK, GRADE])


if __name__ == "__main__":
    main()
