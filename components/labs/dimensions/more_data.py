"""The most local method against the line, as the sample grows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from components.figures.axes import round_up
from components.figures.path_chart import PathChart
from components.framework.ask import Ask
from components.framework.findings import Sweep
from components.framework.picture import Picture
from components.framework.wording import sentences
from components.labs.dimensions import contest
from components.labs.dimensions.controls import P
from components.teaching.families import LOCAL
from components.teaching.sweeps import padded
from core.assessment.useless_inputs import SPARE_ROWS, draws_for
from core.checks import Floats
from core.language import tr
from core.ties import lowest

# In batches of about equal work.
SIZE_BATCHES = ((10, 20, 50, 100, 200), (500, 1000, 2000), (5000,), (10_000,))
SIZES = [n for batch in SIZE_BATCHES for n in batch]


def more_data_view(ask: Ask) -> Picture:
    p, ladder = ask[P], LOCAL.model().levels

    def batch(index: int) -> dict[str, Floats]:
        rows = np.zeros((len(SIZES), 3))
        for n in SIZE_BATCHES[index]:
            levels = [level for level in ladder if level <= n]
            errors = contest.errors_of(ask, LOCAL, levels, p, n, range(draws_for(n)))
            line = contest.line_error(ask, p, n, draws_for(n)) if n >= p + SPARE_ROWS else 0
            rows[SIZES.index(n)] = line, errors.min(), levels[lowest(errors)]
        return {"rows": rows}

    progress = ask.study.run(len(SIZE_BATCHES), batch)
    sizes = [n for done in SIZE_BATCHES[: progress.done] for n in done]
    line, local, chosen = progress.tally["rows"][: len(sizes)].T
    line = np.where(np.array(sizes) >= p + SPARE_ROWS, line, np.nan)
    title, ends, ticks = tr("Sample size, n"), padded(SIZES[0], SIZES[-1]), (10, 100, 1000, 10_000)
    along = Sweep(
        title, title.lower(), None, sizes, lambda i: f"n = {sizes[i]:,}", ends, ticks=ticks
    )
    n, level, last, model = sizes[-1], int(chosen[-1]), len(sizes) - 1, LOCAL.title
    rival = contest.rival_path(along, local, LOCAL, tr("{model} at its best", model=model))
    rival = replace(rival, short=tr("Best {what}", what=model))
    straight, floor = contest.line_path(along, line), contest.noise_floor(ask)
    chart = PathChart(
        along,
        [floor, straight, rival],
        tr(contest.Y_TITLE),
        round_up(1.3 * local[0]),
        id="against-n",
        title=tr("Can more data save {model}, at p = {p}?", model=model, p=p),
        ringed=[],
    )
    findings = [*(it.at(last, hint=tr("at n = {n:,}", n=n)) for it in (rival, straight)), floor]
    name = tr("{model} at its best ({at}, n = {n:,})", model=model, at=LOCAL.name_at(level), n=n)
    return Picture(
        lambda: [chart.at(last)],
        sentences(crossing(sizes, line, local), contest.verdict(name, line[-1], local[-1])),
        findings,
        code=contest.code(ask, findings, repr(LOCAL.model([level])), p, n, draws_for(n)),
    )


def crossing(sizes: Sequence[int], line: Floats, local: Floats) -> str:
    """`line` is NaN where it has too few points."""
    fitted, model = np.flatnonzero(~np.isnan(line)).tolist(), LOCAL.title
    unbeaten = [at for at in fitted if contest.standing(line[at], local[at]) >= 0]
    if not unbeaten:
        return tr("{model} leads at every size at which the line is fitted.", model=model)
    if later := sizes[unbeaten[-1] + 1 :]:
        return tr("More data saves {model}: it leads from n = {n:,} on.", model=model, n=later[0])
    if not contest.standing(line[-1], local[-1]):
        return tr("With enough data, {model} catches up.", model=model)
    enough = next(sizes[at] for at in fitted if contest.standing(line[at], local[-1]) >= 0)
    sooner = tr("The line does as well with {n:,} points.", n=enough) if enough < sizes[-1] else ""
    return sentences(tr("More data has not saved {model}.", model=model), sooner)
