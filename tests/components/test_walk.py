"""A seeded walk through each lab's tabs, models and settings, with the player's own memory.

UCURVE_WALKS=20 takes that many walks in each lab. From ten, long studies run to their ends too.
"""

import os
import random
import shutil
import subprocess
from urllib.parse import urlencode

import orjson
import pytest
from scenes import output_of

from components.framework.files import ROOT
from components.labs.catalogue import LABS
from components.page.pages import PAGES, page_json
from core.checks import InputError

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js on PATH")
WALKS = int(os.environ.get("UCURVE_WALKS", 1))
MOST_BATCHES = 3 if WALKS < 10 else float("inf")
PICKERS = ("choice", "menu")


@pytest.fixture(scope="module")
def choices():
    """Calls a method of assets/player/choices.js."""
    command = ["node", ROOT / "tests" / "scripts" / "choices-by-line.mjs"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:

        def call(*given):
            node.stdin.write(orjson.dumps(given, option=orjson.OPT_SERIALIZE_NUMPY) + b"\n")
            node.stdin.flush()
            return orjson.loads(node.stdout.readline())

        yield call


class Walker:
    """Asks for scenes as player.js does, and keeps its own list of what the student chose."""

    def __init__(self, name, choices):
        self.lab, self.choices, self.chosen, self.trail = LABS[name], choices, {}, []
        self.settings = {setting.key: setting for setting in self.lab.settings}
        choices("start", orjson.loads(page_json(PAGES[name]))["settings"])
        self._show({})

    def _show(self, asked):
        scene = self.lab.scene(asked, draft=True)
        answer = {"asked": asked, "controls": scene.ask.controls(), "notices": scene.ask.notices}
        if fallbacks := self.choices("fallbacks", answer):
            return self._show(asked | fallbacks)
        self.scene, self.asked, self.controls = scene, asked, answer["controls"]
        self.notices, self.values = self.choices("notices", answer), self.choices("adopt", answer)

    def set(self, key, text):
        if text == self.controls[key]["value"]:
            return
        self.trail.append(f"{key}={text}")
        asked = self.choices("change", self.values, {key: text}, self.controls)
        try:
            self._show(asked)
        except InputError:
            return self.choices("withdraw", asked, self.values)
        for reset in self.settings[key].resets:
            self.chosen.pop(reset.partition("=")[0], None)
        self.chosen[key] = text

    def offered(self, key):
        """What the student could set a control to, whether or not it shows."""
        setting, control = self.settings[key], self.controls[key]
        if setting.kind == "slider":
            return [setting.format(rung) for rung in control["ladder"]]
        if setting.kind in PICKERS:
            return list(dict(control.get("options") or setting.options))
        return ["0", "1"] if setting.kind == "switch" else []

    def showing(self):
        keys = [key for key in self.settings if key != "view" and not self.controls[key]["hidden"]]
        return [key for key in keys if "value" in self.controls[key] and self.offered(key)]


def lost_choices(walker):
    faults = [f"blames the student: {said}" for said in walker.notices if "cannot be used" in said]
    for key, text in walker.chosen.items():
        shown = walker.controls[key]["value"]
        if key in walker.showing() and text in walker.offered(key) and shown != text:
            faults.append(f"lost {key}={text}, and shows {shown}")
    return faults


def unnamed_models(walker, picture):
    """A number is that of the model in the menu, or else the page says whose it is."""
    numbers = [it for it in picture.quantities.values() if it.shown]
    if "model" not in walker.settings and len({it.model for it in numbers} - {""}) < 2:
        return []  # the lab is about one model
    in_menu = ""
    if "model" in walker.showing():
        control = walker.controls["model"]
        in_menu = dict(control.get("options", ())).get(control["value"], "")
    titles = [card.title for card in picture.cards]
    faults = [
        f"does not say that {it.key} is {it.model}’s"
        for it in numbers
        if it.model.lower()
        not in " ".join([in_menu, it.name, it.hint, picture.caption, *titles]).lower()
    ]
    if in_menu and numbers and not any(it.model for it in numbers):
        faults.append("has a menu of models, but no number declares its model")
    return faults


def unprinted_readouts(picture):
    numbers = [it for it in picture.quantities.values() if it.shown and it.text != "–"]
    try:
        printed = output_of(picture.code).split()
    except Exception as error:
        return [f"has a script that raises {error!r}"]
    return [f"does not print {it.key} = {it.text}" for it in numbers if it.text not in printed]


def faults_of(walker):
    faults, progress = lost_choices(walker), walker.scene.ask.study.pending
    if not progress or progress.total <= MOST_BATCHES:
        scene = walker.lab.finished_scene(walker.asked, draft=True) if progress else walker.scene
        faults += unnamed_models(walker, scene.picture) + unprinted_readouts(scene.picture)
    return [f"/{walker.lab.path}?{urlencode(walker.values)} {fault}" for fault in faults]


@pytest.mark.parametrize("seed", range(WALKS))
@pytest.mark.parametrize("name", LABS)
def test_no_choice_is_lost_numbers_name_their_model_and_scripts_print_them(
    choices, name, seed, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    chance, walker, faults = random.Random(f"{name} {seed}"), Walker(name, choices), []
    if "n" in walker.showing():  # a small sample is quick, and narrows the other controls most
        walker.set("n", chance.choice(sorted(walker.offered("n"), key=float)[:10]))
    views = [view.key for view in walker.lab.views]
    for view in [*chance.sample(views[1:], len(views) - 1), views[0]]:
        others = [key for key in walker.showing() if key != "n"]
        keys = chance.sample(others, min(len(others), 1)) + ["model"] * chance.randrange(2)
        for key in keys:
            if key in walker.showing():
                walker.set(key, chance.choice(walker.offered(key)))
        walker.set("view", view)
        faults += faults_of(walker)
    assert not faults, "\n".join([*faults, "after " + " ".join(walker.trail)])
