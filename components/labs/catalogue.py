"""Every lab, in the order of the menu."""

from importlib import import_module
from importlib.util import find_spec

from components.lab import Lab

NAMES = (
    "classification",
    "regression",
    "bias_variance",
    "cross_validation",
    "dimensions",
    "no_free_lunch",
    "clusters",
    "your_data",
)
MODULES = [f"components.labs.{name}" for name in NAMES]
LABS: dict[str, Lab] = {
    lab.name: lab for lab in (import_module(name).LAB for name in MODULES if find_spec(name))
}
