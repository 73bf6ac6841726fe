"""What the tour of chapter 12 and the gallery say of components and clusters."""

import numpy as np
from scenes import saved_rows


def path(v, key):
    return v.picture.paths[key].values


def sizes(v):
    return np.bincount([int(row[-1]) for row in saved_rows(v.picture, "clustering")[1:]])[1:]


def chains(v):
    single, *others = (v(f"linkage={it}") for it in ("single", "complete", "average"))
    lead = min(it["agreement"] for it in others) - single["agreement"]
    return sizes(single).max() > 2 / 3 * 30 and lead > 0.3


def is_rent(v):
    loadings = {row[0]: float(row[1]) for row in saved_rows(v.picture, "loadings")[1:]}
    return loadings["Rent"] > 0.99 and v["share-1"] > 0.95


def scree_drops(v):
    shares = [float(row[1]) for row in saved_rows(v.picture, "scree")[1:]]
    return round(5 * v["share-both"]) == 4 and shares[2] < shares[1] / 3


def bend(v, name):
    """How many times steeper the fall to k = 3 is than the one after."""
    falls = np.diff(v.y(name, "elbow"))
    return falls[1] / falls[2]


def sinks(v):
    def lead(at):
        groups, noise = (np.nanmax(at.y(name, "silhouettes")) for name in ("Groups", "Noise"))
        return groups - noise

    return lead(v("noise=1.5")) < lead(v("noise=0.5")) / 4


CLAIMS = {
    "also leaves least over": lambda v: path(v, "caught").argmax() == path(v, "left-over").argmin(),
    "the scree plot drops sharply": scree_drops,
    "Rent alone makes up": is_rent,
    "Every step lowers it or leaves it": lambda v: (np.diff(path(v, "within")[1:]) <= 0).all(),
    "over three times the sum of squares": lambda v: v["within"] > 3 * v("start=2")["within"],
    "It takes 29 merges": lambda v: len(saved_rows(v.picture, "dendrogram")) == 1 + 29,
    "the cut leaves three clusters": lambda v: v["found"] == 3,
    "Single linkage chains most points": chains,
    "standardising parts them again": lambda v: (
        v("standardise=1")["agreement"] > 0.85 > 0.75 > v("standardise=0")["agreement"]
    ),
    "cut the noise into tidy clusters": lambda v: np.sum(sizes(v("count=3")) > 10) == 3,
    "has an elbow at $k = 3$": lambda v: (
        bend(v, "Groups") > 10 > 2 > bend(v, "Noise")
        and v.picture.paths["silhouette"].best == 2
        and np.ptp(v.y("Noise", "silhouettes")[1:]) < 0.05
    ),
    "loses most of its lead over noise": sinks,
    "of a dendrogram gives three clusters": lambda v: v["found"] == 3,
    "Units decide the clusters": lambda v: v["agreement"] < v("units=cm")["agreement"] - 0.2,
    "has clusters, but no elbow": lambda v: bend(v, "Noise") < 2,
}
