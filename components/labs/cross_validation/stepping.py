"""Fold by fold: hold some points out, refit without them, score them, and average."""

from dataclasses import replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.simulated import space_of
from components.figures.tables import from_rows
from components.figures.traces import bars, label, line, segments
from components.framework.ask import Ask
from components.framework.elements import coloured, el
from components.framework.findings import Quantity
from components.framework.picture import (
    Columns,
    Figure,
    Frames,
    Panel,
    Picture,
    Pointer,
    Trace,
)
from components.framework.wording import number, sentences
from components.labs.cross_validation.controls import FOLD
from components.labs.cross_validation.trial import Trial
from core.assessment.errors import error_on
from core.checks import Floats
from core.language import N_, tr, trn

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
        self._errors = error_on(fit, self._held)
        # What is said of all the folds need not be said again of this one.
        self._notices = (
            () if trial.flexibility.model.fold_notices(sample, fold_ids) else fit.notices
        )
        self._values, self._guesses = fit.predict(self._space.grid), fit.guess(self._held.x)
        self._marks = [
            *self._space.points(self._kept, opacity=0.45),
            *self._space.highlighted(self._held, tr("Held out")),
        ]
        self._blocks = self._diagram_blocks()

    def picture(self, index: int) -> Picture:
        trial, drawn = self.trial, self.trial.flexibility.drawn_at(index)
        error, so_far = self._errors[drawn], trial.estimate.per_fold[: self._fold, index]
        own = Quantity(
            "fold-error",
            error,
            tr("Fold {fold}’s error", fold=self._fold),
            trn("on its {count} held-out point", "on its {count} held-out points", len(self._held)),
            colour=theme.VARIANCE,
            model=trial.test.model,
            code=f"estimate.per_fold[{self._fold - 1}, 0]",
        )
        found = [own, *trial.quantities(index)]

        def drawing() -> Columns:
            return [
                self._figure(index, drawn),
                [self._diagram(so_far, error), self._average(so_far)],
            ]

        code = trial.script(index, found)
        return Picture(
            drawing,
            self._caption(*found),
            found,
            self._notices,
            code,
            takeaway=partial(trial.takeaway, index, self._fold),
        )

    def _figure(self, index: int, drawn: int) -> Figure:
        marks, values, kept, held = self._marks, self._values[drawn], self._kept, self._held
        if not held.classes:
            x, ends = held.x[:, 0], np.clip(self._guesses[drawn], -100, 100)
            marks = [segments(x, held.y, x, ends, theme.VARIANCE, width=1.6), *marks]
        name = self.trial.flexibility.title_at(index)
        title = tr("{fit}, fitted without fold {fold}", fit=name, fold=self._fold)
        alt = tr("The fit to {n} points, and the fold that was held out.", n=len(kept))
        figure = self._space.figure("fit", title, alt, values, kept, marks)
        return replace(figure, table=partial(self._space.table, values, kept, held))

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
            whole | {"name": tr("Trains the model"), "showlegend": True},
            waiting | {"name": tr("Its turn is to come"), "showlegend": self._folds > 1},
            line([0, n, n, 0, 0], [top, top, bottom, bottom, top], theme.INK, width=1.4),
            scored | {"name": tr("Held out and scored"), "showlegend": True},
        ]

    def _diagram(self, so_far: Floats, error: float) -> Figure:
        n, few = self.trial.n, self._folds <= 15
        written = dict(enumerate(so_far if few else [], 1)) | {self._fold: error}
        known = dict(enumerate(so_far, 1)) | written
        labels = [label(n, row, f"  {number(e)}", theme.VARIANCE) for row, e in written.items()]
        margin = 0.5 + max(0, 4 - self._folds) / 2 + self._folds / 100
        ticks = range(1, self._folds + 1) if few else None
        x = axis(tr("The {n} points, in the order of their folds", n=n), -n / 200, n * 1.005)
        y = axis(tr("Round"), self._folds + margin, 1 - margin, ticks=ticks) | {"showline": False}
        return Figure(
            "fold-diagram",
            tr("{method}: who is held out when", method=self.trial.chosen.name),
            tr("A row for each round, which holds out another part of the {n} points.", n=n),
            [*self._blocks, *labels],
            layout(x, y, right=62),
            [Pointer(y=FOLD.key)] if self._folds > 1 else [],
            table=lambda: from_rows(
                ("fold", "points held out", "error"),
                [(fold, self._sizes[fold - 1], known[fold]) for fold in sorted(known)],
            ),
        )

    def _average(self, errors: Floats) -> Panel:
        terms = [number(error) for error in errors]
        if len(terms) > MOST_WRITTEN:
            terms = [*terms[:4], "…", *terms[-4:]]
        total = coloured(number(errors.mean()), theme.ESTIMATE)
        if self._folds == 1:
            title = tr("One split has nothing to average")
            return Panel("average", title, [el("p", total, class_="sum")])
        title = tr("The average so far: {done} of {all} folds", done=len(errors), all=self._folds)
        body = el("p", f"({' + '.join(terms)}) / {len(errors)} = ", total, class_="sum")
        return Panel("average", tr("The estimate") if len(errors) == self._folds else title, [body])

    def _caption(self, error: Quantity, estimate: Quantity, test: Quantity) -> str:
        scored = trn(
            "The model never saw the highlighted point, so its error there, {error}, is fair.",
            "The model never saw the highlighted points, so its error there, {error}, is fair.",
            len(self._held),
            error=error,
        )
        said = N_("The {folds} folds average {estimate}; the true test error is {test}.")
        if self._folds == 1:
            said = N_("That is the whole estimate; the true test error is {test}.")
        return sentences(scored, tr(said, folds=self._folds, estimate=estimate, test=test))
