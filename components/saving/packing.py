"""A scene's arrays, rewritten without loss so that they compress about twice as well.

The result is a line of JSON and then the arrays as one run of 32-bit words. Each word is stored as
its difference from the one before, with the sign in the lowest bit; the first bytes of all the
words come first, then the second bytes, and so on. assets/saved/unpacking.js undoes it.
"""

import base64
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

FINEST_STEP = 2.0**-16
LARGEST_ON_LATTICE = 2.0**13


def packed(scene: dict[str, Any]) -> bytes:
    described, runs = [], [np.zeros(0, "<i4")]
    for array in scene["arrays"]:
        raw = base64.b64decode(array["data"])
        lattice = _on_lattice(np.frombuffer(raw, "<f4")) if array["bytes"] == 4 else None
        words, place = lattice or (np.frombuffer(raw, "<i4"), {})
        shape = {key: value for key, value in array.items() if key != "data"}
        described.append(shape | place | {"words": len(words)})
        runs.append(words)
    differences = np.diff(np.concatenate(runs), prepend=np.int32(0))
    unsigned = ((differences << 1) ^ (differences >> 31)).astype("<i4")
    planes = unsigned.view(np.uint8).reshape(-1, 4).T
    return orjson.dumps(scene | {"arrays": described}) + b"\n" + planes.tobytes()


def _on_lattice(values: NDArray[np.float32]) -> tuple[NDArray[np.int32], dict[str, float]] | None:
    """A boundary's corners are whole steps from `low`. Counted from 1, as 0 marks a gap."""
    gaps = np.isnan(values)
    known = values[~gaps].astype(float)
    if not len(known) or np.abs(known).max() > LARGEST_ON_LATTICE or (known % FINEST_STEP).any():
        return None
    low = known.min()
    counts = ((known - low) / FINEST_STEP).astype(np.int32)
    common = int(np.gcd.reduce(counts)) or 1
    words = np.zeros(len(values), np.int32)
    words[~gaps] = counts // common + 1
    return words, {"low": float(low), "step": common * FINEST_STEP}
