"""The flexibility slider of any model family, narrowed to what a sample supports."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from components.framework.ask import Ask
from components.framework.picture import Frames, Picture
from components.framework.settings import Slider, Values, When
from components.framework.study import expect
from components.teaching.families import FAMILIES, knobs_of
from components.teaching.family import Family, Knob
from core.checks import Floats, Indices
from core.language import tr
from core.models.base import Fit, Model
from core.sample import Sample
from core.ties import lowest

FEWEST_LEVELS = 4
SECOND = "2"
PLANE_POINTS = 20_000  # about what a boundary and its test error ask of a fit


def knob_slider(knob: Knob, when: When | None = None, suffix: str = "") -> Slider[Any]:
    return Slider(
        knob.key + suffix,
        knob.title,
        knob.default,
        knob.ladder,
        ends=knob.ends,
        step_label=knob.step_label,
        most=knob.largest,
        when=when,
    )


def knob_sliders(
    family: Callable[[Values], Family | None],
    among: Iterable[Family] | None = None,
    suffix: str = "",
) -> list[Slider[Any]]:
    """A slider for each knob and dial in the catalogue. Only those of the family in view show."""

    def shown(knob: Knob) -> When:
        return lambda values: knob in getattr(family(values), "knobs", ())

    knobs = knobs_of(FAMILIES.values() if among is None else among)
    return [knob_slider(knob, shown(knob), suffix) for knob in knobs]


def second_sliders(
    family: Callable[[Values], Family | None],
    among: Iterable[Family],
    label: str,
    defaults: Mapping[str, float],
) -> list[Slider[Any]]:
    """Those of a second fit, whose keys end in SECOND. By default it is a rigid one."""
    families = list(among)
    rigid = {f.knob.key: f.knob.ladder[min(1, len(f.knob.ladder) - 1)] for f in families if f.knob}
    return [
        replace(
            slider,
            label=tr(label, symbol=symbol_title(knob)),
            default={**rigid, **defaults}.get(knob.key, knob.default),
            ends=("", ""),
            step_label="",
        )
        for knob, slider in zip(
            knobs_of(families), knob_sliders(family, families, SECOND), strict=True
        )
    ]


def symbol_title(knob: Knob) -> str:
    """To begin a label: "Degree", but "df"."""
    return knob.symbol if len(knob.symbol) < 3 else str(knob.symbol).capitalize()


def family_titles(families: Mapping[str, Family]) -> dict[str, str]:
    return {name: family.title for name, family in families.items()}


def affordable(family: Family, sample: Sample, fits: int, **dials: Any) -> Sequence[Any]:
    """The rungs at which `fits` refits each take no longer than a user will wait. Maybe none."""
    ladder = list(family.ladder)
    while fits * family.cost(ladder, sample, **dials) > family.most_seconds:
        if len(ladder) <= FEWEST_LEVELS:
            return []
        if family.one_fit:
            ladder.remove(max(ladder))
        else:
            places = np.linspace(0, len(ladder) - 1, max(FEWEST_LEVELS, 2 * len(ladder) // 3))
            ladder = [ladder[round(place)] for place in places]
    return ladder


class Flexibility:
    """A family at the levels on offer, from rigid to flexible. With no knob, there is one level.

    `fits` is how often the view fits each level; a costly family then gets fewer levels.
    `suffix` follows the keys of its sliders. `components.teaching.filling` runs a slow family.
    """

    def __init__(
        self,
        ask: Ask,
        family: Family,
        sample: Sample,
        fold_ids: Indices | None = None,
        most: float = float("inf"),
        *,
        fits: int = 1,
        suffix: str = "",
        standardise: bool = False,
    ) -> None:
        self.ask, self.family, self.sample = ask, family, sample
        self.standardise = standardise
        self.dials = {dial.key: ask[knob_slider(dial, suffix=suffix)] for dial in family.dials}
        self._slider = knob_slider(family.knob, suffix=suffix) if family.knob else None
        self.ladder: Sequence[Any] = [1]  # the slider's own levels, over which a best is chosen
        self.levels: Sequence[Any] = [1]  # those and a typed one, as far as they are computed
        self.drawn: Sequence[Any] = [1]
        self.level: Any = 1
        self.complete = True
        options: dict[str, Any] = {"classes": bool(sample.classes), "standardise": standardise}
        options |= self.dials
        if self._slider:
            self._narrow(
                self._slider, min(family.model(**options).limit(sample, fold_ids), most), fits
            )
        self.model: Model = family.model(self.levels, **options)
        if not ask.private:
            self.model = self.model.remembering((family, *options.items()))
        self.queries = PLANE_POINTS if sample.inputs > 1 else PLANE_POINTS // 8
        expect(self.cost([self.level], self.queries))

    def cost(self, levels: Sequence[float], queries: int = 0) -> float:
        return self.family.cost(levels, self.sample, queries, **self.dials)

    def reach(self, levels: Iterable[float]) -> None:
        """Keep to the levels that a study has come to so far."""
        reached = set(levels)
        self.complete = len(reached) == len(self.levels)
        self.levels = [level for level in self.levels if level in reached]
        self.drawn = [level for level in self.drawn if level in reached]
        self.model = self.model.at(self.levels)

    @property
    def places(self) -> list[int]:
        """Where the slider's own values are among the levels."""
        rungs = set(self.ladder)
        return [i for i, level in enumerate(self.levels) if level in rungs] or [0]

    def best(self, errors: Floats) -> int:
        """The index of the lowest error. A typed level does not compete: a link has one answer."""
        places = self.places
        return places[lowest(errors.take(places))]

    def name_at(self, index: int) -> str:
        return self.family.name_at(self.levels[index])

    def title_at(self, index: int) -> str:
        return self.family.title_at(self.levels[index])

    def drawn_at(self, index: int) -> int:
        """Where a level is among those that are drawn."""
        return self.drawn.index(self.levels[index])

    def drawn_fit(self, fit: Fit) -> Fit:
        """`model`'s fit, at the levels that are drawn alone."""
        whole = len(self.drawn) == len(self.levels)
        return fit if whole else self.model.at(self.drawn).fit(fit.train)

    def frames(self, picture: Callable[[int], Picture]) -> Frames | Picture:
        """`picture(index)` for each index into `levels` that this request draws."""
        if self._slider is None:
            return picture(0)
        pictures = {self._slider.format(at): picture(self.levels.index(at)) for at in self.drawn}
        return Frames(self._slider.key, pictures)

    def source(self, level: float) -> str:
        """The Python that makes this family's model at one level."""
        return repr(self.model.at([level]))

    def _narrow(self, slider: Slider[Any], most: float, fits: int) -> None:
        ask = self.ask
        ladder = affordable(self.family, self.sample, fits, **self.dials)
        if len(ladder) < len(slider.ladder):
            ask.offer(slider, ladder or slider.ladder[:FEWEST_LEVELS])
            ask.notices.append(
                tr(
                    "{title} is slow with these settings, so its slider has fewer stops.",
                    title=self.family.title,
                )
            )
        most = min(most, ask.slider(slider).high)
        self.level = ask.limit(slider, int(most) if slider.whole else float(most))
        self.ladder = ask.slider(slider).ladder
        self.levels, self.drawn = ask.levels(slider), ask.drawn(slider)
