"""The flexibility slider of any model family, narrowed to what a sample supports."""

from collections.abc import Callable, Sequence
from typing import Any

from components.framework.ask import Ask
from components.framework.picture import Frames, Picture
from components.framework.settings import Slider, Values, When
from core.checks import Indices
from core.models.catalogue import FAMILIES, KNOBS, Family, Knob
from core.sample import Sample


def knob_slider(knob: Knob, when: When | None = None) -> Slider[int]:
    return Slider(
        knob.key,
        knob.title,
        knob.default,
        knob.ladder,
        ends=("rigid", "flexible"),
        most=knob.largest,
        when=when,
    )


def knob_sliders(family: Callable[[Values], str]) -> list[Slider[int]]:
    """A slider for each knob in the catalogue. Only that of the family in view, if any, shows."""

    def chosen(knob: Knob) -> When:
        return lambda ask: family(ask) in FAMILIES and FAMILIES[family(ask)].knob is knob

    return [knob_slider(knob, chosen(knob)) for knob in KNOBS]


def family_titles(families: dict[str, Family]) -> dict[str, str]:
    return {name: family.title for name, family in families.items()}


class Flexibility:
    """A family at the levels on offer, from rigid to flexible. With no knob, there is one level.

    `options` go to the family's constructor, if it has a knob.
    """

    def __init__(
        self,
        ask: Ask,
        family: Family,
        sample: Sample,
        fold_ids: Indices | None = None,
        most: float = float("inf"),
        **options: Any,
    ) -> None:
        self._ask = ask
        self.family = family
        self._slider = knob_slider(family.knob) if family.knob else None
        self.levels: Sequence[int] = [1]
        self.drawn: Sequence[int] = [1]
        self.level, self._limit = 1, 0.0
        if self._slider:
            self._limit = min(family.model().limit(sample, fold_ids), most, self._slider.high)
            self.level = ask.limit(self._slider, int(self._limit))
            self.levels, self.drawn = ask.levels(self._slider), ask.drawn(self._slider)
        self.model = family.model(self.levels, **options)

    def allows(self, level: int) -> bool:
        return self._slider is not None and self._slider.low <= level <= self._limit

    def name_at(self, index: int) -> str:
        return self.family.name_at(self.levels[index])

    def title_at(self, index: int) -> str:
        return self.family.title_at(self.levels[index])

    def frames(self, picture: Callable[[int], Picture]) -> Frames | Picture:
        """`picture(index)` for each index into `levels` that this request draws."""
        if self._slider is None:
            return picture(0)
        return self._ask.frames(self._slider, lambda level: picture(self.levels.index(level)))

    def source(self, level: int) -> str:
        """The Python that makes this family's model at one level."""
        return repr(self.model.at([level]))
