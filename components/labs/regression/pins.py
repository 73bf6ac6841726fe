"""Fits that stay on screen while the sliders, the sample and the model change."""

from dataclasses import dataclass
from typing import Any

from components.figures import theme
from components.figures.curves import CURVE_GRID, fitted_curve
from components.figures.traces import answer, points
from components.framework.elements import button, coloured, el
from components.framework.picture import Element, Trace
from components.framework.settings import Setting
from components.teaching.families import FAMILIES
from components.teaching.family import Family
from components.teaching.flexibility import Flexibility, knob_slider
from core.assessment.errors import error_on, training_error
from core.checks import Floats
from core.language import N_, tr
from core.populations.base import Population

MOST_PINS = 3
MOST_SECONDS = 2
COLOURS = (theme.CLASS_COLOURS[1], theme.CLASS_COLOURS[0], theme.CLASS_COLOURS[2])


@dataclass(frozen=True)
class Pin:
    model: str  # "" is the link's own
    values: tuple[Any, ...]  # the level, and then the dials

    def __str__(self) -> str:
        return ":".join(filter(None, [self.model, *(f"{value:g}" for value in self.values)]))


class Pins(Setting[tuple[Pin, ...]]):
    """Such as "knn:5,forest:8:30". A bare level is one of the link's own model."""

    rule = N_("up to {most_pins} fits such as knn:5, divided by commas", most_pins=MOST_PINS)

    def parse(self, text: str) -> tuple[Pin, ...]:
        pins = tuple(dict.fromkeys(_pin(part) for part in text.split(",") if part))
        if len(pins) > MOST_PINS:
            raise ValueError(text)
        return pins

    def format(self, value: tuple[Pin, ...]) -> str:
        return ",".join(map(str, value))


PINS = Pins("pins", N_("Pinned fits"), ())


def _pin(text: str) -> Pin:
    name, *texts = text.split(":")
    if name not in FAMILIES and not texts and 1 <= int(name) <= 200:
        return Pin("", (int(name),))
    if name not in FAMILIES or not FAMILIES[name].suits(classes=False, inputs=1):
        raise ValueError(text)
    knobs = FAMILIES[name].knobs
    return Pin(name, tuple(knob_slider(k).parse(t) for k, t in zip(knobs, texts, strict=True)))


class Pinned:
    """The link's pins, fitted to the sample in hand. One that it cannot support waits, unfitted."""

    def __init__(self, flexibility: Flexibility, name: str, population: Population) -> None:
        self._flexibility, self._name = flexibility, name
        ask, train = flexibility.ask, flexibility.sample
        own = (pin if pin.model else self._of_own(pin.values[0]) for pin in ask[PINS])
        self.pins = tuple(dict.fromkeys(filter(None, own)))
        ask.settle(PINS, self.pins)  # named in full, they outlast a change of model
        self.values: dict[str, Floats] = {}  # at CURVE_GRID, by title
        self.curves: list[Trace] = []
        self.marks: list[Trace] = []  # on the error curves of the family in view
        self._waiting = set()
        for pin, colour in zip(self.pins, COLOURS, strict=False):
            family, levels, dials = _parts(pin)
            model = family.model(levels, **dials).remembering((family, *dials.items()))
            if levels[0] > model.limit(train) or family.cost(levels, train, **dials) > MOST_SECONDS:
                self._waiting.add(pin)
                continue
            fit, title = model.fit(train), self._title(pin)
            self.values[title] = fit.predict(CURVE_GRID)[0]
            self.curves += fitted_curve(self.values[title], title, colour, width=2)
            if family.knob and (family, dials) == (flexibility.family, flexibility.dials):
                on_train, on_test = (
                    points(levels, error, colour, name=title, symbol="square", size=14)
                    for error in (training_error(fit), error_on(fit, population))
                )
                self.marks += [on_train, *answer("test", on_test)]

    def buttons(self, index: int) -> Element:
        pins, fresh = self.pins, self._pin_at(self._flexibility.levels[index])
        full = {"disabled": ""} if fresh in pins or len(pins) == MOST_PINS else {}
        adding = {PINS.key: PINS.format((*pins, fresh))}
        buttons = [button(tr("Pin this fit"), adding, id="pin", **full)]
        for pin, colour in zip(pins, COLOURS, strict=False):
            fit, rest = (
                self._title(pin),
                {PINS.key: PINS.format(tuple(p for p in pins if p != pin))},
            )
            label = coloured(f"{fit} ✕", colour)
            if pin in self._waiting:
                label = coloured(tr("{fit}, not at this n ✕", fit=fit), theme.MUTED)
            buttons.append(button(label, rest, aria_label=tr("Unpin {fit}", fit=fit)))
        return el("div", *buttons, class_="buttons roomy")

    def _pin_at(self, level: float) -> Pin:
        flexibility = self._flexibility
        levels = [level] if flexibility.family.knob else []
        return Pin(self._name, (*levels, *flexibility.dials.values()))

    def _of_own(self, level: int) -> Pin | None:
        knob = self._flexibility.family.knob
        return self._pin_at(level) if knob and min(knob.ladder) <= level <= knob.largest else None

    def _title(self, pin: Pin) -> str:
        family, (level,), dials = _parts(pin)
        if pin.model != self._name:
            return family.title_at(level)
        differing = [
            f"{key} = {at:g}" for key, at in dials.items() if at != self._flexibility.dials[key]
        ]
        return ", ".join([family.name_at(level), *differing])


def _parts(pin: Pin) -> tuple[Family, list[Any], dict[str, Any]]:
    family = FAMILIES[pin.model]
    values = dict(zip((knob.key for knob in family.knobs), pin.values, strict=True))
    return family, [values.pop(family.knob.key) if family.knob else 1], values
