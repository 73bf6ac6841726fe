"""A Dash control for each kind of setting. The player fills in values from the scene."""

import json
from functools import singledispatch
from itertools import groupby
from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from components.framework.lab import Lab
from components.framework.settings import Checklist, Choice, Seed, Setting, Slider, Switch
from components.labs.your_data.inputs import Drawing, Upload
from components.page.tags import action, tag, thumbnail_of
from core.language import tr


def rail(lab: Lab) -> list[Component]:
    """A lab's controls, those that are folded under tr("More controls")."""
    settings = [setting for setting in lab.settings if setting.key != "view"]
    shown = _grouped([setting for setting in settings if not setting.folded], lab)
    folded = _grouped([setting for setting in settings if setting.folded], lab)
    more = html.Details([html.Summary(tr("More controls")), *folded], id="more-controls")
    return [*shown, more] if folded else shown


def view_tabs(lab: Lab) -> list[Component]:
    return [wrapped(setting, lab) for setting in lab.settings if setting.key == "view"]


def wrapped(setting: Setting[Any], lab: Lab) -> Component:
    hint = [html.P(str(setting.hint), className="hint")] if setting.hint else []
    return tag(
        html.Div,
        [*control(setting, lab), *hint],
        className=f"control {type(setting).__name__.lower()}",
        role="group",
        aria_label=setting.label,
        data_control=setting.key,
    )


@singledispatch
def control(setting: Setting[Any], lab: Lab) -> list[Component]:
    """Register a function here to give a new kind of setting its control."""
    return []


@control.register(Slider)
def _slider(setting: Slider[Any], lab: Lab) -> list[Component]:
    # dcc.Slider does not snap to uneven marks by keyboard, so it moves over an index.
    thumb = dcc.Slider(
        id=setting.key,
        min=0,
        max=len(setting.ladder) - 1,
        step=1,
        value=0,
        marks=None,
        updatemode="drag",
        allow_direct_input=False,
    )
    parts = [html.Div([_label(setting), html.Span(className="typed")], className="head"), thumb]
    if any(setting.ends):
        parts.append(html.Div([html.Span(str(end)) for end in setting.ends], className="ends"))
    if setting.step_label:
        again = tr("Start again") if setting.wraps else ""
        labels = {"data_label": setting.step_label, "data_again": again}
        buttons = [
            action(setting.step_label, id=f"{setting.key}-step", data_step=setting.key, **labels),
            action(
                tr("Play"), id=f"{setting.key}-play", data_play=setting.key, aria_pressed="false"
            ),
        ]
        parts.append(html.Div(buttons, className="buttons"))
    return parts


@control.register
def _choice(setting: Choice, lab: Lab) -> list[Component]:
    if setting.style == "menu":
        # The browser's own menu suits phones and screen readers, as dcc.Dropdown does not.
        return [_label(setting), tag(html.Select, id=setting.key, aria_label=setting.label)]
    options: list[Any] = [
        {
            "value": value,
            "label": _pictured(setting, value, lab) if setting.pictured else str(label),
        }
        for value, label in setting.options.items()
        if value in setting.buttons or not setting.buttons
    ]
    radios = dcc.RadioItems(id=setting.key, options=options, className=setting.style)
    if setting.buttons:
        menu = tag(
            html.Select,
            id=f"{setting.key}-more",
            aria_label=tr("{control}: more", control=setting.label),
        )
        more = tag(html.Div, [tag(html.Span, aria_hidden="true"), menu], className="more")
        return [_label(setting), html.Div([radios, more], className="pill-row")]
    return [radios] if setting.style == "tabs" else [_label(setting), radios]


@control.register
def _several(setting: Checklist, lab: Lab) -> list[Component]:
    clear = action(tr("Untick all"), className="link", data_set=json.dumps({setting.key: ""}))
    boxes = dcc.Checklist(id=setting.key, options=[], value=[], className="list")
    return [html.Div([_label(setting), clear], className="head"), boxes]


@control.register
def _switch(setting: Switch, lab: Lab) -> list[Component]:
    options: list[Any] = [{"value": "1", "label": str(setting.label)}]
    return [dcc.Checklist(id=setting.key, options=options, value=[])]


@control.register
def _seed(setting: Seed, lab: Lab) -> list[Component]:
    return [action(setting.label, id=setting.key, data_step=setting.key)]


@control.register
def _upload(setting: Upload, lab: Lab) -> list[Component]:
    # dcc.Upload would read the whole of a file before its size could be refused.
    return [tag(html.Div, id=setting.key, className="drop", data_upload=setting.key)]


@control.register
def _drawing(setting: Drawing, lab: Lab) -> list[Component]:
    clear = action(tr("Clear"), id="clear", data_set=json.dumps({setting.key: setting.format(())}))
    return [html.Div([action(tr("Undo"), id="undo"), clear], className="buttons")]


def _grouped(settings: list[Setting[Any]], lab: Lab) -> list[Component]:
    """Controls in order, with neighbouring buttons on one row."""
    parts: list[Component] = []
    for is_button, run in groupby(settings, lambda setting: isinstance(setting, Seed)):
        controls = [wrapped(setting, lab) for setting in run if control(setting, lab)]
        parts += [html.Div(controls, className="buttons")] if is_button else controls
    return parts


def _label(setting: Setting[Any]) -> Component:
    return html.Span(str(setting.label), className="label")


def _pictured(setting: Choice, value: str, lab: Lab) -> list[Component]:
    picture = thumbnail_of(lab.name, f"{setting.key}={value}&{setting.pictured}")
    return [picture, html.Span(str(setting.options[value]))]
