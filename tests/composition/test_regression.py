import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

from mtfeat.composition import regression


def sample(rows, features, noise=0.3):
    rng = np.random.default_rng(rows)
    inputs = (rng.normal(size=(rows, features)) + rng.normal(size=(rows, 1)) + 1).astype(np.float32)
    weights = rng.normal(size=(features, 3)) * (rng.random((features, 3)) < 0.2)
    return inputs, (inputs @ weights + 2 + noise * rng.normal(size=(rows, 3))).astype(np.float32)


def peer(norm, penalty, rows):
    return Ridge(penalty) if norm == "l2" else Lasso(penalty / rows, tol=1e-7, max_iter=50_000)


@pytest.mark.parametrize("norm", ["l2", "l1"])
@pytest.mark.parametrize("shape", [(80, 10), (30, 60)], ids=["primal", "dual"])
def test_fits_and_folds_match_scikit_learn(norm, shape):
    inputs, targets = sample(*shape)
    problem = regression.Regression(inputs.copy(), targets)
    fit, expected = regression.fit(problem, norm, 8), peer(norm, 8, len(inputs)).fit(inputs, targets)
    np.testing.assert_allclose(fit.weights, expected.coef_.T, atol=0.03)
    np.testing.assert_allclose(inputs @ fit.weights + fit.bias, expected.predict(inputs), atol=0.03)

    fold = regression.Fold(problem, np.arange(6))
    expected = peer(norm, 8, len(inputs) - 6).fit(inputs[6:], targets[6:])
    np.testing.assert_allclose(fold.predict(fold.fit(norm, 8)), expected.predict(inputs[:6]), atol=0.03)


@pytest.mark.parametrize("norm", ["l2", "l1"])
def test_a_diagonal_fit_is_one_regression_a_dimension(norm):
    inputs, targets = sample(50, 3)
    fit = regression.fit(regression.Regression(inputs.copy(), targets, diagonal=True), norm, 2)
    for i in range(3):
        expected = peer(norm, 2, 50).fit(inputs[:, [i]], targets[:, i])
        assert (fit.weights[i], fit.bias[i]) == pytest.approx(
            (expected.coef_[0], expected.intercept_), abs=1e-3
        )


@pytest.mark.parametrize("norm", ["l2", "l1"])
def test_noisier_targets_get_a_stronger_penalty(norm):
    def penalty(noise):
        inputs, targets = sample(100, 20, noise)
        problem = regression.Regression(inputs, targets)
        return regression.choose_penalty(problem, norm, lambda rows, z: -((targets[rows] - z) ** 2).sum())

    assert penalty(5) > 10 * penalty(0.05)
