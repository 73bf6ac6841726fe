"""What a model family declares, once, so that no lab need know it by name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from inspect import signature
from typing import Any, Literal, NamedTuple

from components.teaching.recipes import Recipe
from core.language import N_
from core.models.base import Model
from core.models.scaling import Rescaling
from core.sample import Sample

FLEXIBILITY = (N_("rigid"), N_("flexible"))
MOST_SECONDS = 15  # for all of a view's fits


@dataclass(frozen=True)
class Knob:
    """A number that shapes a fit. Families that share a knob share its link key."""

    key: str
    symbol: str
    title: str
    ladder: tuple[Any, ...]  # from rigid to flexible
    default: Any  # an int makes the knob whole, and a float fractional
    _: KW_ONLY
    logarithmic: bool = True
    most: float | None = None  # the largest that can be typed, where it lies beyond the ladder
    ends: tuple[str, str] = FLEXIBILITY
    relation: str = "="  # "≤" for an upper limit, which a fit may not reach
    step_label: str = ""  # for a knob that is time, of a button that moves it on
    names: tuple[str, ...] = ()  # for a knob that counts from 1 through levels that are no numbers

    @property
    def largest(self) -> Any:
        return self.most or max(self.ladder)


class Work(NamedTuple):
    """One fit and its predictions."""

    knobs: Mapping[str, float]  # by key: the level, and the dials
    rows: int
    inputs: int
    classes: int
    queries: int


@dataclass(frozen=True, eq=False)
class Family:
    title: str
    # It takes the levels, if there is a knob; then each dial, by its key.
    constructor: Callable[..., Model]
    knob: Knob | None = None
    _: KW_ONLY
    parametric: bool | None = False  # None where it is not known
    nickname: str = ""
    note: str = ""  # Markdown, beside its fit. Without one, the lessons' note on it is shown
    dials: tuple[Knob, ...] = ()  # further settings, which stay put along the path
    for_numbers: bool = True
    for_classes: bool = True
    told_the_task: bool = False  # the constructor takes `classes`
    one_input: bool = False
    uses_distance: bool = False  # the constructor takes `standardise`
    # Where units cannot matter in theory but do in scikit-learn: what to standardise in a table.
    rescaling: Callable[[Sample], Rescaling] | None = None
    straight: bool = False  # its boundary, or its fit, is
    probabilities: bool = True  # its scores for classes are
    # What it can show of its own workings, and about one point.
    shows: Literal[
        "", "neighbours", "coefficients", "tree", "out-of-bag", "support", "densities"
    ] = ""
    seconds: Callable[[Work], float] | None = None  # None where the whole path is instant
    most_seconds: float = MOST_SECONDS  # past that, it gets fewer levels
    one_fit: bool = False  # the fit at the highest level passes through all the others
    plain: Callable[[int], Recipe] | None = None  # in scikit-learn and R, for so many classes
    other_path: "Family | None" = None  # the same models, along one of the dials

    def __post_init__(self) -> None:
        keys, other = [knob.key for knob in self.knobs], self.other_path
        faults = {
            "suits no task": not (self.for_numbers or self.for_classes),
            "is straight, so it must be parametric": self.straight and not self.parametric,
            "shows coefficients, so it must be straight": self.shows == "coefficients"
            and not self.straight,
            "has one fit for all levels, but no knob": self.one_fit and not self.knob,
            "uses a link key twice": len(set(keys)) < len(keys),
            "has a default off its knob": any(
                not min(knob.ladder) <= knob.default <= knob.largest for knob in self.knobs
            ),
            "has another path with other knobs": other
            and {knob.key for knob in other.knobs} != set(keys),
        }
        for fault in filter(faults.get, faults):
            raise ValueError(f"{self.title} {fault}.")
        try:
            signature(self.constructor).bind(*self._levels(None), **self._options(False, False, {}))
        except TypeError as error:
            raise ValueError(f"{self.title} does not match its constructor: {error}.") from None

    @property
    def short_title(self) -> str:
        return self.nickname or self.title

    @property
    def knobs(self) -> tuple[Knob, ...]:
        return (self.knob, *self.dials) if self.knob else self.dials

    @property
    def ladder(self) -> tuple[Any, ...]:
        """With no knob, there is one level."""
        return self.knob.ladder if self.knob else (1,)

    def suits(self, *, classes: bool, inputs: int) -> bool:
        for_task = self.for_classes if classes else self.for_numbers
        return for_task and (inputs == 1 or not self.one_input)

    def model(
        self,
        levels: Iterable[float] | None = None,
        *,
        classes: bool = False,
        standardise: bool = False,
        **dials: Any,
    ) -> Model:
        """The family at `levels`, by default its whole ladder. A dial left out has its default."""
        return self.constructor(*self._levels(levels), **self._options(classes, standardise, dials))

    def options(self, standardise: bool) -> dict[str, Any]:
        """What `model` needs in order to put the inputs on one scale, if that matters to it."""
        return {"standardise": standardise} if self.uses_distance else {}

    def cost(
        self, levels: Sequence[float], sample: Sample, queries: int = 0, **dials: Any
    ) -> float:
        """About how many seconds it takes to fit `levels` and predict at `queries` points."""
        if self.seconds is None:
            return 0.0
        size = len(sample), sample.inputs, len(sample.classes), queries
        key = self.knob.key if self.knob else ""
        each = [self.seconds(Work(self._dials(dials) | {key: at}, *size)) for at in levels]
        return max(each) if self.one_fit else sum(each)

    def name_at(self, level: float) -> str:
        """A fit's short name: "K = 15", "degree = 3", "Least squares"."""
        if self.knob is None:
            return self.title
        value = self.knob.names[int(level) - 1] if self.knob.names else format(level, "g")
        return f"{self.knob.symbol} {self.knob.relation} {value}"

    def title_at(self, level: float) -> str:
        """The family and its level: "KNN, K = 15", "Least squares"."""
        return f"{self.title}, {self.name_at(level)}" if self.knob else self.title

    def _levels(self, levels: Iterable[float] | None) -> list[Iterable[float]]:
        return [self.ladder if levels is None else levels] if self.knob else []

    def _options(self, classes: bool, scaled: bool, dials: Mapping[str, Any]) -> dict[str, Any]:
        task = {"classes": classes} if self.told_the_task else {}
        return self._dials(dials) | self.options(scaled) | task

    def _dials(self, given: Mapping[str, Any]) -> dict[str, Any]:
        return {dial.key: given.get(dial.key, dial.default) for dial in self.dials}
