"""Serve from this computer with uvicorn, in one process or several, on any system."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from components.server.allocator import give_memory_back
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
    """Until Ctrl+C, or the terminal closes. Workers call `make`, so it is a module's function."""
    allow_open_files()
    if workers == 1:
        give_memory_back()
        _Abrupt(configuration(make)).run([listener])
        return
    handlers: dict[int, Any] = dict.fromkeys((signal.SIGINT, signal.SIGTERM), _stop_now)
    if sys.platform != "win32":  # uvicorn would restart the workers. `nohup` has it ignored
        is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        handlers[signal.SIGHUP] = signal.SIG_IGN if is_ignored else _stop_now
    supervisor = Multiprocess(configuration(partial(_as_worker, make), workers), [listener])
    for number, handler in handlers.items():
        signal.signal(number, handler)
    supervisor.run()


def _as_worker(make: Callable[[], Gateway]) -> Gateway:
    """However the command ends, even if it is killed, no worker stays behind to hold the port."""

    def follow() -> None:
        if command := multiprocessing.parent_process():
            command.join()
            _stop_now()

    threading.Thread(target=follow, daemon=True).start()
    give_memory_back()
    return make()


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
