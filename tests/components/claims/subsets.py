"""What the tour of chapter 6 and the gallery say of subset selection."""

import numpy as np
from scenes import trace


def keeps_the_decoy(v):
    kept, best = (trace(v.picture, "chosen", it) for it in ("In the model", "Best subset differs"))
    sizes_without_it = set(best["x"]) - set(best["x"][best["y"] == 9])
    return list(kept["x"][kept["y"] == 9]) == list(range(1, 11)) and sizes_without_it


CLAIMS = {
    "At the true four": lambda v: v.best() == 4 and v["false-picks"] == 0,
    "falls all the way to ten": lambda v: (np.diff(v.y("Training")) < 0).all(),
    "keeps the decoy at every size": keeps_the_decoy,
    "cannot undo a step": keeps_the_decoy,
    "BIC does so most often": lambda v: v["finds-bic"] > v["finds-aic"] > v["finds-adjusted"],
    "About eight times as often": lambda v: round(v["same"] / 0.05) == 8,
    "about one test in twenty": lambda v: abs(v["fresh"] - 0.05) < 0.015,
}
