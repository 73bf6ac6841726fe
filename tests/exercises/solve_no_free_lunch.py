from itertools import product

from exercises import numbers_in, solves, trace_named
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor


@solves("no-free-lunch/other-worlds")
def _(question):
    """The method that always says blue stands for any."""
    unseen, _, _, made = numbers_in(question.prompt)
    return sum(map(sum, product((0, 1), repeat=int(unseen)))) - made


@solves("no-free-lunch/suit-the-problem")
def _(question):
    dots = trace_named(question.picture.cards[0], "Training points")
    truth = trace_named(question.reveal.cards[0], "True f")
    models = {
        "The line": LinearRegression(),
        "KNN": KNeighborsRegressor(int(numbers_in(question.prompt)[0])),
    }
    scores = {
        name: model.fit(dots["x"][:, None], dots["y"]).score(truth["x"][:, None], truth["y"])
        for name, model in models.items()
    }
    return lambda option: option.startswith(max(scores, key=scores.get))
