"""A family's expected error at every number of inputs and every level: at once, or as a study."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from components.framework.ask import Ask
from components.framework.study import planned
from components.labs.dimensions.contest import errors_of, line_error
from components.labs.dimensions.controls import N, P
from components.teaching.family import MOST_SECONDS, Family
from components.teaching.flexibility import Flexibility
from core.assessment.useless_inputs import FEWEST_DRAWS, SPARE_ROWS, draws_for
from core.checks import Floats
from core.sample import Sample

# A slow family is tried at these, and its cost is reckoned at the typical one.
FEWER_INPUTS, TYPICAL_INPUTS = (1, 2, 5, 10, 20, 50, 100), 25
TEST_POINTS, SCORING_SECONDS = 512, 0.002
FIRST_SECONDS = 0.04  # the line is fitted at every p in the first batch too


class Job(NamedTuple):
    p: int
    draw: int
    levels: list[Any]


class Grid:
    """`errors` is (inputs, levels): the average over the training sets so far, or NaN."""

    def __init__(self, ask: Ask, family: Family) -> None:
        self._ask, self._family, self.n = ask, family, ask[N]
        ask.prefer(P, 2)
        ask.limit(P, self.n - SPARE_ROWS)
        self.draws = self._affordable_draws()
        self.ladder, self.inputs = ask.slider(P).ladder, ask.levels(P)
        fits = self.draws * len(self.ladder)
        self.flexibility = Flexibility(ask, family, self._of_size(TYPICAL_INPUTS), fits=fits)
        self.line = np.array([line_error(ask, p, self.n, self.draws) for p in self.inputs])
        self._levels = list(self.flexibility.levels)
        if family.seconds is None:
            whole = [self._errors(p, self._levels, range(self.draws)) for p in self.inputs]
            self.errors, self.done = np.array(whole), np.full(len(whole), True)
        else:
            self.errors, self.done = self._studied()

    @property
    def best(self) -> Floats:
        """The lowest error among the slider's levels, for each number of inputs that is done."""
        return np.where(self.done, self.errors[:, self.flexibility.places].min(axis=1), np.nan)

    def _of_size(self, p: int) -> Sample:
        """Limits and costs depend on a sample's size alone."""
        return Sample(np.zeros((self.n, p)), np.zeros(self.n))

    def _errors(self, p: int, levels: list[Any], draws: range) -> Floats:
        dials = self.flexibility.dials
        return errors_of(self._ask, self._family, levels, p, self.n, draws, **dials)

    def _affordable_draws(self) -> int:
        """A slow family gets fewer stops for p, and then fewer training sets."""
        ask, family, draws = self._ask, self._family, draws_for(self.n)
        levels = family.ladder
        seconds = family.cost(levels, self._of_size(TYPICAL_INPUTS), TEST_POINTS)
        stops, most = ask.slider(P).ladder, ask.slider(P).high
        if seconds * draws * len(stops) <= MOST_SECONDS / 2:
            return draws
        ask.offer(P, sorted({*(p for p in FEWER_INPUTS if p < most), most}))
        each = seconds * len(ask.slider(P).ladder)
        return int(np.clip(MOST_SECONDS / 2 / each, FEWEST_DRAWS, draws))

    def _studied(self) -> tuple[Floats, np.typing.NDArray[np.bool_]]:
        shape, dials = (len(self.inputs), len(self._levels)), self.flexibility.dials
        samples = {p: self._of_size(p) for p in self.inputs}

        def seconds(job: Job) -> float:
            fits = self._family.cost(job.levels, samples[job.p], TEST_POINTS, **dials)
            return fits + SCORING_SECONDS

        def cells(job: Job) -> tuple[int, list[int]]:
            return self.inputs.index(job.p), [self._levels.index(level) for level in job.levels]

        def run(jobs: Sequence[Job]) -> dict[str, Floats]:
            sums = np.zeros(shape)
            for job in jobs:
                sums[cells(job)] += self._errors(job.p, job.levels, range(job.draw, job.draw + 1))
            return {"sums": sums}

        tally, done = self._ask.study.work(planned(self._jobs(), seconds, first=FIRST_SECONDS), run)
        counts = np.zeros(shape)
        for job in done:
            counts[cells(job)] += 1
        return tally["sums"] / np.where(counts, counts, np.nan), (counts == self.draws).all(axis=1)

    def _jobs(self) -> Iterator[Job]:
        """What the link asks for comes first, and then whatever is nearest to it."""
        asked, level = self._ask[P], self.flexibility.level
        here = self.inputs.index(asked)
        others = [other for other in self._levels if other != level]
        for p in sorted(self.inputs, key=lambda p: abs(self.inputs.index(p) - here)):
            for draw in range(self.draws):
                if not self._family.one_fit:
                    yield from (Job(p, draw, [each]) for each in (level, *others))
                elif (p, draw) == (asked, 0) and others:
                    yield from (Job(p, draw, [level]), Job(p, draw, others))
                else:
                    yield Job(p, draw, self._levels)
