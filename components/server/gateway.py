"""What stands between the sockets and the app, so that no thread ever waits for a client.

A request reaches the app only when all of it has arrived, and it waits in memory, never on disk.
"""

import asyncio
import io
from collections.abc import Awaitable, Callable, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from a2wsgi.wsgi import build_environ
from flask import Flask, request
from werkzeug.exceptions import (
    HTTPException,
    RequestEntityTooLarge,
    RequestTimeout,
    ServiceUnavailable,
)
from werkzeug.test import run_wsgi_app

from components.server.capacity import THREADS
from components.server.guards import LARGEST_REQUEST, plainly

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Later = Callable[[], Awaitable[bytes | None]]

MOST_HELD = 4 * LARGEST_REQUEST  # of all the bodies in one process
ALWAYS_ROOM = 2**18  # for a study's tally, or a student's answer
SILENCE_SECONDS = 30
LATER = "ucurve.later"


def answer_later(later: Later) -> None:
    """Hold this response, on no thread, until `later` gives a newer body for it, or None.

    A plain WSGI server sends the response at once, so it must be a good answer as it stands.
    """
    request.environ.get(LATER, []).append(later)


class Gateway:
    """An ASGI app around the Flask one."""

    def __init__(self, server: Flask) -> None:
        self._server = server
        self._threads = ThreadPoolExecutor(THREADS)
        self._held = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        body, app = io.BytesIO(), self._server.wsgi_app
        waits: list[Later] = []
        try:
            try:
                await self._read(scope, receive, body)
            except HTTPException as refusal:
                app = plainly(refusal)
            except ConnectionError:
                return
            environ = dict(build_environ(scope, body))  # type: ignore[arg-type]
            environ |= {"CONTENT_LENGTH": str(body.tell()), "HTTP_TRANSFER_ENCODING": ""}
            environ[LATER] = waits
            body.seek(0)
            content, status, headers = await asyncio.get_running_loop().run_in_executor(
                self._threads, run_wsgi_app, app, environ, True
            )
        finally:
            self._held -= body.getbuffer().nbytes
            body.close()
        if waits and (newer := await waits[0]()):
            content, headers["Content-Length"] = [newer], str(len(newer))
        fields = [(name.encode("latin-1"), text.encode("latin-1")) for name, text in headers]
        await send({"type": "http.response.start", "status": int(status[:3]), "headers": fields})
        await send({"type": "http.response.body", "body": b"".join(content)})

    async def _read(self, scope: Message, receive: Receive, body: io.BytesIO) -> None:
        if int(dict(scope["headers"]).get(b"content-length", 0)) > LARGEST_REQUEST:
            raise RequestEntityTooLarge
        size, more, full = 0, True, False
        while more:
            try:
                async with asyncio.timeout(SILENCE_SECONDS):
                    message = await receive()
            except TimeoutError:
                raise RequestTimeout("The upload stopped half-way.") from None
            if message["type"] == "http.disconnect":
                raise ConnectionError
            piece, more = message.get("body", b""), message.get("more_body", False)
            if (size := size + len(piece)) > LARGEST_REQUEST:
                raise RequestEntityTooLarge
            if not full and size > ALWAYS_ROOM and self._held + len(piece) > MOST_HELD:
                full = True  # the rest is read all the same, or a proxy would think this one dead
                self._held -= body.tell()
                body.seek(0)
                body.truncate()
            if not full:
                self._held += body.write(piece)
        if full:
            raise ServiceUnavailable("The server is busy.", retry_after=2)
