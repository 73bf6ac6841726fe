"""The population and the model of the instructor's view, as a view that phones can work in."""

from components.classroom.choosing import shown_texts
from components.classroom.live.activity import Situation
from components.framework.link import Link
from components.labs import classification, regression
from components.labs.bias_variance.controls import CLASS_DATA, OVERLAP
from components.labs.simulations import MIXTURE, SPREAD
from core.populations.catalogue import CURVES, MIXTURES

OTHER_KEYS = {CLASS_DATA.key: MIXTURE.key, OVERLAP.key: SPREAD.key}
# These labs' settings of the same name mean the same.
SHARING_LABS = ("classification", "regression", "bias-variance", "cross-validation")


def simulated_link(situation: Situation) -> Link | None:
    """The same simulation in the first view of the classification or the regression lab."""
    shown = {OTHER_KEYS.get(key, key): text for key, text in shown_texts(situation.scene).items()}
    data = shown.get(MIXTURE.key)
    if situation.link.lab.name not in SHARING_LABS or data not in (*CURVES, *MIXTURES):
        return None
    link = Link(classification.LAB if data in MIXTURES else regression.LAB, shown)
    settings = link.settings
    kinds = [key for key, setting in settings.items() if setting.kind == "slider"]
    return link.only([*kinds, "data", "model", "population", "seed"])
