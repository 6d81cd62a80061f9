"""The matrix product, and the array type, that the rest of the core shares."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

HAS_BLAS = sys.platform != "emscripten"


def product(A: Array, B: Array) -> Array:
    """A @ B. Without BLAS, as in a browser, einsum is two to four times faster than `@`."""
    if HAS_BLAS or not isinstance(B, np.ndarray):
        return A @ B
    if B.ndim == 1:
        return np.einsum("ij,j->i", A, B)
    return np.einsum("ij,jk->ik", A, B)


def slices(count: int, size: int) -> list[slice]:
    """range(count) cut into pieces, to keep temporary arrays small and pauses frequent."""
    return [slice(start, start + size) for start in range(0, count, size)]
