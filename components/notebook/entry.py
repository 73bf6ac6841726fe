"""What `import ucurve` loads of this package. Plotly and the labs wait for their first use."""

from typing import TYPE_CHECKING, Any

from core.results import Result

if TYPE_CHECKING:
    from components.notebook.exploring import Explorer


def explore(
    model: Any = None,
    data: Any = None,
    *,
    outcome: str | None = None,
    port: int | None = None,
    open_browser: bool | None = None,
) -> "Explorer":
    """Open the labs with your own model or table in their menus. The result has `.url`, `.close()`.

    `model` is a scikit-learn estimator, or an `Estimator`, whose parameter becomes the slider.
    `data` is a DataFrame, a Sample or a file's path, and `outcome` is the column to predict.
    A notebook shows the labs below the cell; a script opens the browser. The address holds a token,
    and nothing is served without it.
    """
    from components.notebook.exhibit import exhibit_of
    from components.notebook.exploring import opened

    return opened(exhibit_of(model, data, outcome), port, open_browser)


class Presenter:
    def frame(self, result: Result) -> Any:
        from components.notebook.frames import frame_of

        return frame_of(result)

    def html(self, result: Result) -> str:
        from components.notebook.frames import html_of

        return html_of(result)

    def plot(self, result: Result) -> Any:
        from components.notebook.plots import figures_of
        from components.notebook.standalone import standalone

        return standalone(*figures_of(result))

    def plot_fit(self, model: Any, train: Any, population: Any) -> Any:
        from components.notebook.fits import fit_figures
        from components.notebook.standalone import standalone

        return standalone(*fit_figures(model, train, population))
