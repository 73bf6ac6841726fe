"""Which controls of a view stay live, and over which values.

Every combination of their values is computed ahead, so each live control multiplies the size of
the file and the work. The slider with frames is free: every scene has all of them.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from math import prod
from typing import Any

from components.framework.answers import HIDE
from components.framework.link import OWN_SAMPLE, Link
from components.framework.picture import Figure
from components.framework.settings import (
    LARGEST_SEED,
    Checklist,
    Choice,
    Seed,
    Setting,
    Slider,
    Switch,
)
from components.saving.scenes import Recipe
from core.checks import InputError
from core.language import N_, tr

FEWEST_RUNGS = 3
MOST_RUNGS = 21
SHORT_LADDER = 12  # kept whole, if it is one that a button steps through
FEWEST_SAMPLES, MOST_SAMPLES = 3, 5
OWN_SAMPLES = 10  # for `seed=own`, dealt among the readers
LONGEST_CHECKLIST = 3
REVEAL = "reveal"  # a lab's own switch for Reveal, as in predict.js
LARGEST_MEGABYTES = 25
MOST_SECONDS = 200


@dataclass(frozen=True)
class Budget:
    """For one view. It is a guide: controls that the author names are live in any case."""

    bytes: float
    seconds: float


@dataclass(frozen=True)
class Axis:
    """A control that could be live, over `fewest` to `most` of its values."""

    setting: Setting[Any]
    rungs: Sequence[str]  # in the control's order
    current: str
    fewest: int
    most: int
    spread: float = 0.0  # for a slider, the share of its ladder that the values cover

    def values(self, count: int) -> list[str]:
        if not self.spread or count >= len(self.rungs):
            return list(self.rungs[:count])
        here, last = self.rungs.index(self.current), len(self.rungs) - 1
        stride = max(1.0, min(self.spread * last / (count - 1), last / count))
        strides = sorted(range(-count, count + 1), key=abs)
        places = [here + round(stride * number) for number in strides]
        inside = [place for place in dict.fromkeys(places) if 0 <= place <= last]
        return [self.rungs[place] for place in sorted(inside[:count])]


@dataclass(frozen=True)
class Plan:
    link: Link
    frame_key: str
    whole: bool
    live: Mapping[str, Sequence[str]]  # all but the slider with frames
    opening: Mapping[str, str]  # each live control's value in the link
    scene_bytes: int
    scene_seconds: float
    offered: Sequence[str] = ()  # the controls that could be live

    @property
    def count(self) -> int:
        return prod(map(len, self.live.values()))

    @property
    def bytes(self) -> int:
        return self.count * self.scene_bytes

    @property
    def live_keys(self) -> list[str]:
        return [self.frame_key, *self.live] if self.frame_key and self.whole else list(self.live)

    def changes(self) -> Iterator[dict[str, str | None]]:
        """How each scene's settings differ from the link's, the link's own first. None drops."""
        resets = {setting.key: setting.resets for setting in self.link.lab.settings}
        ordered = [sorted(texts, key=self.opening[k].__ne__) for k, texts in self.live.items()]
        for texts in product(*ordered):
            chosen = dict(zip(self.live, texts, strict=True))
            moved = {key: text for key, text in chosen.items() if text != self.opening[key]}
            resetting = (reset.partition("=") for key in moved for reset in resets[key])
            reset = {key: text if sign else None for key, sign, text in resetting}
            # A default may depend on another control, so the values that stay are spelt out too.
            yield {**reset, **chosen} if moved else {}

    def recipes(self) -> list[Recipe]:
        return [Recipe(self.link.changed(it), self.whole, not it) for it in self.changes()]


