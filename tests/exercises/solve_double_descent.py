import numpy as np
from exercises import changes, columns_of, numbers_in, readings, solves, table_in
from sklearn.neural_network import MLPRegressor


@solves("double-descent/find-the-peak")
def _(question):
    assert not numbers_in(question.prompt)
    terms, errors = columns_of(question.picture.cards[0]).values()
    return lambda option: numbers_in(option) == [terms[np.argmax(np.less(errors, 1e-6))]]


@solves("double-descent/past-the-peak")
def _(question):
    n, start, end = numbers_in(question.prompt)
    return changes(min(start, n) - min(end, n), (end == n) - (start == n))


def network(*hidden):
    return MLPRegressor(hidden_layer_sizes=hidden).partial_fit([[0, 0]], [0])


@solves("double-descent/count-parameters")
def _(question):
    _, depth, width, _ = map(int, numbers_in(question.prompt))
    model = network(*[width] * depth)
    return sum(it.size for it in model.coefs_ + model.intercepts_)


@solves("double-descent/relu-by-hand")
def _(question):
    intercept, *x = numbers_in(question.prompt)[:3]
    model, weights = network(2), np.array([row[1:] for row in table_in(question.prompt)])
    model.intercepts_, model.coefs_ = [weights[:, 0], intercept], [weights.T[1:3], weights[:, 3:]]
    return model.predict([x])[0]


@solves("double-descent/gradient-step")
def _(question):
    """A central difference is exact for a parabola."""
    x, y, w, rate = numbers_in(question.prompt)[-4:]
    return w - rate * ((y - (w + 1) * x) ** 2 - (y - (w - 1) * x) ** 2) / 2


@solves("double-descent/early-stopping")
def _(question):
    assert (np.diff(readings(question.picture, "train-error")) <= 0).all()
    errors = readings(question.picture, "estimate")
    return errors, 0.03 * min(errors)
