"""Declaring a family: what is refused, and how little a new one takes."""

from dataclasses import replace

import pytest
from scenes import output_of, picture_at
from sklearn.neighbors import NearestCentroid

from components.teaching import families
from components.teaching.families import FAMILIES, LEAVES, LECTURES, TEXTBOOK, K, family_in
from ucurve import named_mixture

ONE_FILE = """
from sklearn.neighbors import NearestCentroid

from components.teaching.family import Family
from core.models.estimator import Estimator

FAMILY = Family("Centroid", lambda: Estimator(NearestCentroid()), for_numbers=False)
"""


def test_a_family_is_one_file_and_one_line(tmp_path, monkeypatch):
    (tmp_path / "nearest_centroid.py").write_text(ONE_FILE)
    monkeypatch.setattr(families, "__path__", [*families.__path__, str(tmp_path)])
    monkeypatch.setitem(FAMILIES, "nearest-centroid", family_in("nearest-centroid"))
    train = named_mixture().sample(200, 1, balanced=True)
    error = 1 - NearestCentroid().fit(train.x, train.y).score(train.x, train.y)
    assert f"Training error: {error:.3f}" in output_of(picture_at("/?model=nearest-centroid").code)


def test_a_later_family_joins_no_set_that_links_range_over():
    assert "naive-bayes" in set(FAMILIES) - {*LECTURES, *TEXTBOOK}


@pytest.mark.parametrize(
    ("name", "change", "said"),
    [
        ("logistic", {"for_classes": False}, "suits no task"),
        ("knn", {"straight": True}, "must be parametric"),
        ("qda", {"shows": "coefficients"}, "must be straight"),
        ("lda", {"one_fit": True}, "no knob"),
        ("tree", {"dials": (LEAVES,)}, "link key twice"),
        ("knn", {"knob": replace(K, default=201)}, "default off its knob"),
        ("forest", {"other_path": FAMILIES["tree"]}, "other knobs"),
        ("tree", {"uses_distance": True}, "constructor.*standardise"),
        ("tree", {"told_the_task": False}, "constructor.*classes"),
        ("logistic", {"knob": K}, "constructor"),
    ],
)
def test_a_contradiction_is_refused(name, change, said):
    with pytest.raises(ValueError, match=said):
        replace(FAMILIES[name], **change)


@pytest.mark.filterwarnings("ignore:The training set has too few points")
@pytest.mark.parametrize("name", ["lda", "qda"])
def test_the_script_runs_where_a_fold_loses_a_class(name):
    link = f"/cross-validation?task=classification&model={name}&data=three&n=20&folds=2"
    assert "Estimate: 0." in output_of(picture_at(link).code)
