"""Your own table, or your own drawing: no truth, so cross-validation takes its place."""

from components.ask import Ask
from components.lab import Lab
from components.labs.your_data.controls import SETTINGS, VIEW
from components.labs.your_data.drawing import drawing_view
from components.labs.your_data.table_views import table_view
from components.picture import Frames, Picture


def view(ask: Ask) -> Picture | Frames:
    return drawing_view(ask) if ask[VIEW] == "draw" else table_view(ask)


LAB = Lab("your-data", "your-data", "Your own table", SETTINGS, view, ("upload.js", "paint.js"))
