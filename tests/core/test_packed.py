"""The stand-ins and NumKong's products must agree with numpy's, to the digits that they keep."""

import numpy as np
import pytest

from logitlab import packed
from logitlab.arrays import product
from logitlab.work import finish


@pytest.fixture(autouse=True)
def in_a_recent_browser(with_numkong):
    with_numkong(True)


@pytest.mark.parametrize("shape", [(1, 1), (3, 7), (2501, 401), (90, 5003)])
def test_float32_products_keep_six_digits(shape):
    rng = np.random.default_rng(0)
    X = rng.random(shape, np.float32)
    A, B = rng.random((3, shape[0])), rng.random((10, shape[1]))
    copy = finish(packed.exact_copy(X))
    assert isinstance(copy, packed.Packed)
    for stand_in in (X, copy):
        np.testing.assert_allclose(product(A, stand_in), A @ X, rtol=1e-6)
        np.testing.assert_allclose(product(B, stand_in.T), B @ X.T, rtol=1e-6)


@pytest.mark.parametrize("wanted", [True, False])
def test_a_rough_copy_keeps_two_digits_of_what_varies(wanted, with_numkong):
    with_numkong(wanted)
    rng = np.random.default_rng(1)
    units = 10 ** rng.uniform(-60, 60, 300)
    X = (rng.normal(size=(3000, 300)) + 1e6) * units
    X[:, 0] = units[0] = 1
    centred = X - X.mean(axis=0)
    rough = finish(packed.rough_copy(X, X.mean(axis=0), centred.var(axis=0), 5))
    A, B = rng.normal(size=(5, 3000)), rng.normal(size=(5, 300)) / units
    assert np.all(np.abs(product(A, rough) - A @ X) <= 0.02 * np.sqrt(3000) * X.std(axis=0) + 1e-9)
    assert np.abs(product(B, rough.T) - B @ X.T).mean() < 0.005 * np.sqrt(300)


def test_paired_rows_do_not_spill_into_each_other():
    """Even where one is vast beside the other, and meets the largest outlier that can occur."""
    rng = np.random.default_rng(2)
    piece = rng.integers(-500, 500, (40, 300)).astype(float)
    piece[0, 0] = 256 * 1000
    A = rng.normal(size=(7, 300)) * 10.0 ** np.array([[40, -40, 0, -40, 40, 0, 0]]).T
    A[0, 1:], A[2] = 0, 0
    error = np.abs(packed.paired_dots(A, piece) - A @ piece.T)
    assert np.all(error <= 1e-3 * np.abs(A) @ np.abs(piece.T))


def test_two_digit_products_are_only_given_when_asked_for():
    rng = np.random.default_rng(3)
    A, B = rng.random((5, 20), np.float32), rng.random((20, 7), np.float32)
    assert 1e-5 < np.abs(product(A, B, rough=True) / (A @ B) - 1).max() < 1e-2
    np.testing.assert_allclose(product(A, B), A @ B, rtol=1e-6)


def test_no_copy_loses_digits_unasked_or_outgrows_its_room(monkeypatch):
    X = np.ones((50, 50))
    assert finish(packed.exact_copy(X)) is X
    for limit in ("MOST_SHORT", "MOST_PAIRED", "MOST_EXACT"):
        monkeypatch.setattr(packed, limit, 1000)
    short = X.astype(np.float32)
    assert finish(packed.exact_copy(short)) is short
    assert finish(packed.rough_copy(X, X[0], X[0], 5)) is None
