import numpy as np
from exercises import numbers_in, solves, table_in
from scipy.optimize import brentq
from sklearn.neighbors import KNeighborsRegressor


@solves("dimensions/neighbourhood-edge")
def _(question):
    p, _, _, held = numbers_in(question.prompt)
    return brentq(lambda edge: edge**p - held / 100, 0, 1)


@solves("dimensions/neighbours-left")
def _(question):
    people, p, width = numbers_in(question.prompt.replace(",", ""))
    for _ in range(int(p)):
        people *= width / 100
    return people


@solves("dimensions/misled-neighbour")
def _(question):
    k, *probe = numbers_in(question.prompt)[:4]
    rows = np.array([row[1:] for row in table_in(question.prompt)])
    return KNeighborsRegressor(int(k)).fit(rows[:, :3], rows[:, 3]).predict([probe])[0]
