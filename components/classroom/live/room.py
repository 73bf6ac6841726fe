"""One fit for each student, packed for the store, and all of them in one picture."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from components.classroom.choices_chart import OWN
from components.classroom.store.records import Answer
from components.figures import curves, theme
from components.figures.axes import plane
from components.figures.classes import bayes_boundary, boundary
from components.figures.simulated import plane_of
from components.figures.tables import from_rows
from components.figures.traces import line
from components.framework.ask import Ask
from components.framework.findings import Sweep
from components.framework.link import Link
from components.framework.picture import Column, Figure, Trace
from components.labs import classification
from components.labs.simulations import SEED, chosen_curve, chosen_mixture
from components.teaching.families import FAMILIES
from components.teaching.flexibility import Flexibility
from components.teaching.sweeps import rigid_to_flexible
from core.assessment.errors import error_on
from core.assessment.room import spread_of
from core.checks import Floats
from core.language import tr, trn
from core.models.base import decide
from core.populations.mixture import Mixture

CELLS = 56
CROWD = 40  # more fits than this are drawn fainter, and a phone draws no more
FARTHEST = 6e4  # a 16-bit float holds this


class Drawing(NamedTuple):
    """Stored in this order: the first as 32-bit floats, and the others as 16-bit floats."""

    at_nodes: Floats
    on_grid: Floats
    outline: Floats  # for classes, the x and then the y of the boundary


class Simulation:
    """The population of a link to the classification or the regression lab."""

    def __init__(self, link: Link) -> None:
        self.link, self.classes = link, link.lab is classification.LAB
        self._settings = link.lab.settings
        ask = Ask(self._settings, link.texts)
        self.population = (chosen_mixture(ask) if self.classes else chosen_curve(ask))[0]
        self.window = plane_of(it, CELLS) if isinstance(it := self.population, Mixture) else None
        self.grid = self.window.grid if self.window else curves.CURVE_GRID
        self.nodes = self.population.nodes(coarse=self.classes)
        self.loss_name = (
            tr("Squared error of the probabilities") if self.classes else tr("Squared error")
        )

    def flexibility(self, seed: int | None = None) -> Flexibility:
        """The model, on the sample that the lab draws for this seed."""
        own = {} if seed is None else {SEED.key: str(seed)}
        ask = Ask(self._settings, {**self.link.texts, **own})
        n, seed, population = int(ask.text("n")), ask[SEED], self.population
        if isinstance(population, Mixture):
            sample = population.sample(n, seed, balanced=True)
        else:
            sample = population.sample(n, seed)
        return Flexibility(ask, FAMILIES[ask.text("model")], sample)

    @cached_property
    def sweep(self) -> Sweep:
        flexibility = self.flexibility()
        return replace(rigid_to_flexible(flexibility.family, flexibility.ladder), key=None)

    def fitted(self, flexibility: Flexibility, level: float) -> tuple[float, bytes]:
        """The fit's test error, and its packed `Drawing`."""
        fit = flexibility.model.at([level]).fit(flexibility.sample)
        at_nodes, on_grid, outline = fit.predict(self.nodes.x)[0], fit.predict(self.grid)[0], []
        if self.window:
            traced = boundary(self.window, on_grid, theme.GHOST, "")
            outline = [traced["x"], traced["y"]]
            if not flexibility.family.probabilities:  # it is taken to be sure of every guess
                at_nodes = np.eye(at_nodes.shape[1])[decide(at_nodes)]
        rough = np.clip(np.concatenate([on_grid.ravel(), *outline]), -FARTHEST, FARTHEST)
        packed = (
            np.clip(at_nodes, -1e30, 1e30).astype("<f4").tobytes() + rough.astype("<f2").tobytes()
        )
        return float(error_on(fit, self.population)[0]), packed

    def unpacked(self, packed: bytes) -> Drawing:
        each = (len(self.population.classes),) if self.classes else ()
        nodes, cells = (len(x) * max(each, default=1) for x in (self.nodes.x, self.grid))
        at_nodes = np.frombuffer(packed, "<f4", nodes).astype(float)
        rough = np.frombuffer(packed, "<f2", offset=4 * nodes).astype(float)
        on_grid, outline = rough[:cells].reshape(-1, *each), rough[cells:].reshape(2, -1)
        return Drawing(at_nodes.reshape(-1, *each), on_grid, outline)


class Room:
    def __init__(self, simulation: Simulation, answers: Sequence[Answer]) -> None:
        self.simulation, self.answers = simulation, answers
        self.errors = np.array([answer.numbers["Test error"] for answer in answers])
        drawings = [simulation.unpacked(answer.drawing) for answer in answers]
        # Bias² and variance, once there are two fits to differ.
        self.spread: tuple[float, float] | None = None
        self._mean: Floats | None = None
        self._average: list[Trace] = []
        if len(drawings) > 1:
            fits, nodes = np.array([drawing.at_nodes for drawing in drawings]), simulation.nodes
            self.spread = spread_of(fits, simulation.population.truth(nodes.x), nodes)
            self._mean = average = np.mean([drawing.on_grid for drawing in drawings], axis=0)
            self._average = self._fit(average, tr("The room’s average"), theme.BIAS)
        self._shapes = [it.outline if simulation.classes else it.on_grid for it in drawings]

    def figure(self, *, truth: bool, own: Answer | None = None) -> Figure:
        window, count = self.simulation.window, len(self.answers)
        traces = [*(self._few_ghosts if own else self._ghosts(self._shapes)), *self._average]
        traces += self._truth if truth else []
        if own:
            traces += self._fit(self.simulation.unpacked(own.drawing).on_grid, tr("Yours"), OWN)
        # Plotly draws no axes for a figure with nothing in it.
        traces = traces or [line([np.nan], [np.nan], theme.GHOST)]
        alt = tr("Each student’s fit to her own sample, drawn faintly, with their average.")
        title = trn("The room’s {count} fit", "The room’s {count} fits", count)
        layout = plane(window) if window else curves.CURVE_LAYOUT
        return Figure("room-fits", title, alt, traces, layout, table=self._table)

    def _table(self) -> list[Column]:
        """The room's average at each point of the grid: for classes, that of each one's score."""
        grid, classes = self.simulation.grid, self.simulation.population.classes
        names = [*(["x1", "x2"] if classes else ["x"]), *(classes or [tr("Average fit")])]
        rows = [] if self._mean is None else np.column_stack([grid, self._mean]).tolist()
        return from_rows(names, rows)

    @cached_property
    def _few_ghosts(self) -> list[Trace]:
        return self._ghosts(self._shapes[:CROWD])

    @cached_property
    def _truth(self) -> list[Trace]:
        window, population = self.simulation.window, self.simulation.population
        if window:
            return bayes_boundary(replace(window, cells=2 * CELLS), population)
        return curves.true_curve(population)

    def _fit(self, on_grid: Floats, name: str, colour: str) -> list[Trace]:
        if window := self.simulation.window:
            return [boundary(window, on_grid, colour, name, width=3)]
        return curves.fitted_curve(on_grid, name, colour, width=3)

    def _ghosts(self, shapes: Sequence[Floats]) -> list[Trace]:
        if not shapes:
            return []
        if self.simulation.classes:
            x, y = np.hstack(shapes)
            trace = line(x, y, theme.GHOST, name=tr("One student"), width=1.4, keyed=True)
        else:
            trace = curves.ghosts(np.array(shapes), tr("One student"))
        if len(shapes) > CROWD:
            trace["line"]["color"] = "var(--ghost-faint)"
        return [trace]
