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
            "A link holds no table. Open yours in the browser, and use Share → Save as a web page."
        )
    if not options.dry_run:
        require_writable(options.output, folder=options.site)
    live = None if options.live is None else options.live.lower().replace(",", " ").split()
    if link:
        for key in link.texts.keys() - {"hide", *PAGE_KEYS, *link.settings}:
            print(f"This lab has no setting “{key}”, so that is left out.", file=sys.stderr)
        work = making.page_work(link, live, options.megabytes)
        print(*_described(work.plans[0]), sep="\n")
    elif tour:
        work = making.tour_work(tour, live, options.megabytes)
        for number, plan in enumerate(work.plans, 1):
            print(f"Step {number}: {', '.join(plan.live_keys) or 'no controls'}")
    else:
        work = making.site_work()
    told = "It will be about {} MB, plus practice." if options.site else "It will be about {} MB."
    print(told.format(f"{work.bytes / 1e6:.1f}"), flush=True)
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
    print(f"Saved {options.output} ({size / 1e6:.1f} MB).")


def _check(options: argparse.Namespace) -> None:
    if options.output is None and not options.dry_run:
        raise InputError(f"Say where to save it: -o {'site' if options.site else 'page.html'}")
    if options.site and (options.live, options.megabytes) != (None, None):
        raise InputError("--live and --megabytes are for a link or a tour, not for --site.")
    size = options.megabytes
    if size is not None and not SMALLEST_MEGABYTES <= size <= LARGEST_MEGABYTES:
        raise InputError(
            f"--megabytes must be from {SMALLEST_MEGABYTES} to {LARGEST_MEGABYTES}, not {size:g}."
        )


def _tour(name: str) -> Tour:
    if name in tours():
        return tours()[name]
    if name.lower().endswith(".toml"):
        return read_tour(Path(name))
    raise InputError(
        f"There is no tour “{name}”. Choose from {', '.join(tours())}, or name a .toml file."
    )


def _described(plan: Plan) -> Iterator[str]:
    for key in plan.live_keys:
        yield f"Live: {key} = {'  '.join(plan.live.get(key, ['every value']))}"
    if fixed := [key for key in plan.offered if key not in plan.live_keys]:
        yield f"Fixed, unless --live names them: {', '.join(fixed)}"
