"""`explore`: the labs, with a user's own model or table, from a process of their own.

That process has its own catalogue, caches and BLAS threads. So a second call shows nothing of the
first, a slow fit never holds up the notebook, and closing stops a fit half-way.
"""

import atexit
import os
import pickle
import secrets
import subprocess
import sys
import threading
import webbrowser
from contextlib import suppress
from html import escape
from importlib import import_module
from numbers import Integral
from typing import NamedTuple, Self
from urllib.parse import quote

import cloudpickle

from components.notebook import worker
from components.notebook.exhibit import Exhibit
from core.checks import InputError

MOST_OPEN = 4  # each takes about 200 MB
FRAME_HEIGHT = 720


class _Run(NamedTuple):
    """One execution of a notebook's cell."""

    cell: str | None
    message: str


class Explorer:
    """The labs at `url`, until `close` is called or this Python ends."""

    def __init__(self, exhibit: Exhibit, parcel: bytes, port: int) -> None:
        self._run = _this_run()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-W", "ignore", worker.__file__, str(port)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # interrupting a cell must not stop it
        )
        assert self._process.stdin
        assert self._process.stdout
        with self._process.stdout as output:
            said = output.readline().decode(errors="replace").strip()
        if not said.isdigit():
            self._stop()
            raise InputError(
                f"Cannot listen on port {port}: {said}. Leave port out for a free one."
            )
        self._port = int(said)
        hub = os.environ.get("JUPYTERHUB_SERVICE_PREFIX")  # Binder is a JupyterHub too
        proxy = f"{hub.rstrip('/')}/proxy/absolute/{said}" if hub else ""
        root = f"{proxy}/{secrets.token_hex(16)}/"
        # The proxy escapes a path once more, so it reaches the server as `root` spells it.
        self.url = f"http://{worker.HOST}:{said}{quote(root)}{exhibit.opening}"
        self._path = root + exhibit.opening
        self._address = self._path if hub else self.url
        pickle.dump((sys.path, root, parcel), self._process.stdin)
        self._process.stdin.flush()
        _open.append(self)

    def close(self) -> None:
        """Stop serving, and free the port. It is safe to call twice."""
        if self in _open:
            _open.remove(self)
            self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"U-Curve is at {self._address}" if self in _open else "U-Curve is closed."

    def _stop(self) -> None:
        worker.end(self._process.pid)
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()

    def _ipython_display_(self) -> None:
        """As a cell's last value it would otherwise show a second time."""
        if self._run is None or self._run != _this_run():
            self._show()

    def _show(self) -> None:
        if self in _open and "google.colab" in sys.modules:
            colab = import_module("google.colab.output")
            colab.serve_kernel_port_as_iframe(self._port, path=self._path, height=FRAME_HEIGHT)
            return
        url, shown = escape(self._address), {"text/plain": repr(self)}
        if self in _open:
            shown["text/html"] = (
                f'<iframe src="{url}" title="U-Curve" allow="fullscreen; clipboard-write" '
                f'style="width: 100%; height: {FRAME_HEIGHT}px; border: 0"></iframe>'
                f'<p><a href="{url}" target="_blank">Open in a tab of its own</a></p>'
            )
        sys.modules["IPython.display"].display(shown, raw=True)


_open: list[Explorer] = []


def opened(exhibit: Exhibit, port: int | None, open_browser: bool | None) -> Explorer:
    if port is not None and not (isinstance(port, Integral) and 0 <= port <= 65535):
        raise InputError(f"port must be a whole number from 0 to 65535, not {port!r}.")
    parcel, run = _packed(exhibit), _this_run()
    for earlier in [e for e in _open if e._port == port or _is_rerun(e._run, run)]:
        earlier.close()
    explorer = Explorer(exhibit, parcel, port or 0)
    for oldest in _open[:-MOST_OPEN]:
        oldest.close()
    if run:
        explorer._show()
    if open_browser or (open_browser is None and not run):
        threading.Thread(target=webbrowser.open, args=[explorer.url], daemon=True).start()
        atexit.register(_outlast_script, explorer)
    return explorer


def _packed(exhibit: Exhibit) -> bytes:
    """A class or a function that a cell defines goes whole, as it is now."""
    try:
        return bytes(cloudpickle.dumps(exhibit))
    except Exception as error:  # it is the user's object, and may raise anything
        raise InputError(
            f"explore needs a copy of the model and the data, as n_jobs does: {error}."
        ) from error


def _this_run() -> _Run | None:
    """None outside a notebook."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(shell, "kernel"):
        return None
    request = shell.parent_header  # type: ignore[union-attr]
    return _Run(request.get("metadata", {}).get("cellId"), request.get("msg_id"))


def _is_rerun(before: _Run | None, now: _Run | None) -> bool:
    """Then the earlier frame has left the notebook, and nothing shows its labs."""
    return bool(before and now and now.cell and before.cell == now.cell and before != now)


def _outlast_script(explorer: Explorer) -> None:
    """A script that has opened the browser would otherwise end before its page had loaded."""
    if explorer in _open and not hasattr(sys, "ps1"):
        with suppress(KeyboardInterrupt):
            print(f"{explorer!r}  (Ctrl+C stops it)", flush=True)
            explorer._process.wait()
        _close_all()


@atexit.register
def _close_all() -> None:
    for explorer in list(_open):
        explorer.close()
