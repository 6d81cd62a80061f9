"""Which column is the label, and which columns only name their rows."""

import re
from itertools import pairwise

import numpy as np

from ..errors import LabError
from ..training import MAX_CLASSES
from .cells import FEW, Cells, Table
from .digit_tables import pictures_in
from .spelling import key, name_key

# Names that settle which column is the label, the surest first.
LABEL_NAMES = [
    re.compile(r"(class)?labels?|target|标签"),
    re.compile(
        r"y|class|outcome|result|species|variety|diagnosis|survived|churn(ed)?|admit(ted)?"
        r"|pass(ed)?|attrition|approved|purchased|bought|类别|分类|结果|品种|是否.+"
    ),
]
FEATURE_NAME = re.compile(
    r"sex|gender|(fe)?male|age|year|month|day|city|country|region|性别|年龄|年份|城市"
)
ID_NAME = re.compile(
    r"(?i:(.*[\s_.-])?id|id[\s_].*|index|no\.?|#|row.?(number|names)?|unnamed: 0|.*[序编学]号)"
    r"|.*[a-z]I[dD]"
)


def count_values(cells: Cells) -> int:
    """How many different values there are. Past MAX_CLASSES the count may stop early."""
    top = cells.numbers[: 2 * MAX_CLASSES]
    early = set(top[(cells.codes[: len(top)] < 0) & ~np.isnan(top)].tolist())
    return len(early) if len(early) > MAX_CLASSES else len(cells.levels[0])


def could_be_label(cells: Cells) -> bool:
    count, rows = count_values(cells), int(np.count_nonzero(~cells.missing))
    if count > MAX_CLASSES:
        return False
    if count <= FEW or cells.kind == "text":
        return 2 <= count <= max(3 if cells.whole or cells.words else 2, 0.6 * rows)
    # Many classes are numbered one after another. Prices and weights lie far apart.
    dense = count <= 2 * FEW or np.nanmax(cells.numbers) - np.nanmin(cells.numbers) < 2 * count
    return bool(cells.whole and dense and count <= rows / 5)


def label_candidates(table: Table) -> list[str]:
    return [cells.name for cells in table.columns if could_be_label(cells)]


def why_unused(cells: Cells, table: Table) -> str | None:
    """The code of the note that says why this column is no feature, if it is none."""
    if cells.kind == "empty":
        return "column_empty"
    if cells.kind == "text":
        count = len(cells.levels[0])
        filled = int(np.count_nonzero(~cells.missing))
        unique = count == filled > 5 or count > max(2 * FEW, filled / 2)
        return "column_free_text" if unique or count > MAX_CLASSES else None
    return "column_id" if is_id(cells, table) else None


def is_id(cells: Cells, table: Table) -> bool:
    columns = table.trimmed()
    named = ID_NAME.fullmatch(cells.name)
    if not (named or cells is columns[0]) or len(columns) < 3 or table.label or not cells.whole:
        return False
    distinct = len(np.unique(cells.numbers)) / len(table)
    nameless = cells.name.startswith("column ")
    if named or (nameless and table.has_header):  # pandas leaves its index unnamed
        return distinct > 0.5
    steps = np.diff(cells.numbers)
    counts_rows = len(table) >= 3 * FEW and cells.numbers[0] in (0, 1) and (steps == 1).all()
    # Serial numbers are long, hardly repeat, and mostly rise down the file.
    serial = nameless and distinct > 0.9 and np.median(cells.numbers) >= 1e5
    return bool(counts_rows or serial and len(table) > FEW and (steps > 0).mean() > 0.7)


def find_column(table: Table, wanted: str) -> Cells:
    """By name, or by position from 1."""
    for cells in table.columns:
        if name_key(cells.name) == name_key(wanted):
            return cells
    if wanted.strip().isdecimal() and 1 <= int(wanted) <= len(table.columns):
        return table.columns[int(wanted) - 1]
    names = listed([cells.name for cells in table.columns])
    raise LabError("column_unknown", column=wanted, among=names, count=len(table.columns))


