"""The sign of the money in a column, which reading its numbers left behind."""

from dataclasses import replace

from autok_gui import lexicon
from autok_gui.insight.profiles import Categories, Numbers, Profile
from autok_gui.reshape.plan import RollUp
from autok_gui.reshape.units import Units
from autok_gui.tables.columns.numbers import currency_signs
from autok_gui.tables.table import Table

_SIGNS = {"dollars": "$", "euros": "€"}  # by the lexicon's concept
_BUILT_MONEY = ("measure.total", "measure.typical")


def with_currencies(profile: Profile, units: Units) -> Profile:
    divided = set(units.plan.comparison.columns)

    def signed(column: Numbers | Categories) -> Numbers | Categories:
        is_bare = isinstance(column, Numbers) and not (column.unit or column.percent)
        is_money = is_bare and column.origin.meaning.is_money and column.name not in divided
        sign = is_money and currency_of(units, column.name)
        return replace(column, unit=sign) if sign and isinstance(column, Numbers) else column

    return replace(profile, columns=tuple(map(signed, profile.columns)))


def currency_of(units: Units, name: str) -> str:
    """Of a column of the units or of their lines. A roll-up's totals have that of the amount."""
    table = units.listed if name in units.listed.cells.columns else units.records
    column, step = table.column(name), units.plan.step
    if not column.meaning.is_money:
        return ""
    if isinstance(step, RollUp) and column.wording and column.wording.key in _BUILT_MONEY:
        amount = step.roles.amount
        if amount not in units.records.cells.columns:
            return ""
        title = units.records.title(amount)
        named = (sign for concept, sign in _SIGNS.items() if lexicon.says(title, concept))
        return _only_sign(units.records, amount) or next(named, "")
    return _only_sign(table, name)


def _only_sign(table: Table, name: str) -> str:
    signs = currency_signs(table.cells[name])
    return signs[0] if len(signs) == 1 else ""
