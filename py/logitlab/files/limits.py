"""How much a user's file may hold. Each limit is checked before the memory is spent."""

from zipfile import ZipFile

from ..errors import LabError

MEGABYTE = 1_000_000
LIMITS = {
    "bytes": 300 * MEGABYTE,  # of a file, and of what a compressed one unpacks to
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


def check_shape(rows: int, columns: int) -> None:
    for what, count in (("rows", rows), ("columns", columns), ("cells", rows * columns)):
        if count > LIMITS[what]:
            raise LabError(f"too_many_{what}", count=count, most=LIMITS[what])
