"""The supported Python API of U-Curve. Names exported here keep working in every later release."""

from components.notebook.entry import Presenter, explore
from core.assessment.bias_variance import bias_variance
from core.assessment.bootstrap import bootstrap, bootstrap_slopes, sampling_distribution
from core.assessment.coefficients import coefficient_intervals
from core.assessment.cross_validation import cross_validate
from core.assessment.errors import error_curve
from core.assessment.folds import validation_split
from core.assessment.learning import learning_curve
from core.assessment.roc import roc_curve
from core.checks import InputError
from core.clustering import agreement, k_means
from core.models.bayes import Bayes
from core.models.cosine_series import CosineSeries
from core.models.estimator import Estimator
from core.models.knn import KNN
from core.models.least_squares import LeastSquares
from core.models.library import Discriminant
from core.models.local_regression import LocalRegression
from core.models.logistic import Logistic
from core.models.penalised import Ridge as RidgeRegression
from core.models.polynomial import Polynomial
from core.models.regression_spline import RegressionSpline
from core.models.smoothing_spline import SmoothingSpline
from core.models.thin_plate import ThinPlateSpline
from core.populations.catalogue import hillside, named_curve, named_mixture
from core.populations.linear import SparseLinear, Trend
from core.populations.mixture import Mixture
from core.populations.surface import Curve, Surface
from core.results import Result
from core.sample import Sample
from core.tables.examples import example_file
from core.tables.frames import sample_from
from core.tables.prepare import read_prepared, read_sample
from core.tables.reader import read_table

__all__ = [
    "KNN",
    "Bayes",
    "CosineSeries",
    "Curve",
    "Discriminant",
    "Estimator",
    "InputError",
    "LeastSquares",
    "LocalRegression",
    "Logistic",
    "Mixture",
    "Polynomial",
    "RegressionSpline",
    "RidgeRegression",
    "Sample",
    "SmoothingSpline",
    "SparseLinear",
    "Surface",
    "ThinPlateSpline",
    "Trend",
    "agreement",
    "bias_variance",
    "bootstrap",
    "bootstrap_slopes",
    "coefficient_intervals",
    "cross_validate",
    "error_curve",
    "example_file",
    "explore",
    "hillside",
    "k_means",
    "learning_curve",
    "named_curve",
    "named_mixture",
    "read_prepared",
    "read_sample",
    "read_table",
    "roc_curve",
    "sampling_distribution",
    "validation_split",
]

Result.presenter = Presenter()
Sample.from_frame = staticmethod(sample_from)


def _command() -> None:
    """The `ucurve` command. Importing `app` builds the server, so that waits until now."""
    from app import main

    main()
