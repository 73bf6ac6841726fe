"""The production server, started on loopback for the length of a measurement."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager

from components.framework.files import ROOT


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
            time.sleep(0.1)


@contextmanager
def gunicorn(**environment: str) -> Iterator[tuple[int, subprocess.Popen[bytes]]]:
    """Its port and its process. It has the image's configuration, but listens on loopback only."""
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "-c", "deploy/gunicorn.conf.py"]
    options = ["--bind", f"127.0.0.1:{port}", "--log-level", "warning"]
    with subprocess.Popen([*command, *options], cwd=ROOT, env=os.environ | environment) as process:
        try:
            wait_until_healthy(port)
            yield port, process
        finally:
            process.terminate()
