import numpy as np
import pytest
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.assessment.ensembles import Boosted, forest_parts
from core.assessment.importance import shuffled_errors
from core.assessment.splitting import Grown, greedy_split, pruning_estimate, split_cost
from core.populations.for_trees import PLANES, TRUE_RISES, TWO_MATTER
from ucurve import Surface, named_curve

POPULATION = Surface(PLANES["boxes"].of, 1.5, 2)
TRAIN, FRESH = POPULATION.sample(60, 3), POPULATION.sample(100_000, 4)


@pytest.mark.parametrize(("criterion", "unit"), [("rss", 60), ("gini", 1), ("entropy", np.log(2))])
def test_the_greedy_split_is_the_cheapest_and_costs_what_scikit_learn_says(criterion, unit):
    x, y = TRAIN.x, TRAIN.y if criterion == "rss" else (TRAIN.y > 5).astype(int)
    along, cut = greedy_split(criterion, x, y)
    cost = split_cost(criterion, y, x[:, along] <= cut)
    assert cost == min(split_cost(criterion, y, it <= at) for it in x.T for at in it)
    peer = DecisionTreeClassifier(criterion=criterion) if unit < 60 else DecisionTreeRegressor()
    nodes = peer.set_params(max_depth=1).fit(x, y).tree_
    assert cost == pytest.approx(unit * nodes.impurity[1:] @ nodes.n_node_samples[1:] / 60)


def agrees(grown, forks, peers):
    for row, peer in zip(forks, peers, strict=True):
        tree, points = grown.tree.cut_back(row), FRESH.x[:50]
        guesses = [tree.guess[tree.route(point)[-1]] for point in points]
        assert guesses == pytest.approx(peer.fit(TRAIN.x, TRAIN.y).predict(points))
        assert len(tree.leaves) == peer.get_n_leaves()
    own, new = ([np.mean((it.predict(s.x) - s.y) ** 2) for it in peers] for s in (TRAIN, FRESH))
    assert grown.errors(forks, TRAIN) == pytest.approx(own)
    assert grown.true_errors(forks, POPULATION) == pytest.approx(new, rel=0.02)


def test_each_step_of_growth_is_the_tree_of_so_many_leaves():
    grown, steps = Grown(TRAIN, 20), [1, 2, 3, 7, 19]
    peers = [DecisionTreeRegressor(max_leaf_nodes=it + 1, random_state=0) for it in steps]
    agrees(grown, grown.first(steps), peers)


def test_pruning_and_its_estimate_are_scikit_learns():
    grown, alphas, folds = Grown(TRAIN), np.array([5000, 100, 10, 3, 0.5]), np.arange(60) % 5
    peers = [DecisionTreeRegressor(ccp_alpha=it / 60, random_state=0) for it in alphas]
    agrees(grown, grown.pruned(alphas / 60), peers)
    options = {"cv": PredefinedSplit(folds), "scoring": "neg_mean_squared_error"}
    scores = [-cross_val_score(it, TRAIN.x, TRAIN.y, **options).mean() for it in peers]
    assert pruning_estimate(TRAIN, alphas, folds).mean == pytest.approx(scores)


def test_a_forests_error_follows_from_its_trees_and_their_correlation():
    x = FRESH.x[:4000]
    parts, _ = forest_parts(TRAIN, x, POPULATION.truth(x), 40, 1)
    formula = parts.one_tree * (parts.correlation + (1 - parts.correlation) / 40)
    assert parts.forest == pytest.approx(formula, rel=0.1)


def test_a_round_of_boosting_adds_part_of_a_tree_on_the_residuals():
    train = named_curve().sample(40, 1)
    stages, fit = Boosted(train, 5, 0.3, 1).stages(train.x), np.full(40, train.y.mean())
    for stage in stages:
        assert stage == pytest.approx(fit)
        fit += 0.3 * DecisionTreeRegressor(max_depth=1).fit(train.x, train.y - fit).predict(train.x)


def test_shuffling_the_truths_inputs_costs_twice_their_variance():
    sample, spans = (
        Surface(TWO_MATTER.of, 1, 5).sample(20_000, 1),
        [slice(j, j + 1) for j in range(5)],
    )
    own, *errors = shuffled_errors(TWO_MATTER.of, sample.x, sample.y, np.arange(20_000), spans, 3)
    assert np.subtract(errors, own) == pytest.approx(TRUE_RISES, rel=0.04)
    line = LinearRegression().fit(sample.x, sample.y)
    own, *errors = shuffled_errors(line.predict, sample.x, sample.y, np.arange(20_000), spans, 5)
    options = {"scoring": "neg_mean_squared_error", "random_state": 1}
    peer = permutation_importance(line, sample.x, sample.y, **options).importances_mean
    assert np.subtract(errors, own) == pytest.approx(peer, rel=0.04, abs=1e-3)
