"""Your own table, or your own drawing: no truth, so cross-validation takes its place."""

from components.framework.lab import Lab, View
from components.labs.your_data.coefficients import coefficients_view
from components.labs.your_data.controls import settings
from components.labs.your_data.drawing import drawing_view
from components.labs.your_data.table_views import models_view, of_sample, reading_view
from components.labs.your_data.threshold import threshold_view

VIEWS = (
    View("models", "Compare models", of_sample(models_view)),
    View("threshold", "Set a threshold", of_sample(threshold_view)),
    View("coefficients", "Coefficients", of_sample(coefficients_view)),
    View("table", "Check the table", reading_view),
    View("draw", "Draw your own", drawing_view),
)
SCRIPTS = tuple(f"your-data/{name}.js" for name in ("upload", "mend", "choices", "paint"))
LAB = Lab("your-data", "your-data", "Your own table", VIEWS, settings, SCRIPTS)
