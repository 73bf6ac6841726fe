"""One request for a view: its values, and the controls narrowed to what the sample supports."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar, cast

from components.framework.picture import Frames, Picture
from components.framework.settings import Checklist, Choice, Number, Setting, Slider
from components.framework.study import Progress, Study
from components.framework.values import LinkValues
from core.language import tr

T = TypeVar("T")


class Ask(LinkValues):
    def __init__(
        self,
        settings: Iterable[Setting[Any]],
        texts: Mapping[str, str],
        *,
        draft: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self._keys_read: set[str] = set()
        super().__init__(settings, texts)
        self.draft = draft  # only the current frame is wanted
        self.study = Study(progress, self._keys_read)
        self._concealed: set[str] = set()

    def __getitem__(self, setting: Setting[T]) -> T:
        self._keys_read.add(setting.key)
        return super().__getitem__(setting)

    def text(self, key: str) -> str:
        self._keys_read.add(key)
        return super().text(key)

    def given(self, setting: Setting[Any]) -> bool:
        self._keys_read.add(setting.key)
        return super().given(setting)

    def has_read(self, setting: Setting[Any]) -> bool:
        return setting.key in self._keys_read

    def offer(
        self, slider: Slider[Number], ladder: Iterable[Number], default: Number | None = None
    ) -> Number:
        """Give a slider another ladder, bring its value within that, and return the value."""
        if default is not None:
            self.prefer(slider, default)
        return self._narrow(replace(self.slider(slider), ladder=tuple(ladder), most=None))

    def prefer(self, slider: Slider[Number], default: Number) -> Number:
        """Give a slider another default, and return its value."""
        self._settings[slider.key] = replace(self.slider(slider), default=default)
        if slider.key not in self._texts:
            self._values[slider.key] = default
        return self[slider]

    def limit(self, slider: Slider[Number], most: Number) -> Number:
        """Offer nothing above `most`, and return the value."""
        declared = self.slider(slider)
        ladder = tuple(rung for rung in declared.ladder if rung <= most) or (declared.low,)
        return self._narrow(replace(declared, ladder=ladder, most=min(most, declared.high)))

    def choose(self, setting: Setting[T], options: Mapping[str, str], default: T) -> T:
        """Give a Choice or Checklist the options that suit this view, and return its value."""
        declared = cast(Choice | Checklist, self._settings[setting.key])
        narrowed = replace(declared, options=options, default=default)  # type: ignore[arg-type]
        self._settings[setting.key] = narrowed
        self._values[setting.key] = self._read(self._settings[setting.key])
        return self[setting]

    def ignore(self, setting: Setting[Any], texts: Iterable[str]) -> None:
        """Take these values as the default, with no notice: they belong to another view."""
        if self._texts.get(setting.key) in set(texts):
            del self._texts[setting.key]

    def conceal(self, *settings: Setting[Any]) -> None:
        """Hide controls for a reason that the settings alone do not show."""
        self._concealed |= {setting.key for setting in settings}

    def offer_stand_in(self, setting: Setting[Any], text: str) -> None:
        """Give the browser a text to send for this setting from now on, which saves work.

        It stands in for the value that was sent this time, and must give the same answers.
        """
        self._remarks[setting.key]["standIn"] = text

    def slider(self, slider: Slider[Number]) -> Slider[Number]:
        """A slider as it has been narrowed so far."""
        return cast(Slider[Number], self._settings[slider.key])

    def levels(self, slider: Slider[Number]) -> list[Number]:
        """The slider's ladder, with its current value in its place."""
        ladder: tuple[Any, ...] = self.slider(slider).ladder
        return sorted({*ladder, self[slider]}, reverse=ladder[0] > ladder[-1])

    def drawn(self, slider: Slider[Number]) -> list[Number]:
        """The levels that `frames` will want a picture of."""
        return [self[slider]] if self.draft else self.levels(slider)

    def frames(self, slider: Slider[Number], picture: Callable[[Number], Picture]) -> Frames:
        return Frames(slider.key, {slider.format(at): picture(at) for at in self.drawn(slider)})

    def controls(self) -> dict[str, dict[str, Any]]:
        """The state of every control, for the player."""
        return {key: self._control(setting) for key, setting in self._settings.items()}

    def _control(self, setting: Setting[Any]) -> dict[str, Any]:
        state = {
            "given": setting.key in self._texts,
            "hidden": setting.key in self._concealed
            or bool(setting.when and not setting.when(self)),
            **setting.control_state(),
            **self._remarks[setting.key],
        }
        if setting.kept_in == "query":  # the browser already holds the others
            state |= {"value": self.text(setting.key), "default": setting.format(setting.default)}
        return state

    def _narrow(self, slider: Slider[Number]) -> Number:
        wanted = self[slider]
        allowed = min(max(wanted, slider.low), slider.high)
        if allowed != wanted and slider.key in self._texts:
            self.notices.append(
                tr(
                    "With these settings, {key} must be {rule}. "
                    "Showing {shown:g} instead of {wanted:g}.",
                    key=slider.key,
                    rule=slider.rule,
                    shown=allowed,
                    wanted=wanted,
                )
            )
        self._settings[slider.key], self._values[slider.key] = slider, allowed
        return allowed
