"""Your own table, or your own drawing: no truth, so cross-validation takes its place."""

from components.framework.ask import Ask
from components.framework.lab import Lab, View
from components.framework.picture import Frames, Picture
from components.labs.your_data.controls import settings
from core.language import N_

TITLES = {
    "models": N_("Compare models"),
    "threshold": N_("Set a threshold"),
    "coefficients": N_("Coefficients"),
    "diagnostics": N_("Diagnostics"),
    "subsets": N_("Subsets"),
    "components": N_("Components"),
    "hierarchy": N_("Hierarchy"),
    "importance": N_("Importance"),
    "survival": N_("Survival"),
    "table": N_("Check the table"),
    "draw": N_("Draw your own"),
}


def _render(ask: Ask) -> Picture | Frames:
    from components.labs.your_data.views import render  # loads pandas and the table reader

    return render(ask)


VIEWS = tuple(View(key, title, _render) for key, title in TITLES.items())
SCRIPTS = tuple(f"your-data/{name}.js" for name in ("upload", "corrections", "choices", "paint"))
LAB = Lab("your-data", "your-data", N_("Your own table"), VIEWS, settings, SCRIPTS)
