"""A gunicorn worker that serves `app:server` through the gateway."""

from typing import Any, ClassVar

from uvicorn_worker import UvicornWorker

from components.server.allocator import give_memory_back
from components.server.gateway import Gateway
from components.server.serving import PROTOCOL, allow_open_files


class Worker(UvicornWorker):  # type: ignore[misc]
    CONFIG_KWARGS: ClassVar[dict[str, Any]] = PROTOCOL

    def load_wsgi(self) -> None:
        allow_open_files()
        give_memory_back()
        super().load_wsgi()
        self.wsgi: Any = Gateway(self.wsgi)
