"""Survival analysis: estimates from censored lifetimes, against the true curves."""

from components.framework.lab import Lab, View
from components.labs.survival.censoring import censoring_view, informative_view
from components.labs.survival.controls import settings
from components.labs.survival.groups import cox_view, crossing_view, log_rank_view
from components.labs.survival.steps import steps_view
from core.language import N_

VIEWS = (
    View("steps", N_("Kaplan-Meier"), steps_view),
    View("censoring", N_("Shortcuts"), censoring_view),
    View("informative", N_("Who leaves?"), informative_view),
    View("logrank", N_("Log-rank"), log_rank_view),
    View("cox", N_("Cox"), cox_view),
    View("crossing", N_("Crossing hazards"), crossing_view),
)
LAB = Lab("survival", "survival", N_("Survival"), VIEWS, settings)
