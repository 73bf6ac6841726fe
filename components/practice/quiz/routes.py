"""The page asks for a bank one question at a time, so no request is long and none is kept.

The seed is a secret, so it is posted and is in no address.
"""

import base64
from typing import Any, Literal

import orjson
from flask import Blueprint, Response

from components.practice.quiz.bank import PLATFORMS, Bank
from components.practice.quiz.item import Image, html_of
from components.server.capacity import Lanes
from components.server.posted import Posted
from components.server.responses import JSON, NEVER, Body

LARGEST_REQUEST = 2**13


class BankRequest(Posted):
    week: int
    exercises: list[str]
    variants: int
    platform: Literal["moodle", "canvas"]
    seed: str
    at: int


def quiz_routes(lanes: Lanes) -> Blueprint:
    routes = Blueprint("quiz", __name__)

    @routes.post("/r/<asked_release>/quiz/<any(piece, preview):kind>")
    def question(asked_release: str, kind: str) -> Response:
        posted = BankRequest.read(LARGEST_REQUEST)
        bank, make = (
            Bank(**posted.model_dump(exclude={"at"})),
            _piece if kind == "piece" else _preview,
        )
        body = lanes.slow.run(lambda: Body.of(orjson.dumps(make(bank, posted.at)), JSON))
        return body.response(NEVER)

    return routes


def _piece(bank: Bank, at: int) -> dict[str, Any]:
    parts = {path: base64.b64encode(part).decode() for path, part in bank.piece(at).items()}
    return {"parts": parts, "suffix": PLATFORMS[bank.platform].suffix}


def _preview(bank: Bank, at: int) -> dict[str, Any]:
    def address(image: Image) -> str:
        return f"data:image/png;base64,{base64.b64encode(image.png).decode()}"

    item = bank.item(at)
    asked, solution = (html_of(it, address) for it in (item.asked, item.solution))
    return {"asked": asked, "answers": item.answers, "solution": solution}
