import numpy as np
from exercises import changes, numbers_in, solves, table_in
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import pdist


@solves("clusters/k-means-step")
def _(question):
    start = np.reshape(numbers_in(question.prompt)[:6], (2, 3))[:, 1:]
    x = np.array([row[1:] for row in table_in(question.prompt)])
    return kmeans2(x, start, iter=1, minit="matrix")[0][0, 0]


@solves("clusters/within-squares")
def _(question):
    """From the distances between pairs, with no centre."""
    clusters = np.reshape(numbers_in(question.prompt), (2, -1, 1))
    return sum(pdist(it, "sqeuclidean").sum() / len(it) for it in clusters)


@solves("clusters/more-clusters")
def _(question):
    start, end = numbers_in(question.prompt)
    return changes(start - end, abs(start - 3) - abs(end - 3))
