"""The routes of a live class. All but one are POSTs, and each can safely be sent twice."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import orjson
from flask import Blueprint, Response, abort, request

from components.classroom.live.bulletin import Bulletins, public_state
from components.classroom.live.service import LiveClasses
from components.classroom.message import Message, message
from components.classroom.store.records import Class, Ended, StoreDown
from components.framework.ask import Ask
from components.framework.lab import Scene
from components.framework.picture import Frames, Picture
from components.lessons.lecture import require_size
from components.lessons.tours import TourFile
from components.server.capacity import Lane
from components.server.encoding import in_json, scene_json
from components.server.gateway import answer_later
from components.server.responses import JSON, NEVER, Body, body_cache
from core.language import tr

Act = Callable[[Class, Message], Any]
RESULT_BYTES = 2**20


class LectureMessage(Message):
    lecture: TourFile


def live_routes(live: LiveClasses) -> Blueprint:
    routes, bulletins = Blueprint("class", __name__), Bulletins(live.read)
    phones, remember = Lane(running=2, waiting=6), body_cache(RESULT_BYTES)

    def in_turn(view: Callable[..., Response]) -> Callable[..., Response]:
        """Phones come to the store two at a time, so a whole hall does not crowd it."""
        return wraps(view)(lambda **named: phones.run(partial(view, **named)))

    @routes.url_value_preprocessor
    def check_address(_: object, values: dict[str, Any] | None) -> None:
        assert values is not None
        del values["asked_release"]  # a class outlasts a new release
        if not values.get("id", "a").isalnum():
            abort(404)

    @routes.errorhandler(Ended)
    def ended(_: Ended) -> Response:
        return _plain(tr("This class has ended."), 410)

    @routes.errorhandler(StoreDown)
    def down(error: StoreDown) -> Response:
        return _plain(str(error), 503, {"Retry-After": "1"})

    @routes.post("/start")
    def start() -> Response:
        sent = message()
        room = live.start(sent.secret, sent.key, request.remote_addr or "")
        return _json({"id": room.id, "code": room.code})

    @routes.post("/join")
    @in_turn
    def join() -> Response:
        sent = message()
        room = live.read(sent.id) if sent.id else live.find(sent.code, request.remote_addr or "")
        return _json({"id": room.id, "code": room.code, **live.join(room, sent.token)})

    @routes.get("/<id>")
    def state(id: str) -> Response:
        latest, after = bulletins.of(id), request.args.get("after", -1, int)
        if latest.revision <= after:
            answer_later(partial(bulletins.news, id, after))
        return Response(latest.text, 200, {"Cache-Control": NEVER}, JSON)

    @routes.post("/<id>/answer")
    @in_turn
    def answer(id: str) -> Response:
        sent = message()
        room, member = live.member(id, sent.token)
        choice = live.answer(room, member, sent.round, sent.values)
        return _json({"choice": choice})

    @routes.post("/<id>/mine")
    @in_turn
    def mine(id: str) -> Response:
        room, member = live.member(id, message().token)
        own = live.own_answer(room, member)

        def make() -> Body:
            told = {"round": room.round, "choice": own and own.choice}
            return Body.of(orjson.dumps(told | {"scene": _scene(live.result(room, own))}), JSON)

        # All who gave the same answer are sent the same.
        key = id, room.round, room.phase, own and (own.choice, *own.numbers.items())
        return remember(key, make).response(NEVER)

    @routes.post("/<id>/lecture")
    def lecture(id: str) -> Response:
        sent = message()
        live.member(id, sent.token)
        return live.lecture(id, sent.id).response(NEVER)

    @routes.post("/<id>/keep_lecture")
    def keep_lecture(id: str) -> Response:
        sent = LectureMessage.read(require_size(request.content_length))
        return _json(live.keep_lecture(live.taught_with(id, sent.secret), sent.lecture))

    @routes.post("/<id>/words")
    def words(id: str) -> Response:
        room, _ = live.member(id, message().token)
        return _json(live.words(room))

    def for_instructor(act: Act) -> Act:
        """A route that the secret alone opens. A class that it returns is sent as its state."""

        @routes.post(f"/<id>/{act.__name__}", endpoint=act.__name__)
        def route(id: str) -> Response:
            sent = message()
            result = act(live.taught_with(id, sent.secret), sent)
            if isinstance(result, Class):
                bulletins.forget(id)
                result = public_state(result)
            return result if isinstance(result, Response) else _json(result)

        return act

    @for_instructor
    def board(room: Class, sent: Message) -> dict[str, Any]:
        stamp = f"{room.round} {room.phase} {room.sent}"
        shown = public_state(room) | {"members": room.members, "stamp": stamp}
        if room.task and room.phase != "closed":
            title = room.task["title"]
            shown["heading"] = live.words(room).get(title, title)
        if room.phase == "closed" or sent.seen == stamp:
            return shown
        count, picture = live.board(room)
        return shown | {"answers": count, "scene": _scene(picture)}

    @for_instructor
    def lead(room: Class, sent: Message) -> Class:
        return live.lead(room, sent.link, sent.answered)

    @for_instructor
    def offers(room: Class, sent: Message) -> list[dict[str, Any]]:
        return live.offers(room, sent.link)

    @for_instructor
    def ask(room: Class, sent: Message) -> Class:
        return live.open(room, sent.round, sent.link, sent.kind, sent.options)

    @for_instructor
    def reveal(room: Class, sent: Message) -> Class:
        return live.advance(room, sent.round, "revealed")

    @for_instructor
    def close(room: Class, sent: Message) -> Class:
        return live.advance(room, sent.round, "closed")

    @for_instructor
    def download(room: Class, sent: Message) -> Response:
        return Body.csv(live.answers_csv(room)).response(NEVER)

    @for_instructor
    def end(room: Class, sent: Message) -> Class:
        live.end(room)
        return room

    return routes


def _json(content: object) -> Response:
    return Body.of(in_json(content), JSON).response(NEVER)


def _plain(text: str, status: int, headers: dict[str, str] | None = None) -> Response:
    return Response(text, status, {"Cache-Control": NEVER, **(headers or {})}, "text/plain")


def _scene(picture: Picture | None) -> orjson.Fragment | None:
    if picture is None:
        return None
    return orjson.Fragment(scene_json(Scene(Ask([], {}), Frames("", {"": picture}))))
