"""Passes over all the rows of a table, made in parts so that Stop gets in between them."""

from dataclasses import replace

import numpy as np

from .arrays import Array, slices
from .objectives import Objective, linear_scores
from .packed import piece_rows
from .work import Work

PIECES = 6  # in one part: a few milliseconds' work, and room for all the course's digits


def parts(X: Array) -> list[slice]:
    return slices(X.shape[0], PIECES * piece_rows(X))


def scores_of(X: Array, theta: Array) -> Work[Array]:
    """`linear_scores`, part by part."""
    scores = np.empty((X.shape[0], len(theta)), order="F")  # sums over the classes are quicker so
    for rows in parts(X):
        with np.errstate(over="ignore", invalid="ignore"):  # the cost will show it
            scores[rows] = linear_scores(X[rows], theta)
        yield None
    return scores


def gradient_of(objective: Objective, theta: Array, p: Array) -> Work[Array]:
    """`objective.gradient`, part by part. Each bears its share of the penalty."""
    gradient = np.zeros_like(theta)
    for rows in parts(objective.X):
        share = len(p[rows]) / len(p)
        part = replace(
            objective, X=objective.X[rows], Y=objective.Y[rows], lam=share * objective.lam
        )
        gradient += share * part.gradient(theta, p[rows])
        yield None
    return gradient


def chunks(X: Array) -> list[slice]:
    """Smaller parts, for work that makes copies of its rows."""
    return slices(len(X), 1 + 200_000 // max(1, X.shape[1]))


def extremes(X: Array) -> Work[tuple[Array, Array]]:
    """Each column's least and greatest value."""
    ends = []
    for rows in chunks(X):
        ends += [X[rows].min(axis=0), X[rows].max(axis=0)]
        yield None
    return np.min(ends, axis=0), np.max(ends, axis=0)


def moments(X: Array) -> Work[tuple[Array, Array]]:
    """Each column's mean and variance."""
    m, n = X.shape
    first = X[0].astype(float)
    total, squares = np.zeros(n), np.zeros(n)
    for rows in chunks(X):
        offsets = X[rows].astype(float)
        offsets -= first  # so that a constant column's variance is exactly 0
        total += offsets.sum(axis=0)
        squares += np.einsum("ij,ij->j", offsets, offsets)
        yield None
    return first + total / m, squares / m - (total / m) ** 2
