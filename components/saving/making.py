"""Plan a page, a tour or the site, and then make its files."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import orjson

from components.framework.link import Link
from components.labs.catalogue import LABS
from components.lessons.tours import TOUR_KEYS, Tour, tours
from components.page.pages import PAGES, Page, page_at, page_json
from components.saving.document import Document, SavedView, fixed_bytes
from components.saving.parcels import Parcel
from components.saving.plan import Budget, Plan, Planner, require_within_limits
from components.saving.program import plotly
from components.saving.scenes import Recipe, SavedScene, saved_scenes
from components.saving.trees import elements, trees
from components.saving.workers import computed
from core.checks import InputError
from core.language import tr

PAGE_MEGABYTES, TOUR_MEGABYTES = 4.0, 10.0
SECONDS_A_MEGABYTE = 4  # the work that a view may take, for each megabyte of its file
# Scenes vary in size, and only the first is measured.
MARGIN = 0.95
PARCELS = "parcels"


def budget(megabytes: float, views: int = 1) -> Budget:
    room = max(megabytes * 1e6 - fixed_bytes(), 0)
    return Budget(MARGIN * room / views, SECONDS_A_MEGABYTE * megabytes / views**0.9)


def step_budget(tour: Tour, megabytes: float | None = None) -> Budget:
    each = budget(megabytes or TOUR_MEGABYTES, len(tour.steps))
    return replace(each, bytes=min(each.bytes, budget(megabytes or PAGE_MEGABYTES).bytes))


class Work:
    """Views that are measured and planned, so that their size is known before they are made."""

    def __init__(self) -> None:
        self.plans: list[Plan] = []
        self._made: dict[object, list[SavedScene]] = {}

    def planner(self, link: Link) -> Planner:
        return Planner(link, sum(len(it.parcel.element) for it in self._scenes(Recipe(link))))

    def add_tour(self, tour: Tour, live: Collection[str] | None, megabytes: float | None) -> None:
        each = step_budget(tour, megabytes)
        links = [Link.read(step.link, LABS) for step in tour.steps]
        self.compute(map(Recipe, links), tour.title)
        for step, planner in zip(tour.steps, map(self.planner, links), strict=True):
            # Each step has controls of its own, and its main slider costs nothing.
            keys = [key for key in planner.axes if key in (*(live or ()), planner.scene.frames.key)]
            kept = [] if step.slide else None if live is None else keys
            self.plans.append(planner.plan(each, kept, step.controls))

    @property
    def bytes(self) -> int:
        return fixed_bytes() + sum(plan.bytes for plan in self.plans)

    def compute(self, recipes: Iterable[Recipe], doing: str) -> None:
        new: dict[object, Recipe] = {}
        for recipe in recipes:
            if recipe.key not in self._made:
                new.setdefault(recipe.key, recipe)
        self._made.update(zip(new, computed(saved_scenes, [*new.values()], doing), strict=True))

    def _scenes(self, recipe: Recipe) -> list[SavedScene]:
        if recipe.key not in self._made:
            self._made[recipe.key] = saved_scenes(recipe)
        return self._made[recipe.key]

    def make(self) -> tuple[list[SavedView], list[Parcel]]:
        self.compute((recipe for plan in self.plans for recipe in plan.recipes()), tr("Computing"))
        views = []
        parcels: dict[str, Parcel] = {}
        for plan in self.plans:
            scenes = [scene for recipe in plan.recipes() for scene in self._scenes(recipe)]
            views.append(SavedView(plan.link, plan.live, [scene.entry for scene in scenes]))
            parcels |= {scene.parcel.name: scene.parcel for scene in scenes}
        return views, list(parcels.values())


def page_work(link: Link, live: Collection[str] | None, megabytes: float | None) -> Work:
    work = Work()
    planner = work.planner(link.without(TOUR_KEYS))
    if notices := planner.scene.ask.notices:
        raise InputError(tr("The link cannot be saved as it is. {notice}", notice=notices[0]))
    work.plans.append(planner.plan(budget(megabytes or PAGE_MEGABYTES), live))
    require_within_limits(work.plans, fixed_bytes())
    return work


def tour_work(tour: Tour, live: Collection[str] | None, megabytes: float | None) -> Work:
    work = Work()
    work.add_tour(tour, live, megabytes)
    if unused := [key for key in live or () if all(key not in p.live_keys for p in work.plans)]:
        raise InputError(tr("“{key}” cannot be live in any step of this tour.", key=unused[0]))
    require_within_limits(work.plans, fixed_bytes())
    return work


def around_scenes(views: Sequence[SavedView], tour: Tour | None = None) -> tuple[str, str, str]:
    pages = [page for page in PAGES.values() if any(v.link.lab is page.lab for v in views)]
    title = f"{tour.title} · U-Curve" if tour else pages[0].window_title
    return Document(pages, views, [tour] if tour else []).around_scenes(title)


def one_file(work: Work, tour: Tour | None = None) -> str:
    views, (first, *others) = work.make()
    head, middle, foot = around_scenes(views, tour)
    return "".join([head, first.element, middle, *(parcel.element for parcel in others), foot])


def site_pages() -> list[Page]:
    return [page for page in PAGES.values() if not page.served]


def site_views() -> dict[str, Link]:
    """Each lab's opening view, and each view that a page links to, by address."""
    opening = [f"./{lab.path}" for lab in LABS.values()]
    linked = [href for page in site_pages() for href in _links_on(page)]
    links = {href: Link.read(href, LABS) for href in opening + linked}
    return {href: link for href, link in links.items() if "tour" not in link.texts}


def site_work() -> Work:
    """The `site_views`, and every step of every tour."""
    work, views = Work(), site_views()
    work.compute(map(Recipe, views.values()), tr("Measuring"))
    for href, link in views.items():
        room = (
            budget(PAGE_MEGABYTES) if href == f"./{link.lab.path}" else budget(TOUR_MEGABYTES, 20)
        )
        work.plans.append(work.planner(link).plan(room))
    for tour in tours().values():
        work.add_tour(tour, None, None)
    return work


def _links_on(page: Page) -> Iterator[str]:
    content = trees(orjson.loads(page_json(page)).get("content"), lambda *_: True)
    for _, attributes in elements(content):
        href = attributes.get("href", "")
        target = page_at(href[2:].partition("?")[0]) if href.startswith("./") else None
        if target and target.name in LABS:
            yield href


def site_files(
    work: Work, pages: Sequence[Page], lectures: Iterable[Tour], more: Iterable[Parcel] = ()
) -> dict[str, str]:
    """By path. Every page can open every other, so only its opening view sets it apart."""
    views, scenes = work.make()
    document = Document(pages, views, lectures, site=True)
    parcels = [*document.parcels, plotly(), *scenes, *more]
    files = {f"{PARCELS}/{parcel.name}.js": parcel.script for parcel in parcels}
    for page in pages:
        head = document.head(page.window_title, f"./{page.path}")
        files[f"{page.path or 'index'}.html"] = head + document.foot()
    return files
