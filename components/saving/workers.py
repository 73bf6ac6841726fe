"""A command's long list of jobs, with a progress bar, and on all cores where it asks for that."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from tqdm import tqdm

from components.framework.languages import language_for
from core.checks import InputError
from core.language import language, speaking

T = TypeVar("T")
R = TypeVar("R")
MOST_WORKERS = 8  # each takes some 250 MB
FEWEST_JOBS = 8  # fewer are done before a worker has started


@contextmanager
def on_all_cores() -> Iterator[None]:
    from joblib import cpu_count, parallel_config

    with parallel_config(n_jobs=min(cpu_count(), MOST_WORKERS)):
        yield


def computed(job: Callable[[T], R], items: Sequence[T], doing: str) -> list[R]:
    from joblib import Parallel, delayed

    run = Parallel(1 if len(items) < FEWEST_JOBS else None, return_as="generator")
    results = run(delayed(_in_language)(language().code, job, item) for item in items)
    return list(watched(results, doing, len(items)))


def _in_language(code: str, job: Callable[[T], R], item: T) -> R:
    with speaking(language() if language().code == code else language_for([code])):
        try:
            return job(item)
        except InputError as error:  # some of its subclasses cannot be sent between processes
            raise InputError(str(error)) from error


def watched(items: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
    pause = 0.2 if sys.stderr.isatty() else 10  # a log needs few lines
    yield from tqdm(items, doing, total, leave=False, delay=1, mininterval=pause)
