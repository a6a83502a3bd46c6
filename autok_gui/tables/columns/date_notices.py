"""What the user should know about how dates were read."""

from collections.abc import Iterator

import numpy as np

from autok_gui.notices import Message, counted, message
from autok_gui.tables.columns.dates import DAY_FIRST, SWAPPED, read_days, stray_days
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Table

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
        has_gaps = np.isnan(table.numbers(column.name)).sum() > column.missing
        if has_gaps and (strays := np.flatnonzero(stray_days(read_days(cells, form)))).size:
            yield counted(
                "stray_dates",
                "In “{column}”, one date is far from all the others and counts as missing: {cell}.",
                "In “{column}”, {n} dates are far from all the others and count as missing, such "
                "as {cell}.",
                len(strays),
                column=column.title,
                cell=table.text(strays[0], column.name),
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
