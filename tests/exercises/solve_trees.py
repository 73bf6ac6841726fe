import numpy as np
from exercises import columns_of, numbers_in, pictures_of, solves, table_in
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor


def series(card, name, *columns):
    table = columns_of(card)
    return (np.array(table[it])[np.equal(table["series"], name)] for it in columns)


@solves("trees/rss-of-a-split")
def _(question):
    x, y = np.transpose(table_in(question.prompt))
    side = (x <= numbers_in(question.prompt)[0])[:, None]
    return np.sum((DecisionTreeRegressor().fit(side, y).predict(side) - y) ** 2)


@solves("trees/gini-of-a-split")
def _(question):
    counts = [count for _, *row in table_in(question.prompt) for count in row]
    nodes = DecisionTreeClassifier().fit([[0], [0], [1], [1]], [0, 1, 0, 1], counts).tree_
    return np.average(nodes.impurity[1:], weights=nodes.weighted_n_node_samples[1:])


@solves("trees/place-the-split")
def _(question):
    card = pictures_of(question.picture)[0].cards[0]
    x, y = series(card, "Training points", "x₁" if "x₁" in card.title else "x₂", "y")
    sides = ([y[x <= cut], y[x > cut]] for cut in map(float, question.picture.pictures))
    costs = [sum(len(it) * it.var() for it in pair if len(it)) for pair in sides]
    return costs, 0.02 * min(costs)


@solves("trees/prune-by-alpha")
def _(question):
    alpha = numbers_in(question.prompt)[0]
    return min(table_in(question.prompt), key=lambda row: row[1] + alpha * row[0])[0]


@solves("trees/change-alpha")
def _(question):
    x1, x2, y = series(question.picture.cards[0], "Training points", "x₁", "x₂", "y")
    x, alphas = np.c_[x1, x2], numbers_in(question.prompt)
    old, new = (DecisionTreeRegressor(ccp_alpha=it / len(y)).fit(x, y) for it in alphas)
    leaves = "rises" if new.get_n_leaves() > old.get_n_leaves() else "falls"
    error = "rises" if new.score(x, y) < old.score(x, y) else "falls"
    return f"The number of leaves {leaves}. Training MSE {error}.".__eq__


@solves("trees/forest-variance")
def _(question):
    trees, variance, rho = numbers_in(question.prompt)
    return variance * np.where(np.eye(int(trees)), 1, rho).mean()


@solves("trees/boosting-round")
def _(question):
    rows = table_in(question.prompt)
    leaf = DecisionTreeRegressor().fit([[0]] * 3, [y - fit for _, y, fit in rows])
    return rows[0][2] + numbers_in(question.prompt)[0] * leaf.predict([[0]])[0]


@solves("trees/larger-learning-rate")
def _(question):
    def swing(card):
        return np.ptp(*series(card, "Sum of the trees", "y"))

    return max(question.picture.cards, key=swing).title.__eq__
