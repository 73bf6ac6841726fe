"""What a question shows: cards of a lab's own view, or a small table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from components.figures.path_chart import PathChart
from components.framework.answers import without_answers
from components.framework.findings import Path
from components.framework.lab import Lab
from components.framework.link import Link
from components.framework.picture import Card, Figure, Frames, Picture, Pointer


class Look:
    """A lab at some settings. It is computed, and drawn, only as far as it is asked."""

    def __init__(self, lab: Lab, **settings: object) -> None:
        self._link = Link(lab, {key: str(value) for key, value in settings.items()})
        self.link = str(self._link)

    @cached_property
    def picture(self) -> Picture:
        scene = self._link.scene()
        assert not scene.ask.notices, scene.ask.notices  # or a default has stood in for a setting
        return scene.picture

    @cached_property
    def _frames(self) -> Frames:
        return self._link.lab.finished_scene(self._link.texts).frames

    def __getitem__(self, key: str) -> float:
        return self.picture.quantities[key].value

    def path(self, key: str) -> Path:
        return self.picture.paths[key]

    def shows(self, *cards: str, hide: Sequence[str] = (), readouts: Sequence[str] = ()) -> Picture:
        """Those cards and readouts alone, without the kinds of answer in `hide`."""
        whole = Frames("", {"": self.picture})
        return _part(without_answers(whole, hide).pictures[""], cards, readouts)

    def slides(self, *cards: str, hide: Sequence[str] = (), readouts: Sequence[str] = ()) -> Frames:
        """The same at every level of the view's main slider."""
        key, pictures = self._frames.key, without_answers(self._frames, hide).pictures
        return Frames(key, {at: _part(it, cards, readouts, key) for at, it in pictures.items()})

    def figure(self, id: str, title: str, alt: str, hide: Sequence[str] = ()) -> Figure:
        """One figure, under words that do not give away what its own would."""
        (card,) = self.shows(id, hide=hide).cards
        assert isinstance(card, Figure)
        return replace(card, title=title, alt=alt)


def side_by_side(*cards: Card) -> Picture:
    return Picture([replace(it, id=f"{it.id}-{at}", width=1) for at, it in enumerate(cards)], "")


def sliding(chart: PathChart, *paths: Path) -> Frames:
    """A chart's marker at every level of its paths, with their values as readouts."""
    along = paths[0].along

    def picture(at: int) -> Picture:
        def drawing() -> list[Card]:
            pointers = [Pointer(x=along.key, drags=True)]
            return [replace(chart.at(at), pointers=pointers)]

        return Picture(drawing, "", [path.at(at) for path in paths])

    levels = enumerate(along.levels)
    return Frames(along.key or "", {f"{level:.10g}": picture(at) for at, level in levels})


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(parts)


def _part(picture: Picture, ids: Sequence[str], keys: Sequence[str], slider: str = "") -> Picture:
    def still(card: Card) -> Card:
        """A press may move the question's slider, and nothing else."""
        if not isinstance(card, Figure):
            return replace(card, table=None)
        moves = [it for it in card.pointers if {it.x, it.y} - {None} == {slider} and not it.also]
        return replace(card, pointers=moves)

    def drawing() -> list[Card]:
        cards = {card.id: card for card in picture.cards}
        return [still(cards[id]) for id in ids]

    return Picture(drawing, "", [picture.quantities[key] for key in keys])
