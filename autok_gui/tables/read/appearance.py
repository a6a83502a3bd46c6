"""What a person sees of a sheet beyond its values. Rows and columns count from 0."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import polars as pl

FORMAT_ROWS = 300  # the first rows of a sheet decide each column's number format


class MergedCells(NamedTuple):
    rows: range
    columns: range


@dataclass(frozen=True)
class Appearance:
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    merges: tuple[MergedCells, ...] = ()
    number_formats: Mapping[int, str] = field(default_factory=dict)  # Excel's codes, by column

    def from_column(self, first: int) -> "Appearance":
        """The same, for a grid that leaves out the empty columns before `first`."""
        return replace(
            self,
            hidden_columns=frozenset(column - first for column in self.hidden_columns),
            merges=tuple(
                MergedCells(rows, range(columns.start - first, columns.stop - first))
                for rows, columns in self.merges
                if columns.start >= first
            ),
            number_formats={column - first: form for column, form in self.number_formats.items()},
        )

    def is_percent(self, column: int) -> bool:
        return "%" in re.sub(r'"[^"]*"|\\.', "", self.number_formats.get(column, ""))

    def zero_padded(self, column: int, cells: pl.Series) -> pl.Series | None:
        """Whole numbers as a format such as 00000 or 000-000 shows them; None for other formats."""
        form = re.sub(r'["\\]', "", self.number_formats.get(column, "").split(";")[0])
        if not re.fullmatch(r"0[-0]+0", form):
            return None
        whole = cells.str.contains(r"^[0-9]+$")
        first, *others = (len(group) for group in form.split("-"))
        groups = rf"^([0-9]{{{first},}})" + "".join(rf"([0-9]{{{size}}})" for size in others) + "$"
        joined = "-".join(f"${{{number + 1}}}" for number in range(len(others) + 1))
        return cells.str.zfill(form.count("0")).str.replace(groups, joined).zip_with(whole, cells)
