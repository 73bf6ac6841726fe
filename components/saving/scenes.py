"""One combination of settings, computed to the end and packed with every way of hiding answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations
from typing import Any

import orjson

from components.figures.tables import table_of
from components.framework.answers import ANSWERS, HIDE, without_answers
from components.framework.lab import Lab, Scene
from components.framework.picture import Column, Figure, Frames, Picture
from components.framework.settings import VIEW, Choice, Switch
from components.framework.study import Progress
from components.saving.packing import packed
from components.saving.parcels import Parcel
from components.server.downloads import download
from components.server.encoding import scene_json
from core.checks import InputError

HIDINGS = [kinds for size in range(len(ANSWERS) + 1) for kinds in combinations(ANSWERS, size)]
MOST_CSV_CELLS = 600


@dataclass(frozen=True)
class Recipe:
    lab: Lab
    texts: Mapping[str, str]
    whole: bool  # every frame, not only the one that `texts` names
    locked: bool  # what `texts` hides stays hidden, and so is left out
    must_work: bool = True  # false where the lab's refusal is itself what to save

    @property
    def key(self) -> object:
        """Equal for recipes that give the same scenes."""
        texts = {k: text for k, text in self.texts.items() if self.locked or k != HIDE.key}
        return self.lab.name, frozenset(texts.items()), self.whole, self.locked


@dataclass(frozen=True)
class SavedScene:
    entry: dict[str, Any]  # by which the page finds it; see assets/saved/finding.js
    parcel: Parcel


def saved_scenes(recipe: Recipe) -> list[SavedScene]:
    made = advance(recipe, None)
    while isinstance(made, Progress):
        made = advance(recipe, made)
    return made


def saved_size(scenes: list[SavedScene]) -> int:
    return sum(len(scene.parcel.element) for scene in scenes)


def advance(recipe: Recipe, progress: Progress | None) -> Progress | list[SavedScene]:
    """One batch of the work: a study's progress so far or, at the end, what is saved."""
    try:
        return _advance(recipe, progress)
    except InputError as error:
        if recipe.must_work:
            raise
        return [_refused(recipe, str(error))]


def _refused(recipe: Recipe, reason: str) -> SavedScene:
    """The page says why, and goes back to the last values that worked, as it would if served."""
    parcel = Parcel.of(packed({"refusal": reason, "arrays": []}))
    linked = {s.key for s in recipe.lab.settings if s.kept_in != "memory"}
    values = {key: text for key, text in recipe.texts.items() if key in linked}
    hidings = [_named(kinds) for kinds in HIDINGS]
    defaults = {s.key: s.format(s.default) for s in recipe.lab.settings if s.key in values}
    entry = {"parcel": parcel.name, "frameKey": "", "hidings": hidings, "hidden": []}
    return SavedScene(entry | {"values": values, "defaults": defaults}, parcel)


def _advance(recipe: Recipe, progress: Progress | None) -> Progress | list[SavedScene]:
    lab, draft = recipe.lab, not recipe.whole
    texts = {key: text for key, text in recipe.texts.items() if recipe.locked or key != HIDE.key}
    scene = lab.scene(texts, draft=draft, progress=progress)
    if scene.ask.study.progress and not scene.ask.study.progress.finished:
        return scene.ask.study.progress
    if recipe.locked:
        return [_saved(recipe, scene, {_named(scene.ask[HIDE]): scene.frames})]
    if _hiding_changes_the_view(recipe, texts, scene, progress):
        each = [replace(recipe, texts=texts | _hide(kinds), locked=True) for kinds in HIDINGS]
        saved = [one for hidden in each for one in saved_scenes(hidden)]
        return [replace(one, entry=one.entry | {"locked": False}) for one in saved]
    hiding = cache(partial(without_answers, scene.frames))
    present = [kind for kind in ANSWERS if hiding((kind,)) is not scene.frames]
    variants = {_named(ks): hiding(tuple(k for k in ks if k in present)) for ks in HIDINGS}
    return [_saved(recipe, scene, variants)]


