"""What the user should know about how dates were read."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from autok_gui.arrays import Floats
from autok_gui.notices import Message, counted, message
from autok_gui.tables.columns.dates import DAY_FIRST, SWAPPED, read_days
from autok_gui.tables.columns.numbers import means_missing
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Table, as_text

_MOST_COLUMNS = 3


def date_notices(table: Table, ask: bool = True) -> Iterator[Message]:
    events = [c for c in table.columns if c.meaning.role is Role.EVENT_DATE and c.date_format]
    for column in events[:_MOST_COLUMNS]:
        form, cells = column.date_format or "", table.cells[column.name]
        if ask and "day_or_month" in column.meaning.evidence:
            yield _which_first(column.title, form.startswith(DAY_FIRST))
        if SWAPPED in form:
            yield message(
                "dates_turned",
                "In “{column}”, a spreadsheet had swapped the day and the month of some dates. "
                "AutoK reads them the right way round.",
                column=column.title,
            )
        if np.isnan(table.numbers(column.name)).sum() > column.missing:
            yield from _about_gaps(column.title, as_text(cells), table.numbers(column.name), form)


def _about_gaps(title: str, cells: pl.Series, days: Floats, form: str) -> Iterator[Message]:
    lost = cells.filter(np.isnan(days))
    lost = lost.filter(~means_missing(lost))
    are_dates = ~np.isnan(read_days(lost, form))
    if len(strays := lost.filter(are_dates)):
        yield counted(
            "stray_dates",
            "In “{column}”, one date is far from all the others and counts as missing: {cell}.",
            "In “{column}”, {n} dates are far from all the others and count as missing, such "
            "as {cell}.",
            len(strays),
            column=title,
            cell=strays[0],
        )
    if len(others := lost.filter(~are_dates)):
        yield counted(
            "cells_not_dates",
            "In “{column}”, one cell is not a date and counts as missing: “{cell}”.",
            "In “{column}”, {n} cells are not dates and count as missing, such as “{cell}”.",
            len(others),
            column=title,
            cell=others[0][:30],
        )


def _which_first(title: str, day_first: bool) -> Message:
    if day_first:
        order = message("day_first", "the day first")
    else:
        order = message("month_first", "the month first")
    return message(
        "day_or_month",
        "Does the day or the month come first in “{column}”? Nothing in the file says which. "
        "AutoK reads {order}.",
        column=title,
        order=order,
    )
