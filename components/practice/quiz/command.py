"""`ucurve quiz`."""

import argparse
import secrets
from pathlib import Path

from components.practice.catalogue import exercises_of
from components.practice.quiz.bank import MOST_VARIANTS, PLATFORMS, USUAL_VARIANTS, Bank
from components.saving.workers import watched
from components.saving.writing import require_writable, write_file
from components.server.command import Subcommand
from core.checks import InputError
from core.language import tr, trn


def _declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("week", type=int, metavar="WEEK", help="from 1 to 13")
    add("--for", dest="platform", type=str.lower, choices=PLATFORMS, help="the platform")
    about = f"of each exercise, up to {MOST_VARIANTS} (default: {USUAL_VARIANTS})"
    add("--variants", type=int, default=USUAL_VARIANTS, metavar="N", help=about)
    add("--only", nargs="+", metavar="EXERCISE", help="these exercises, as --list names them")
    add("--list", action="store_true", help="name the week's exercises, and save nothing")
    add("--seed", help="make an earlier bank again (default: a fresh secret one)")
    about = "FILE.xml for Moodle, or FILE.zip for Canvas"
    add("-o", "--output", type=Path, metavar="FILE", help=about)


def _run(options: argparse.Namespace) -> None:
    offered, file = exercises_of(options.week), options.output
    if options.list:
        width = max(map(len, offered))
        print(*(f"{name:{width}}  {tr(it.title)}" for name, it in offered.items()), sep="\n")
        return
    if options.platform is None:
        raise InputError(tr("Say which platform it is for: --for moodle, or --for canvas."))
    seed = options.seed or secrets.token_hex(16)
    bank = Bank(
        options.week, options.only or list(offered), options.variants, options.platform, seed
    )
    suffix = PLATFORMS[bank.platform].suffix
    if file is None or file.suffix.lower() != suffix:
        raise InputError(tr("Say where to save it, as in -o quiz{suffix}.", suffix=suffix))
    require_writable(file, folder=False)
    write_file(file, bank.file(map(bank.piece, watched(range(bank.size), tr("Setting questions")))))
    print(
        trn(
            "Saved {file}: {count} question, {size} MB.",
            "Saved {file}: {count} questions, {size} MB.",
            bank.size,
            file=file,
            size=f"{file.stat().st_size / 1e6:.1f}",
        )
    )
    print(tr("Its seed is {seed}. Keep that and the file from students.", seed=seed))


QUIZ = Subcommand("quiz", "save a week's exercises as a Moodle or Canvas quiz bank", _declare, _run)
