"""How the file was read."""

from dataclasses import dataclass

from autok_gui.project.parts.convert import convert
from autok_gui.tables.options import ReadOptions


@dataclass(frozen=True)
class StoredReading:
    sheet: str | None
    encoding: str | None
    separator: str | None
    decimal: str | None
    first_row: int | None
    header_rows: int | None
    leave_out: tuple[int, ...]
    put_back: tuple[int, ...]
    most_rows: int | None
    skip_hidden_rows: bool = False
    fill_down: bool = False


def store_reading(options: ReadOptions) -> StoredReading:
    return convert(options, StoredReading)


def load_reading(stored: StoredReading) -> ReadOptions:
    return convert(stored, ReadOptions)
