"""How large a table may be, checked before the memory is spent."""

import sys
from contextlib import suppress
from pathlib import Path

import psutil

from autok_gui.notices import UserError, message

MAX_ROWS = 10_000_000
MAX_COLUMNS = 5_000
MAX_BYTES = 4 * 10**9  # of a file, and of what a workbook unpacks to
BYTES_A_CELL = 32  # its text, its number, and room to work
_MEGABYTE = 10**6


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(
            message(
                "file_too_large",
                "This file holds {size} GB of data, and AutoK reads at most {most} GB. "
                "Save fewer rows or columns in a new file and open that.",
                size=size / 10**9,
                most=MAX_BYTES // 10**9,
            )
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise UserError(
            message(
                "too_many_rows",
                "This table has more than {most} rows, which is the most that AutoK reads. "
                "Save a sample of its rows in a new file and open that.",
                most=MAX_ROWS,
            )
        )
    if columns > MAX_COLUMNS:
        raise UserError(
            message(
                "too_many_columns",
                "This table has {columns} columns, and AutoK reads at most {most}. "
                "Save the columns that you need in a new file and open that.",
                columns=columns,
                most=MAX_COLUMNS,
            )
        )


def check_memory(needed: float) -> None:
    """Native code ends the process when memory runs out, so this must be asked first."""
    free = free_memory()
    if needed > free:
        raise UserError(
            message(
                "not_enough_memory",
                "Reading this table needs about {needed} MB of memory, and only {free} MB is free. "
                "Close other programs, or save fewer rows or columns in a new file and open that.",
                needed=int(needed // _MEGABYTE),
                free=max(free, 0) // _MEGABYTE,
            )
        )


def free_memory() -> int:
    free = [psutil.virtual_memory().available]
    if sys.platform == "linux":
        process = psutil.Process()
        used = process.memory_info()
        for limit, spent in ((psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data)):
            cap = process.rlimit(limit)[0]
            if cap != psutil.RLIM_INFINITY:
                free.append(cap - spent)
        with suppress(OSError, ValueError):  # a container's cap; "max" if there is none
            free.append(int(Path("/sys/fs/cgroup/memory.max").read_text()) - used.rss)
    return int(min(free))
