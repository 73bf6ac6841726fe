"""One combination of settings, computed to the end and packed with every way of hiding answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations
from typing import Any

import orjson

from components.framework.answers import ANSWERS, HIDE, without_answers
from components.framework.lab import Scene
from components.framework.link import Link
from components.framework.picture import Column, Frames, Picture
from components.framework.settings import VIEW, Choice, Switch
from components.framework.study import Progress, to_the_end
from components.labs.catalogue import LABS
from components.saving.packing import packed
from components.saving.parcels import Parcel
from components.server.downloads import download
from components.server.encoding import scene_json
from core.checks import InputError
from core.language import ENGLISH, N_, language, speaking, tr

HIDINGS = [",".join(it) for size in range(4) for it in combinations(sorted(ANSWERS), size)]
MOST_CSV_CELLS = 600
MARKABLE = N_(
    "A link with “assignment=” needs the server, which draws each student’s sample from her ID. "
    "For homework in a file, choose Set homework, or run “ucurve homework”."
)


@dataclass(frozen=True)
class Recipe:
    link: Link
    whole: bool = True  # every frame, not only the one that the link names
    must_work: bool = True  # false where the lab's refusal is itself what to save

    def __post_init__(self) -> None:
        if self.link.texts.get("assignment"):
            raise InputError(tr(MARKABLE))

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker has the labs already, so it is sent only the name of one."""
        return _recipe, (self.link.lab.name, self.link.texts, self.whole, self.must_work)

    @property
    def locked(self) -> bool:
        """Whether what the link hides stays hidden, and so is left out."""
        return HIDE.key in self.link.withheld

    @property
    def texts(self) -> Mapping[str, str]:
        hidden = self.link.texts.get(HIDE.key) if self.locked else None
        return self.link.bare().changed({HIDE.key: hidden}).texts

    @property
    def key(self) -> object:
        """Equal for recipes that give the same scenes."""
        return self.link.lab.name, frozenset(self.texts.items()), self.whole, self.locked


def _recipe(lab_name: str, texts: Mapping[str, str], whole: bool, must_work: bool) -> Recipe:
    return Recipe(Link(LABS[lab_name], texts), whole, must_work)


@dataclass(frozen=True)
class Entry:
    """How a page finds a scene; see assets/saved/finding.js."""

    parcel: str
    frameKey: str
    hidings: list[str]
    values: dict[str, str]
    defaults: dict[str, str]
    hidden: Sequence[str] = ()
    locked: bool = False


@dataclass(frozen=True)
class SavedScene:
    entry: Entry
    parcel: Parcel


def saved_scenes(recipe: Recipe) -> list[SavedScene]:
    return to_the_end(partial(advance, recipe))


def advance(recipe: Recipe, progress: Progress | None) -> Progress | list[SavedScene]:
    """One batch of the work: a study's progress so far or, at the end, what is saved."""
    try:
        scene = recipe.link.lab.scene(recipe.texts, draft=not recipe.whole, progress=progress)
        return scene.ask.study.pending or _with_hidings(recipe, scene, progress)
    except InputError as error:
        if recipe.must_work:
            raise
        return [_refused(recipe, str(error))]


def _refused(recipe: Recipe, reason: str) -> SavedScene:
    """The page says why, and goes back to the last values that worked, as it would if served."""
    parcel = Parcel.of(packed({"refusal": reason, "arrays": []}))
    texts = recipe.texts
    linked = [s for s in recipe.link.lab.settings if s.kept_in != "memory" and s.key in texts]
    values = {s.key: texts[s.key] for s in linked}
    defaults = {s.key: s.format(s.default) for s in linked}
    return SavedScene(Entry(parcel.name, "", HIDINGS, values, defaults), parcel)


