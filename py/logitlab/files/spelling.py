"""What one cell says: a number as people write it, a word, or nothing."""

import re
import unicodedata
from collections.abc import Iterable

NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}([. '’]\d{3})+(,\d*)?"),
}
GROUPERS = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
NEGATIVE = re.compile(r"\(([\d., ]+)\)|([\d., ]+)-")  # as accountants write it
AMOUNT = re.compile(r"([-+(]?)([$€£¥₹]?) ?([-+(]?[\d.,' ]*\d\)?) ?((?:[^\W\d_]|[%$€£¥°/]){0,8})")
NO_MONEY = re.compile(r"^(?=.*[$€£¥₹])([$€£¥₹]?) ?- ?([$€£¥₹]?)$")  # Excel's accounting zero
MISSING = re.compile(r"|\?|n/?a|<na>|null|\\n|[+-]?(nan|inf|infinity)|#(n/a|[a-z/0]+[!?])", re.I)
PLACEHOLDER = re.compile(r"\W*|none|missing|unknown", re.I)  # missing only among numbers
INVISIBLE = re.compile("[\0-\x08\x0e-\x1b\x7f-\x9f\u200b\ufeff]")


def tidy(text: str) -> str:
    """One spelling for text that looks the same."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def key(text: str) -> str:
    """Equal for spellings that differ in case, width, spacing or a final full stop."""
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".")


def name_key(name: str) -> str:
    return re.sub(r"[\s_]", "", key(name))


def readings(text: str) -> dict[str, float]:
    """The number under each decimal mark that allows it. "1,234" has two readings, "1,5" one."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    if negative := NEGATIVE.fullmatch(text):
        text = "-" + (negative[1] or negative[2])
    found = {}
    for mark, other in (".,", ",."):
        if GROUPED[mark].fullmatch(text):
            found[mark] = float(text.translate(GROUPERS[mark]))
        elif other not in text and NUMBER.fullmatch(plain := text.replace(",", ".")):
            found[mark] = float(plain)
    return found


def decimal_mark(cells: Iterable[dict[str, float]]) -> str | None:
    """The mark that most of the unambiguous readings use, if there are any."""
    votes = [mark for found in cells if len(found) == 1 for mark in found]
    return max(".,", key=votes.count) if votes else None


def split_unit(text: str) -> tuple[str, str]:
    """("12.5", "kg") from "12.5 kg", and ("-3", "$") from "-$3". Other text has no unit."""
    parts = AMOUNT.fullmatch(NO_MONEY.sub(r"\g<1>0\2", text))
    return (parts[1] + parts[3], parts[2] + parts[4]) if parts else (text, "")


def is_number(text: str) -> bool:
    return bool(NUMBER.fullmatch(text) or readings(text) or readings(split_unit(text)[0]))


def is_word(text: str) -> bool:
    return not (is_number(text) or MISSING.fullmatch(text) or PLACEHOLDER.fullmatch(text))


def number_text(number: float) -> str:
    """1.0 is written 1."""
    return repr(float(number) + 0.0).removesuffix(".0")
