import re

import numpy as np
from exercises import changes, columns_of, numbers_in, solves, table_in
from scipy.cluster.hierarchy import linkage
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import silhouette_samples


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


def linkage_in(question):
    return re.search(r"(\w+) linkage", question.prompt)[1]


@solves("clusters/linkage-by-hand")
def _(question):
    """With each cluster's own points made to merge first."""
    apart = squareform(pdist(np.c_[numbers_in(question.prompt)]))
    apart[:2, :2] = apart[2:, 2:] = 0
    return linkage(squareform(apart), linkage_in(question))[-1, 2]


@solves("clusters/last-merge")
def _(question):
    apart = np.array([row[1:] for row in table_in(question.prompt)])
    return linkage(squareform(apart), linkage_in(question))[-1, 2]


@solves("clusters/count-at-the-cut")
def _(question):
    """The upright lines that the cut crosses."""
    (cut,), (drawn,) = numbers_in(question.prompt), question.picture.cards[0].traces
    return np.sum((drawn["y"][:-1] - cut) * (drawn["y"][1:] - cut) < 0)


@solves("clusters/nearest-relative")
def _(question):
    own, below = re.search(r"like (\w)", question.prompt)[1], {}
    merges = columns_of(question.picture.cards[0])
    for at, one, other in zip(merges["merge"], merges["joins"], merges["with"], strict=True):
        joined = below[f"merge {at}"] = below.get(one, {one}) | below.get(other, {other})
        if own in joined and joined & set(question.key.options):
            return joined.__contains__
    return None


@solves("clusters/silhouette-by-hand")
def _(question):
    return silhouette_samples(np.c_[numbers_in(question.prompt)], [0, 0, 0, 1, 1])[0]


@solves("clusters/change-the-units")
def _(question):
    way = 0 if "both times" in question.prompt else 1 if "nothing is" in question.prompt else -1
    return changes(way, -way)
