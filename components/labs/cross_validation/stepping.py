"""Fold by fold: hold some points out, refit without them, score them, and average."""

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.simulated import space_of
from components.figures.traces import bars, label, line, segments
from components.framework.ask import Ask
from components.framework.elements import coloured, el
from components.framework.picture import (
    Column,
    Element,
    Figure,
    Frames,
    Panel,
    Picture,
    Pointer,
    Readout,
    Trace,
)
from components.labs.cross_validation.controls import FOLD
from components.labs.cross_validation.trial import TRIAL_RESULTS, Trial
from components.teaching.scripts import script
from components.teaching.wording import number
from core.assessment.errors import error_on
from core.checks import Floats
from core.wording import counted

MOST_WRITTEN = 10


def stepping_view(ask: Ask) -> Picture | Frames:
    view = Stepping(Trial(ask))
    return view.trial.flexibility.frames(view.picture)


class Stepping:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        fold_ids, sample = trial.chosen.fold_ids, trial.sample
        self._sizes = np.bincount(fold_ids[fold_ids >= 0])
        self._folds = len(self._sizes)
        self._fold = trial.ask.limit(FOLD, self._folds)
        held = fold_ids == self._fold - 1
        self._held, self._kept = sample.subset(held), sample.subset(~held)
        self._space = space_of(trial.population)
        fit = trial.flexibility.model.at(trial.flexibility.drawn).fit(self._kept)
        self._values, self._guesses = fit.predict(self._space.grid), fit.guess(self._held.x)
        self._errors = error_on(fit, self._held)
        self._notices = fit.notices
        self._marks = [
            *self._space.points(self._kept, opacity=0.45),
            *self._space.highlighted(self._held, "Held out"),
        ]
        self._blocks = self._diagram_blocks()

    def picture(self, index: int) -> Picture:
        trial = self.trial
        drawn = trial.flexibility.drawn_at(index)
        error, so_far = self._errors[drawn], trial.estimate.per_fold[: self._fold, index]
        hint = f"on its {counted(len(self._held), 'held-out point')}"
        own = Readout(
            "fold-error", f"Fold {self._fold}’s error", number(error), theme.VARIANCE, hint
        )
        results = {"This fold": f"estimate.per_fold[{self._fold - 1}, 0]", **TRIAL_RESULTS}
        return Picture(
            [self._figure(index, drawn), [self._diagram(so_far, error), self._average(so_far)]],
            self._caption(index, error),
            [own, *trial.readouts(index)],
            self._notices,
            script(trial.code_at(index), results),
        )

    def _figure(self, index: int, drawn: int) -> Figure:
        marks = self._marks
        if not self._held.classes:
            x, ends = self._held.x[:, 0], np.clip(self._guesses[drawn], -100, 100)
            marks = [segments(x, self._held.y, x, ends, theme.VARIANCE, width=1.6), *marks]
        name = self.trial.flexibility.title_at(index)
        return Figure(
            "fit",
            f"{name}, fitted without fold {self._fold}",
            f"The fit to {len(self._kept)} points, and the {len(self._held)} that were held out.",
            self._space.with_fit(self._values[drawn], marks),
            self._space.layout,
        )

    def _diagram_blocks(self) -> list[Trace]:
        """A row for each round. The points are in the order of their folds."""
        n, rows = self.trial.n, np.arange(1, self._folds + 1)
        half = 0.36 if self._folds <= 30 else 0.5
        right = self._sizes.cumsum()
        left, done = right - self._sizes, slice(self._fold)
        whole = bars(0 * rows, 0 * rows + n, rows + half, theme.CLASS_TINTS[5], rows - half)
        waiting = bars(left, right, rows + half, theme.FAINT, rows - half)
        scored = bars(left[done], right[done], rows[done] + half, theme.VARIANCE, rows[done] - half)
        top, bottom = self._fold - half, self._fold + half
        return [
            whole | {"name": "Trains the model", "showlegend": True},
            waiting | {"name": "Its turn is to come", "showlegend": self._folds > 1},
            line([0, n, n, 0, 0], [top, top, bottom, bottom, top], theme.INK, width=1.4),
            scored | {"name": "Held out and scored", "showlegend": True},
        ]

    def _diagram(self, so_far: Floats, error: float) -> Figure:
        n, few = self.trial.n, self._folds <= 15
        written = dict(enumerate(so_far if few else [], 1)) | {self._fold: error}
        rounds, known = range(1, self._folds + 1), dict(enumerate(so_far, 1)) | written
        labels = [label(n, row, f"  {number(e)}", theme.VARIANCE) for row, e in written.items()]
        margin = 0.5 + max(0, 4 - self._folds) / 2 + self._folds / 100
        ticks = range(1, self._folds + 1) if few else None
        x = axis(f"The {n} points, in the order of their folds", -n / 200, n * 1.005)
        y = axis("Round", self._folds + margin, 1 - margin, ticks=ticks) | {"showline": False}
        return Figure(
            "fold-diagram",
            f"{self.trial.chosen.name}: who is held out when",
            f"{counted(self._folds, 'round')}, each holding out another part of the {n} points.",
            [*self._blocks, *labels],
            layout(x, y, right=62),
            [Pointer(y=FOLD.key)] if self._folds > 1 else [],
            table=lambda: [
                Column("fold", rounds),
                Column("points held out", self._sizes),
                Column("error", map(known.get, rounds)),
            ],
        )

    def _average(self, errors: Floats) -> Panel:
        terms = [number(error) for error in errors]
        if len(terms) > MOST_WRITTEN:
            terms = [*terms[:4], "…", *terms[-4:]]
        total = coloured(number(errors.mean()), theme.ESTIMATE)
        body: Element = el("p", f"({' + '.join(terms)}) / {len(errors)} = ", total, class_="sum")
        if self._folds == 1:
            return Panel(
                "average", "One split has nothing to average", [el("p", total, class_="sum")]
            )
        title = f"The average so far: {len(errors)} of {self._folds} folds"
        return Panel("average", "The estimate" if len(errors) == self._folds else title, [body])

    def _caption(self, index: int, error: float) -> str:
        estimate, truth = self.trial.estimate.mean[index], self.trial.errors.test[index]
        unseen = "the highlighted point" + "s" * (len(self._held) > 1)
        scored = f"The model never saw {unseen}, so its error there, {number(error)}, is fair."
        if self._folds == 1:
            return f"{scored} That is the whole estimate; the true test error is {number(truth)}."
        return (
            f"{scored} The {self._folds} folds average {number(estimate)}; "
            f"the true test error is {number(truth)}."
        )
