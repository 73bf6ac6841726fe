"""Exercises on linkages, on reading a dendrogram, and on judging its clusters."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from components.figures.dendrogram import Dendrogram
from components.framework.picture import Picture
from components.framework.wording import listed, number
from components.labs.clusters import LAB
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, choice, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs
from components.questions.question import Question
from components.questions.sums import added
from core.checks import Floats
from core.hierarchy import Hierarchy
from core.language import N_, tr
from core.wording import sentences

NAMES = "ABCDEFGHJK"  # an I could be read as a word, or as a branch
RULES: dict[str, tuple[str, Callable[[Floats], float], str]] = {
    "complete": (
        N_("complete linkage"),
        np.max,
        N_("Complete linkage takes the largest distance."),
    ),
    "single": (N_("single linkage"), np.min, N_("Single linkage takes the smallest distance.")),
    "average": (N_("average linkage"), np.mean, N_("Average linkage takes the mean distance.")),
}


def _whole(values: Floats) -> str:
    return listed([f"{it:g}" for it in np.ravel(values)])


def _other_rules(linkage: str, distances: Floats) -> list[tuple[float, str]]:
    others = (rule for key, rule in RULES.items() if key != linkage)
    return [(it(distances), tr("That is {rule}.", rule=tr(name))) for name, it, _ in others]


def _lettered_tree(draw: Draw) -> Hierarchy:
    return Hierarchy(np.array([[draw.uniform(0, 9) for _ in "xy"] for _ in NAMES]), "complete")


@exercise(N_("Measure between two clusters"), "calculate")
def linkage_by_hand(draw: Draw) -> Question:
    linkage = draw.turn(*RULES)
    name, rule, meaning = RULES[linkage]
    one, other = sorted(draw.sample(range(1, 10), 2)), sorted(draw.sample(range(11, 25), 3))
    distances = np.abs(np.subtract.outer(one, other)).astype(float)
    return Question(
        tr(
            "With one input, a cluster holds the values {one}, and another holds {other}. How far "
            "apart are the two clusters by **{rule}**? Give one decimal.",
            one=_whole(np.array(one)),
            other=_whole(np.array(other)),
            rule=tr(name),
        ),
        typed_number(rule(distances), 1, *_other_rules(linkage, distances)),
        [
            tr("List the six distances from a point of one cluster to a point of the other."),
            tr(meaning),
        ],
        tr(
            "The six distances are {distances}. {meaning} That is {height}.",
            distances=_whole(distances),
            meaning=tr(meaning),
            height=number(rule(distances), 1),
        ),
        Look(LAB, view="hierarchy", linkage=linkage, points=10).link,
    )


@exercise(N_("Build a dendrogram from distances"), "calculate")
def last_merge(draw: Draw) -> Question:
    linkage = draw.turn("complete", "single")
    name, rule, meaning = RULES[linkage]
    # Any distances between 10 and 20 obey the triangle inequality.
    apart = np.zeros((4, 4))
    apart[np.triu_indices(4, 1)] = draw.sample(range(10, 21), 6)
    apart += apart.T
    clusters, steps = [[at] for at in range(4)], []
    while len(clusters) > 1:
        one, other = min(combinations(clusters, 2), key=lambda pair: rule(apart[np.ix_(*pair)]))
        between = apart[np.ix_(one, other)]
        clusters = [it for it in clusters if it not in (one, other)] + [sorted(one + other)]
        left, right = ("".join(NAMES[at] for at in it) for it in (one, other))
        steps.append(
            tr("{one} joins {other} at {height:g}.", one=left, other=right, height=rule(between))
        )
    rows = ([NAMES[at], *(f"{it:g}" for it in row)] for at, row in enumerate(apart))
    lowest = apart[apart > 0].min(), tr("That is the height of the first merge.")
    mistakes = [it for it in _other_rules(linkage, between) if it[0].is_integer()]
    return Question(
        paragraphs(
            tr(
                "These are the distances between four towns. Cluster them by **{rule}**. At what "
                "height is the last merge?",
                rule=tr(name),
            ),
            markdown_table([tr("Town"), *NAMES[:4]], rows),
        ),
        typed_number(rule(between), 0, lowest, *mistakes),
        [
            tr("Merge the closest pair, and measure again from the new cluster to the rest."),
            tr(meaning),
        ],
        sentences(*steps),
        Look(LAB, view="hierarchy", linkage=linkage, points=10, cut=0).link,
    )


@exercise(N_("Cut a dendrogram"), "read")
def count_at_the_cut(draw: Draw) -> Question:
    tree, count = _lettered_tree(draw), draw.turn(2, 3, 4, 6)
    low, high = tree.gap(count) or (0, 0)
    cut = round(low + high) / 2
    require(low + 0.3 < cut < high - 0.3)
    dendrogram, title = Dendrogram(tree, NAMES), tr("Ten points, by complete linkage")
    groups = sorted("".join(np.array([*NAMES])[tree.labels(count) == j]) for j in range(count))
    return Question(
        tr("Cut this dendrogram at a height of {cut:g}. **How many clusters** are there?", cut=cut),
        typed_number(
            count,
            0,
            (count - 1, tr("That counts the merges above the cut. There is one cluster more.")),
            (tree.n - count, tr("That counts the merges below the cut.")),
        ),
        [
            tr("Imagine a level line across the tree at that height."),
            tr("Each upright line that it crosses leads down to one cluster, maybe of one point."),
        ],
        tr("The cut crosses {count} branches: {groups}.", count=count, groups=listed(groups)),
        Look(LAB, view="hierarchy", points=10).link,
        Picture([dendrogram.figure(title)], ""),
        Picture([dendrogram.figure(title, count, cut)], ""),
    )


@exercise(N_("Read likeness from a dendrogram"), "read")
def nearest_relative(draw: Draw) -> Question:
    tree = _lettered_tree(draw)
    dendrogram, own = Dendrogram(tree, NAMES), draw.randrange(len(NAMES))
    joins: dict[int, float] = {}
    for merge, height in enumerate(tree.heights):
        if own in (below := tree.tips(tree.n + merge)):
            joins = dict.fromkeys(set(below) - {own}, float(height)) | joins
    away = {at: abs(dendrogram.tips.index(at) - dendrogram.tips.index(own)) for at in joins}
    beside = max((at for at in sorted(joins) if away[at] == 1), key=joins.__getitem__)
    sooner = [at for at in sorted(joins) if away[at] > 1 and joins[at] < joins[beside] - 0.8]
    require(sooner)
    right = draw.choice(sooner)
    later = [at for at in sorted(joins) if at != beside and joins[at] > joins[right] + 0.8]
    require(later)
    third = draw.choice(later)

    def joining(at: int) -> str:
        said = N_("{other} first shares a cluster with {own} at a height of {height}.")
        return tr(said, other=NAMES[at], own=NAMES[own], height=number(joins[at], 1))

    misled = tr("Tips that stand side by side need not be alike: any branch could be flipped.")
    return Question(
        tr("By this dendrogram, which of these points is **most like {own}**?", own=NAMES[own]),
        choice(
            draw,
            Option(NAMES[right], joining(right)),
            Option(NAMES[beside], misled),
            Option(NAMES[third], joining(third)),
        ),
        [
            tr("Follow the branches up from both points until they meet."),
            tr("The lower they meet, the more alike the points are."),
        ],
        sentences(*map(joining, (right, beside, third))),
        Look(LAB, view="hierarchy", points=10).link,
        Picture([dendrogram.figure(tr("Ten points, by complete linkage"))], ""),
    )


@exercise(N_("Work out a silhouette"), "calculate")
def silhouette_by_hand(draw: Draw) -> Question:
    own, *mates = draw.sample(range(1, 10), 3)
    others = np.array(sorted(draw.sample(range(11, 20), 2)))
    near, far = np.abs(np.subtract(mates, own)), others - own
    a, b = near.mean(), far.mean()
    require(b > a)
    return Question(
        tr(
            "With one input, a point at {own} shares its cluster with {mates}. The only other "
            "cluster holds {others}. What is that point’s **silhouette**? Give two decimals.",
            own=own,
            mates=_whole(np.array(mates)),
            others=_whole(others),
        ),
        typed_number(
            (b - a) / b,
            2,
            ((b - a) / a, tr("Divide by the larger of the two mean distances.")),
            (1 - near.sum() / 3 / b, tr("Leave out the point’s distance from itself.")),
        ),
        [
            tr(
                "Let a be its mean distance to the rest of its cluster, and b to the other cluster."
            ),
            tr("The silhouette is b − a, divided by the larger of the two."),
        ],
        tr(
            "a = ({near}) / 2 = {a:g} and b = ({far}) / 2 = {b:g}, so (b − a) / b = {width}.",
            near=added(near),
            a=a,
            far=added(far),
            b=b,
            width=number((b - a) / b, 2),
        ),
        Look(LAB, view="how-many", groups="three").link,
    )


@exercise(N_("Change an input’s units"), "predict")
def change_the_units(draw: Draw) -> Question:
    prompt, start, end, way = draw.turn(
        (
            N_("x₂ is then recorded in millimetres, and nothing is standardised."),
            ("cm", 0),
            ("mm", 0),
            1,
        ),
        (
            N_("x₂ is in millimetres and x₁ in centimetres. Both are then standardised."),
            ("mm", 0),
            ("mm", 1),
            -1,
        ),
        (
            N_("x₂ is then recorded in millimetres. The inputs are standardised both times."),
            ("cm", 1),
            ("mm", 1),
            0,
        ),
    )
    sample = {"view": "hierarchy", "noise": 0.4, "seed": draw.sample_seed()}
    before, after = (Look(LAB, units=u, standardise=s, **sample) for u, s in (start, end))
    same = tr("Standardising divides out the units, so no distance changes.")
    heights = tr("Heights are distances, and x₂’s are far larger in millimetres.") if way else same
    mixed = tr("Where x₂ decides alone, the two groups at the same x₂ get mixed.") if way else same
    keys = ("top-merge", "agreement")
    return foresee(
        draw,
        paragraphs(
            tr("These points come from three groups, and the tree is always cut into three."),
            tr(prompt),
            tr("What happens to the final merge’s height, and to the agreement with the groups?"),
        ),
        [
            Change(tr("The height"), way, before["top-merge"], after["top-merge"], heights, 2),
            Change(tr("Agreement"), -way, before["agreement"], after["agreement"], mixed),
        ],
        [
            tr("A distance adds up the squared differences in x₁ and in x₂, whatever their units."),
            tr("Two of the groups differ only in x₁."),
        ],
        after.link,
        *(it.shows("dendrogram", "clustering", readouts=keys) for it in (before, after)),
    )
