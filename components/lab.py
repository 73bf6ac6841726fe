"""A lab is its settings and one pure function from them to what the stage shows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from components.answers import HIDE, answers_in, without_answers
from components.ask import Ask
from components.picture import Frames, Picture
from components.settings import Setting
from components.study import Progress


@dataclass(frozen=True)
class Scene:
    """A lab's answer to one request."""

    ask: Ask
    frames: Frames
    answers: Sequence[str]  # what could be hidden, whether or not it is

    @property
    def picture(self) -> Picture:
        """The frame that the link asked for."""
        return self.frames.pictures[self.ask.text(self.frames.key) if self.frames.key else ""]


@dataclass(frozen=True)
class Lab:
    name: str
    path: str  # below the server's root, with no slash
    title: str
    settings: Sequence[Setting[Any]]  # in the order of the rail; the first slider is the main one
    view: Callable[[Ask], Picture | Frames]
    scripts: Sequence[str] = ()  # modules in assets/ that only this page needs

    def scene(
        self, texts: Mapping[str, str], *, draft: bool = False, progress: Progress | None = None
    ) -> Scene:
        ask = Ask([*self.settings, HIDE], texts, draft=draft, progress=progress)
        shown = self.view(ask)
        if ask.progress is progress:  # this view is no study, whatever was sent
            ask.progress = None
        frames = shown if isinstance(shown, Frames) else Frames("", {"": shown})
        answers = answers_in(next(iter(frames.pictures.values())))
        return Scene(ask, without_answers(frames, ask[HIDE]), answers)

    def finished_scene(self, texts: Mapping[str, str], *, draft: bool = False) -> Scene:
        """The scene once its study, if it has one, has run to the end."""
        scene = self.scene(texts, draft=draft)
        while scene.ask.progress and not scene.ask.progress.finished:
            scene = self.scene(texts, draft=draft, progress=scene.ask.progress)
        return scene
