"""What the tour of chapter 8 says of its pictures. `v` is a View of test_lessons.py."""


def path(v, key):
    return v.picture.paths[key]


def best_level(v, key):
    return path(v, key).along.levels[path(v, key).best]


def forest_levels_off(v):
    totals = path(v, "total").values
    return totals[0] > 1.2 * totals[-1] and abs(totals[-1] / totals[-3] - 1) < 0.03


def forest_beats_bagging(v):
    test, alone, alike = (path(v, it).values for it in ("test-error", "tree-error", "correlation"))
    return test[0] < 0.95 * test[-1] and alone[0] > alone[-1] and alike[0] < 0.8 * alike[-1]


def slow_is_later_and_better(v):
    slow, fast = v("rate=0.1"), v("rate=0.5")
    later = best_level(slow, "test-error") > 5 * best_level(fast, "test-error")
    return later and slow.y().min() < fast.y().min()


CLAIMS = {
    "this tree’s best size": lambda v: v("view=boundary").best() == 6,
    "every size of tree loses": lambda v: v("view=boundary").y().min() > v["test-error-2"],
    "every point has a leaf of its own": lambda v: v["train-error"] == 0,
    "the error levels off": forest_levels_off,
    "where the truth has an edge": lambda v: abs(best_level(v("input=1"), "cost-1") - 0.4) < 0.03,
    "Four leaves, as the truth has": lambda v: (
        path(v, "size").values[path(v, "estimate").best] == 4
    ),
    "the forest beats bagging": forest_beats_bagging,
    "A slow learner needs": slow_is_later_and_better,
    "impurity ranks it above the tutor": lambda v: (
        v["impurity-lottery"] > v["impurity-tutor"]
        and v["permutation-lottery"] < v["permutation-tutor"] / 2
    ),
}
