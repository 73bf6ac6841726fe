from functools import partial

from exercises import changes, numbers_in, pictures_of, solves, table_in
from sklearn.metrics import precision_score, recall_score

TRUE, CALLED = [0, 0, 1, 1], [0, 1, 0, 1]


@solves("thresholds/confusion-matrix")
def _(question):
    counts = [count for row in table_in(question.prompt) for count in row[1:]]
    score = {
        "precision": precision_score,
        "recall": recall_score,
        "specificity": partial(recall_score, pos_label=0),
    }[question.prompt.split("**")[1]]
    return score(TRUE, CALLED, sample_weight=counts)


@solves("thresholds/bayes-rule")
def _(question):
    fraud, found, alarms = (it / 100 for it in numbers_in(question.prompt))
    odds = fraud / (1 - fraud) * found / alarms
    return odds / (1 + odds)


@solves("thresholds/move-the-threshold")
def _(question):
    start, end = numbers_in(question.prompt)
    return changes(start - end, end - start if "Precision" in question.key.answer else start - end)


@solves("thresholds/place-a-threshold")
def _(question):
    miss, alarm = numbers_in(question.prompt)
    costs = [
        miss * float(it.quantities["misses"].text) + alarm * float(it.quantities["alarms"].text)
        for it in pictures_of(question.picture)
    ]
    return costs, 0.02 * min(costs)
