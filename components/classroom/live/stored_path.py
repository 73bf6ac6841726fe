"""What a vote follows along its slider, as the class store holds it: plain JSON, with no NaN."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from components.classroom.choosing import is_test_error, level_name, symbol
from components.figures import theme
from components.figures.axes import round_up
from components.framework.findings import Path, Sweep
from core.language import tr
from core.wording import shortened


@dataclass(frozen=True)
class StoredPath:
    key: str
    levels: Sequence[float]
    ladder: Sequence[float]  # the levels among which one is the best
    values: Sequence[float]  # none, where the view has no number to follow
    name: str
    is_error: bool  # the true test error
    x_title: str
    ends: Sequence[float]
    log: bool
    ticks: Sequence[tuple[float, str]]
    y_title: str
    y_range: Sequence[float]
    training: Sequence[float] = ()
    better: Literal["low", "high"] | None = None  # a store may lack it where `is_error` says it

    @classmethod
    def of(cls, path: Path, training: Path | None = None) -> "StoredPath":
        sweep, known = path.along, np.isfinite(path.values)
        levels, values = np.array(sweep.levels, dtype=float), path.values[known]
        ladder = levels if sweep.contenders is None else levels[list(sweep.contenders)]
        ticks = sweep.ticks or ()
        named = ticks if isinstance(ticks, Mapping) else {at: f"{at:,g}" for at in ticks}
        beside = training.values[known] if training else np.array([])
        return cls(
            sweep.key or "",
            (levels[known] if known.any() else levels).tolist(),
            ladder.tolist(),
            values.tolist(),
            path.short or shortened(path.name, 16),
            is_test_error(path),
            sweep.title,
            sweep.ends,
            bool(sweep.log),
            list(named.items()),
            path.name,
            _range(values, path.better == "low") if known.any() else [],
            beside.tolist() if np.isfinite(beside).all() else (),
            path.better,
        )

    @cached_property
    def sweep(self) -> Sweep:
        def name_at(index: int) -> str:
            return level_name(self.key, self.levels[index])

        axis = (self.ends[0], self.ends[1]), self.log, dict(self.ticks) or None
        rungs = [at for at, level in enumerate(self.levels) if level in self.ladder]
        spoken = symbol(self.key)
        return Sweep(self.x_title, spoken, None, self.levels, name_at, *axis, rungs, self.key)

    @cached_property
    def path(self) -> Path:
        values = np.array(self.values or [np.nan] * len(self.levels))
        better = self.better or ("low" if self.is_error else None)
        return Path("result", self.sweep, values, self.name, better=better, colour=theme.TEST)

    def curves(self, revealed: bool) -> list[Path]:
        values = np.array(self.training)
        training = Path("training", self.sweep, values, tr("Training"), colour=theme.TRAIN)
        shown = (training, self.training), (self.path, revealed and self.values)
        return [path for path, is_shown in shown if is_shown]


def _range(values: np.typing.NDArray[np.float64], is_loss: bool) -> list[float]:
    """A wild fit's error may leave the chart, or it would flatten the U."""
    top = min(values.max(), 2.5 * np.median(values) or np.inf) if is_loss else values.max()
    return [min(0.0, 1.1 * float(values.min())), round_up(1.1 * max(float(top), 1e-3))]
