"""The slowest sweeps run in part on each commit, and whole with `make rehearse`."""

import pytest


def one_in(stride, cases):
    """For `parametrize`: the first case and every `stride`th after it run on each commit."""
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=[pytest.mark.exhaustive] if at % stride else [],
        )
        for at, case in enumerate(cases)
    ]
