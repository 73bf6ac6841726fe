"""One request for a view: the link's settings, checked, and what the lab learns about them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

import numpy as np

from components.picture import Frames, Picture
from components.settings import Choice, Number, Setting, Several, Slider
from components.study import STALE, Progress, advanced
from core.checks import Floats, InputError

T = TypeVar("T")
LONGEST_QUOTE = 30


class Ask:
    """Read a value with `ask[SETTING]`. Settings are found by key."""

    def __init__(
        self,
        settings: Iterable[Setting[Any]],
        texts: Mapping[str, str],
        *,
        draft: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self.draft = draft  # a slider is moving, so only the current frame is wanted
        self.progress = progress
        self.notices: list[str] = []
        self._concealed: set[str] = set()
        self._settings = {setting.key: setting for setting in settings}
        self._texts = {key: text for key, text in texts.items() if key in self._settings}
        self._values = {key: self._read(setting) for key, setting in self._settings.items()}

    def __getitem__(self, setting: Setting[T]) -> T:
        return cast(T, self._values[setting.key])

    def text(self, key: str) -> str:
        """A setting's value as a link writes it."""
        return self._settings[key].format(self._values[key])

    def offer(
        self, slider: Slider[Number], ladder: Iterable[Number], default: Number | None = None
    ) -> Number:
        """Give a slider another ladder, bring its value within that, and return the value."""
        if default is not None:
            self.prefer(slider, default)
        return self._narrow(replace(self._slider(slider), ladder=tuple(ladder), most=None))

    def prefer(self, slider: Slider[Number], default: Number) -> Number:
        """Give a slider another default, and return its value."""
        self._settings[slider.key] = replace(self._slider(slider), default=default)
        if slider.key not in self._texts:
            self._values[slider.key] = default
        return self[slider]

    def limit(self, slider: Slider[Number], most: Number) -> Number:
        """Offer nothing above `most`, and return the value."""
        declared = self._slider(slider)
        ladder = tuple(rung for rung in declared.ladder if rung <= most) or (declared.low,)
        return self._narrow(replace(declared, ladder=ladder, most=min(most, declared.high)))

    def choose(self, setting: Setting[T], options: Mapping[str, str], default: T) -> T:
        """Give a Choice or Several the options that suit this view, and return its value."""
        declared = cast(Choice | Several, self._settings[setting.key])
        narrowed = replace(declared, options=options, default=default)  # type: ignore[arg-type]
        self._settings[setting.key] = narrowed
        self._values[setting.key] = self._read(self._settings[setting.key])
        return self[setting]

    def conceal(self, *settings: Setting[Any]) -> None:
        """Hide controls for a reason that the settings alone do not show."""
        self._concealed |= {setting.key for setting in settings}

    def levels(self, slider: Slider[Number]) -> list[Number]:
        """The slider's ladder, with its current value in its place."""
        ladder: tuple[Any, ...] = self._slider(slider).ladder
        return sorted({*ladder, self[slider]}, reverse=ladder[0] > ladder[-1])

    def drawn(self, slider: Slider[Number]) -> list[Number]:
        """The levels that `frames` will want a picture of."""
        return [self[slider]] if self.draft else self.levels(slider)

    def frames(self, slider: Slider[Number], picture: Callable[[Number], Picture]) -> Frames:
        return Frames(slider.key, {slider.format(at): picture(at) for at in self.drawn(slider)})

    def study(self, total: int, batch: Callable[[int], Mapping[str, Any]]) -> Progress:
        """Run the next of `total` batches, and return the sum of all so far.

        `batch(index)` gives named arrays, the same shapes each time, and should take about 0.2 s.
        The player asks again until the study is finished, or until the user moves on.
        """
        before = self.progress
        if before and before.total != total:
            raise InputError(STALE)
        self.progress = advanced(before, total, batch(before.done if before else 0))
        return self.progress

    def repeats(self, seeds: Sequence[int], per_batch: int, one: Callable[[int], Floats]) -> Floats:
        """A study that keeps `one(seed)` for each seed. Returns those done so far, stacked."""

        def batch(index: int) -> dict[str, Floats]:
            share = slice(index * per_batch, (index + 1) * per_batch)
            fresh = np.array([one(seed) for seed in seeds[share]])
            results = np.zeros((len(seeds), *fresh.shape[1:]))
            results[share] = fresh
            return {"results": results}

        progress = self.study(-(-len(seeds) // per_batch), batch)
        return progress.tally["results"][: progress.done * per_batch]

    def controls(self) -> dict[str, dict[str, Any]]:
        """The state of every control, for the player."""
        return {key: self._control(setting) for key, setting in self._settings.items()}

    def _control(self, setting: Setting[Any]) -> dict[str, Any]:
        state = {
            "given": setting.key in self._texts,
            "hidden": setting.key in self._concealed
            or bool(setting.when and not setting.when(self)),
            **setting.control_state(),
        }
        if setting.kept_in == "query":  # the browser already holds the others
            state |= {"value": self.text(setting.key), "default": setting.format(setting.default)}
        return state

    def _slider(self, slider: Slider[Number]) -> Slider[Number]:
        return cast(Slider[Number], self._settings[slider.key])

    def _narrow(self, slider: Slider[Number]) -> Number:
        wanted = self[slider]
        allowed = min(max(wanted, slider.low), slider.high)
        if allowed != wanted and slider.key in self._texts:
            self.notices.append(
                f"With these settings, {slider.key} must be {slider.rule}. "
                f"Showing {allowed:g} instead of {wanted:g}."
            )
        self._settings[slider.key], self._values[slider.key] = slider, allowed
        return allowed

    def _read(self, setting: Setting[T]) -> T:
        text = self._texts.get(setting.key)
        if text is None:
            return setting.default
        try:
            return setting.parse(text.strip())
        except InputError:
            raise
        except ValueError:
            del self._texts[setting.key]
            quote = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"
            self.notices.append(
                f"“{setting.key}={quote}” cannot be used: it must be {setting.rule}. "
                "The default is shown instead."
            )
            return setting.default


def showing(choice: Choice, *names: str) -> Callable[[Ask], bool]:
    """A `when` that holds while `choice` is one of `names`."""
    return lambda ask: ask[choice] in names


def tabs(titles: Mapping[str, str], resets: Sequence[str] = ()) -> Choice:
    """A lab's views, the first being the one it opens on."""
    return Choice("view", "View", next(iter(titles)), titles, style="tabs", resets=tuple(resets))
