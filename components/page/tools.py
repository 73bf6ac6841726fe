"""The classroom's tools, in the top row. A script in assets/ answers each `data-tool`."""

from dash.development.base_component import Component

from components.framework.answers import ANSWERS
from components.page.tags import action, popup

SHARING = {
    "copy-link": "Copy the link",
    "qr": "Show a QR code",
    "add-step": "Add to my lecture",
    "class": "Start a live class",
    "homework": "Set homework, or embed…",
    "save-page": "Save as a web page…",
    "save-figure": "Save the figure as SVG or PNG…",
    "copy-answer": "Copy my answer",
    "code": "Show the code",
}
# A saved page leaves out whatever has the class "served", and keeps only these ways of sharing.
WITHOUT_A_SERVER = ("copy-link", "save-figure", "copy-answer", "code")


def tools() -> list[Component]:
    hiding = [
        action(f"Hide {label[0].lower()}{label[1:]}", data_hide=name, aria_pressed="false")
        for name, label in ANSWERS.items()
    ]
    sharing = [
        action(label, data_tool=name, className="served" * (name not in WITHOUT_A_SERVER))
        for name, label in SHARING.items()
    ]
    return [
        popup("Predict", hiding, id="predict", className="for-labs"),
        popup("Share", sharing, id="share-menu", className="for-labs"),
        action("Present", data_tool="present", className="for-labs for-wide"),
        action("◐", data_tool="theme", aria_label="Switch light and dark", title="Light or dark"),
        action("?", data_tool="keys", aria_label="Keys", title="Keys", className="for-wide"),
    ]


def presenter_tools() -> list[Component]:
    """What is left of the top row in present mode."""
    return [
        action("Controls", data_tool="controls", aria_pressed="false"),
        action("Exit", data_tool="present"),
    ]
