"""Export as Parquet, typed wherever a whole column allows it."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from autok_gui.notices import Message
from autok_gui.progress import Progress
from autok_gui.tables.write.sheet import Sheet, TableSheet
from autok_gui.tables.write.typed import of_one_type
from autok_gui.tables.write.watched import WRITING, WatchedFile


def write_parquet(
    main: TableSheet, _: Sequence[Sheet | TableSheet], path: Path, progress: Progress
) -> tuple[Message, ...]:
    table, columns = main.table, []
    for done, column in enumerate(table.columns):
        progress.report(done / len(table.columns), WRITING)
        columns.append(of_one_type(table, column))
    with WatchedFile(path.open("wb"), progress) as file:
        pl.DataFrame([*columns, *main.added]).write_parquet(file)
    return ()
