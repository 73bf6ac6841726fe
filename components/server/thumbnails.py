"""A view as a small picture, for a card or a button."""

from collections.abc import Mapping
from urllib.parse import parse_qsl

from components.figures.thumbnail import thumbnail
from components.framework.lab import Lab
from components.framework.picture import Figure
from components.lessons.gallery import gallery_cards

MOST_FIGURES = 3


def thumbnail_svg(lab: Lab, texts: Mapping[str, str]) -> str:
    """The view's figures, or only those that `figures` lists by id."""
    # Anyone can make an address up, so only the gallery's get more of a study than its first batch.
    settings = {key: text for key, text in texts.items() if key != "figures"}
    is_card = any(
        (card.lab, dict(parse_qsl(card.settings, True)), card.figures)
        == (lab.name, settings, texts.get("figures"))
        for card in gallery_cards()
    )
    picture = (lab.finished_scene if is_card else lab.scene)(texts, draft=True).picture
    cards = picture.sketches or picture.cards
    wanted = texts.get("figures", "").split(",")
    figures = [c for c in cards if isinstance(c, Figure) and (wanted == [""] or c.id in wanted)]
    return thumbnail(figures[:MOST_FIGURES])
