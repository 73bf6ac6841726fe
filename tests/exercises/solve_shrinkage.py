import numpy as np
from exercises import changes, columns_of, numbers_in, readings, solves, table_in


@solves("shrinkage/penalised-sum")
def _(question):
    (rss, weight), (_, *slopes) = numbers_in(question.prompt)[:2], table_in(question.prompt)[0]
    size = np.linalg.norm(slopes) ** 2 if "ridge" in question.prompt else np.linalg.norm(slopes, 1)
    return rss + weight * size


@solves("shrinkage/ridge-or-lasso")
def _(question):
    sparse = {card.title: 0 in columns_of(card)["Fitted slope"] for card in question.picture.cards}
    return lambda option: sparse[option] == ("**lasso**" in question.prompt)


@solves("shrinkage/change-the-penalty")
def _(question):
    start, end = numbers_in(question.prompt)
    return changes(end - start, start - end if "lasso" in question.prompt else 0)


@solves("shrinkage/choose-the-penalty")
def _(question):
    estimates = readings(question.picture, "estimate")
    return estimates, 0.03 * min(estimates)
