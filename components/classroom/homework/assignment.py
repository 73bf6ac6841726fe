"""What was set: as the instructor's own link says, or else as most of the answers agree."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from components.classroom.choosing import goal_path, shown_sliders
from components.classroom.homework.block import LinkBlock
from components.framework.findings import Path, Quantity
from components.framework.lab import Scene
from components.framework.link import OWN_SAMPLE, Link
from components.framework.settings import VIEW
from components.framework.values import LinkValues
from components.labs.simulations import SEED
from core.checks import InputError
from core.language import tr


@dataclass(frozen=True)
class Assignment:
    link: Link  # with only the settings that are fixed, and differ from their defaults
    name: str  # which, with an ID, sets a sample. Empty if students typed no ID
    free: frozenset[str]  # the keys that each student sets
    scene: Scene
    path: Path | None  # along the slider on which they choose

    @property
    def key(self) -> str:
        return (self.path and self.path.along.key) or ""

    @property
    def others(self) -> list[Quantity]:
        """The numbers that the view shows beside its goal."""
        picture = self.scene.picture
        return [it for it in picture.quantities.values() if it.shown and it is not picture.goal]

    def changes_in(self, link: Link) -> dict[str, str]:
        """The fixed settings that a link has otherwise, with the values that were set."""
        theirs, ours = plain_texts(link), plain_texts(self.link)
        keys = [key for key in ours if key not in self.free and key != VIEW.key]
        return {key: ours[key] for key in keys if theirs[key] != ours[key]}


def plain_texts(link: Link) -> dict[str, str]:
    """Every setting of the link in one spelling, and "" for those at their defaults."""
    settings = [setting for setting in link.settings.values() if setting.kept_in == "query"]
    values = LinkValues(settings, link.texts)
    texts = ((it, values.text(it.key)) for it in settings)
    return {it.key: "" if text == it.format(it.default) else text for it, text in texts}


def assignment_at(link: Link) -> Assignment:
    name = link.texts.get("assignment", "")
    own = {SEED.key} if name or link.texts.get(SEED.key) == OWN_SAMPLE else set()
    scene = link.scene()
    if not goal_path(scene):  # any slider that was left to the students may be the answer
        own |= set(shown_sliders(link, scene)) - link.withheld
    return _assignment(link, name, own)


def agreed_assignment(blocks: Sequence[LinkBlock]) -> Assignment:
    if not (blocks := [block for block in blocks if not block.damaged]):
        raise InputError(tr("None of the answers in this column can be read."))
    ((lab, _),) = Counter(block.link.lab.name for block in blocks).most_common(1)
    blocks = [block for block in blocks if block.link.lab.name == lab]
    ((name, _),) = Counter(block.assignment for block in blocks).most_common(1)
    links = [plain_texts(block.link) for block in blocks]
    fixed, free = {}, {SEED.key} if name else set()
    for key in links[0]:
        counts = Counter(texts[key] for texts in links)
        text = max(counts, key=lambda text: (counts[text], not text))
        # A few students who share a sample are more likely copying than following the link.
        needed = 0.5 if not text else 0.75 if key == SEED.key else 0.501
        if key == VIEW.key or counts[text] >= needed * len(links):
            fixed[key] = text
        else:
            free.add(key)
    return _assignment(Link(blocks[0].link.lab, fixed), name, free)


def _assignment(link: Link, name: str, free: set[str]) -> Assignment:
    def fixed() -> Link:
        texts = plain_texts(link).items()
        return Link(link.lab, {key: text for key, text in texts if text and key not in free})

    scene = fixed().scene()
    if (path := goal_path(scene)) and path.along.key:
        free.add(path.along.key)
    return Assignment(fixed(), name, frozenset(free), scene, path)
