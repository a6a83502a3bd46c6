"""A laboratory runs blanks and standards among its samples. They belong in no group."""

from dataclasses import replace

import polars as pl

from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.options import Keep
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table, as_text

_MOST_OF_A_RUN = 20_000  # rows
_FIRST_COLUMNS = 20
_LABELS = (Kind.CATEGORY, Kind.IDENTIFIER, Kind.TEXT)


def without_lab_checks(records: Table) -> Keep | None:
    if records.row_count > _MOST_OF_A_RUN:
        return None
    named = [c for c in records.columns[:_FIRST_COLUMNS] if c.kind in _LABELS and not c.hidden]
    for column in sorted(named, key=lambda each: each.kind is not Kind.CATEGORY):
        cells = records.cells[column.name]
        if cells.dtype == pl.String and _lists_a_run(column.name, cells):
            checks = _checks_among(cells)
            if len(checks) < len(cells) / 2:
                values = tuple(checks.unique(maintain_order=True))
                return Keep(column.name, values, without=True, lab_checks=True)
    return None


def with_new_checks(rule: Keep, records: Table) -> Keep:
    """The next run numbers its blanks afresh."""
    if not rule.lab_checks:
        return rule
    new = _checks_among(as_text(records.cells[rule.column]))
    return replace(rule, values=tuple(dict.fromkeys([*rule.values, *new])))


def _lists_a_run(name: str, cells: pl.Series) -> bool:
    """Alone, “Standard” may be a delivery, “BLK” a colour and “Blank” a missing answer."""

    def has(pattern: str) -> bool:
        return bool(_say(cells, pattern).any())

    if not has(words.LAB_BLANK):
        return False
    is_spelt_out = not _say(cells, words.LAB_BLANK).equals(_say(cells, r"^blk ?\w?[0-9]*$"))
    if is_named(name, words.OF_A_SAMPLE) or has(words.OF_A_SAMPLE):
        return is_spelt_out or has(words.LAB_CHECK)
    return is_spelt_out and has(words.LAB_CHECK) and has(r"^unknown\b")  # as plate readers say


def _checks_among(cells: pl.Series) -> pl.Series:
    return cells.filter(_say(cells, f"{words.LAB_BLANK}|{words.LAB_CHECK}")).str.strip_chars()


def _say(cells: pl.Series, pattern: str) -> pl.Series:
    plain = cells.str.to_lowercase().str.replace_all(r"[\s_#.-]+", " ").str.strip_chars()
    return plain.str.contains(pattern).fill_null(False)
