"""At seeded settings, often extreme, each frame says what it shows and shows all that it has."""

import random
from urllib.parse import urlencode

import pytest
from chance import random_texts
from sampling import one_in
from scenes import figures, unfounded, written_on

from components.figures.placing import scales
from components.labs.catalogue import LABS

TWO_LINES = 250  # of a caption at 1280 × 720, in letters
# Quick families, which between them have every kind of caption.
FOR_CLASSES = ("knn", "knn", "linear", "logistic", "lda", "qda", "tree")
FOR_NUMBERS = ("knn", "linear", "polynomial", "smoothing-spline", "ridge")
# (lab, view): how many links, and the options of any setting that would be slow at random.
CLASSES = {"model": (*FOR_CLASSES, "svm", "bayes"), "model2": (*FOR_CLASSES, "bayes")}
CLASSES["n"] = (10, 30, 200)
NUMBERS = {"model": FOR_NUMBERS, "n": (10, 20, 50)}
STUDIED = {"model": ("knn", "qda"), "n": (10, 30), "sets": (1, 3)}
FOLDED = {"task": ("regression",), "model": ("knn", "linear", "polynomial"), "n": (20, 30)}
VIEWS = {
    ("classification", "boundary"): (12, CLASSES),
    ("classification", "compare"): (5, CLASSES),
    ("classification", "probe"): (5, CLASSES),
    ("classification", "mistakes"): (4, CLASSES),
    ("regression", "fit"): (12, NUMBERS | {"model": (*FOR_NUMBERS, "tree", "svm", "lasso")}),
    ("regression", "beat"): (6, NUMBERS),
    ("regression", "guess"): (6, NUMBERS),
    ("regression", "surface"): (6, NUMBERS),
    ("bias-variance", "fits"): (5, NUMBERS),
    ("bias-variance", "point"): (5, NUMBERS),
    ("bias-variance", "truths"): (3, NUMBERS | {"redraw": (0,)}),
    ("bias-variance", "classes"): (1, STUDIED),
    ("bias-variance", "rates"): (1, STUDIED),
    ("cross-validation", "folds"): (4, FOLDED | {"task": ("regression", "classification")}),
    ("cross-validation", "choose"): (8, FOLDED | {"task": ("regression", "classification")}),
    ("cross-validation", "again"): (3, FOLDED),
    ("cross-validation", "count"): (2, FOLDED),
    ("cross-validation", "wrong"): (2, FOLDED | {"inputs": (20, 100)}),
    ("dimensions", "cube"): (4, {}),
    ("dimensions", "distances"): (1, {"n": (20,)}),
    ("dimensions", "useless"): (3, {"model": ("knn", "knn", "ridge"), "n": (20, 30)}),
    ("dimensions", "nearest"): (1, {}),
    ("dimensions", "more"): (1, {"p": (1, 2, 10)}),
    ("no-free-lunch", "theorem"): (2, {"unseen": (1, 3)}),
    ("trees", "split"): (3, {"n": (30, 100)}),
    ("trees", "grow"): (2, {"n": (30, 100)}),
    ("trees", "prune"): (2, {"n": (30, 100)}),
    ("trees", "boost"): (2, {"n": (30, 100)}),
    ("trees", "importance"): (2, {"n": (30, 100)}),
    ("tuning", "map"): (2, {"n": (20, 50)}),
    ("tuning", "search"): (2, {"n": (20, 50)}),
    ("tuning", "optimism"): (2, {"sets": (20,)}),
    ("clusters", "k-means"): (5, {"n": (15, 150)}),
    ("clusters", "cases"): (3, {}),
}
MOST_FRAMES = 12


def strays(figure):
    """Traces with a dot beyond the axes, in a figure that has no arrow or note for it."""
    if "xaxis" not in figure.layout:
        return strays(figure.without_webgl)
    across, up = scales(figure.layout)
    told = any("out of view" in text or "↑" in text for text in written_on(figure))
    arrows = {
        x
        for t in figure.traces
        if t["mode"] == "markers" and t["marker"]["symbol"].startswith("tri") and not t["name"]
        for x in t["x"]
    }
    return [
        (figure.id, t["name"], x, y)
        for t in figure.traces
        if t["mode"] == "markers" and not told
        for x, y, *shares in zip(
            t["x"], t["y"], across.share(t["x"]), up.share(t["y"]), strict=True
        )
        if any(abs(share - 0.5) > 0.501 for share in shares) and x not in arrows
    ]


@pytest.mark.parametrize(
    ("name", "view", "seed"),
    one_in(2, [(*view, seed) for view, (count, _) in VIEWS.items() for seed in range(count)]),
)
def test_a_caption_holds_against_its_readouts_and_no_dot_is_lost(name, view, seed):
    chance = random.Random(f"{name} {view} {seed}")
    fixed = {key: str(chance.choice(options)) for key, options in VIEWS[name, view][1].items()}
    texts = random_texts(LABS[name], {"view": view} | fixed, chance)
    scene = LABS[name].finished_scene(texts)
    first, *others = scene.frames.pictures
    for at in [first, *others[:: -1 - len(others) // MOST_FRAMES]]:
        picture = scene.frames.pictures[at]
        where = f"/{LABS[name].path}?{urlencode(texts | {scene.frames.key: at})}"
        assert unfounded(picture, scene) == [], (picture.caption, where)
        assert len(picture.caption) <= TWO_LINES, (picture.caption, where)
        assert [stray for figure in figures(picture) for stray in strays(figure)] == [], where