def find_label(table: Table, target: str | None) -> Cells:
    target = target or table.label
    cells = find_column(table, target) if target else guess_label(table)
    count, rows = count_values(cells), int(np.count_nonzero(~cells.missing))
    if count == 0:
        raise LabError("label_empty", column=cells.name)
    if count == 1:
        raise LabError("single_class", label=cells.levels[0][0])
    # A column that the user names gets the benefit of the doubt, as long as its values repeat.
    most = MAX_CLASSES if cells.whole or cells.kind == "text" else 2 * FEW
    if not (could_be_label(cells) or target and count <= min(most, max(FEW // 2, 0.6 * rows))):
        code = "label_continuous" if cells.kind == "number" else "label_too_varied"
        raise LabError(code, column=cells.name, count=len(cells.levels[0]), most=MAX_CLASSES)
    return cells


def guess_label(table: Table) -> Cells:
    """A column named like a label; else the last, unless the first has as good a claim."""
    usable = [cells for cells in table.columns if not why_unused(cells, table)]
    usable = usable if len(usable) > 1 else list(table.trimmed())
    if len(usable) < 2:
        raise LabError("one_column")
    first, last = usable[0], usable[-1]
    candidates = [cells for cells in usable if could_be_label(cells)]
    for x, y in pairwise(usable[:-1]):
        coordinates = (name_key(x.name), name_key(y.name)) == ("x", "y") and count_values(y) > 2
        if coordinates and last in candidates:
            candidates = [cells for cells in candidates if cells not in (x, y)]
    for pattern, among in zip(LABEL_NAMES, (table.columns, candidates), strict=True):
        named = [cells for cells in among if pattern.fullmatch(name_key(cells.name))]
        if len(named) == 1 or last in named:
            return named[-1]
        if named:
            raise ambiguous(candidates)
    if not candidates:
        return last  # find_label says what is wrong with it
    if count_values(last) == 1 and pictures_in(table)[1] is first:
        return first  # as in MNIST's CSV files, which end with a blank corner pixel

    likely = [cells for cells in candidates if not FEATURE_NAME.fullmatch(name_key(cells.name))]
    if last in (likely if len(candidates) > 1 else candidates):
        mixed = table.has_header and len(candidates) < len(usable) and len(usable) > 2
        rival = first in likely and (mixed or first_stands_out(usable, table.has_header))
        # So many whole numbers may be a count, such as years in a job.
        counts = last.kind == "number" and count_values(last) > FEW
        if not (rival or counts and any(count_values(cells) == 2 for cells in likely)):
            return last
    # Before a continuous last column, a count such as bedrooms is more likely a feature.
    convincing = first.kind == "text" or count_values(first) == 2 or not table.has_header
    if likely == candidates == [first] and convincing and count_values(last) > 1:
        return first
    if last not in candidates and (count_values(last) == 1 or last.kind == "number"):
        code = "label_last_single" if count_values(last) == 1 else "label_not_last"
        raise LabError(code, column=last.name, **ambiguous(candidates).values)
    raise ambiguous(candidates)


def first_stands_out(columns: list[Cells], named: bool) -> bool:
    """Whether the first column's values look more like classes than the last one's."""
    first, last = columns[0], columns[-1]
    if last.kind == "text":  # a label is seldom one more of many yes-or-no answers
        alike = [c for c in columns if set(map(key, c.words)) == set(map(key, last.words))]
        if first not in alike and len(alike) > max(3, len(columns) / 2):
            return True
    only_text = first.kind == "text" != last.kind and not named
    return count_values(last) > 2 and (only_text or count_values(first) == 2)


def ambiguous(candidates: list[Cells]) -> LabError:
    return LabError("label_ambiguous", candidates=listed([cells.name for cells in candidates]))


def listed(names: list[str]) -> str:
    shown = names if len(names) <= 12 else [*names[:8], "…", *names[-3:]]
    return ", ".join(name if name == "…" else f"“{name}”" for name in shown)
