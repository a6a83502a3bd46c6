"""Rules for keeping rows without which a table's groups would be wrong."""

from dataclasses import replace

import polars as pl

from autok_gui.notices import Message
from autok_gui.reshape import statements
from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.currencies import currency_column, mixed_currencies
from autok_gui.reshape.detection import default_unit
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.lines import amount_columns
from autok_gui.reshape.options import Keep, UnitOptions
from autok_gui.reshape.stacked import whole_rows
from autok_gui.reshape.vocabulary import is_named
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

_PLATFORM_COLUMNS = 20
_MOST_OF_A_RUN = 20_000  # rows


def with_first_rules(records: Table, asked: UnitOptions) -> UnitOptions:
    """With the rules that the table calls for, in the columns that have none."""
    ruled = {rule.column for rule in asked.keep}
    rules = () if asked.swap else called_for(records, asked.amount)
    return replace(asked, keep=(*(r for r in rules if r.column not in ruled), *asked.keep))


def called_for(records: Table, amount: str | None) -> dict[Keep, Message]:
    """Each with its reason."""
    found, glance = {}, Glance(records)
    if whole := whole_rows(records):
        found[whole] = statements.about_whole_rows(records, whole)
    if currency_column(glance) and (per := default_unit(glance)[0]):
        currencies = mixed_currencies(glance, amount or amount_columns(glance, per)[0])
        if currencies and currencies.far_off:
            found[currencies.rule] = statements.about_one_currency(records, currencies)
    if rule := _without_test_responses(records):
        found[rule] = statements.about_test_responses(records, rule)
    if rule := _without_lab_checks(records):
        found[rule] = statements.about_lab_checks(records, rule)
    return found


def _without_test_responses(records: Table) -> Keep | None:
    for column in records.columns[:_PLATFORM_COLUMNS]:
        if column.kind is Kind.CATEGORY and column.ignored and not column.hidden:
            _, labels = records.categories(column.name)
            tests = tuple(label for label in labels if label in words.TEST_RESPONSES)
            if 0 < len(tests) < len(labels):
                return Keep(column.name, tests, without=True)
    return None


def _without_lab_checks(records: Table) -> Keep | None:
    """Only a blank shows that “Standard” is a laboratory's, and not a kind of delivery."""
    if records.row_count > _MOST_OF_A_RUN:
        return None
    kinds = (Kind.CATEGORY, Kind.IDENTIFIER, Kind.TEXT)
    named = [c for c in records.columns[:_PLATFORM_COLUMNS] if c.kind in kinds and not c.hidden]
    for column in sorted(named, key=lambda each: each.kind is not Kind.CATEGORY):
        cells = records.cells[column.name]
        if cells.dtype != pl.String:
            continue
        plain = cells.str.to_lowercase().str.replace_all(r"[\s_#.-]+", " ").str.strip_chars()
        if not plain.str.contains(words.LAB_BLANK).any():
            continue
        checks = cells.filter(plain.str.contains(f"{words.LAB_BLANK}|{words.LAB_CHECK}"))
        of_samples = is_named(column.name, words.OF_A_SAMPLE)
        if (of_samples or plain.str.contains(words.OF_A_SAMPLE).any()) and (
            len(checks) < len(cells) / 2
        ):
            values = checks.str.strip_chars().unique(maintain_order=True)
            return Keep(column.name, tuple(values), without=True)
    return None
