"""The array type, and the few operations on it, that the rest of the core shares."""

import sys
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]

HAS_BLAS = sys.platform != "emscripten"


@cache
def numkong() -> Any:
    """In a browser numpy multiplies one pair of numbers at a time. The NumKong library does
    several at once, if they are short ones. None where it is not needed, or cannot be loaded.
    """
    if HAS_BLAS:
        return None
    try:
        import numkong
    except ImportError:  # the browser lacks WebAssembly's relaxed SIMD
        return None
    numkong.enable_capability("v128relaxed")  # under Pyodide it does not find that out itself
    return numkong


def product(A: Array, B: Array, rough: bool = False) -> Array:
    """A @ B, where `rough` says that two digits will do.

    Without BLAS, as in a browser, einsum is two to four times faster than `@`.
    """
    if not isinstance(B, np.ndarray):
        return A @ B
    if B.dtype == np.float32 and B.ndim == 2 and (nk := numkong()):
        result = np.zeros((len(A), B.shape[1]))
        for part in slices(len(B), 1000):
            left, right = (shortened(M, rough) for M in (A[:, part], B[part].T))
            result += np.asarray(nk.dots_packed(right, nk.dots_pack(left))).T
        return result
    if HAS_BLAS:
        return A @ B
    return np.einsum("ij,j->i" if B.ndim == 1 else "ij,jk->ik", A, B)


def shortened(A: Array, rough: bool) -> Any:
    """As float32, which holds 7 digits, or `rough` as bfloat16, its upper half, which holds 2."""
    A = np.ascontiguousarray(A, np.float32)
    if not rough:
        return A
    # NumKong's own rounding is twenty times slower.
    halves = (A.view(np.uint32) + 0x8000).view(np.uint16)[:, 1::2]
    return numkong().Tensor(halves.copy(), dtype="bfloat16")


def positive(values: Array) -> Array:
    """max(values, 0), which in a browser np.maximum takes three times as long over."""
    return (values + np.abs(values)) * 0.5


def slices(count: int, size: int) -> list[slice]:
    """range(count) cut into pieces, to keep temporary arrays small and pauses frequent."""
    return [slice(start, start + size) for start in range(0, count, size)]