class Planner:
    """`scene_bytes` is the size of the link's own scene, once saved."""

    def __init__(self, link: Link, scene_bytes: int) -> None:
        texts = link.bare().changed({HIDE.key: link.texts.get(HIDE.key)}).texts
        self.scene = scene = link.lab.scene(texts, draft=True)
        seconds = scene.ask.study.seconds
        self._bare = Plan(link, scene.frames.key, True, {}, {}, scene_bytes, seconds)
        figures = [card for card in scene.picture.cards if isinstance(card, Figure)]
        self._pointed = {k for f in figures for p in f.pointers for k in (p.x, p.y) if k}
        controls = scene.ask.controls()
        self._dealt = {
            key for key, text in link.texts.items() if (key, text) == ("seed", OWN_SAMPLE)
        }
        found = (
            self._axis(setting, controls[setting.key])
            for setting in link.lab.settings
            if setting.kept_in == "query" and setting.key not in link.withheld - self._dealt
            if not controls[setting.key]["hidden"]
        )
        self.axes = {axis.setting.key: axis for axis in found if axis and len(axis.rungs) > 1}

    def plan(
        self, budget: Budget, live: Collection[str] | None = None, asked: Collection[str] = ()
    ) -> Plan:
        """With no `live`, those that a tour has `asked` for stay, and then the most useful."""
        bare = self._bare
        room = min(budget.bytes / bare.scene_bytes, round(budget.seconds / bare.scene_seconds, 6))
        if unknown := [key for key in live or () if key not in self.axes]:
            said = N_("“{key}” cannot be live in this view. Choose from {keys}.")
            if not self.axes:
                said = N_("“{key}” cannot be live in this view, and nor can any other control.")
            raise InputError(tr(said, key=unknown[0], keys=", ".join(self.axes)))
        needed = [key for key in self.axes if key in (REVEAL, *asked)] if live is None else live
        needed = [*needed, *self._dealt & self.axes.keys()]
        counts = {key: self.axes[key].fewest for key in needed if key != bare.frame_key}
        for tier in self._tiers() if live is None else [[]]:
            for key in tier:
                if key not in counts and prod(counts.values()) * self.axes[key].fewest <= room:
                    counts[key] = self.axes[key].fewest
            while growing := [key for key in counts if self._can_grow(key, counts, room)]:
                counts[min(growing, key=lambda key: counts[key] / self.axes[key].most)] += 1
        kept = self.axes if live is None else live
        return replace(
            bare,
            offered=list(self.axes),
            whole=bare.frame_key in kept or not bare.frame_key,
            live={key: self.axes[key].values(counts[key]) for key in self.axes if key in counts},
            opening={key: self.axes[key].current for key in counts},
        )

    def _can_grow(self, key: str, counts: Mapping[str, int], room: float) -> bool:
        grown = prod(counts.values()) / counts[key] * (counts[key] + 1)
        return counts[key] < self.axes[key].most and grown <= room

    def _tiers(self) -> list[list[str]]:
        """Controls by importance. A tier gets only the room that those above it cannot use."""
        settings = [a.setting for key, a in self.axes.items() if key != self._bare.frame_key]
        pointed = [s.key for s in settings if s.key in self._pointed]
        stepped = [s.key for s in settings if isinstance(s, Slider) and s.step_label]
        others = [s for s in settings if not s.folded and s.key not in pointed]
        sliders = [s.key for s in others if isinstance(s, Slider)]
        seeds = [
            s.key for s in settings if isinstance(s, Seed) and (s in others or s.key == "seed")
        ]
        return [pointed, stepped + sliders[:2] + seeds[:1], sliders + seeds]

    def _axis(self, setting: Setting[Any], control: dict[str, Any]) -> Axis | None:
        current = control["value"]
        if isinstance(setting, Slider):
            ladder = control["ladder"]
            texts = {*map(setting.format, ladder), current}
            rungs = sorted(texts, key=float, reverse=bool(ladder[0] > ladder[-1]))
            stepped = bool(setting.step_label) and len(rungs) <= SHORT_LADDER
            fewest = len(rungs) if stepped else min(FEWEST_RUNGS, len(rungs))
            spread = 1.0 if setting.key in self._pointed or len(rungs) <= MOST_RUNGS else 0.5
            return Axis(setting, rungs, current, fewest, min(len(rungs), MOST_RUNGS), spread)
        if setting.key in self._dealt:
            seeds = [str(int(current) + i) for i in range(OWN_SAMPLES)]
            return Axis(setting, seeds, current, OWN_SAMPLES, OWN_SAMPLES)
        if isinstance(setting, Seed):
            seeds = [str((int(current) + i) % (LARGEST_SEED + 1)) for i in range(MOST_SAMPLES)]
            return Axis(setting, seeds, current, FEWEST_SAMPLES, MOST_SAMPLES)
        if isinstance(setting, Switch):
            return Axis(setting, ["0", "1"], current, 2, 2)
        if not isinstance(setting, Choice | Checklist):
            return None
        options = list(dict(control.get("options", setting.options)))
        if isinstance(setting, Checklist):
            if len(options) > LONGEST_CHECKLIST:
                return None
            sizes = range(len(options) + 1)
            options = [",".join(some) for size in sizes for some in combinations(options, size)]
            current = next(o for o in options if {*o.split(",")} == {*current.split(",")})
        return Axis(setting, options, current, len(options), len(options))


def require_within_limits(plans: Sequence[Plan], other_bytes: int) -> None:
    megabytes = (other_bytes + sum(plan.bytes for plan in plans)) / 1e6
    count = sum(plan.count for plan in plans)
    if megabytes > LARGEST_MEGABYTES:
        raise InputError(
            tr(
                "That would be {count:,} combinations of settings and about "
                "{value:,.0f} MB, and a saved page may have {largest_megabytes} MB. "
                "Keep fewer controls live.",
                count=count,
                value=megabytes,
                largest_megabytes=LARGEST_MEGABYTES,
            )
        )
    if any(plan.count > 1 and plan.count * plan.scene_seconds > MOST_SECONDS for plan in plans):
        raise InputError(
            tr(
                "That would be {count:,} combinations of settings, which would take "
                "too long to compute. Keep fewer controls live.",
                count=count,
            )
        )
