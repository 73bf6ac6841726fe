"""The three numbers of a regression fit."""

from components.figures import theme
from components.framework.picture import Answers, Readout
from components.teaching.wording import number

# What a script prints, once it has `errors` from error_curve and its `population`.
MSE_RESULTS = {
    "Training MSE": "errors.train[0]",
    "Test MSE": "errors.test[0]",
    "Noise floor": "population.irreducible_error",
}


def mse_readouts(train: float, test: float, noise: float, fitted: bool = True) -> list[Readout]:
    """The true f is not `fitted`, and its test MSE is the noise floor."""
    secret: Answers = "test" if fitted else ("test", "bayes")
    return [
        Readout(
            "train-error",
            "Training MSE",
            number(train),
            theme.TRAIN,
            "mean squared miss, on these points",
        ),
        Readout(
            "test-error", "Test MSE", number(test), theme.TEST, "of this fit, on new points", secret
        ),
        Readout(
            "noise-floor", "Noise floor", number(noise), theme.TRUTH, "the least possible", "bayes"
        ),
    ]
