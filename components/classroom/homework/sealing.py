"""Seal a homework: one file for the students, and a key for their instructor.

The file is a saved page of a lab that is made for it, and has only the one slider and the pool of
samples. So nothing of the real lab's link, script or findings can come along.
"""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from pydantic import BaseModel, Field

from components.classroom.homework.key import HomeworkKey, Results, Terms
from components.classroom.homework.task import drawn, task_at
from components.framework.ask import Ask
from components.framework.lab import Lab, View
from components.framework.link import Link
from components.framework.picture import Frames
from components.framework.settings import Setting, Slider
from components.framework.study import Progress, unpacked
from components.page.pages import Page
from components.questions.exercise import Unfair
from components.saving.document import Document, SavedView
from components.saving.scenes import Entry, Recipe, saved_scenes
from core.checks import InputError
from core.language import N_, tr

SAMPLES = 30
MOST_DRAWS = 80  # for one sample
PROMPT = N_("Use cross-validation to choose how flexible the model should be, and say why.")
UNFAIR = N_(
    "With these settings most choices are within the tolerance, so a guess would earn the points. "
    "Set a smaller tolerance, or use less noise or more points."
)


class Place(Setting[int]):
    """In the pool. It has no control: assets/classroom/sealed.js sets it from her ID."""

    rule = N_("a whole number")

    def parse(self, text: str) -> int:
        return int(text)


SAMPLE = Place("sample", N_("Sample"), 0)


class Draft(BaseModel):
    """The work on one sample so far. The instructor's browser carries it, and then forgets it."""

    secret: str = Field(default_factory=lambda: secrets.token_hex(16))
    draws: int = 1
    study: Any = None


class Sealed(BaseModel):
    entry: Entry
    element: str  # of the students' file
    results: Results


@dataclass(frozen=True)
class Homework:
    file: str
    key: HomeworkKey


def sealed_homework(
    link: Link, terms: Terms, samples: int = SAMPLES, tick: Callable[[], object] = lambda: None
) -> Homework:
    """`terms` need hold only a prompt. `tick` is called after each sample."""
    task, pool = task_at(link), []
    for place in range(samples):
        made: Draft | Sealed = Draft()
        while isinstance(made, Draft):
            made = advance(task, terms, place, made)
        pool.append(made)
        tick()
    (head, middle, foot), key = wrapping(task, terms, pool)
    first, *others = (it.element for it in pool)
    return Homework("".join([head, first, middle, *others, foot]), key)


def advance(task: Link, terms: Terms, place: int, draft: Draft) -> Draft | Sealed:
    """One batch of the work on the sample for that place in the pool."""
    try:
        made = drawn(task, draft.secret, terms.tolerance, draft.study and unpacked(draft.study))
    except Unfair:
        if draft.draws >= MOST_DRAWS:
            raise InputError(tr(UNFAIR)) from None
        return Draft(draws=draft.draws + 1)
    if isinstance(made, Progress):
        return Draft(secret=draft.secret, draws=draft.draws, study=made.packed())
    frames, slider = made.frames, _slider(task, made.scene.frames.key)
    ladder = tuple(map(slider.parse, made.results.levels))
    own = replace(slider, ladder=ladder, most=None, default=slider.parse(made.start))
    (saved,) = saved_scenes(Recipe(_link(terms, own, frames).changed({SAMPLE.key: str(place)})))
    return Sealed(entry=saved.entry, element=saved.parcel.element, results=made.results)


def wrapping(task: Link, terms: Terms, pool: Sequence[Sealed]) -> tuple[Sequence[str], HomeworkKey]:
    """What goes before the first sample's element, after it, and after the others; and the key."""
    title, prompt = terms.title.strip(), terms.prompt.strip() or tr(PROMPT)
    name = secrets.token_hex(4)
    terms = terms.model_copy(update={"title": title or tr("Homework {name}", name=name)})
    setting = pool[0].entry.frameKey
    link = _link(terms, _slider(task, setting), Frames(setting, {}))
    page = Page(link.lab.name, link.lab.path, terms.title, link.lab)
    places = {SAMPLE.key: [str(place) for place in range(len(pool))]}
    view = SavedView(link, places, [it.entry for it in pool])
    head, middle, foot = Document([page], [view]).around_scenes(page.window_title)
    # Before the parcels, so that it is there when the player starts.
    about = f'<p id="sealed" data-name="{name}" data-samples="{len(pool)}" hidden>'
    opening = head.index('<p id="opening"')
    head = f"{head[:opening]}{about}{escape(prompt)}</p>\n{head[opening:]}"
    key = HomeworkKey(name=name, link=str(task), terms=terms, samples=[it.results for it in pool])
    return (head, middle, foot), key


def _slider(task: Link, key: str) -> Slider[Any]:
    if not isinstance(slider := task.settings.get(key), Slider):
        raise InputError(
            tr("The request is not one that this page makes. Reload it, and try again.")
        )
    return replace(slider, when=None, folded=False, resets=())


def _link(terms: Terms, slider: Slider[Any], frames: Frames) -> Link:
    def shown(_: Ask) -> Frames:
        return frames

    views, scripts = [View("task", terms.title, shown)], ("classroom/sealed.js",)
    lab = Lab("homework", "homework", terms.title, views, lambda: [slider, SAMPLE], scripts)
    return Link(lab, {"without": "hide"})
