"""Every lab, in the order of the menu."""

from components.framework.lab import Lab
from components.labs import (
    bias_variance,
    bootstrap,
    classification,
    clusters,
    cross_validation,
    dimensions,
    double_descent,
    no_free_lunch,
    regression,
    shrinkage,
    thresholds,
    your_data,
)

LABS: dict[str, Lab] = {
    lab.name: lab
    for lab in (
        classification.LAB,
        regression.LAB,
        bias_variance.LAB,
        cross_validation.LAB,
        thresholds.LAB,
        bootstrap.LAB,
        shrinkage.LAB,
        double_descent.LAB,
        dimensions.LAB,
        no_free_lunch.LAB,
        clusters.LAB,
        your_data.LAB,
    )
}
