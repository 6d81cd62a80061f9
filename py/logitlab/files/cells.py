"""A table as it was read, before any column is chosen as the label."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..errors import LabError, Message
from . import spelling
from .spelling import MISSING, PLACEHOLDER, key, number_text, readings, split_unit, tidy

FEW = 10  # so few different values may be categories, whatever they look like


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. A cell holds a number, a word, both ("12 kg") or neither."""

    name: str
    numbers: Array  # NaN where there is none
    codes: Array  # positions in `words`; -1 where there is none
    words: tuple[str, ...] = ()
    notes: tuple[Message, ...] = ()

    @cached_property
    def missing(self) -> Array:
        return np.isnan(self.numbers) & (self.codes < 0)

    @cached_property
    def strays(self) -> Array:
        """The rows that hold a word and no number."""
        return np.flatnonzero(np.isnan(self.numbers) & (self.codes >= 0))

    @cached_property
    def kind(self) -> str:
        """ "empty", "text", or "number" even if a few cells hold something else."""
        count = np.count_nonzero(~np.isnan(self.numbers))
        if not count:
            return "text" if len(self.strays) else "empty"
        words = [self.words[code] for code in set(self.codes[self.strays].tolist())]
        if all(map(PLACEHOLDER.fullmatch, words)) or len(self.strays) <= 0.02 * count:
            return "number"
        is_measure = count > len(self.strays) and len(words) <= FEW < len(self.levels[0])
        return "number" if is_measure else "text"

    @cached_property
    def levels(self) -> tuple[list[str], Array]:
        """The column as categories: the different values, and each row's position among them."""
        plain = ~self.missing & (self.codes < 0)
        values, positions = np.unique(self.numbers[plain], return_inverse=True)
        codes = self.codes.copy()
        codes[plain] = len(self.words) + positions
        return [*self.words, *map(number_text, values.tolist())], codes

    @property
    def whole(self) -> bool:
        return not self.words and not (np.abs(self.numbers - self.numbers.round()) > 0).any()

    @property
    def unit(self) -> str:
        return next((note.values["unit"] for note in self.notes if "unit" in note.values), "")

    def text(self, row: int) -> str:
        if self.codes[row] >= 0:
            return self.words[self.codes[row]]
        return "" if self.missing[row] else number_text(self.numbers[row])


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Cells, ...]
    lines: Array  # each row's line in the file, from 1
    has_header: bool = False
    notes: tuple[Message, ...] = ()
    from_matlab: bool = False
    own_test_rows: int = 0  # so many rows at the end are the file's own test set
    label: str | None = None  # the label column, if the file says which it is

    def __len__(self) -> int:
        return len(self.lines)

    def head(self, count: int = 8) -> list[list[str]]:
        return [[cells.text(row) for cells in self.columns] for row in range(len(self))[:count]]

    def noting(self, *notes: Message) -> Table:
        return replace(self, notes=(*notes, *self.notes))

    def trimmed(self) -> tuple[Cells, ...]:
        """The columns without the empty ones at either side."""
        filled = [i for i, cells in enumerate(self.columns) if cells.kind != "empty"]
        return self.columns[filled[0] : filled[-1] + 1] if filled else ()


def number_cells(name: str, numbers: Array) -> Cells:
    numbers = np.where(np.isfinite(numbers), numbers, np.nan)
    return Cells(name, numbers, np.broadcast_to(np.intp(-1), len(numbers)))


def read_cells(name: str, pieces: list[Array], mark: str | None = ".") -> Cells:
    """A column from its pieces, each of floats or of strings. `mark` is the file's decimal mark."""
    texts = [text for piece in pieces if piece.dtype == object for text in piece.tolist()]
    if not texts:
        return number_cells(name, np.concatenate(pieces))
    counts = Counter(texts)
    tidied = {text: tidy(text) for text in counts}
    filled: Counter[str] = Counter()
    for text, count in counts.items():
        if not MISSING.fullmatch(tidied[text]):
            filled[tidied[text]] += count

    numbers = read_numbers(name, {text: text for text in filled}, mark)
    words = Counter({text: count for text, count in filled.items() if text not in numbers})
    usual = usual_spellings(words)
    changed = [word for word in words if usual[word] != word][:1]
    notes = [Message("spellings_merged", column=name, odd=w, usual=usual[w]) for w in changed]
    unit, amounts = common_unit(words)
    if 2 * words.total() > sum(map(len, pieces)) - (len(texts) - filled.total()) and unit:
        numbers |= read_numbers(name, amounts, mark)
        notes = [Message("unit_dropped", column=name, unit=unit)]

    order = {word: code for code, word in enumerate(dict.fromkeys(usual.values()))}
    place = {text: position for position, text in enumerate(counts)}
    places = np.fromiter(map(place.__getitem__, texts), np.intp, len(texts))
    is_text = np.concatenate([np.full(len(piece), piece.dtype == object) for piece in pieces])
    values = np.concatenate([np.zeros(len(p)) if p.dtype == object else p for p in pieces])
    values[is_text] = np.array([numbers.get(text, np.nan) for text in tidied.values()])[places]
    codes = np.full(len(values), -1)
    codes[is_text] = np.array([order[usual[t]] if t in usual else -1 for t in tidied.values()])[
        places
    ]
    return Cells(name, number_cells(name, values).numbers, codes, tuple(order), tuple(notes))


def read_numbers(name: str, texts: dict[str, str], mark: str | None) -> dict[str, float]:
    """The value of each cell whose digits are a number. A column may have its own decimal mark."""
    cells = {cell: found for cell, digits in texts.items() if (found := readings(digits))}
    mark = spelling.decimal_mark(cells.values()) or mark
    if mark is None:
        for cell, found in cells.items():
            if "," in cell and len(set(found.values())) > 1:
                raise LabError("number_ambiguous", column=name, value=cell)
    return {cell: found.get(mark or ".", max(found.values())) for cell, found in cells.items()}


def common_unit(words: Iterable[str]) -> tuple[str, dict[str, str]]:
    """The unit that nearly all the words carry, if any, and the digits of those that do."""
    parts = {word: split_unit(word) for word in words}
    for unit, count in Counter(unit for _, unit in parts.values()).most_common(1):
        if unit and count >= 0.9 * len(parts):
            return unit, {word: digits for word, (digits, own) in parts.items() if own == unit}
    return "", {}


def usual_spellings(words: Counter[str]) -> dict[str, str]:
    """Each word's commonest spelling: "yes" and "Yes" are one word."""
    commonest = {key(word): word for word, _ in reversed(words.most_common())}
    usual = {word: commonest[key(word)] for word in words}
    # Short codes that are all in steady use differ on purpose, as the genotypes AA, Aa and aa do.
    if all(len(word) <= 2 and words[word] >= max(3, words[usual[word]] / 4) for word in words):
        return {word: word for word in words}
    return usual
