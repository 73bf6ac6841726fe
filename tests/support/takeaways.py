"""The views that can be taken away, and what their scripts must print."""

import json
import re

import pytest
from scenes import scene_at

from components.framework.takeaway import FILE, printed
from components.server.downloads import download
from components.teaching.families import FAMILIES, families_for

OF_CLASSES, OF_NUMBERS = (
    families_for(classes=classes, inputs=1 + classes, among=FAMILIES) for classes in (True, False)
)
# No example has times to an event, so a flipper's length stands in for one.
SURVIVAL = (
    "/your-data?view=survival&time=5&event=8&happened=1,2&group=1&covariates=3,7&rows=independent"
)
LINKS = [
    *(f"/?view=compare&model={name}&n=60" for name in OF_CLASSES),
    # A forest is whole, since R stops a small tree by another rule.
    *(f"/regression?model={name}{'&leaves=100' * (name == 'forest')}" for name in OF_NUMBERS),
    *(f"/thresholds?model={name}" for name in OF_CLASSES),
    "/?k=10",
    "/?view=probe",
    "/?view=mistakes",
    "/regression?model=polynomial&degree=12",
    "/regression?model=smoothing-spline&df=20&n=300",
    "/thresholds?view=cost",
    "/thresholds?view=precision",
    "/cross-validation?view=folds&fold=3",
    "/cross-validation?view=choose&method=validation",
    "/bootstrap",
    *(f"/survival?view={view}" for view in ("steps", "logrank", "cox", "crossing")),
    "/margins?view=support",
    "/?view=probe&data=three&model=logistic",
    "/your-data?data=election&view=coefficients",
    "/shrinkage?model=ridge",
    "/shrinkage?model=lasso",
    "/clusters",
    "/clusters?move=3",
    "/clusters?view=hierarchy",
    "/clusters?view=hierarchy&linkage=centroid",
    "/your-data?view=hierarchy",
    "/your-data?view=components",
    "/your-data?model=logistic",
    "/your-data?model=svm",
    "/your-data?view=coefficients",
    *(f"/linear-model?view={view}" for view in ("summary", "adjust", "groups", "influence")),
    "/linear-model?view=bands",
    "/linear-model?view=diagnostics",
    *(f"/your-data?data=auto&view={view}" for view in ("coefficients", "diagnostics", "subsets")),
    *(f"/components?view={view}" for view in ("direction", "biplot", "rebuild", "regression")),
    "/components?view=regression&model=pls",
    "/subsets?view=search&search=forward",
    "/subsets?view=rules",
    *(f"/trees?view={view}" for view in ("grow", "prune", "boost", "forest&n=30")),
    *(
        f"/margins?view={view}"
        for view in ("soft", "lift", "kernels", "kernels&kernel=polynomial", "loss")
    ),
    *(f"/additive?view={view}" for view in ("pieces", "basis", "local", "gam", "interaction")),
    "/additive?view=ends",
    "/thresholds?view=calibration",
    "/shrinkage?view=choose",
    "/cross-validation?view=again",
    *(f"/trees?view=split&greedy=1&criterion={name}" for name in ("rss", "gini", "entropy")),
    "/trees?view=importance",
    *(f"/regression?view={view}" for view in ("beat&reveal=1", "guess", "surface&sheet=smooth")),
    *(f"/double-descent?terms={terms}" for terms in ("1", "300", "20&penalty=0.01")),
    "/tuning",
    "/tuning?view=search&side=2",
    *(f"/clusters?view=how-many&method={name}" for name in ("k-means", "hierarchy")),
    *(f"/survival?view={view}" for view in ("censoring", "informative")),
    *(f"/multiple-testing?{it}" for it in ("method=bh", "view=permutation&shuffles=19")),
    "/margins?view=widest&reveal=1",
    "/your-data?view=draw",
    *(f"/your-data?view=threshold&model={name}" for name in ("knn", "svm")),
    "/your-data?data=election&view=threshold&model=logistic&sought=1",
    *(f"/your-data?data={table}&view=importance" for table in ("penguins", "auto")),
    SURVIVAL,
]
# By lab, the views that fit no model to one sample. Every other view needs a link above.
WITHOUT = {
    # Studies over many samples.
    "bias-variance": "fits point truths classes rates",
    "bootstrap": "intervals",
    "classification": "learning",
    "cross-validation": "count wrong",
    "double-descent": "typical",
    "linear-model": "useless",
    "multiple-testing": "family rates spread",
    "regression": "learning",
    "shrinkage": "parts",
    "subsets": "recovery p-values",
    "tuning": "optimism",
    # Those, and views that fit nothing.
    "dimensions": "cube distances useless nearest more",
    "no-free-lunch": "league theorem",
    "your-data": "table",
    # Two samples, of the kind that the lab's first view gives.
    "clusters": "cases",
}


def taken_away(link, folder):
    """The picture and its scripts, with the data saved in `folder` as the page saves it."""
    picture = (scene := scene_at(link)).picture
    assert not scene.ask.notices, scene.ask.notices
    files = json.loads(download(picture, FILE))
    (folder / "data.csv").write_text(files["data"], "utf-8-sig", newline="")
    return picture, files


def assert_prints_the_numbers(picture, output, in_r=False):
    """To the last decimal, but for what the script itself says is rough, or done another way."""
    assert output.strip()
    differs = False
    for step in picture.takeaway():
        differs |= in_r and bool(step.r_differs)
        for label, quantity in printed(step, picture.quantities):
            value = float(re.search(rf"^{re.escape(label)}: (\S+)$", output, re.MULTILINE)[1])
            expected = pytest.approx(quantity.value, abs=0.501 * 10.0**-quantity.decimals)
            if differs:
                expected = pytest.approx(quantity.value, abs=0.1, rel=0.3)
            elif step.approximate:  # about four standard errors, on thousands of test points
                expected = pytest.approx(quantity.value, abs=0.025, rel=0.08)
            assert value == expected, label
