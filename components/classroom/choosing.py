"""What can be chosen in a view, and what its findings say that a choice costs."""

import math
from typing import Any

from components.framework.findings import Finding, Path, kinds_of
from components.framework.lab import Scene
from components.framework.link import Link
from components.framework.settings import Slider
from components.teaching.families import FAMILIES, knobs_of


def shown_texts(scene: Scene) -> dict[str, str]:
    """The value in use of each control that shows, in the order of the rail."""
    controls = scene.ask.controls().items()
    return {key: it["value"] for key, it in controls if "value" in it and not it["hidden"]}


def shown_sliders(link: Link, scene: Scene) -> dict[str, Slider[Any]]:
    """The sliders that show, as the sample has narrowed them. The main one comes first."""
    keys, declared = sorted(shown_texts(scene), key=scene.frames.key.__ne__), link.settings
    sliders = [scene.ask.slider(it) for key in keys if isinstance(it := declared.get(key), Slider)]
    return {slider.key: slider for slider in sliders if len(slider.ladder) > 1}


def goal_path(scene: Scene) -> Path | None:
    """The view's goal at every level of one slider, if it has that."""
    goal = scene.picture.goal
    return goal.path if goal and goal.better and goal.path and goal.path.along.key else None


def cost_of(value: float, path: Path) -> float:
    """How far a value falls short of the best. A typed level may beat that, and costs nothing."""
    gap = (value - path.at_best.value) * (-1 if path.better == "high" else 1)
    return gap if math.isnan(gap) or gap > 1e-12 * abs(value) else 0.0


def is_test_error(finding: Finding) -> bool:
    return finding.better == "low" and "test" in kinds_of(finding.answer)


def symbol(key: str) -> str:
    return next((knob.symbol for knob in knobs_of(FAMILIES.values()) if knob.key == key), key)


def level_name(key: str, level: float) -> str:
    """Such as "K = 15" and "noise = 0.3"."""
    return f"{symbol(key)} = {level:g}"
