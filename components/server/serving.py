"""Serve from this computer with uvicorn, in one process or several, on any system."""

import multiprocessing
import os
import signal
import socket
import sys
from collections.abc import Callable
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from components.server.gateway import Gateway

OPEN_FILES = 10_240  # the most that macOS allows. Its default, 256, is enough for 40 browsers.
PROTOCOL: dict[str, Any] = {
    "http": "h11",  # which bounds the size of headers
    "ws": "none",
    "lifespan": "off",
    "server_header": False,
}


def configuration(make: Callable[[], Gateway], workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        make,
        factory=True,
        workers=workers,
        log_config=None,
        access_log=False,
        timeout_keep_alive=20,
        timeout_worker_healthcheck=60,  # a worker cannot answer while it loads the libraries
        **PROTOCOL,
    )


def serve(make: Callable[[], Gateway], listener: socket.socket, workers: int) -> None:
    """Until Ctrl+C. Each worker calls `make`, so it must be a module's own function."""
    allow_open_files()
    config = configuration(make, workers)
    if workers == 1:
        _Abrupt(config).run([listener])
        return
    supervisor = Multiprocess(config, [listener])
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _stop_now)
    supervisor.run()


class _Abrupt(uvicorn.Server):
    def handle_exit(self, *_: Any) -> None:
        _stop_now()


def _stop_now(*_: Any) -> None:
    """A tidy exit would wait for the longest fit under way, whose result nobody wants any more."""
    for worker in multiprocessing.active_children():
        worker.kill()
    os._exit(0)


def allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
