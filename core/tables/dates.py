"""A text column of dates → times that put its rows in order."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import product

import numpy as np
import pandas as pd

from core.checks import Floats
from core.language import tr
from core.tables.remedies import Notice
from core.wording import quoted

_ISO = "ISO8601"
# Written with a space for each mark between the parts.
_DAYS = (
    *("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%Y %m", "%m %Y"),
    *("%d %b %Y", "%d %b %y", "%b %d %Y", "%d%b%Y", "%b %Y", "%b %y", "%Y %b", "%G W%V %u"),
)
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S %f", " %I:%M %p", " %I:%M:%S %p")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_RESPELLINGS = (
    (r"[-/.,\s]+", " "),
    (r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]* |(?<=\d)(?:st|nd|rd|th)\b", ""),
    (rf"\b({_MONTHS})(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)\b", r"\1"),
    (r"^q([1-4]) ?(\d{4})$", r"\2q\1"),
    (r"^(\d{4}) ?q([1-4])$", lambda found: f"{found[1]} {3 * int(found[2]) - 2}"),
    (r"^(\d{4}) ?m(\d\d?)$", r"\1 \2"),
    (r"^(\d{4}) ?w(\d\d?)$", r"\1 W\2 1"),
)
_COULD_BE_DATE = re.compile(r"(?=.*\d\d)(?=.*\D).{5,45}")
_PROBES = 5
_STRAY_SHARE = 0.05


def read_times(name: str, values: pd.Series) -> tuple[Floats | None, list[Notice]]:
    """Seconds since 1970, NaN where missing; or None, if these are not dates in a known order."""
    codes, labels = pd.factorize(values)
    probes = list(labels[:: len(labels) // _PROBES + 1])
    formats = dict.fromkeys(form for probe in probes for form in _formats_of(probe))
    present = codes >= 0
    readings = [np.where(present, _seconds(labels, form)[codes], np.nan) for form in formats]
    unread = [np.isnan(times[present]).sum() for times in readings]
    if not readings or min(unread) > _STRAY_SHARE * present.sum():
        return None, []
    readings = [times for times, lost in zip(readings, unread, strict=True) if lost == min(unread)]
    # Only the order matters, so 01/02/2024 is in doubt only where its two readings sort unalike.
    orders = {np.argsort(times, kind="stable").tobytes() for times in readings}
    if len(orders) > 1 and "." not in probes[0]:  # those who write points put the day first
        readings = list(filter(_is_sorted, readings))
    if not readings:
        return None, [
            Notice(
                tr(
                    "In {name}, dates such as {probes} could have the day or the "
                    "month first, so they cannot put the rows in order. Write them "
                    "like 2024-12-31.",
                    name=quoted(name),
                    probes=quoted(probes[0]),
                )
            )
        ]
    times = readings[0]
    strays = values[present & np.isnan(times)]
    if strays.empty:
        return times, []
    return times, [
        Notice(
            tr(
                "{name} holds dates, but {strays} is not one.",
                name=quoted(name),
                strays=quoted(strays.iloc[0]),
            )
        )
    ]


def _formats_of(label: str) -> list[str]:
    if not _COULD_BE_DATE.fullmatch(label):
        return []
    if re.match(r"\d{4}-\d\d-\d\d", label) and not np.isnan(_seconds(pd.Index([label]), _ISO)[0]):
        return [_ISO]
    formats, label = [], _respelled(label)
    for day, clock in product(_DAYS, _CLOCKS):
        if label.count(" ") == (day + clock).count(" "):
            with suppress(ValueError):
                if 1500 < datetime.strptime(label, day + clock).year < 2200:
                    formats.append(day + clock)
    return formats


def _respelled(label: str) -> str:
    label = label.lower()
    for pattern, replacement in _RESPELLINGS:
        label = re.sub(pattern, replacement, label)
    return label.strip()


def _seconds(labels: pd.Index, form: str) -> Floats:
    written = labels if form == _ISO else labels.map(_respelled)
    times = pd.to_datetime(written, format=form, errors="coerce", utc=True).tz_localize(None)
    since = times.to_numpy().astype("datetime64[us]") - np.datetime64(0, "us")
    return np.asarray(since / np.timedelta64(1, "s"))


def _is_sorted(times: Floats) -> bool:
    steps = np.diff(times[~np.isnan(times)])
    return bool((steps >= 0).all() or (steps <= 0).all())
