"""The `ucurve` command: serve on this computer and open the browser, or run a subcommand."""

import argparse
import errno
import os
import re
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import metadata

import psutil

from components.framework.languages import codes, language_for
from components.server.capacity import usable_cpus
from components.server.gateway import Gateway
from components.server.serving import serve
from core.checks import InputError
from core.language import speaking

EVERY_ADDRESS = ("0.0.0.0", "::")
THIS_COMPUTER = ("127.0.0.1", "::1", "localhost")
USUAL_WORKERS, MOST_WORKERS = 8, 64


@dataclass(frozen=True)
class Subcommand:
    """`ucurve NAME ...`: one job, done without listening on any port."""

    name: str
    summary: str
    declare: Callable[[argparse.ArgumentParser], object]  # adds its arguments
    run: Callable[[argparse.Namespace], None]  # an InputError or OSError ends it with one line


def run(make: Callable[[], Gateway], root: str, subcommands: Sequence[Subcommand] = ()) -> None:
    options = _parser(subcommands).parse_args()
    if options.subcommand is None:
        _serve(make, root, options)
        return
    try:
        linked = re.findall(r"[?&;]lang=([\w-]+)", getattr(options, "link", None) or "")
        with speaking(language_for([options.lang] if options.lang else linked)):
            options.subcommand.run(options)
    except InputError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))


def _serve(make: Callable[[], Gateway], root: str, options: argparse.Namespace) -> None:
    workers = options.workers
    if workers is None:
        workers = 1 if options.host in THIS_COMPUTER else min(usable_cpus(), USUAL_WORKERS)
    if not 1 <= workers <= MOST_WORKERS:
        sys.exit(f"--workers must be from 1 to {MOST_WORKERS}, not {workers}.")
    listener = _listen(options.host, options.port)
    host = "127.0.0.1" if options.host in EVERY_ADDRESS else options.host
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}{root}"
    print(f"U-Curve is at {address}  (Ctrl+C stops it)", flush=True)
    if options.host in EVERY_ADDRESS:
        port = listener.getsockname()[1]
        for other in _network_addresses():
            print(f"On your network, try http://{other}:{port}{root}", flush=True)
    if not options.no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    serve(make, listener, workers)


def _parser(subcommands: Sequence[Subcommand]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ucurve", description="Serve U-Curve and open it.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other computers in")
    parser.add_argument("--port", type=int, default=8050, help="default: 8050")
    parser.add_argument(
        "--workers",
        type=int,
        help=f"processes; default: one, or for other computers one a core, up to {USUAL_WORKERS}",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    parser.add_argument("--version", action="version", version=f"ucurve {_version()}")
    parser.set_defaults(subcommand=None)
    jobs = parser.add_subparsers(title="instead of serving", metavar="COMMAND")
    for subcommand in subcommands:
        job = jobs.add_parser(
            subcommand.name, help=subcommand.summary, description=subcommand.summary
        )
        job.set_defaults(subcommand=subcommand)
        subcommand.declare(job)
        job.add_argument("--lang", choices=codes(), help="the language of what it makes")
    return parser


def _version() -> str:
    try:
        return metadata.version("ucurve")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _network_addresses() -> list[str]:
    return [
        address.address
        for addresses in psutil.net_if_addrs().values()
        for address in addresses
        if address.family == socket.AF_INET and not address.address.startswith(("127.", "169.254."))
    ]


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        sys.exit(f"--port must be from 0 to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(f"Port {port} is already in use. Try: ucurve --port {port % 65535 + 1}")
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        sys.exit(f"Cannot listen on {host}, port {port}: {reason}.")
