"""What the tour of chapter 6 and the gallery say of principal components."""


def pls_is_sooner(v):
    return v.best("PLS test") < v.best("PCR test")


CLAIMS = {
    "errs over half as much again": lambda v: v.y("PCR test")[-1] > 1.5 * v["test-error"],
    "the six miss the signal": lambda v: v["test-error"] > v.y("PCR test")[0],
    "finds it with fewer components": pls_is_sooner,
    "PCR is slow to find": pls_is_sooner,
    "PCR has its own U": lambda v: v.y("PCR test")[[0, -1]].min() > 1.5 * v["test-error"],
    "lies closest to the points": lambda v: v["caught"] > 0.99 * v["most-variance"],
    "one column takes over": lambda v: v["share-1"] > 0.95,
}
