"""The theorem on a tiny grid: over every labelling of the unseen cells, all methods tie."""

from collections.abc import Iterable, Sequence

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.classes import class_colour, class_symbol
from components.figures.traces import bars, label, line, points
from components.framework.ask import Ask
from components.framework.elements import Content, el, table
from components.framework.picture import Column, Figure, Frames, Layout, Panel, Picture, Trace
from components.framework.settings import Slider
from components.teaching.scripts import script
from components.teaching.wording import listed, number
from core.assessment import no_free_lunch as grid
from core.checks import Floats, Indices
from core.wording import counted

UNSEEN = Slider(
    "unseen", "Unseen cells", 4, tuple(range(1, grid.MOST_UNSEEN + 1)), resets=("world",)
)
WORLD = Slider(
    "world", "World", 1, tuple(range(1, 2**grid.MOST_UNSEEN + 1)), step_label="Next world"
)
PITCH = 3.8  # from one small grid to the next, in cells
SCRIPT = """
guesses = {guesses}
worlds = (np.arange(2**{unseen})[:, None] >> np.arange({unseen})) & 1  # every labelling
for method, guess in guesses.items():
    print(method, f"{{np.mean(worlds != guess):.3f}}")
"""


def theorem_view(ask: Ask) -> Frames:
    unseen = ask[UNSEEN]
    worlds, guesses = grid.worlds(unseen), grid.guesses(unseen)
    ask.limit(WORLD, len(worlds))
    errors = {method: grid.error_in_each_world(guess) for method, guess in guesses.items()}
    across = 2 ** ((unseen + 1) // 2)
    corners = PITCH * np.array([(i % across, -(i // across)) for i in range(len(worlds))])
    listing, axes = _grids(corners, worlds, size=min(60 / across, 16)), _axes(corners, 0.4)
    methods = _methods(guesses)
    plain = {method: guess.tolist() for method, guess in guesses.items()}
    code = script(SCRIPT.format(guesses=plain, unseen=unseen), {})

    def picture(world: int) -> Picture:
        x, y = (
            corners[world - 1] + 1 + 1.7 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
        ).T
        figure = Figure(
            "worlds",
            f"{_every(len(worlds))} worlds that fit what was seen",
            f"A small grid for each way to label {counted(unseen, 'unseen cell')}.",
            [*listing, line(x, y, theme.INK, width=2.4)],
            axes,
            table=lambda: _table("world", range(1, len(worlds) + 1), worlds),
        )
        return Picture(
            [figure, [methods, _scores(errors, world)]], _caption(errors, world), code=code
        )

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
        colour, symbol = class_colour(index), class_symbol(index)
        traces += [
            squares(seen, colour) | {"name": f"seen {name}", "showlegend": True},
            points(
                x,
                y,
                colour,
                name=f"unseen {name}",
                symbol=symbol,
                size=size,
                keyed=True,
                hover=False,
            ),
        ]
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
    alt = "Four small grids, showing what each method guesses for the unseen cells."
    return Figure(
        "guesses",
        "What four methods guess",
        alt,
        [*traces, *names],
        _axes(corners, 1.2),
        table=lambda: _table("method", guesses, np.array([*guesses.values()])),
    )


def _table(what: str, names: Iterable[object], labellings: Indices) -> list[Column]:
    """A row for each grid, and a column for each unseen cell."""
    classes = np.array(grid.seen_cells(labellings.shape[1]).classes)
    cells = [
        Column(f"unseen cell, {across + 1} across and {up + 1} up", classes[labels])
        for (across, up, _), labels in zip(grid.CELLS, labellings.T, strict=False)
    ]
    return [Column(what, list(names)), *cells]


def _every(count: int) -> str:
    return "Both" if count == 2 else f"All {count}"


def _scores(errors: dict[str, Floats], world: int) -> Panel:
    count = len(next(iter(errors.values())))
    rows: list[list[Content]] = [
        [
            method,
            number(e[world - 1]),
            el("span", number(e[:world].mean()), answer="test" if world == count else None),
            el("strong", number(e.mean()), answer="test"),
        ]
        for method, e in errors.items()
    ]
    header = ["Method", f"World {world}", "Average so far", _every(count)]
    hint = "Nearest copies the closest seen cell; Contrary says the opposite."
    body = [table(header, rows), el("p", hint, class_="hint")]
    return Panel("scores", "Error rate on the unseen cells", body)


def _caption(errors: dict[str, Floats], world: int) -> str:
    best = min(errors, key=lambda method: errors[method][world - 1])
    leaders = [method for method, e in errors.items() if e[world - 1] == errors[best][world - 1]]
    standing = f"{listed(leaders)} {'wins' if len(leaders) == 1 else 'tie for the lead'}"
    if len(leaders) == len(errors):
        standing = "all four methods tie"
    return (
        f"In world {world}, {standing}. Over all worlds, {best} averages "
        f"{errors[best].mean():g}, like every other. Real problems are not drawn evenly from all "
        "worlds: a method helps just as far as its assumptions hold."
    )
