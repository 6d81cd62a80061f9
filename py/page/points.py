"""A sweep's points in the form that web/regularisation/SweepCharts.tsx draws."""

from logitlab.sweep import Point

from . import Data


def describe_point(point: Point) -> Data:
    return {
        "lambda": point.lam,
        "train": point.train,
        "validation": point.validation,
        "penalty": point.penalty,
        "note": point.note,
    }
