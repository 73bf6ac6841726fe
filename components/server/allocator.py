"""Keep a worker’s memory level. glibc holds on to what is freed, unless it is asked not to."""

import ctypes
import platform
import threading
import time

M_ARENA_MAX = -8  # from malloc.h
TRIM_SECONDS = 10


def give_memory_back() -> None:
    if platform.libc_ver()[0] != "glibc":
        return
    libc = ctypes.CDLL("libc.so.6")
    libc.mallopt(M_ARENA_MAX, 1)  # or each thread keeps the most that it ever needed

    def trim() -> None:
        while True:
            time.sleep(TRIM_SECONDS)
            libc.malloc_trim(0)

    threading.Thread(target=trim, daemon=True).start()
