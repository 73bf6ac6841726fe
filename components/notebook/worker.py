"""The start and the end of the process behind `explore`, which runs this file.

It listens and takes its parcel before it loads any library, so that `explore` can return at once.
The parcel and the token come down a pipe from its parent. Nothing from the socket is unpickled.
"""

import os
import pickle
import socket
import sys
import threading
from contextlib import suppress

import psutil

HOST = "127.0.0.1"


def end(pid: int) -> None:
    """A process, and any that an estimator's `n_jobs` has started from it."""
    with suppress(psutil.NoSuchProcess):
        first = psutil.Process(pid)
        for process in [*first.children(recursive=True), first]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def _end_with_parent(pipe: int) -> None:
    os.read(pipe, 1)
    end(os.getpid())


def _main(port: int) -> None:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        print(os.strerror(error.errno or 0))
        return
    print(listener.getsockname()[1], flush=True)
    sys.path[:], os.environ["UCURVE_PREFIX"], parcel = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, args=[os.dup(0)], daemon=True).start()
    # An estimator that prints must not fill a pipe that nobody reads. And on Windows, a library
    # that so much as looks at the standard input would wait for the thread that reads it.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):
        os.dup2(nowhere, stream)

    from components.notebook.own_server import serve_exhibit

    serve_exhibit(parcel, listener)


if __name__ == "__main__":
    _main(int(sys.argv[1]))
