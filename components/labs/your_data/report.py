"""A comparison on screen: the curves, the league of families, the sentence and the downloads."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.estimate import error_title, error_top, estimate_chart
from components.figures.path_chart import PathChart, Series, rigid_to_flexible
from components.framework.elements import Content, button, el, table
from components.framework.picture import Card, Panel, Picture, Readout
from components.labs.your_data.comparison import HELD_SHARE, Comparison, Entrant
from components.labs.your_data.controls import MODEL, SPLIT
from components.teaching.scripts import script
from components.teaching.wording import number
from core.assessment.cross_validation import within_one_standard_error
from core.assessment.errors import training_error
from core.assessment.real_data import lead_over_baseline
from core.checks import Indices
from core.models.base import decide
from core.tables.export import to_csv

Downloads = Mapping[str, Callable[[], str]]


class Report:
    def __init__(self, comparison: Comparison, sample_code: str) -> None:
        self._comparison, self._sample_code = comparison, sample_code
        baseline = comparison.baseline
        # Enough decimals for an outcome in small units.
        self._decimals = int(np.clip(2 - np.floor(np.log10(baseline or 1)), 3, 30))
        self._guess = "the commonest class" if comparison.classes else "the mean"
        self._chart = self._curves()
        self._league, self._caption = self._families(), self._advice()

    def picture(self, index: int, left: Sequence[Card], downloads: Downloads) -> Picture:
        chart = (
            self._chart.at(index) if self._comparison.shown.family.knob else self._chart.unmarked()
        )
        return Picture(
            [left, [chart, self._league]],
            self._caption,
            self._readouts(index),
            self._comparison.fit.notices,
            self._code(index),
            downloads,
        )

    def downloads(self, index: int, lines: Indices, outcome: str) -> Downloads:
        return {
            "curves.csv": self._curves_csv,
            "predictions.csv": lambda: self._predictions_csv(index, lines, outcome),
        }

    def _curves(self) -> PathChart:
        """A family with no flexibility is a level line across the curve of one that has some."""
        comparison = self._comparison
        drawn, train, estimate = comparison.shown, comparison.training_errors, comparison.estimate
        rivals, names = [], drawn.family.title
        if drawn.family.knob is None:
            rivals = [Series(drawn.family.short_title, drawn.error, theme.INK)]
            drawn = next(entrant for entrant in comparison.entrants if entrant.family.knob)
            names = f"{names} against {drawn.family.title}"
            train, estimate = training_error(drawn.model.fit(comparison.sample)), drawn.estimate
        top = max(error_top(train, estimate.mean), round_up(1.1 * comparison.shown.error))
        if comparison.baseline < 1.5 * top:  # any higher, and it would flatten the curves
            top = max(top, round_up(1.05 * comparison.baseline))
        method = (
            "leaving one out"
            if comparison.folds == len(comparison.sample)
            else f"over {comparison.folds} folds"
        )
        return estimate_chart(
            rigid_to_flexible(drawn.family, estimate.levels),
            train,
            estimate,
            classes=comparison.classes,
            more=[Series("Baseline", comparison.baseline, theme.MUTED, "dot"), *rivals],
            top=top,
            title=f"{names}, {method}",
            click_also={MODEL.key: drawn.name},
        )

    def _number(self, value: float) -> str:
        return number(value, self._decimals)

    def _readouts(self, index: int) -> list[Readout]:
        comparison = self._comparison
        train, estimate = comparison.training_errors[index], comparison.estimate.mean[index]
        loss = error_title(comparison.classes).lower()
        readouts = [
            Readout("train-error", "Training error", self._number(train), theme.TRAIN, loss),
            Readout(
                "estimate",
                "Cross-validated",
                self._number(estimate),
                theme.ESTIMATE,
                comparison.flexibility.title_at(index),
            ),
            Readout(
                "baseline",
                "Baseline",
                self._number(comparison.baseline),
                theme.MUTED,
                f"guess {self._guess}",
            ),
        ]
        if comparison.final_error is not None:
            final, hint = self._number(comparison.final_error), comparison.winner.title
            readouts.append(Readout("final-error", "Final test", final, theme.TEST, hint, "test"))
        return readouts

    def _families(self) -> Panel:
        comparison = self._comparison

        def row(entrant: Entrant) -> list[Content]:
            name = button(entrant.title, {MODEL.key: entrant.name}, class_="link")
            if entrant not in comparison.finished:
                return [name, "working…"]
            error = f"{self._number(entrant.error)} ± {self._number(_spread(entrant))}"
            return [name, el("strong", f"★ {error}") if entrant is comparison.winner else error]

        header = ["", "Cross-validated error"]
        return Panel(
            "families",
            "The best of each family",
            [table(header, map(row, comparison.entrants), "compact")],
        )

    def _advice(self) -> str:
        comparison = self._comparison
        winner, baseline = comparison.winner, self._number(comparison.baseline)
        error, close = self._number(winner.error), winner.error + _spread(winner)
        lead = lead_over_baseline(winner.error, comparison.baseline, comparison.sample)
        if lead == "doubtful":
            return (
                f"{winner.title} does best, with an error of {error} against {baseline} for "
                f"guessing {self._guess}. Among so many models, such a lead may be luck."
            )
        if lead == "none":
            return (
                f"No model clearly beats guessing {self._guess}: the best has an error of {error}, "
                f"against {baseline}. These inputs say little about the outcome."
            )
        advice = f"Choose {winner.title}: its cross-validated error is {error}, against {baseline} "
        advice += f"for guessing {self._guess}."
        simpler = [e.title for e in comparison.finished if not e.family.knob and e.error <= close]
        if (safe := within_one_standard_error(winner.estimate)) < winner.place:
            simpler.append(winner.family.name_at(winner.model.levels[safe]))
        if simpler and winner.family.knob:
            advice += f" If you want it simpler, {simpler[0]} is within one standard error."
        return advice

    def _code(self, index: int) -> str:
        comparison = self._comparison
        options = f"seed={comparison.ask[SPLIT]}" + ", stratify=True" * comparison.classes
        code = self._sample_code
        results = {
            "Training error": "error_curve(model, sample, sample).train[0]",
            "Cross-validated": "estimate.mean[0]",
            "Baseline": "1 - np.bincount(sample.y).max() / len(sample)",
        }
        if comparison.final_error is not None:
            code += f"held = validation_split(sample, {HELD_SHARE}, {options}) == 0\n"
            code += "sample, final = sample.subset(~held), sample.subset(held)\n"
            results["Final test"] = (
                f"error_curve({comparison.winner.best!r}, sample, final).test[0]"
            )
        code += (
            f"model = {comparison.flexibility.source(comparison.flexibility.levels[index])}\n"
            f"estimate = cross_validate(model, sample, {comparison.folds}, {options})\n"
        )
        if not comparison.classes:
            code += "blind = Sample(np.zeros(len(sample)), sample.y)  # no inputs\n"
            results["Baseline"] = "cross_validate(LeastSquares(), blind, estimate.fold_ids).mean[0]"
        return script(code, results, self._decimals)

    def _curves_csv(self) -> str:
        comparison = self._comparison
        rows: list[list[object]] = [["Baseline", None, None, None, comparison.baseline, None]]
        for entrant in comparison.finished:
            knob, estimate = entrant.family.knob, entrant.estimate
            train = training_error(entrant.model.fit(comparison.sample))
            spread = 0 * train if estimate.standard_error is None else estimate.standard_error
            rows += [
                [entrant.family.title, knob and knob.symbol, knob and level, *errors]
                for level, *errors in zip(
                    estimate.levels, train, estimate.mean, spread, strict=True
                )
            ]
        errors = ["training error", "cross-validated error", "standard error"]
        return to_csv(["model", "flexibility", "level", *errors], rows)

    def _predictions_csv(self, index: int, lines: Indices, outcome: str) -> str:
        comparison = self._comparison
        sample, predicted = comparison.sample, comparison.predictions[index]
        header = [
            "line",
            "fold",
            outcome,
            f"out-of-fold prediction ({comparison.flexibility.title_at(index)})",
        ]
        columns = [sample.y, predicted]
        if sample.classes:
            names = np.array(sample.classes, dtype=object)
            header += [f"score for {name}" for name in names]
            columns = [names[sample.y], names[decide(predicted)], *predicted.T]
        return to_csv(
            header, zip(lines[comparison.used], comparison.fold_ids + 1, *columns, strict=True)
        )


def _spread(entrant: Entrant) -> float:
    errors = entrant.estimate.standard_error
    return 0.0 if errors is None else float(errors[entrant.place])
