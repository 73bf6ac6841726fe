"""Every view with a slider goes through a vote and a mark, with all its colours made one."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scenes import VIEWS, output_of
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from components.classroom.choosing import goal_path, shown_sliders
from components.classroom.homework.link_marks import LinkMarking
from components.classroom.homework.sheet import Sheet
from components.classroom.live import vote
from components.figures import theme
from components.framework.findings import Path, Quantity
from components.framework.link import Link
from components.labs.catalogue import LABS
from ucurve import named_curve, named_mixture


@pytest.fixture(autouse=True)
def monochrome(monkeypatch):
    for name, colour in vars(theme).items():
        if name.isupper() and isinstance(colour, str):
            monkeypatch.setattr(theme, name, "grey")
    for kind in (Path, Quantity):
        monkeypatch.setattr(kind, "ink", "grey")


@pytest.fixture(autouse=True)
def few_scenes(monkeypatch):
    """Each scene is made once, and a slider with no path is followed at three of its stops."""
    along_slider = vote.along_slider

    def three_stops(*arguments, **options):
        sweep = along_slider(*arguments, **options)
        levels = [sweep.levels[len(sweep.levels) * sixths // 6] for sixths in (1, 2, 3)]
        return replace(sweep, levels=list(dict.fromkeys(levels)), contenders=None)

    @cache
    def scene(name, texts):
        return LABS[name].finished_scene(dict(texts), draft=True)

    def remembered(link):
        texts = {"view": link.lab.views[0].key, **link.bare().texts}
        return scene(link.lab.name, frozenset(texts.items()))

    monkeypatch.setattr(vote, "along_slider", three_stops)
    monkeypatch.setattr(Link, "scene", remembered)


def voted(instructor, link, key, levels):
    """The readouts of the projector, and of the phone that sent each level."""
    instructor.ask(str(link), "vote", key=key)
    phones = [instructor.student() for _ in levels]
    for phone, level in zip(phones, levels, strict=True):
        phone.send(**{key: level})
    board, results = instructor.reveal(), [phone.result() for phone in phones]
    assert not any("nan" in shown.caption.split() for shown in (board, *results))
    return board.readouts, [result.readouts for result in results]


def marked(link, links):
    answers = [[f"U-Curve:\nhttps://a.example/{it.changed({'hide': 'test'})}"] for it in links]
    marking = LinkMarking(Sheet([["Answer"], *answers]), link)
    marks = marking.marks([marking.numbers(place) for place in range(len(links))])
    assert [mark.flags for mark in marks] == [[]] * len(links)
    assert len({len(row) for row in marking.table(marks)}) == 1
    return [mark.numbers for mark in marks]


def printed(link):
    """The goal by the view's script, which knows neither findings nor studies."""
    picture = link.scene().picture
    lines = output_of(picture.code).splitlines()
    return next(float(it.split()[-1]) for it in lines if picture.goal.name in it)


@pytest.mark.parametrize(("name", "view"), VIEWS)
def test_a_view_is_voted_on_and_marked(instructor, name, view):
    link = Link(LABS[name], {"view": view})
    scene = link.scene()
    sliders, goal, path = shown_sliders(link, scene), scene.picture.goal, goal_path(scene)
    if not sliders:
        assert instructor.call("ask", round=1, link=str(link), kind="vote").status_code == 422
        return
    key = path.along.key if path else next(iter(sliders))
    here = scene.ask.text(key)
    if path is None:
        board, (own,) = voted(instructor, link, key, [here])
        (mark,) = marked(link, [link])
        assert goal or not {"room-best", "own-cost"} & {*board, *own}
        assert math.isnan(mark.cost)
        assert mark.value == pytest.approx(goal.value if goal else math.nan, nan_ok=True)
        return

    values = dict(zip(path.along.levels, path.values, strict=True))
    rungs = [level for level in sliders[key].ladder if np.isfinite(values.get(level, np.nan))]
    best = {"low": min, "high": max}[goal.better](rungs, key=lambda at: round(values[at], 11))
    at_best = link.changed({key: sliders[key].format(best)})
    if goal.shown and goal.code:
        assert printed(at_best) == pytest.approx(values[best], abs=0.6 * 10**-goal.decimals)
    cost = abs(goal.value - values[best])
    board, phones = voted(instructor, link, key, [here, sliders[key].format(best)])
    assert float(board["room-best"]) == pytest.approx(best, rel=1e-5)
    assert [float(own["own-cost"]) for own in phones] == pytest.approx([cost, 0], abs=6e-4)
    (mark,) = marked(link, [link])
    assert (mark.best_level, mark.best_value, mark.cost) == pytest.approx(
        (best, values[best], cost)
    )


