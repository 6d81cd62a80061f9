"""What any view needs to open a file or save a table."""

from logitlab.files.export import csv_text
from logitlab.files.limits import check_bytes


def check_size(size: int) -> None:
    check_bytes(size)


def csv(header: list[str], rows: list[list[object]]) -> str:
    return csv_text(header, rows)
