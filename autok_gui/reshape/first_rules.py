"""Rules for keeping rows without which a table's groups would be wrong."""

from dataclasses import replace

from autok_gui.notices import Message
from autok_gui.reshape import statements
from autok_gui.reshape import vocabulary as words
from autok_gui.reshape.currencies import currency_column, mixed_currencies
from autok_gui.reshape.detection import default_unit
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.lab_checks import without_lab_checks
from autok_gui.reshape.line_amounts import amount_columns
from autok_gui.reshape.options import Keep, UnitOptions
from autok_gui.reshape.stacked import whole_rows
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

_PLATFORM_COLUMNS = 20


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
    if rule := without_lab_checks(records):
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
