import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression

from core.models.principal_components import pcr_slopes, pls_slopes, principal_components
from core.populations.mixed import graded, sources, towns


@pytest.mark.parametrize("rows", [4, 50])
def test_the_components_are_scikit_learns(rows):
    x = sources(rows, 8, 1) @ towns() + 100
    found, count = principal_components(x), min(rows - 1, 6)
    theirs = PCA(count, svd_solver="full").fit(x)
    np.testing.assert_allclose(found.loadings, theirs.components_, atol=1e-9)
    np.testing.assert_allclose(found.variances, theirs.explained_variance_)
    np.testing.assert_allclose(found.scores(x), theirs.transform(x), atol=1e-8)
    two = PCA(2, svd_solver="full").fit(x)
    np.testing.assert_allclose(found.rebuilt(x, 2), two.inverse_transform(two.transform(x)))


def test_standardised_they_are_those_of_the_correlations_in_any_units():
    x = sources(50, 8, 1) @ towns()
    found = principal_components(x * 10.0 ** np.arange(-9, 9, 3), standardise=True)
    np.testing.assert_allclose(found.variances, np.linalg.eigvalsh(np.corrcoef(x.T))[::-1])


@pytest.mark.parametrize("count", [1, 3, 12, 25, 32])
def test_pcr_and_pls_are_scikit_learns(count):
    sample = graded((14,), 1.0).sample(60, 1)
    x, y = sample.x, sample.y
    pca = PCA(count, svd_solver="full").fit(x)
    pcr = LinearRegression().fit(pca.transform(x), y).coef_ @ pca.components_
    np.testing.assert_allclose(pcr_slopes(x, y)[count], pcr, atol=1e-8)
    pls = PLSRegression(count, scale=False).fit(x, y).coef_.ravel()
    np.testing.assert_allclose(pls_slopes(x, y)[count], pls, atol=1e-6)
