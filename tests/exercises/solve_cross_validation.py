import re
import statistics

from exercises import numbers_in, pictures_of, solves, table_in
from sklearn.model_selection import KFold


@solves("cross-validation/choose-k")
def _(question):
    """She reads the estimate's readout at each level of the slider."""
    shown = [picture.quantities["estimate"].text for picture in pictures_of(question.picture)]
    return [float(text) for text in shown], 0.015


@solves("cross-validation/average-over-folds")
def _(question):
    return statistics.fmean(error for _, error in table_in(question.prompt))


@solves("cross-validation/rows-in-a-round")
def _(question):
    n, folds = map(int, numbers_in(question.prompt))
    (size,) = {len(kept) for kept, _ in KFold(folds).split(range(n))}
    return size


@solves("cross-validation/one-standard-error")
def _(question):
    rows = table_in(question.prompt)
    _, lowest, spread = min(rows, key=lambda row: row[1])
    return min(degree for degree, error, _ in rows if error <= lowest + spread)


@solves("cross-validation/judge-a-procedure")
def _(question):
    signs = {
        "keeps .* then cross-validates": "select the inputs",
        "fits .* all of her": "to fit the model",
        "lowest of their errors on the test set": "to choose the model",
        "In each round .* in the training folds": "Nothing",
    }
    (flaw,) = (flaw for sign, flaw in signs.items() if re.search(sign, question.prompt))
    return lambda option: flaw in option
