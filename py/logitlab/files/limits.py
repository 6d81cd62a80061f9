"""How much a user's file may hold. Each limit is checked before the memory is spent."""

from zipfile import ZipFile

from ..errors import LabError

MEGABYTE = 1_000_000
LIMITS = {
    "bytes": 500 * MEGABYTE,  # of a file, and of what a compressed one unpacks to
    "rows": 1_000_000,
    "columns": 5000,
    "cells": 20_000_000,
}


def check_bytes(size: int) -> None:
    if size > LIMITS["bytes"]:
        raise LabError("file_too_big", size=-(-size // MEGABYTE), most=LIMITS["bytes"] // MEGABYTE)


def check_archive(archive: ZipFile) -> None:
    """The stated sizes can be trusted: zipfile unpacks no more than they say."""
    check_bytes(sum(member.file_size for member in archive.infolist()))


def check_count(what: str, count: int) -> None:
    if count > LIMITS[what]:
        raise LabError(f"too_many_{what}", count=count, most=LIMITS[what])


def check_shape(rows: int, columns: int) -> None:
    check_count("rows", rows)
    check_count("columns", columns)
    check_count("cells", rows * columns)
