"""What `import ucurve` loads of this package. Plotly and the labs wait for their first use."""

from typing import Any

from core.results import Result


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
