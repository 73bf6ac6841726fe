"""A PostgreSQL server of our own, on loopback. `make test` runs this first, to provide one."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
from chromium import is_root

ADVICE = "PostgreSQL’s initdb was not found. On Debian: sudo apt-get install postgresql"


def programs():
    """The folder of the server's programs, which Debian keeps off PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return next((Path(path).resolve().parent for path in found if path), None)


class Postgres:
    def __init__(self, folder, durable):
        self._durable, self._data = durable, Path(folder, "data")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        if is_root():  # which it refuses to run as
            shutil.chown(folder, "nobody")
        self._run("initdb", "--username=ucurve", "--auth=trust", "--no-sync", "--encoding=UTF8")

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' -c fsync={self._durable}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", self._data / "log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self):
        """Its address. It is only a schema, which is far quicker to make."""
        server, name = f"postgresql://ucurve@127.0.0.1:{self._port}/postgres", uuid.uuid4().hex
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA test_{name}")
        return f"{server}?options=-csearch_path%3Dtest_{name}"

    def _run(self, program, *arguments):
        subprocess.run(
            [programs() / program, "-D", self._data, *arguments],
            user="nobody" if is_root() else None,
            cwd=self._data.parent,
            env=os.environ | {"LC_ALL": "C"},
            stdout=subprocess.DEVNULL,
            check=True,
        )


@contextmanager
def postgres(durable=False):
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(folder, durable)
        server.start()
        try:
            yield server
        finally:
            server.stop()


if __name__ == "__main__":
    if not programs() and is_root() and shutil.which("apt-get"):
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for command in ("update -qq", "install -y -qq postgresql"):
            apt = ["apt-get", *command.split()]
            subprocess.run(apt, stdout=subprocess.DEVNULL, env=quiet, check=True)
    print(f"Store tests use {programs()}" if programs() else ADVICE, file=sys.stderr)