def _named(kinds: tuple[str, ...]) -> str:
    return ",".join(sorted(kinds))


def _hide(kinds: tuple[str, ...]) -> dict[str, str]:
    return {HIDE.key: HIDE.format(kinds)}


def _hiding_changes_the_view(
    recipe: Recipe, texts: dict[str, str], scene: Scene, progress: Progress | None
) -> bool:
    """A lab may undo a choice that gives a hidden answer away, such as the Bayes classifier."""
    choices = {s.key for s in recipe.lab.settings if isinstance(s, Choice | Switch)} - {VIEW.key}
    if choices.isdisjoint(texts):
        return False
    everything = tuple(ANSWERS)
    hidden = recipe.lab.scene(texts | _hide(everything), draft=not recipe.whole, progress=progress)
    stripped = replace(scene, frames=without_answers(scene.frames, everything))

    def look(one: Scene) -> bytes:
        return scene_json(replace(scene, frames=Frames("", {"": one.picture})))

    return look(hidden) != look(stripped)


def _saved(recipe: Recipe, scene: Scene, variants: dict[str, Frames]) -> SavedScene:
    distinct = list({id(frames): frames for frames in variants.values()}.values())
    # As frames of one scene, the variants share their parts. Side by side, they compress well.
    together = {
        f"{number} {at}": frames.pictures[at]
        for at in scene.frames.pictures
        for number, frames in enumerate(distinct)
    }
    sent = orjson.loads(scene_json(replace(scene, frames=replace(scene.frames, pictures=together))))
    frame_key = scene.frames.key if recipe.whole else ""
    controls = sent["controls"]
    for key in controls.keys() - {frame_key}:
        controls[key].pop("ladder", None)  # the page gives each live slider a coarser one
    own = [s for s in recipe.lab.settings if s.kept_in != "query" and s.key in recipe.texts]
    numbers = {id(frames): number for number, frames in enumerate(distinct)}
    content = sent | {
        "draft": False,
        "notices": [],
        "variants": {name: numbers[id(frames)] for name, frames in variants.items()},
        "files": [{}] * len(distinct) if own else _files(scene, distinct),
    }
    parcel = Parcel.of(packed(content))
    linked = {key: c for key, c in controls.items() if "value" in c and key != HIDE.key}
    drawn = {s.key: recipe.texts[s.key] for s in own if s.kept_in == "fragment"}
    entry = {
        "parcel": parcel.name,
        "frameKey": frame_key,
        "hidings": list(variants),
        "locked": recipe.locked,
        "values": {key: control["value"] for key, control in linked.items()} | drawn,
        "defaults": {k: c["default"] for k, c in linked.items() if c["default"] != c["value"]},
        "hidden": [key for key, control in linked.items() if control["hidden"]],
    }
    return SavedScene(entry, parcel)


def _files(scene: Scene, variants: list[Frames]) -> list[dict[str, str]]:
    """The CSV files that are short and the same in every frame, as an error curve's is."""
    first, *others = map(_tables, scene.frames.pictures.values())
    names = []
    for name, make in first.items():
        cells = _cells(make())
        short = sum(map(len, cells)) <= MOST_CSV_CELLS
        if short and all(name in other and _cells(other[name]()) == cells for other in others):
            names.append(name)
    pictures = (next(iter(frames.pictures.values())) for frames in variants)
    return [{name: download(picture, name) for name in names} for picture in pictures]


def _tables(picture: Picture) -> dict[str, Callable[[], Sequence[Column] | str]]:
    figures = (card for card in picture.cards if isinstance(card, Figure))
    return {f"{f.id}.csv": partial(table_of, f) for f in figures} | dict(picture.downloads)


def _cells(table: Sequence[Column] | str) -> list[list[object]]:
    """For comparing, which is far quicker than writing CSV. NaN becomes None, to equal itself."""
    if isinstance(table, str):
        return [list(line.split(",")) for line in table.splitlines()]
    return [[c.name, *(cell if cell == cell else None for cell in c.values)] for c in table]
