"""What a script hears from a long job: its notices as warnings, and a progress bar.

A lab shows both on its page, so it works in `silence`.
"""

import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from numbers import Integral
from typing import ParamSpec, TypeVar

from core.checks import InputError

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")
QUIET_SECONDS = 2.0  # a shorter job shows no bar
BAR = "{desc}: {bar} {n}/{total}, {remaining} to go"


@dataclass
class _Listener:
    watches_progress: bool
    notices: dict[str, None] = field(default_factory=dict)  # each once, in order


_listener: ContextVar[_Listener | None] = ContextVar("listener", default=None)


@contextmanager
def _listening(watches_progress: bool) -> Iterator[_Listener]:
    listener = _Listener(watches_progress)
    token = _listener.set(listener)
    try:
        yield listener
    finally:
        _listener.reset(token)


@contextmanager
def silence() -> Iterator[None]:
    with _listening(watches_progress=False):
        yield


def reporting(function: Callable[P, R]) -> Callable[P, R]:
    """For a function of the API. Each notice becomes one warning, at the caller's own line."""

    @wraps(function)
    def reported(*arguments: P.args, **options: P.kwargs) -> R:
        if _listener.get():
            return function(*arguments, **options)
        with _listening(watches_progress=True) as listener:
            result = function(*arguments, **options)
        for notice in listener.notices:
            warnings.warn(notice, UserWarning, stacklevel=2)
        return result

    return reported


def notify(*notices: str) -> None:
    if listener := _listener.get():
        listener.notices |= dict.fromkeys(map(str, notices))


def with_progress(items: Iterable[T], total: int, what: str) -> Iterator[T]:
    listener, remaining = _listener.get(), iter(items)
    if not (listener and listener.watches_progress):
        yield from remaining
        return
    start = time.monotonic()
    for done, item in enumerate(remaining, 1):
        yield item
        if done < total and time.monotonic() - start >= QUIET_SECONDS:
            from tqdm import tqdm

            yield from tqdm(remaining, what, total, initial=done, bar_format=BAR)
            return


def workers(n_jobs: int | None) -> int:
    """As in scikit-learn: None is one, unless `joblib.parallel_config` says more; -1 is all."""
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise InputError(f"n_jobs must be a count of processes, or -1 for all, not {n_jobs!r}.")
    listener = _listener.get()
    if n_jobs == 1 or not (listener and listener.watches_progress):
        return 1
    # Loading joblib takes longer than most jobs, and nothing can have configured it before that.
    if n_jobs is None and "joblib" not in sys.modules:
        return 1
    from joblib import effective_n_jobs

    return int(effective_n_jobs(n_jobs))


def each(job: Callable[[T], R], items: Sequence[T], what: str, n_jobs: int | None) -> Iterator[R]:
    """`job(item)` for each item, in order."""
    if workers(n_jobs) == 1 or len(items) == 1:
        yield from map(job, with_progress(items, len(items), what))
        return
    from sklearn.utils.parallel import Parallel, delayed

    results = Parallel(n_jobs, return_as="generator")(delayed(_heard)(job, item) for item in items)
    for result, notices in with_progress(results, len(items), what):
        notify(*notices)
        yield result


def _heard(job: Callable[[T], R], item: T) -> tuple[R, list[str]]:
    with _listening(watches_progress=False) as listener:
        return job(item), list(listener.notices)
