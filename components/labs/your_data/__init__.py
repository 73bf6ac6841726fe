"""Your own table, or your own drawing: no truth, so cross-validation takes its place."""

from components.framework.lab import Lab, View
from components.labs.your_data.controls import LEVELS, settings
from components.labs.your_data.drawing import drawing_view
from components.labs.your_data.table_views import table_view

VIEWS = (
    View("models", "Compare models", table_view),
    View("table", "Check the table", table_view),
    View("draw", "Draw your own", drawing_view),
)
LAB = Lab(
    "your-data",
    "your-data",
    "Your own table",
    VIEWS,
    settings,
    ("your-data/upload.js", "your-data/paint.js"),
    ("model", *LEVELS),
)
