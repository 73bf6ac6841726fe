"""`ucurve export`, with practice: a week of it by itself, and all of it in the saved site."""

import argparse

from components.practice import saved, scorm
from components.practice.catalogue import exercises_of
from components.saving import command
from components.saving.writing import require_writable, write_file
from components.server.command import Subcommand
from core.checks import InputError
from core.language import tr


def _declare(parser: argparse.ArgumentParser) -> None:
    what = command.declare(parser)
    about = "a week's exercises, from 1 to 13: as FILE.html, or as FILE.zip for SCORM"
    what.add_argument("--practice", type=int, metavar="WEEK", help=about)


def _run(options: argparse.Namespace) -> None:
    if options.practice is None:
        command.export(options, saved.with_practice)
        return
    week, file = options.practice, options.output
    offered = exercises_of(week)
    if (options.live, options.megabytes) != (None, None):
        raise InputError(tr("--live and --megabytes are for a link or a tour, not for --practice."))
    if options.dry_run:
        print(*(tr(exercise.title) for exercise in offered.values()), sep="\n")
        return
    if file is None or file.suffix.lower() not in (".html", ".htm", ".zip"):
        raise InputError(tr("Say where to save it: -o week.html, or -o week.zip for SCORM."))
    require_writable(file, folder=False)
    packaged = file.suffix.lower() == ".zip"
    names, parcels = saved.question_parcels(offered)
    head, foot = saved.around_questions(week, names, packaged)
    html = "".join([head, *(parcel.element for parcel in parcels), foot])
    write_file(file, scorm.package(week, html) if packaged else html)
    print(tr("Saved {file} ({size} MB).", file=file, size=f"{file.stat().st_size / 1e6:.1f}"))


EXPORT = Subcommand(
    "export", "save a view, a tour, a week of practice or the site as web pages", _declare, _run
)
