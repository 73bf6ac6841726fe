"""Work an exercise out as a student would, from what its question shows."""

import re

from components.framework.picture import Frames

# By "lab/name". Each takes a question and, with none of the product's code for that calculation,
# gives the number; or a test that holds for the right option's text alone; or, for a place on a
# slider, each level's cost and the most by which a right level may exceed the least.
SOLVERS = {}


def solves(name):
    def register(solver):
        SOLVERS[name] = solver
        return solver

    return register


def numbers_in(text):
    return [float(it.replace("−", "-")) for it in re.findall(r"(?<![\w.])[-−]?\d+(?:\.\d+)?", text)]


def table_in(markdown):
    """The rows of its table below the header, with numbers as numbers."""
    rows = [line.strip("| ").split(" | ") for line in markdown.splitlines() if line.startswith("|")]
    return [
        [numbers_in(cell)[0] if re.fullmatch(r"[-−]?[\d.]+", cell) else cell for cell in row]
        for row in rows[2:]
    ]


def pictures_of(shown):
    return list(shown.pictures.values()) if isinstance(shown, Frames) else [shown] * bool(shown)


def columns_of(card):
    return {column.name: list(column.values) for column in card.table()}


def trace_named(card, name):
    (found,) = (trace for trace in card.traces if trace["name"] == name)
    return found


def changes(*by):
    """The test for an option of `foresee`, given the sign by which theory moves each number."""
    ways = ["rises" if it > 0 else "falls" if it < 0 else "level" for it in by]
    return lambda option: re.findall(r"(\w+)\.", option) == ways


def readings(frames, key):
    """One readout at each level of the slider."""
    return [picture.quantities[key].value for picture in pictures_of(frames)]
