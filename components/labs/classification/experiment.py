"""One training set from one mixture, and the classifiers fitted to it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from components.figures.axes import plane
from components.figures.classes import (
    bayes_boundary,
    class_points,
    points_table,
    regions,
    rings,
    stacked,
)
from components.figures.placing import out_of_view
from components.figures.simulated import plane_of
from components.figures.traces import answer
from components.figures.trees import leaf_regions
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Figure, Pointer, Trace
from components.framework.settings import VIEW
from components.framework.takeaway import Step
from components.labs.classification.classifiers import Classifier, Classifiers, bayes_classifier
from components.labs.classification.controls import (
    BAYES,
    MODEL,
    PROBE_X,
    PROBE_Y,
    RINGS,
    SAMPLED,
    N,
    on_the_slider,
)
from components.labs.simulations import SEED, chosen_mixture
from components.teaching import steps
from components.teaching.errors import error_floor
from components.teaching.families import FAMILIES
from components.teaching.filling import fill_in
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from core.language import per_language, tr
from core.populations.mixture import Mixture
from core.randomness import Stream, child_seed
from core.sample import Sample

TEST_POINTS = 5000


class Experiment:
    def __init__(self, ask: Ask) -> None:
        self.ask = ask
        self.population, self._source = chosen_mixture(ask)
        self.train = self.population.sample(ask[N], ask[SEED], balanced=True)
        self.window = plane_of(self.population)
        self._test_seed = child_seed(ask[SEED], 0, Stream.TEST_SET)
        self._test = self.test_points if ask[SAMPLED] else self.population
        self._layout = plane(self.window)
        self.floor = error_floor(self.population)

    @cached_property
    def test_points(self) -> Sample:
        return self.population.sample(TEST_POINTS, self._test_seed, balanced=True)

    def path(self) -> Classifiers:
        """The family on the main slider, or else the chosen one, which has a single level."""
        family = on_the_slider(self.ask) or FAMILIES[self.ask[MODEL]]
        flexibility = Flexibility(self.ask, family, self.train)
        fill_in(flexibility)
        return self._fitted(flexibility)

    def classifier(self, name: str, suffix: str = "") -> Classifier:
        """Any of the lab's models, at the one level that its slider has."""
        if name == BAYES:
            return bayes_classifier(self.population, self.train, self.window, self._test)
        flexibility = Flexibility(self.ask, FAMILIES[name], self.train, suffix=suffix)
        flexibility.reach([flexibility.level])
        return self._fitted(flexibility).at(0)

    def _fitted(self, flexibility: Flexibility) -> Classifiers:
        data = self._source, len(self.train), self.ask[SEED], self.ask[SAMPLED]
        return Classifiers(flexibility, self.window, self.population, self._test, data)

    def regions(self, shown: Classifier) -> list[Trace]:
        """The tints and the boundary; and over the points, rings if they are asked for."""
        if tree := shown.workings and shown.workings.tree(shown.level):
            fitted = leaf_regions(self.window, tree, len(self.train.classes))
        else:
            fitted = regions(self.window, shown.scores(), tr("Boundary"))
        marks = shown.workings.marks(shown.level) if shown.workings else []
        if self.ask[RINGS] or self.ask[VIEW] == "mistakes":
            marks = [rings(self.train, shown.guesses != self.train.y, tr("mistake"))]
        if shown.family is None:  # its boundary is the dashed one, and all of it is an answer
            fitted = answer("bayes", *(trace for trace in fitted if "fill" in trace))
            marks = answer("bayes", *marks)
        return [*fitted, *self._over_regions, *marks]

    def figure(self, shown: Classifier, traces: Sequence[Trace], id: str = "boundary") -> Figure:
        probing = self.ask[VIEW] == "probe"
        alt = tr(
            "{n} training points in {classes} classes, over the regions that {model} gives to each "
            "class.",
            n=f"{len(self.train):,}",
            classes=len(self.train.classes),
            model=shown.name,
        )
        return Figure(
            id,
            shown.name,
            alt,
            stacked(traces),
            self._layout,
            [Pointer(PROBE_X.key, PROBE_Y.key, {VIEW.key: "probe"}, drags=probing)],
            table=lambda: points_table(
                self.train, shown.guesses, None if shown.family else "bayes"
            ),
        )

    def errors(
        self, shown: Classifier, hint: str = "", variable: str = "errors", suffix: str = ""
    ) -> list[Quantity]:
        """Its training and test error, in a script that has its error curve as `variable`."""
        test = shown.test_error
        if self.ask[SAMPLED]:
            test = replace(test, hint=tr("on 5,000 sampled points"))
        return [
            replace(it, key=it.key + suffix, hint=hint or it.hint, code=f"{variable}.{part}[0]")
            for part, it in (("train", shown.train_error), ("test", test))
        ]

    def code(
        self, shown: Mapping[str, Classifier], findings: Sequence[Quantity], more: str = ""
    ) -> str:
        """A script in which each key of `shown` names that classifier's error curve."""
        test = "population"
        if self.ask[SAMPLED]:
            test = f"population.sample({TEST_POINTS}, seed={self._test_seed}, balanced=True)"
        lines = [
            f"population = {self._source}",
            f"train = population.sample({len(self.train)}, seed={self.ask[SEED]}, balanced=True)",
            *(f"{name} = error_curve({it.source}, train, {test})" for name, it in shown.items()),
        ]
        return script("\n".join([*lines, more]), findings)

    def takeaway(
        self, shown: Mapping[str, Classifier], probe: Sequence[float] = ()
    ) -> Callable[[], list[Step]] | None:
        """Each key of `shown` ends its errors' keys. The truth cannot be fitted to a CSV."""
        fits = [(end, it.flexibility, it.level) for end, it in shown.items() if it.flexibility]

        def made() -> list[Step]:
            train, found = self.train, [steps.points(self.train, self.test_points)]
            for end, flexibility, index in fits:
                plain = flexibility.family.plain
                scores = bool(probe and plain and plain(len(train.classes)).r_score)
                found += [
                    steps.model(flexibility, flexibility.levels[index], scores=scores),
                    steps.training_error(train, end),
                    steps.error_on_test(train, end, exact=self.ask[SAMPLED]),
                ]
                if scores:
                    at = ", ".join(map(str, probe))
                    python, r = f"probe = np.array([[{at}]])", f"probe <- rbind(c({at}))"
                    estimate = "score(probe)[0]", "score(x, y, probe)"
                    r += "\ncolnames(probe) <- colnames(x)"
                    found.append(Step(python, r, {"estimate": estimate}))
            return found

        return made if fits else None

    @cached_property
    def _over_regions(self) -> list[Trace]:
        # The probe draws its neighbours again, in full colour.
        traces = class_points(self.train, opacity=0.4 if self.ask[VIEW] == "probe" else 1)
        return [*_bayes_boundary(self.population), *traces, *out_of_view(traces, self._layout)]


@per_language
def _bayes_boundary(population: Mixture) -> list[Trace]:
    return bayes_boundary(plane_of(population), population)
