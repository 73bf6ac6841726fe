"""The production server or the command, started on loopback for the length of a measurement."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from components.framework.files import ROOT

Running = tuple[int, subprocess.Popen[bytes]]  # a port, and the process that listens on it


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_until_healthy(port: int) -> None:
    deadline = time.monotonic() + 60
    while True:
        try:
            return urllib.request.urlopen(f"http://127.0.0.1:{port}/healthz", timeout=60).close()
        except OSError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.02)


@contextmanager
def gunicorn(**environment: str) -> Iterator[Running]:
    """It has the image's configuration, but listens on loopback only."""
    port = free_port()
    arguments = ["-m", "gunicorn", "-c", "deploy/gunicorn.conf.py", "--log-level", "warning"]
    with _running([*arguments, "--bind", f"127.0.0.1:{port}"], port, ROOT, environment) as running:
        yield running


@contextmanager
def command(*options: str, checkout: Path = ROOT, **environment: str) -> Iterator[Running]:
    port = free_port()
    arguments = ["app.py", "--no-browser", "--port", str(port), *options]
    with _running(arguments, port, checkout, environment) as running:
        yield running


@contextmanager
def _running(
    arguments: list[str], port: int, folder: Path, environment: dict[str, str]
) -> Iterator[Running]:
    with subprocess.Popen(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.DEVNULL,
    ) as process:
        try:
            wait_until_healthy(port)
            yield port, process
        finally:
            process.terminate()
