"""A view as a small picture, for a card or a button."""

from collections.abc import Mapping

from components.figures.thumbnail import thumbnail
from components.framework.lab import Lab
from components.framework.picture import Figure

MOST_FIGURES = 3


def thumbnail_svg(lab: Lab, texts: Mapping[str, str]) -> str:
    """The view's figures, or only those that `figures` lists by id."""
    picture = lab.finished_scene(texts, draft=True).picture
    cards = picture.sketches or picture.cards
    wanted = texts.get("figures", "").split(",")
    figures = [c for c in cards if isinstance(c, Figure) and (wanted == [""] or c.id in wanted)]
    return thumbnail(figures[:MOST_FIGURES])
