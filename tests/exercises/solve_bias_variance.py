import numpy as np
from exercises import changes, columns_of, numbers_in, solves


@solves("bias-variance/add-the-parts")
def _(question):
    """Over two predictions and two outcomes that have those means and spreads."""
    truth, mean, spread, noise = numbers_in(question.prompt)
    signs = np.array([-1, 1])
    return np.mean(np.subtract.outer(truth + noise * signs, mean + spread * signs) ** 2)


@solves("bias-variance/name-the-curve")
def _(question):
    _, *curves = columns_of(question.picture.cards[0]).items()
    heights = np.array([values for _, values in curves])
    rises = heights[:, -1] - heights[:, 0]
    (total,) = (at for at in range(4) if np.allclose(2 * heights[at], heights.sum(axis=0)))
    bias, noise, variance = (at for at in np.argsort(rises) if at != total)
    parts = {"squared bias": bias, "variance": variance, "irreducible error": noise}
    return curves[parts.get(question.prompt.split("**")[1], total)][0].endswith


@solves("bias-variance/parts-and-k")
def _(question):
    start, end = numbers_in(question.prompt)
    return changes(end - start, 1 / end - 1 / start)


@solves("bias-variance/parts-and-noise")
def _(question):
    start, end = numbers_in(question.prompt)
    return changes(0, end**2 - start**2)


@solves("bias-variance/parts-and-n")
def _(question):
    start, end = numbers_in(question.prompt)
    return changes(0, 1 / end - 1 / start)
