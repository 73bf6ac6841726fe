"""Plan a page, a tour or the site, and then make its files."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import orjson

from components.framework.link import Link
from components.labs.catalogue import LABS
from components.lessons.tours import Tour, tours
from components.page.pages import PAGES, Page, page_at, page_json
from components.saving.document import Document, SavedView, fixed_bytes
from components.saving.parcels import Parcel
from components.saving.plan import Budget, Plan, Planner, recipe_for, require_within_limits
from components.saving.program import plotly
from components.saving.scenes import Recipe, SavedScene, saved_scenes, saved_size
from components.saving.trees import elements, trees
from core.checks import InputError

PAGE_MEGABYTES, TOUR_MEGABYTES = 4.0, 10.0
SCENES_A_MEGABYTE = 40  # the work that a view may take, for each megabyte of its file
# Scenes vary in size, and only the first is measured.
MARGIN = 0.95
PARCELS = "parcels"
# Reports on work through a list, given a word for its items.
Watch = Callable[[Sequence[Recipe], str], Iterator[Recipe]]


def unwatched(recipes: Sequence[Recipe], doing: str) -> Iterator[Recipe]:
    return iter(recipes)


def budget(megabytes: float, views: int = 1) -> Budget:
    room = max(megabytes * 1e6 - fixed_bytes(), 0)
    return Budget(MARGIN * room / views, SCENES_A_MEGABYTE * megabytes / views**0.5)


def without_tour(link: Link) -> Link:
    return link.without(["tour", "step"])


@dataclass(frozen=True)
class Wish:
    """A view that is to be saved."""

    link: Link
    budget: Budget
    live: Collection[str] | None = None
    asked: Collection[str] = ()  # the controls that a step of a tour needs


class Work:
    """Views that are measured and planned, so that their size is known before they are made."""

    def __init__(self, wishes: Sequence[Wish], watch: Watch = unwatched) -> None:
        self._watch = watch
        self._made: dict[object, list[SavedScene]] = {}
        openings = watch([recipe_for(wish.link, {}) for wish in wishes], "Measuring")
        self.plans = [
            self._plan(wish, recipe, alone=len(wishes) == 1)
            for recipe, wish in zip(openings, wishes, strict=True)
        ]

    def _plan(self, wish: Wish, recipe: Recipe, alone: bool) -> Plan:
        scene = wish.link.lab.scene(recipe.texts)
        if alone and scene.ask.notices:
            raise InputError(f"The link needs mending. {scene.ask.notices[0]}")
        planner = Planner(wish.link, scene, saved_size(self._scenes(recipe)))
        live = wish.live
        if live is not None and not alone:
            # Each step has controls of its own, and its main slider costs nothing.
            live = [key for key in planner.axes if key in live or key == scene.frames.key]
        return planner.plan(wish.budget, live, wish.asked)

    @property
    def bytes(self) -> int:
        return fixed_bytes() + sum(plan.bytes for plan in self.plans)

    def _scenes(self, recipe: Recipe) -> list[SavedScene]:
        if recipe.key not in self._made:
            self._made[recipe.key] = saved_scenes(recipe)
        return self._made[recipe.key]

    def make(self) -> tuple[list[SavedView], list[Parcel]]:
        for recipe in self._watch([r for plan in self.plans for r in plan.recipes()], "Computing"):
            self._scenes(recipe)
        views = []
        parcels: dict[str, Parcel] = {}
        for plan in self.plans:
            scenes = [scene for recipe in plan.recipes() for scene in self._scenes(recipe)]
            views.append(SavedView(plan.link, plan.live, [scene.entry for scene in scenes]))
            parcels |= {scene.parcel.name: scene.parcel for scene in scenes}
        return views, list(parcels.values())


def page_work(
    link: Link, live: Collection[str] | None, megabytes: float | None, watch: Watch = unwatched
) -> Work:
    work = Work([Wish(without_tour(link), budget(megabytes or PAGE_MEGABYTES), live)], watch)
    require_within_limits(work.plans, fixed_bytes())
    return work


def tour_work(
    tour: Tour, live: Collection[str] | None, megabytes: float | None, watch: Watch = unwatched
) -> Work:
    work = Work(_steps(tour, live, megabytes), watch)
    if unused := [key for key in live or () if all(key not in p.live_keys for p in work.plans)]:
        raise InputError(f"“{unused[0]}” cannot be live in any step of this tour.")
    require_within_limits(work.plans, fixed_bytes())
    return work


def _steps(tour: Tour, live: Collection[str] | None, megabytes: float | None) -> list[Wish]:
    each = budget(megabytes or TOUR_MEGABYTES, len(tour.steps))
    each = replace(each, bytes=min(each.bytes, budget(megabytes or PAGE_MEGABYTES).bytes))
    return [Wish(Link.read(step.link, LABS), each, live, step.controls) for step in tour.steps]


def one_file(work: Work, tour: Tour | None = None) -> str:
    views, (first, *others) = work.make()
    pages = [page for page in PAGES.values() if any(v.link.lab is page.lab for v in views)]
    title = f"{tour.title} · U-Curve" if tour else pages[0].window_title
    head, middle, foot = Document(pages, views, [tour] if tour else []).around_scenes(title)
    return "".join([head, first.element, middle, *(parcel.element for parcel in others), foot])


def site_pages() -> list[Page]:
    return [page for page in PAGES.values() if not page.served]


def site_work(watch: Watch = unwatched) -> Work:
    """Each lab's opening view, each view that a page links to, and every step of every tour."""
    opening = [f"./{page.path}" for page in site_pages() if page.lab]
    linked = [href for page in site_pages() for href in _links_on(page) if href not in opening]
    few = budget(TOUR_MEGABYTES, 20)
    wishes = [Wish(Link.read(href, LABS), budget(PAGE_MEGABYTES)) for href in opening]
    wishes += [
        Wish(link, few)
        for link in (Link.read(href, LABS) for href in dict.fromkeys(linked))
        if "tour" not in link.texts
    ]
    wishes += [wish for tour in tours().values() for wish in _steps(tour, None, None)]
    return Work(wishes, watch)


def _described(page: Page) -> dict[str, Any]:
    return dict(orjson.loads(page_json(page)))


def _links_on(page: Page) -> Iterator[str]:
    content = trees(_described(page).get("content"), lambda *_: True)
    for _, attributes in elements(content):
        href = attributes.get("href", "")
        target = page_at(href[2:].partition("?")[0]) if href.startswith("./") else None
        if target and target.lab:
            yield href


def site_files(work: Work, pages: Sequence[Page], lectures: Iterable[Tour]) -> dict[str, str]:
    """By path. Every page can open every other, so only its opening view sets it apart."""
    views, scenes = work.make()
    document = Document(pages, views, lectures, site=True)
    files = {f"{PARCELS}/{p.name}.js": p.script for p in [*document.parcels, plotly(), *scenes]}
    for page in pages:
        head = document.head(page.window_title, f"./{page.path}")
        files[f"{page.path or 'index'}.html"] = head + document.foot()
    return files
