"""`ucurve export`: save a view, a tour or the whole site as web pages that need no server."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from components.framework.link import PAGE_KEYS, Link
from components.labs.catalogue import LABS
from components.labs.your_data.controls import DATA
from components.labs.your_data.shelf import OWN
from components.lessons.tours import Tour, read_tour, tours
from components.page.pages import Page
from components.saving import making
from components.saving.parcels import Parcel
from components.saving.plan import LARGEST_MEGABYTES, Plan
from components.saving.workers import on_all_cores
from components.saving.writing import require_writable, write_file, write_site
from core.checks import InputError
from core.language import N_, tr

SMALLEST_MEGABYTES = 2.5
# Takes a site's pages, and gives them with the parcels that a higher layer makes for its own.
Completion = Callable[[Sequence[Page]], tuple[list[Page], list[Parcel]]]


def declare(parser: argparse.ArgumentParser) -> argparse._MutuallyExclusiveGroup:
    """Gives the group of the things that can be saved."""
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("link", nargs="?", metavar="LINK", help="a view's address, in quotes")
    what.add_argument("--tour", metavar="NAME", help="a tour's name, or its TOML file")
    what.add_argument("--site", action="store_true", help="every lab, the tours and practice")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="for --site, a folder")
    parser.add_argument("--live", metavar="KEYS", help="the controls to keep, such as k,noise,n")
    parser.add_argument(
        "--megabytes",
        type=float,
        metavar="SIZE",
        help="the size to aim for; more gives finer sliders "
        f"(default: {making.PAGE_MEGABYTES:g}, or {making.TOUR_MEGABYTES:g} for a tour)",
    )
    parser.add_argument("--dry-run", action="store_true", help="show the plan, and write nothing")
    return what


@on_all_cores()
def export(options: argparse.Namespace, complete: Completion) -> None:
    _check(options)
    tour = None if options.tour is None else _tour(options.tour)
    link = None if options.link is None else Link.read(options.link, LABS)
    if link and link.texts.get(DATA.key) == OWN:
        raise InputError(
            tr(
                "A link holds no table. Open yours in the browser, and use Share → "
                "Save as a web page."
            )
        )
    if not options.dry_run:
        require_writable(options.output, folder=options.site)
    live = None if options.live is None else options.live.lower().replace(",", " ").split()
    if link:
        for key in link.texts.keys() - {"hide", *PAGE_KEYS, *link.settings}:
            print(
                tr("This lab has no setting “{key}”, so that is left out.", key=key),
                file=sys.stderr,
            )
        work = making.page_work(link, live, options.megabytes)
        print(*_described(work.plans[0]), sep="\n")
    elif tour:
        work = making.tour_work(tour, live, options.megabytes)
        for number, plan in enumerate(work.plans, 1):
            keys = ", ".join(plan.live_keys) or tr("no controls")
            print(tr("Step {number}: {keys}", number=number, keys=keys))
    else:
        work = making.site_work()
    told = N_("It will be about {size:.1f} MB.")
    if options.site:
        told = N_("It will be about {size:.1f} MB, plus practice.")
    print(tr(told, size=work.bytes / 1e6), flush=True)
    if options.dry_run:
        return
    if options.site:
        pages, parcels = complete(making.site_pages())
        files = making.site_files(work, pages, tours().values(), parcels)
        write_site(options.output, files)
        size = sum(map(len, files.values()))
    else:
        write_file(options.output, making.one_file(work, tour))
        size = options.output.stat().st_size
    print(tr("Saved {file} ({size:.1f} MB).", file=options.output, size=size / 1e6))


def _check(options: argparse.Namespace) -> None:
    if options.output is None and not options.dry_run:
        example = "site" if options.site else "page.html"
        raise InputError(tr("Say where to save it: -o {example}", example=example))
    if options.site and (options.live, options.megabytes) != (None, None):
        raise InputError(tr("--live and --megabytes are for a link or a tour, not for --site."))
    size = options.megabytes
    if size is not None and not SMALLEST_MEGABYTES <= size <= LARGEST_MEGABYTES:
        raise InputError(
            tr(
                "--megabytes must be from {smallest_megabytes} to "
                "{largest_megabytes}, not {size:g}.",
                smallest_megabytes=SMALLEST_MEGABYTES,
                largest_megabytes=LARGEST_MEGABYTES,
                size=size,
            )
        )


def _tour(name: str) -> Tour:
    if name in tours():
        return tours()[name]
    if name.lower().endswith(".toml"):
        return read_tour(Path(name))
    raise InputError(
        tr(
            "There is no tour “{name}”. Choose from {tours}, or name a .toml file.",
            name=name,
            tours=", ".join(tours()),
        )
    )


def _described(plan: Plan) -> Iterator[str]:
    for key in plan.live_keys:
        values = "  ".join(plan.live.get(key, [tr("every value")]))
        yield tr("Live: {key} = {values}", key=key, values=values)
    if fixed := [key for key in plan.offered if key not in plan.live_keys]:
        yield tr("Fixed, unless --live names them: {fixed}", fixed=", ".join(fixed))
