"""The theorem on a tiny grid: over every labelling of the unseen cells, all methods tie."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.classes import class_colour, class_symbol
from components.figures.traces import bars, label, line, points
from components.framework.ask import Ask
from components.framework.elements import el, table
from components.framework.findings import Answers, Path, Quantity
from components.framework.picture import (
    Column,
    Columns,
    Figure,
    Frames,
    Layout,
    Panel,
    Picture,
    Trace,
)
from components.framework.settings import Slider
from components.framework.wording import listed, number, sentences
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from core.assessment import no_free_lunch as grid
from core.checks import Floats, Indices
from core.language import N_, tr, trn

UNSEEN = Slider(
    "unseen", N_("Unseen cells"), 4, tuple(range(1, grid.MOST_UNSEEN + 1)), resets=("world",)
)
WORLD = Slider(
    "world", N_("World"), 1, tuple(range(1, 2**grid.MOST_UNSEEN + 1)), step_label=N_("Next world")
)
FRAME = 1 + 1.7 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])  # round one grid
PITCH = 3.8  # from one small grid to the next, in cells
MORAL = N_(
    "Over all worlds, {method} averages {mean:g}, like every other. Real problems are not drawn "
    "evenly from all worlds: a method helps just as far as its assumptions hold."
)
SCRIPT = """
guesses = {guesses}
worlds = (np.arange(2**{unseen})[:, None] >> np.arange({unseen})) & 1  # every labelling
for method, guess in guesses.items():
    print(method, f"{{np.mean(worlds != guess):.3f}}")
"""


def theorem_view(ask: Ask) -> Frames:
    unseen = ask[UNSEEN]
    worlds, guesses = grid.worlds(unseen), {tr(m): g for m, g in grid.guesses(unseen).items()}
    ask.limit(WORLD, len(worlds))
    along = along_slider(ask, WORLD, tr("world"))
    errors = [
        Path(f"error-{at}", along, grid.error_in_each_world(guess), method, model=method)
        for at, (method, guess) in enumerate(guesses.items(), 1)
    ]
    across = 2 ** ((unseen + 1) // 2)
    corners = PITCH * np.array([(i % across, -(i // across)) for i in range(len(worlds))])
    listing, axes = _grids(corners, worlds, size=min(60 / across, 16)), _axes(corners, 0.4)
    methods = _methods(guesses)
    plain = {method: guess.tolist() for method, guess in guesses.items()}
    code = script(SCRIPT.format(guesses=plain, unseen=unseen), [])

    def draw(world: int) -> Columns:
        x, y = (corners[world - 1] + FRAME).T
        figure = Figure(
            "worlds",
            tr("The {count} worlds that fit what was seen", count=len(worlds)),
            tr("A small grid for each way to label the unseen cells."),
            [*listing, line(x, y, theme.INK, width=2.4)],
            axes,
            table=lambda: _table(tr("world"), along.levels, worlds),
        )
        return [figure, [methods, _scores(errors, world)]]

    def picture(world: int) -> Picture:
        best = min(errors, key=lambda path: path.values[world - 1])
        mean = Quantity("average", best.values.mean(), best.name, shown=False, answer="test")
        caption = sentences(_leaders(errors, world), tr(MORAL, method=best.name, mean=mean.value))
        return Picture(lambda: draw(world), caption, [*errors, mean], code=code)

    return ask.frames(WORLD, picture)


def _grids(corners: Floats, labellings: Sequence[Indices] | Indices, size: float) -> list[Trace]:
    """A grid at each corner. Seen cells are tinted; each unseen one holds its label's marker."""
    unseen = len(labellings[0])
    places = corners[:, None] + grid.CELLS[:, :2]

    def squares(centres: Floats, fill: str) -> Trace:
        x, y = centres.reshape(-1, 2).T
        return bars(x - 0.47, x + 0.47, y + 0.47, fill, y - 0.47)

    traces = [squares(places[:, :unseen], theme.GRID)]
    for index, name in enumerate(grid.seen_cells(unseen).classes):
        seen = places[:, unseen:][:, grid.CELLS[unseen:, 2] == index]
        x, y = places[:, :unseen][np.array(labellings) == index].T
        colour, known = class_colour(index), tr("seen {colour}", colour=name)
        marker = partial(points, symbol=class_symbol(index), size=size, keyed=True, hover=False)
        traces.append(squares(seen, colour) | {"name": known, "showlegend": True})
        traces.append(marker(x, y, colour, name=tr("unseen {colour}", colour=name)))
    return traces


def _axes(corners: Floats, below: float) -> Layout:
    low, high = corners.min(axis=0) - (0.9, 0.5 + below), corners.max(axis=0) + 2.9
    x, y = (
        axis("", a, b) | {"visible": False, "constrain": "domain"}
        for a, b in zip(low, high, strict=True)
    )
    return layout(x, y | {"scaleanchor": "x"}, left=2, right=2, bottom=2)


def _methods(guesses: dict[str, Indices]) -> Figure:
    corners = PITCH * np.array([(place, 0.0) for place in range(len(guesses))])
    names = [
        label(x + 1, -0.7, method, theme.INK, "bottom center", 13)
        for method, (x, _) in zip(guesses, corners, strict=True)
    ]
    traces = [t | {"showlegend": False} for t in _grids(corners, list(guesses.values()), size=14)]
    alt = tr("Four small grids, showing what each method guesses for the unseen cells.")
    return Figure(
        "guesses",
        tr("What four methods guess"),
        alt,
        [*traces, *names],
        _axes(corners, 1.2),
        table=lambda: _table(tr("method"), guesses, np.array([*guesses.values()])),
    )


def _table(what: str, names: Iterable[object], labellings: Indices) -> list[Column]:
    """A row for each grid, and a column for each unseen cell."""
    classes = np.array(grid.seen_cells(labellings.shape[1]).classes)
    cells = [
        Column(tr("unseen cell, {x} across and {y} up", x=x + 1, y=y + 1), classes[labels])
        for (x, y, _), labels in zip(grid.CELLS, labellings.T, strict=False)
    ]
    return [Column(what, list(names)), *cells]


def _scores(errors: list[Path], world: int) -> Panel:
    each = np.array([path.values for path in errors])
    finished: Answers = "test" if world == each.shape[1] else None
    columns = [
        Column(tr("World {world}", world=world), each[:, world - 1]),
        Column(tr("Average so far"), each[:, :world].mean(axis=1), finished),
        Column(tr("All worlds"), each.mean(axis=1), "test"),
    ]
    cells = [
        [el(tag, number(value), answer=column.answer) for value in column.values]
        for tag, column in zip(("span", "span", "strong"), columns, strict=True)
    ]
    methods = [path.name for path in errors]
    columns.insert(0, Column(tr("Method"), methods))
    hint = tr("Nearest copies the closest seen cell; Contrary says the opposite.")
    scores = table([column.name for column in columns], zip(methods, *cells, strict=True))
    body = [scores, el("p", hint, class_="hint")]
    return Panel("scores", tr("Error rate on the unseen cells"), body, table=lambda: columns)


def _leaders(errors: list[Path], world: int) -> str:
    least = min(path.values[world - 1] for path in errors)
    leaders = [path.name for path in errors if path.values[world - 1] == least]
    if len(leaders) == len(errors):
        return tr("In world {world}, all four methods tie.", world=world)
    return trn(
        "In world {world}, {who} wins.",
        "In world {world}, {who} tie for the lead.",
        len(leaders),
        world=world,
        who=listed(leaders),
    )
