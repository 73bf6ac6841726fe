"""The classroom's tools, in the top row. A script in assets/ answers each `data-tool`."""

from dash.development.base_component import Component

from components.framework.answers import ANSWERS
from components.page.languages import language_menu
from components.page.tags import action, popup
from core.language import N_, tr

SHARING = {
    "copy-link": N_("Copy the link"),
    "qr": N_("Show a QR code"),
    "add-step": N_("Add to my lecture"),
    "class": N_("Start a live class"),
    "homework": N_("Set homework, or embed…"),
    "save-page": N_("Save as a web page…"),
    "save-figure": N_("Save the figure as SVG or PNG…"),
    "copy-answer": N_("Copy my answer"),
    "code": N_("Show the code"),
}
# A saved page leaves out whatever has the class "served", and keeps only these ways of sharing.
WITHOUT_A_SERVER = ("copy-link", "save-figure", "copy-answer", "code")


def tools() -> list[Component]:
    hiding = [
        action(label, data_hide=name, aria_pressed="false") for name, label in ANSWERS.items()
    ]
    sharing = [
        action(label, data_tool=name, className="" if name in WITHOUT_A_SERVER else "served")
        for name, label in SHARING.items()
    ]
    return [
        popup(tr("Predict"), hiding, id="predict", className="for-labs"),
        popup(tr("Share"), sharing, id="share-menu", className="for-labs"),
        action(tr("Present"), data_tool="present", className="for-labs for-wide"),
        language_menu(),
        action(
            "◐",
            data_tool="theme",
            aria_label=tr("Switch light and dark"),
            title=tr("Light or dark"),
        ),
        action(
            "?", data_tool="keys", aria_label=tr("Keys"), title=tr("Keys"), className="for-wide"
        ),
    ]


def presenter_tools() -> list[Component]:
    """What is left of the top row in present mode."""
    return [
        action(tr("Controls"), data_tool="controls", aria_pressed="false"),
        action(tr("Exit"), data_tool="present"),
    ]
