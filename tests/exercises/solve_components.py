import numpy as np
from exercises import columns_of, numbers_in, solves, table_in
from sklearn.decomposition import PCA


@solves("components/work-out-a-score")
def _(question):
    return sum(loading * value for _, loading, _, value in table_in(question.prompt))


@solves("components/share-of-variance")
def _(question):
    spreads = dict(table_in(question.prompt))
    return spreads[numbers_in(question.prompt)[0]] ** 2 / sum(it**2 for it in spreads.values())


@solves("components/spot-the-component")
def _(question):
    (card,) = question.picture.cards
    first = PCA(1).fit(np.transpose(list(columns_of(card).values()))).components_[0]
    ends = {t["name"]: [t["x"][1], t["y"][1]] for t in card.traces if t["mode"] == "lines"}
    return lambda option: np.isclose(abs(first @ ends[option]), np.hypot(*ends[option]))


@solves("components/enough-components")
def _(question):
    shares = columns_of(question.picture.cards[0])["Proportion"]
    return next(n for n in range(25) if 100 * sum(shares[:n]) >= numbers_in(question.prompt)[0])


@solves("components/without-standardising")
def _(question):
    names, means, spreads = zip(*table_in(question.prompt), strict=True)
    x = np.random.default_rng(0).normal(means, spreads, (500, 4))
    return names[np.abs(PCA(1).fit(x).components_[0]).argmax()].__eq__


@solves("components/back-to-inputs")
def _(question):
    names, *loadings = zip(*table_in(question.prompt), strict=True)
    rise = np.equal(names, question.prompt.split("**")[1])
    return (np.array(loadings) @ rise) @ numbers_in(question.prompt)[:2]


@solves("components/will-a-few-do")
def _(question):
    shown, count = columns_of(question.picture.cards[0]), int(numbers_in(question.prompt)[0])
    signal = np.square(shown["True slope"])[np.argsort(shown["Variance"])[::-1]]
    end = "irreducible error" if signal[:count].sum() > signal.sum() / 2 else "that of the mean"
    return lambda option: option.startswith("Close") and end in option
