"""Open a table. The file's content decides its format, whatever its name says."""

import io
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from autok_gui.i18n import tr
from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.formats import READABLE
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read import limits
from autok_gui.tables.read.build import table_from_columns, table_from_grid
from autok_gui.tables.read.grid import NamedColumns
from autok_gui.tables.read.text.delimited import read_text
from autok_gui.tables.table import Table

_SIGNATURE_BYTES = 600


def read_table(path: Path, options: ReadOptions, progress: Progress) -> Table:
    """Raises UserError; its subclass AmbiguousFile carries readings for the user to choose from."""
    return next(read_sheets(path, options, progress))


def read_sheets(path: Path, options: ReadOptions, progress: Progress) -> Iterator[Table]:
    """The file's table, and then those of a workbook's other sheets."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise UserError(
                message("is_folder", "“{name}” is a folder. Choose a file in it.", name=str(path))
            )
        limits.check_bytes(status.st_size)
        with path.open("rb") as source:
            start = source.read(_SIGNATURE_BYTES)
        kind = next(each for each in READABLE if re.match(each.signature, start, re.DOTALL))
        found = kind.load()(path, options, progress)
        sheets = found if isinstance(found, Iterator) else iter([found])
        found = next(sheets)
    except OSError as error:
        raise UserError(_cannot_read(path, error)) from error
    if isinstance(found, NamedColumns):
        yield table_from_columns(path.name, found, options, progress)
    else:
        yield table_from_grid(path.name, found, progress)
    for grid in sheets:
        with suppress(UserError):  # such as a cover or a chart
            yield table_from_grid(path.name, grid, progress)


def read_pasted(text: str, options: ReadOptions, progress: Progress) -> Table:
    """Cells copied from a spreadsheet, or lines of CSV."""
    source = io.StringIO(text, newline="")
    grid = read_text(source, len(text), replace(options, encoding=None), progress)
    return table_from_grid(tr("Pasted cells"), grid, progress)


def _cannot_read(path: Path, error: OSError) -> Message:
    if isinstance(error, FileNotFoundError):
        return message(
            "no_file", "“{name}” was not found. It may have been moved or renamed.", name=str(path)
        )
    if isinstance(error, PermissionError):
        return message(
            "read_denied",
            "AutoK is not allowed to open “{name}”. If another program is using it, close it "
            "there. If its folder is protected, copy the file to another folder.",
            name=str(path),
        )
    return message(
        "read_failed",
        "“{name}” could not be opened: {cause}. If another program is using it, close it there.",
        name=path.name,
        cause=error.strerror or str(error),
    )
