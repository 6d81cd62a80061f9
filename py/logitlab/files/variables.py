"""From the variables of a MATLAB or Octave file to a table, or to weights."""

import numpy as np

from ..arrays import Array
from ..errors import LabError, Message
from .cells import Cells, Table, number_cells, read_cells
from .limits import check_shape
from .matlab import UNREADABLE
from .spelling import name_key

type Variables = dict[str, Array]


def from_variables(variables: Variables) -> Table | Array:
    """Names the variables that could not be read, and never lets others stand in for X or y."""
    lost = {name: value for name, value in variables.items() if value is UNREADABLE}
    if not lost:
        return from_matrices(variables)
    refusal = LabError("variables_not_plain", names=", ".join(list(lost)[:12]))
    readable = {name: value for name, value in variables.items() if name not in lost}
    if any(find(lost, name) and not find(readable, name) for name in ("X", "y")):
        raise refusal
    try:
        found = from_matrices(readable)
    except LabError as error:
        raise refusal if error.code == "variables_unclear" else error from None
    note = Message("variables_unreadable", **refusal.values)
    return found.noting(note) if isinstance(found, Table) else found


def from_matrices(variables: Variables) -> Table | Array:
    """X and y if they are there; else the weights, by their name; else the only matrix."""
    variables = {name: value for name, value in variables.items() if value.size > 1}
    train = pair(variables, "") or pair(variables, "train") or only_pair(variables)
    if train:
        return labelled_table(variables, train, pair(variables, "test") or pair(variables, "val"))
    if weights := find(variables, "all_theta") or find(variables, "theta"):
        return variables[weights]
    only = find(variables, "X") or (next(iter(variables)) if len(variables) == 1 else None)
    if only and variables[only].dtype.kind != "U" and not find(variables, "y"):
        columns = matrix_cells("column ", variables[only])
        table = Table(columns, np.arange(len(variables[only])) + 1, from_matlab=True)
        return table.noting(*unused(variables, [only]))
    listed = [f"{name} ({'×'.join(map(str, value.shape))})" for name, value in variables.items()]
    raise LabError("variables_unclear", found=", ".join(listed[:12]) or "-")


def find(variables: Variables, name: str) -> str | None:
    alike = (own for own in variables if name_key(own) == name_key(name))
    return name if name in variables else next(alike, None)


def fits(X: Array, y: Array) -> bool:
    return X.ndim == y.ndim == 2 and X.dtype.kind != "U" and 1 in y.shape and y.size in X.shape


def pair(variables: Variables, part: str) -> tuple[str, str] | None:
    X, y = (find(variables, v + part) or find(variables, part + v) for v in "Xy")
    return (X, y) if X and y and fits(variables[X], variables[y]) else None


def only_pair(variables: Variables) -> tuple[str, str] | None:
    """One matrix with a vector as long as it, whatever they are called."""
    matrices = {name: value for name, value in variables.items() if 1 not in value.shape}
    pairs = [(a, b) for a, X in matrices.items() for b, y in variables.items() if fits(X, y)]
    return pairs[0] if len(pairs) == 1 and "theta" not in "".join(pairs[0]).lower() else None


def labelled_table(
    variables: Variables, train: tuple[str, str], test: tuple[str, str] | None
) -> Table:
    parts = [train, test] if test else [train]
    ys = [variables[y].ravel() for _, y in parts]
    Xs = [variables[X] for X, _ in parts]
    Xs = [X if len(X) == len(y) else X.T for X, y in zip(Xs, ys, strict=True)]
    if Xs[0].shape[1] != Xs[-1].shape[1]:
        raise LabError("width_differs", found=Xs[-1].shape[1], expected=Xs[0].shape[1])
    labels = read_cells("y", [y.astype(object if y.dtype.kind == "U" else float) for y in ys])
    columns = (*matrix_cells("X", np.concatenate(Xs)), labels)
    notes = unused(variables, [name for part in parts for name in part])
    if test:
        notes.append(Message("own_test_set", X=test[0], y=test[1], count=len(ys[1])))
    lines = np.arange(len(labels.numbers)) + 1
    return Table(columns, lines, False, tuple(notes), True, len(lines) - len(ys[0]), "y")


def matrix_cells(prefix: str, X: Array) -> tuple[Cells, ...]:
    check_shape(*X.shape)
    return tuple(number_cells(f"{prefix}{i}", column) for i, column in enumerate(X.T, 1))


def unused(variables: Variables, used: list[str]) -> list[Message]:
    others = ", ".join(name for name in variables if name not in used)
    return [Message("variables_unused", used=", ".join(used), others=others)] if others else []
