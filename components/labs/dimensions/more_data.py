"""The most local method against the line, as the sample grows."""

from collections.abc import Sequence

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.path_chart import PathChart, Series, Sweep, padded
from components.framework.ask import Ask
from components.framework.picture import Picture
from components.labs.dimensions import contest
from components.labs.dimensions.controls import P
from components.teaching.families import LOCAL
from core.assessment.cross_validation import lowest
from core.assessment.useless_inputs import SPARE_ROWS, draws_for
from core.checks import Floats
from core.wording import counted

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
    title, ends, ticks = "Sample size, n", padded(SIZES[0], SIZES[-1]), (10, 100, 1000, 10_000)
    chart = PathChart(
        Sweep(title, title.lower(), None, sizes, lambda i: f"n = {sizes[i]:,}", ends, ticks=ticks),
        contest.curves(ask, line, Series(f"Best {LOCAL.title}", local, theme.TEST, answer="test")),
        contest.Y_TITLE,
        round_up(1.3 * local[0]),
        id="against-n",
        title=f"Can more data save {LOCAL.title}, with {counted(p, 'input')}?",
    )
    n, level, name = sizes[-1], int(chosen[-1]), f"{LOCAL.title} at its best"
    last = contest.verdict(f"{name} ({LOCAL.name_at(level)})", line[-1], local[-1])
    return Picture(
        [chart.at(len(sizes) - 1)],
        f"{crossing(sizes, line, local)} At n = {n:,}, {last}.",
        contest.readouts(ask, line[-1], local[-1], name, f"at n = {n:,}"),
        code=contest.code(ask, name, repr(LOCAL.model([level])), p, n, draws_for(n)),
    )


def crossing(sizes: Sequence[int], line: Floats, local: Floats) -> str:
    """`line` is NaN where it has too few points."""
    fitted = np.flatnonzero(~np.isnan(line)).tolist()
    unbeaten = [at for at in fitted if contest.standing(line[at], local[at]) >= 0]
    if not unbeaten:
        where = "sample size" if len(fitted) == len(sizes) else "size at which the line is fitted"
        return f"{LOCAL.title} leads at every {where}."
    if unbeaten[-1] < len(sizes) - 1:
        return f"More data saves {LOCAL.title}: it leads from n = {sizes[unbeaten[-1] + 1]:,} on."
    if not contest.standing(line[-1], local[-1]):
        return f"With enough data, {LOCAL.title} catches up."
    enough = next(sizes[at] for at in fitted if contest.standing(line[at], local[-1]) >= 0)
    if enough == sizes[-1]:
        return f"More data has not saved {LOCAL.title}."
    return f"More data has not saved {LOCAL.title}: the line does as well with {enough:,} points."
