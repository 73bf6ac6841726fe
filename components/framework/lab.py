"""A lab is its settings and its views: pure functions from them to what the stage shows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from components.framework.answers import HIDE, answers_in, without_answers
from components.framework.ask import Ask
from components.framework.picture import Frames, Picture
from components.framework.settings import VIEW, Setting
from components.framework.study import Progress, to_the_end
from components.framework.values import LinkValues
from core.language import N_, tr
from core.reporting import silence

# In place of a caption, which would draw its conclusion from half of the evidence.
UNFINISHED = N_("Still working: the picture is not complete, and its numbers may yet change.")


@dataclass(frozen=True)
class Scene:
    """A lab's answer to one request."""

    ask: Ask
    frames: Frames
    revealed: Frames | None = None  # the frames before anything was hidden

    @property
    def answers(self) -> Sequence[str]:
        """What could be hidden, whether or not it is."""
        return answers_in(next(iter(self.revealed.pictures.values()))) if self.revealed else ()

    @property
    def picture(self) -> Picture:
        """The frame that the link asked for."""
        return self.frames.pictures[self.ask.text(self.frames.key) if self.frames.key else ""]


@dataclass(frozen=True)
class View:
    key: str
    title: str
    render: Callable[[Ask], Picture | Frames]


@dataclass(frozen=True)
class Lab:
    name: str
    path: str  # below the server's root, with no slash
    title: str
    views: Sequence[View]  # it opens on the first
    # In the order of the rail; the first slider that shows is the main one.
    controls: Callable[[], Sequence[Setting[Any]]]
    scripts: Sequence[str] = ()  # modules in assets/ that only this page needs
    files_have_prose: bool = False  # then its downloads are in the reader's language

    @property
    def settings(self) -> list[Setting[Any]]:
        """Made afresh, because a family that joins the catalogue brings a slider with it."""
        titles = {view.key: view.title for view in self.views}
        tabs = replace(VIEW, default=self.views[0].key, options=titles)
        return [tabs, *self.controls()]

    @silence()
    def scene(
        self, texts: Mapping[str, str], *, draft: bool = False, progress: Progress | None = None
    ) -> Scene:
        ask = Ask([*self.settings, HIDE], texts, draft=draft, progress=progress)
        shown = next(view for view in self.views if view.key == ask[VIEW]).render(ask)
        if ask.study.progress is progress:  # this view is no study, whatever was sent
            ask.study.progress = None
        frames = shown if isinstance(shown, Frames) else Frames("", {"": shown})
        if ask.study.pending:
            unsaid = {at: replace(p, caption=tr(UNFINISHED)) for at, p in frames.pictures.items()}
            frames = replace(frames, pictures=unsaid)
        hidden = LinkValues([HIDE], texts)[HIDE]  # `ask` records what the view itself reads
        return Scene(ask, without_answers(frames, hidden), frames)

    def finished_scene(self, texts: Mapping[str, str], *, draft: bool = False) -> Scene:
        """The scene once its study, if it has one, has run to the end."""

        def batch(progress: Progress | None) -> Scene | Progress:
            scene = self.scene(texts, draft=draft, progress=progress)
            return scene.ask.study.pending or scene

        return to_the_end(batch)
