"""Compressed bodies, a cache of them bounded in bytes, and how browsers may keep them."""

import gzip
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from cachetools import LRUCache, cached
from flask import Response, request

from components.framework.languages import edition
from core.language import language

FOR_GOOD = "public, max-age=31536000, immutable"
NEVER = "no-store"
JSON = "application/json"
CACHE_BYTES = 24 * 2**20
ENTRY_OVERHEAD = 2000  # a key, and the cache's own records


@dataclass(frozen=True)
class Body:
    gzipped: bytes
    mimetype: str

    @classmethod
    def of(cls, content: bytes | str, mimetype: str, effort: int = 1) -> "Body":
        data = content.encode() if isinstance(content, str) else content
        return cls(gzip.compress(data, effort, mtime=0), mimetype)

    @classmethod
    def csv(cls, text: str) -> "Body":
        """With the mark by which Excel knows UTF-8."""
        return cls.of(text.encode("utf-8-sig"), "text/csv")

    def response(self, cache_control: str) -> Response:
        headers = {"Cache-Control": cache_control, "Vary": "Accept-Encoding"}
        if not request.accept_encodings["gzip"]:
            return Response(gzip.decompress(self.gzipped), 200, headers, self.mimetype)
        return Response(self.gzipped, 200, headers | {"Content-Encoding": "gzip"}, self.mimetype)


def lifetime(asked_release: str) -> str:
    """While replicas of two releases run side by side, one must not fill the other's caches."""
    return FOR_GOOD if asked_release == edition() else NEVER


def body_cache(capacity: int = CACHE_BYTES) -> Callable[[Hashable, Callable[[], Body]], Body]:
    """`remember(key, make)`. Requests that come together, in one language, share one `make`."""
    store: LRUCache[Hashable, Body] = LRUCache(capacity, lambda b: len(b.gzipped) + ENTRY_OVERHEAD)

    @cached(store, key=lambda key, make: (key, language()), condition=threading.Condition())
    def remember(key: Hashable, make: Callable[[], Body]) -> Body:
        return make()

    return remember
