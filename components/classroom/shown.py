"""The controls that a scene shows."""

from typing import Any

from components.framework.lab import Scene
from components.framework.link import Link
from components.framework.settings import Slider


def shown_texts(scene: Scene) -> dict[str, str]:
    """The value in use of each control that shows, in the order of the rail."""
    controls = scene.ask.controls().items()
    return {key: it["value"] for key, it in controls if "value" in it and not it["hidden"]}


def shown_sliders(link: Link, scene: Scene) -> dict[str, Slider[Any]]:
    """The sliders that show, as the sample has narrowed them. The main one comes first."""
    keys, declared = sorted(shown_texts(scene), key=scene.frames.key.__ne__), link.settings
    sliders = [scene.ask.slider(it) for key in keys if isinstance(it := declared.get(key), Slider)]
    return {slider.key: slider for slider in sliders if len(slider.ladder) > 1}
