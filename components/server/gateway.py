"""What stands between the sockets and the app, so that no thread ever waits for a client.

A request reaches the app only when all of it has arrived, and it waits in memory, never on disk.
One that finds its lane full waits here too, in order of arrival, and is put to the app again.
"""

import asyncio
import io
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from a2wsgi.wsgi import build_environ
from cachetools import LRUCache
from flask import Flask, request
from werkzeug.exceptions import (
    HTTPException,
    RequestEntityTooLarge,
    RequestTimeout,
    ServiceUnavailable,
)
from werkzeug.test import run_wsgi_app

from components.server.capacity import FULL_LANE, THREADS, Lane
from components.server.guards import LARGEST_REQUEST, plainly
from components.server.responses import ENTRY_OVERHEAD, FOR_GOOD

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Attempt = tuple[Any, Lane | None]  # the app's answer, and the lane that had no room, if any
Later = Callable[[], Awaitable[bytes | None]]

MOST_HELD = 4 * LARGEST_REQUEST  # of all the bodies in one process
ALWAYS_ROOM = 2**18  # for a study's tally, or a student's answer
SILENCE_SECONDS = 30
# A request waits for its turn no longer than proxies allow, and only if it takes little memory.
TURN_SECONDS, MOST_IN_LINE, LARGEST_IN_LINE = 20, 2000, 2**15
HEAD_OF_LINE, KNOCK_SECONDS = 4, 0.05  # how many try a full lane, and how often
LATER = "ucurve.later"
LASTING = (b"Cache-Control", FOR_GOOD.encode())
FILE_BYTES = 16 * 2**20
LONGEST_FILE_KEY = 500


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    content: bytes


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
        self._held = self._in_line = 0
        self._lines: dict[Lane, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(HEAD_OF_LINE)
        )
        # Each browser in a hall asks for the same files, and none needs a thread twice.
        self._files: LRUCache[tuple[str, bytes], Answer] = LRUCache(
            FILE_BYTES, lambda answer: len(answer.content) + ENTRY_OVERHEAD
        )

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        key = scope["path"], dict(scope["headers"]).get(b"accept-encoding", b"")
        is_file = scope["method"] == "GET" and not scope["query_string"]
        is_file &= sum(map(len, key)) < LONGEST_FILE_KEY  # the cache counts only its answers
        if not (answer := self._files.get(key) if is_file else None):
            try:
                answer = await self._answer(scope, receive)
            except ConnectionError:
                return
            if is_file and LASTING in answer.headers:
                self._files[key] = answer
        start = {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
        await send(start)
        await send({"type": "http.response.body", "body": answer.content})

    async def _answer(self, scope: Message, receive: Receive) -> Answer:
        body, app = io.BytesIO(), self._server.wsgi_app
        waits: list[Later] = []
        try:
            try:
                await self._read(scope, receive, body)
            except HTTPException as refusal:
                app = plainly(refusal)
            environ = dict(build_environ(scope, body))  # type: ignore[arg-type]
            environ |= {"CONTENT_LENGTH": str(body.tell()), "HTTP_TRANSFER_ENCODING": ""}
            environ[LATER] = waits

            async def attempt() -> Attempt:
                body.seek(0)
                full: list[Lane] = []
                answer = await asyncio.get_running_loop().run_in_executor(
                    self._threads, run_wsgi_app, app, environ | {FULL_LANE: full}, True
                )
                return answer, next(iter(full), None)

            is_small = body.tell() <= LARGEST_IN_LINE
            answer, full = await attempt()
            if full and is_small and self._in_line < MOST_IN_LINE:
                answer = await self._in_turn(full, attempt, receive) or answer
            content, status, headers = answer
        finally:
            self._held -= body.getbuffer().nbytes
            body.close()
        if waits and (newer := await waits[0]()):
            content, headers["Content-Length"] = [newer], str(len(newer))
        fields = [(name.encode("latin-1"), text.encode("latin-1")) for name, text in headers]
        return Answer(int(status[:3]), fields, b"".join(content))

    async def _in_turn(
        self, lane: Lane, attempt: Callable[[], Awaitable[Attempt]], receive: Receive
    ) -> Any:
        """The app's answer once the lane has room. None if that takes too long."""
        deadline = time.monotonic() + TURN_SECONDS
        hung_up = asyncio.ensure_future(receive())  # nothing else can follow a whole body
        self._in_line += 1
        try:
            async with self._lines[lane]:
                while not hung_up.done() and time.monotonic() < deadline:
                    answer, full = await attempt()
                    if not full:
                        return answer
                    await asyncio.sleep(KNOCK_SECONDS)
            return None
        finally:
            self._in_line -= 1
            hung_up.cancel()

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
