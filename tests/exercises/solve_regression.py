import numpy as np
from exercises import changes, numbers_in, pictures_of, solves, table_in, trace_named
from sklearn.metrics import mean_squared_error


@solves("regression/mean-squared-error")
def _(question):
    return mean_squared_error(*np.transpose(table_in(question.prompt)))


@solves("regression/drag-a-line")
def _(question):
    def rss(picture):
        dots, line = (trace_named(picture.cards[0], it) for it in ("Training points", "Line"))
        return np.sum((dots["y"] - np.interp(dots["x"], line["x"], line["y"])) ** 2)

    return [*map(rss, pictures_of(question.picture))], 1


@solves("regression/diagnose-a-fit")
def _(question):
    train, test, noise = numbers_in(question.prompt)
    word = "about right" if test < 1.3 * noise else "underfits" if train > noise else "overfits"
    return lambda option: word in option


@solves("regression/reducible-error")
def _(question):
    _, test, deviation = numbers_in(question.prompt)
    return test - deviation**2


@solves("regression/two-errors")
def _(question):
    start, end = numbers_in(question.prompt)
    more = end - start
    return changes(more, -more if "sample size" in question.prompt else more)
