"""From a user's file to a trained model, and its description for the page."""

from collections.abc import Generator
from dataclasses import replace
from typing import Any

from logitlab import training
from logitlab.arrays import Array
from logitlab.errors import LabError, catalogue
from logitlab.files.cells import Table
from logitlab.files.opening import Opened, open_file, open_table
from logitlab.files.results import baseline, class_names, feature_names
from logitlab.files.roles import label_candidates
from logitlab.files.tables import Understood, understand
from logitlab.files.weights import fit_weights
from logitlab.model import Model
from logitlab.settings import resolve
from logitlab.sweep import quietly
from logitlab.work import Work

from .. import Data, Job
from ..common import Watched, curve, marks
from . import drawing
from .desk import Content, Fitting, Study, desk
from .example import example


def warm_up() -> Generator[Any]:
    """Loads all that a first file needs, while the user is still looking for one."""
    catalogue()
    # A browser turns code into fast machine code only after it has run a while: so, many rows.
    header, rows = example("id,a,b,c,d,label,e,f,g,no,yes").encode().split(b"\n", 1)
    table = yield from open_table(header + b"\n" + 40 * rows)
    yield from Watched().run(learn_table(table, {}, {}, None))


def learn(
    key: int, content: Content, named: Data, use: dict[str, bool], afresh: bool, inherited: bool
) -> Job:
    """Opens a file of any kind. Unless `afresh`, a run with the same settings is not repeated.

    `inherited` says that the target, if one is named, was meant for the file before.
    """
    before = desk.study
    known = before if before and before.key == key else None
    opened = (
        known.opened if known else (yield from quietly(desk.first.read(key, content, open_file)))
    )
    if not isinstance(opened, Table):
        return (yield from open_model(key, opened))
    if inherited and before and not same_header(before.opened, opened):
        named = named | {"target": None}
    earlier = known.fitting if known else None
    try:
        fitting = yield from Watched().run(learn_table(opened, named, use, earlier, afresh))
    except LabError as error:
        if known or error.code == "data_missing":
            raise
        return {
            "key": key,
            "problem": error,
            "target": named.get("target"),
            "sheet": sheet(opened, None),
        }
    study = Study(key, opened, fitting.run.model, fitting)
    report = describe(study.model) | describe_fitting(opened, fitting)
    if fitting.given.dataset.kind == "digits":
        report |= drawing.samples(fitting.given.dataset.train)
        report |= yield from drawing.hand_over(study.model, fitting)
    desk.study = study
    return report | {"key": key}


def same_header(old: Opened, new: Table) -> bool:
    """Otherwise the label column of one file says nothing about the next."""
    if not (isinstance(old, Table) and new.has_header):
        return False
    return [cells.name for cells in old.columns] == [cells.name for cells in new.columns]


def learn_table(
    table: Table, named: Data, use: dict[str, bool], earlier: Fitting | None, afresh: bool = True
) -> Work[Fitting]:
    target, prepared, start = named.get("target") or None, None, None
    if earlier and (earlier.target, earlier.use) == (target, use):
        old = earlier.given.settings
        settings = replace(resolve(named, earlier.given.dataset.kind), target=old.target)
        if settings == old and not afresh:
            return earlier
        if (settings.holdout, settings.seed) != (old.holdout, old.seed):
            return (yield from learn_table(table, named, use, None))
        given = replace(earlier.given, settings=settings)
        if all(getattr(settings, n) == getattr(old, n) for n in ("features", "degree", "scale")):
            prepared = earlier.prepared
            start = earlier.run.last if settings.model == old.model else None
    else:
        given = understand(table, named, use)
    yield None
    prepared = prepared or (yield from training.prepare(given.dataset, given.settings))
    run = yield from training.train(prepared, given.settings, start)
    return Fitting(target, use, given, prepared, run)


def open_model(key: int, opened: Model | Array) -> Job:
    """A model file, or an array of someone's weights."""
    if isinstance(opened, Model):
        model, notes = opened, []
    else:
        fit = yield from quietly(fit_weights(opened))
        model, notes = fit.model, [fit.layout]
    report = describe(model) | (yield from drawing.hand_over(model, None))
    desk.study = Study(key, opened, model)
    return report | {"key": key, "kind": "model" if model is opened else "weights", "notes": notes}


def describe(model: Model) -> Data:
    is_table = model.features.source == "columns"
    return {
        "settings": model.settings.as_dict(),
        "classes": class_names(model),
        "inputs": [column.name for column in model.columns],
        "weights": {"names": feature_names(model), "theta": list(model.theta)}
        if is_table
        else None,
    }


def describe_fitting(table: Table, fitting: Fitting) -> Data:
    given, run = fitting.given, fitting.run
    return {
        "kind": given.dataset.kind,
        "notes": given.notes,
        "sheet": sheet(table, given) if given.preview else None,
        "learnt": {
            "asked": given.settings.as_dict() | {"target": fitting.target},
            "use": fitting.use,
            "rows": given.rows,
            "features": run.model.features.inputs,
            "cost": run.last.costs[-1],
            "curve": curve(run.last.costs),
            "train": marks(run.train),
            "test": marks(run.test),
            "baseline": baseline(given.dataset),
            "note": run.last.note,
        },
    }


def sheet(table: Table, given: Understood | None) -> Data:
    """The first rows, and each column's role if that is settled."""
    preview = given.preview if given else None
    roles = [column.role for column in preview.columns] if preview else [None] * len(table.columns)
    return {
        "head": preview.head if preview else table.head(),
        "lines": table.lines[:8],
        "rows": len(table),
        "candidates": preview.candidates if preview else label_candidates(table),
        "columns": [
            {"name": cells.name, "kind": cells.kind, "missing": cells.missing.sum(), "role": role}
            for cells, role in zip(table.columns, roles, strict=True)
        ],
    }