def _with_hidings(recipe: Recipe, scene: Scene, progress: Progress | None) -> list[SavedScene]:
    if recipe.locked:
        return [_saved(recipe, scene, {",".join(sorted(scene.ask[HIDE])): scene.frames}, progress)]
    if _hiding_changes_the_view(recipe, scene, progress):
        links = (recipe.link.changed({HIDE.key: it, "without": HIDE.key}) for it in HIDINGS)
        saved = [one for link in links for one in saved_scenes(replace(recipe, link=link))]
        return [replace(one, entry=replace(one.entry, locked=False)) for one in saved]
    hiding = cache(partial(without_answers, scene.frames))
    present = [kind for kind in ANSWERS if hiding((kind,)) is not scene.frames]
    variants = {it: hiding(tuple(k for k in present if k in HIDE.parse(it))) for it in HIDINGS}
    return [_saved(recipe, scene, variants, progress)]


def _hiding_changes_the_view(recipe: Recipe, scene: Scene, progress: Progress | None) -> bool:
    """A lab may undo a choice that gives a hidden answer away, such as the true clusters."""
    lab, texts = recipe.link.lab, {**recipe.texts, HIDE.key: HIDINGS[-1]}
    choices = {s.key for s in lab.settings if isinstance(s, Choice | Switch)} - {VIEW.key}
    _ = scene.picture.cards  # drawing may read a setting too
    if choices.isdisjoint(texts) or not scene.ask.has_read(HIDE):
        return False
    hidden = lab.scene(texts, draft=not recipe.whole, progress=progress)
    stripped = replace(scene, frames=without_answers(scene.frames, ANSWERS))

    def look(one: Scene) -> bytes:
        return scene_json(replace(scene, frames=Frames("", {"": one.picture})))

    return look(hidden) != look(stripped)


def _saved(
    recipe: Recipe, scene: Scene, variants: dict[str, Frames], progress: Progress | None
) -> SavedScene:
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
    own = [s for s in recipe.link.lab.settings if s.kept_in != "query" and s.key in recipe.texts]
    numbers = {id(frames): number for number, frames in enumerate(distinct)}
    hidings = {id(frames): name for name, frames in variants.items()}
    content = sent | {
        "draft": False,
        "notices": [],
        "variants": {name: numbers[id(frames)] for name, frames in variants.items()},
        "files": [{}] * len(distinct)
        if own
        else _files(_in_english(recipe, scene, progress), hidings.values()),
    }
    parcel = Parcel.of(packed(content))
    linked = {key: c for key, c in controls.items() if "value" in c and key != HIDE.key}
    drawn = {s.key: recipe.texts[s.key] for s in own if s.kept_in == "fragment"}
    values = {key: control["value"] for key, control in linked.items()} | drawn
    defaults = {k: c["default"] for k, c in linked.items() if c["default"] != c["value"]}
    hidden = [key for key, control in linked.items() if control["hidden"]]
    entry = Entry(parcel.name, frame_key, list(variants), values, defaults, hidden, recipe.locked)
    return SavedScene(entry, parcel)


def _in_english(recipe: Recipe, scene: Scene, progress: Progress | None) -> Scene:
    """Files are the same in every language. `progress` is that from which the scene was made."""
    if language() is ENGLISH:
        return scene
    with speaking(ENGLISH):
        return recipe.link.lab.scene(recipe.texts, draft=not recipe.whole, progress=progress)


@speaking(ENGLISH)
def _files(scene: Scene, hidings: Iterable[str]) -> list[dict[str, str]]:
    """The CSV files that are short and the same in every frame, as an error curve's is."""
    variants = (without_answers(scene.frames, HIDE.parse(it)) for it in hidings)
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
    tables = {f"{card.id}.csv": card.table for card in picture.cards if card.table}
    return {**tables, **picture.downloads}


def _cells(table: Sequence[Column] | str) -> list[list[object]]:
    """For comparing, which is far quicker than writing CSV. NaN becomes None, to equal itself."""
    if isinstance(table, str):
        return [list(line.split(",")) for line in table.splitlines()]
    return [[c.name, *(cell if cell == cell else None for cell in c.values)] for c in table]
