"""The table lab's checks for leaks, on simulated tables: what they miss, and their false alarms."""

import sys
from collections.abc import Iterator

from benchmarks.report import Result
from components.framework.files import ROOT

sys.path.append(str(ROOT / "tests" / "support"))
from leaky_tables import LEAKY, SOUND, share_wrong

TABLES = 200


def measure() -> Iterator[Result]:
    for mistake, kinds, most in (("Missed", LEAKY, 15), ("False alarms", SOUND, 5)):
        for kind in kinds:
            what = f"{mistake}: {kind.__name__.replace('_', ' ')}"
            yield Result(what, 100 * share_wrong(kind, TABLES), "%", most)
