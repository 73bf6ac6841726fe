"""A lab's link, taken apart. Links are only ever parsed, and never fetched."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode, urlsplit

from components.framework.answers import HIDE
from components.framework.lab import Lab, Scene
from components.framework.query import read_query
from components.framework.settings import Setting, Slider
from components.labs.catalogue import LABS
from core.checks import InputError

NOT_FOLLOWED = {"present", "embed", "assignment"}


@dataclass(frozen=True)
class Link:
    lab: Lab
    texts: Mapping[str, str]  # settings, and the keys of the page around them

    @classmethod
    def read(cls, address: str, *, private: bool = False) -> "Link":
        """From any server, as only the last part of its path names the lab.

        The fragment, which holds a user's own points, is dropped unless `private`.
        """
        try:
            parts = urlsplit(address)
        except ValueError:
            raise InputError("This is not a link.") from None
        path = parts.path.rpartition("/")[2]
        lab = next((lab for lab in LABS.values() if lab.path == path), None)
        if lab is None:
            raise InputError("This is not a link to a lab.")
        texts = read_query(f"{parts.query}&{parts.fragment * private}")
        places = ("query", "fragment") if private else ("query",)
        barred = {setting.key for setting in lab.settings if setting.kept_in not in places}
        return cls(lab, {key: text for key, text in texts.items() if key not in barred})

    def __str__(self) -> str:
        return f"./{self.lab.path}?{urlencode(self.texts, safe=',')}".rstrip("?")

    @property
    def settings(self) -> dict[str, Setting[Any]]:
        return {setting.key: setting for setting in self.lab.settings}

    @property
    def hidden(self) -> set[str]:
        return set(HIDE.parse(self.texts.get(HIDE.key, "")))

    def changed(self, changes: Mapping[str, str]) -> "Link":
        return replace(self, texts={**self.texts, **changes})

    def only(self, keys: Collection[str]) -> "Link":
        return replace(self, texts={key: text for key, text in self.texts.items() if key in keys})

    def bare(self) -> "Link":
        """The lab's own settings, with nothing hidden."""
        return self.only(self.settings)

    def locked(self, *, free: Collection[str], hide: Collection[str]) -> "Link":
        """With only the controls that are `free`, and no way to reveal what is hidden."""
        without = [key for key in [*self.settings, "hide"] if key not in free]
        hiding = {"hide": ",".join(sorted(hide))} if hide else {}
        return self.bare().changed(hiding | {"without": ",".join(without)})

    def followed(self) -> "Link":
        """As another screen follows it: displayed in its own way, and unable to reveal."""
        without = ",".join(filter(None, [self.texts.get("without"), "hide"]))
        return self.only(set(self.texts) - NOT_FOLLOWED).changed({"without": without})

    def scene(self, *, finished: bool = True) -> Scene:
        """The current frame alone, with nothing hidden."""
        play = self.lab.finished_scene if finished else self.lab.scene
        return play(self.bare().texts, draft=True)


def shown_texts(scene: Scene) -> dict[str, str]:
    """The value in use of each control that shows, in the order of the rail."""
    controls = scene.ask.controls().items()
    return {key: it["value"] for key, it in controls if "value" in it and not it["hidden"]}


def shown_sliders(link: Link, scene: Scene) -> dict[str, Slider[Any]]:
    """The sliders that show, as the sample has narrowed them. The main one comes first."""
    keys, declared = sorted(shown_texts(scene), key=scene.frames.key.__ne__), link.settings
    sliders = [scene.ask.slider(it) for key in keys if isinstance(it := declared.get(key), Slider)]
    return {slider.key: slider for slider in sliders if len(slider.ladder) > 1}
