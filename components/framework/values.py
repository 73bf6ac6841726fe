"""A link's texts, read as the values of settings. A bad one gives its default and a notice."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, cast

from components.framework.settings import Setting
from core.checks import InputError
from core.language import tr

T = TypeVar("T")
LONGEST_QUOTE = 30


class LinkValues:
    """Read a value with `values[SETTING]`. Settings are found by key."""

    def __init__(self, settings: Iterable[Setting[Any]], texts: Mapping[str, str]) -> None:
        self.notices: list[str] = []
        self._settings = {setting.key: setting for setting in settings}
        # What the player is told of each value, beside the value itself.
        self._remarks: dict[str, dict[str, Any]] = {key: {} for key in self._settings}
        self._texts = {key: text for key, text in texts.items() if key in self._settings}
        self._values = {key: self._read(setting) for key, setting in self._settings.items()}

    def __getitem__(self, setting: Setting[T]) -> T:
        return cast(T, self._values[setting.key])

    def text(self, key: str) -> str:
        """A setting's value as a link writes it."""
        return self._settings[key].format(self._values[key])

    def settle(self, setting: Setting[T], value: T) -> None:
        """Spell out the value in use. It goes with the user to other views, as a choice does."""
        self._remarks[setting.key]["settled"] = True
        self._values[setting.key] = value

    def rewrite(self, setting: Setting[Any], text: str | None) -> None:
        """Take this text in place of the link's. None is the default."""
        self._texts.pop(setting.key, None)
        if text is not None:
            self._texts[setting.key] = text
        self._values[setting.key] = self._read(self._settings[setting.key])

    def given(self, setting: Setting[Any]) -> bool:
        """Whether the link has a good value of its own for this."""
        return setting.key in self._texts

    @property
    def private(self) -> bool:
        """Whether a user's own data came with the link, so that nothing may be kept."""
        return any(self._settings[key].kept_in != "query" for key in self._texts)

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
                tr(
                    "“{key}={text}” cannot be used: it must be {rule}. "
                    "The default is shown instead.",
                    key=setting.key,
                    text=quote,
                    rule=setting.rule,
                )
            )
            self._remarks[setting.key]["rejection"] = self.notices[-1]
            return setting.default
