import numpy as np
import pytest

from logitlab.arrays import product
from logitlab.tiles import tiled
from logitlab.work import finish


@pytest.mark.parametrize("share", [0, 0.02, 0.4, 1])
def test_tiles_multiply_as_the_whole_matrix_does(share):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(700, 30)) * (rng.random((700, 30)) < share)
    tiles, A, B = finish(tiled(X)), rng.normal(size=(3, 700)), rng.normal(size=(3, 30))
    np.testing.assert_allclose(product(A, tiles), A @ X, atol=1e-12)
    np.testing.assert_allclose(product(B, tiles.T), B @ X.T, atol=1e-12)
