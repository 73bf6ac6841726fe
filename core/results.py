"""What every result can do in a notebook. The tables and the drawing are not this package's."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol


@dataclass(frozen=True)
class About:
    """What a table or a figure says of where a result came from. Plain data, so that it pickles."""

    model: str = "Model"
    level_name: str = "level"
    classes: tuple[Any, ...] = ()
    floor: float | None = None  # the irreducible error, where a population tells it
    inputs: tuple[str, ...] = ()  # their names, if they have any
    scoring: str = ""  # the name of a score, of which more is better, that replaces the error


class Presenter(Protocol):
    def frame(self, result: "Result") -> Any: ...
    def html(self, result: "Result") -> str: ...
    def plot(self, result: "Result") -> Any: ...
    def plot_fit(self, model: Any, train: Any, population: Any) -> Any: ...


@dataclass(frozen=True)
class Result:
    presenter: ClassVar[Presenter]  # `ucurve` supplies it
    about: About = field(default=About(), kw_only=True, repr=False, compare=False)

    def to_frame(self) -> Any:
        """The numbers as a pandas DataFrame."""
        return self.presenter.frame(self)

    def plot(self) -> Any:
        """A Plotly figure, as the labs draw it."""
        return self.presenter.plot(self)

    def _repr_html_(self) -> str:
        return self.presenter.html(self)