def neighbours_error(k):
    population, x = named_curve("curved"), (np.arange(4000)[:, None] + 0.5) / 4000
    train = population.sample(50, 1)
    fit = KNeighborsRegressor(k).fit(train.x, train.y).predict(x)
    return 1 + np.mean((fit - population.truth(x)) ** 2)


def polynomial_error(degree):
    population, x = named_curve("curved"), (np.arange(4000) + 0.5) / 4000
    train = population.sample(80, 1)
    fit = np.polynomial.Chebyshev.fit(train.x[:, 0], train.y, degree)(x)
    return 1 + np.mean((fit - population.truth(x[:, None])) ** 2)


@cache
def screened(k):
    """Each node as a blue and as an orange case: class, score and weight."""
    population = named_mixture("mixture", priors=[0.8, 0.2])
    train, nodes = population.sample(200, 1, stratified=True), population.nodes()
    scores = KNeighborsClassifier(k).fit(train.x, train.y).predict_proba(nodes.x)[:, 1]
    weights = population.truth(nodes.x).T * nodes.weights
    return np.repeat([0, 1], len(scores)), np.tile(scores, 2), weights.ravel()


def f1(threshold):
    truly, scores, weights = screened(15)
    return f1_score(truly, scores > threshold, sample_weight=weights)


def average_cost(threshold):
    truly, scores, weights = screened(15)
    return weights @ np.where(truly, 4 * (scores <= threshold), scores > threshold)


def area(k):
    truly, scores, weights = screened(k)
    return roc_auc_score(truly, scores, sample_weight=weights)


SCREENING = "/thresholds?data=mixture&model=knn&k=15&orange=20&n=200&noise=0.45&view="


@pytest.mark.parametrize(
    ("address", "key", "peer", "choose"),
    [
        ("/regression?model=knn", "k", neighbours_error, min),
        ("/cross-validation?view=choose", "degree", polynomial_error, min),
        (f"{SCREENING}cost", "threshold", average_cost, min),
        (f"{SCREENING}precision", "threshold", f1, max),
        (f"{SCREENING}roc", "k", area, max),
    ],
)
def test_the_best_and_the_costs_are_those_of_scikit_learn(instructor, address, key, peer, choose):
    link = Link.read(address, LABS)
    scene = link.scene()
    slider, charted = shown_sliders(link, scene)[key], goal_path(scene).along.key == key
    levels = slider.ladder if charted else vote.along_slider(scene.ask, slider, key).levels
    values = {level: value for level in levels if np.isfinite(value := peer(level))}
    best, chosen = choose(values.values()), [*values][: len(values) // 2 + 1][-2:]
    costs = [abs(values[level] - best) for level in chosen]
    assert max(costs) > 0.005
    board, phones = voted(instructor, link, key, chosen)
    assert values[float(board["room-best"])] == pytest.approx(best, abs=2e-3)
    assert [float(own["own-cost"]) for own in phones] == pytest.approx(costs, abs=2e-3)
    if charted:
        marks = marked(link, [link.changed({key: str(level)}) for level in chosen])
        assert [mark.cost for mark in marks] == pytest.approx(costs, abs=2e-3)
