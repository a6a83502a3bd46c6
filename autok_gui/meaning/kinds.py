"""What follows from a column's meaning: its kind, and why it is never grouped on by default."""

from collections.abc import Collection
from dataclasses import replace

from autok_gui.meaning.roles import find_meanings
from autok_gui.notices import Message, message
from autok_gui.tables.columns.dates import fit_dates
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import DATES, Meaning, Role
from autok_gui.tables.table import Column, Table, blank_count

IDENTIFIER = message("identifier", "It identifies rows and does not measure them.")
_FREE_TEXT = message("free_text", "It has too many different values to be a category.")
_DATE = message(
    "date", "It holds dates or times, which would split the rows by when they happened."
)
_YEAR = message("year", "It holds calendar years, which say when and not how much.")
_POSTCODE = message("postcode", "Postcodes are labels, not amounts.")
_PHONE = message("phone", "Phone numbers are labels, not amounts.")
_COUNTER = message("counter", "It only counts the rows.")
_CODE = message("code", "Its numbers are codes, not amounts.")
_WEIGHT = message(
    "survey_weight", "It looks like a survey weight: how many people a row stands for."
)
_LOCAL_MONEY = message("local_money", "Its currency differs from row to row.")
_EARLIER_RESULT = message("earlier_result", "It is the result of an earlier grouping.")
_HIDDEN = message("hidden_column", "It is hidden in the workbook.")
_ADDED = message("platform", "The survey platform added it. It is not an answer.")
_BY_KIND = {Kind.IDENTIFIER: IDENTIFIER, Kind.TEXT: _FREE_TEXT, Kind.DATE: _DATE}
_SAY_NOTHING = ("constant", "empty", "hidden_column", "platform")  # not even of the groups


def with_meanings(table: Table) -> Table:
    """`table` has the kinds that its cells' form gives, to which an id is still a number."""
    meanings = find_meanings(table)
    columns = [_as_meant(table, replace(c, meaning=meanings[c.name])) for c in table.columns]
    columns = _with_date_formats(table, columns)
    naming = _naming_column(table, columns)
    columns = [replace(c, names_rows=True) if c.name == naming else c for c in columns]
    parsed = {c.name: table.numbers(c.name) for c in columns if c.kind is Kind.NUMBER}
    return replace(table, columns=tuple(columns), parsed=parsed)


def with_meanings_for(table: Table, names: Collection[str]) -> Table:
    """New meanings for columns whose kind is settled. How they are read and used stays."""
    if not names:
        return table
    meanings = find_meanings(table, settled=True)
    columns = (
        replace(c, meaning=_added_by(meanings[c.name])) if c.name in names else c
        for c in table.columns
    )
    return replace(table, columns=tuple(columns))


def _as_meant(table: Table, column: Column) -> Column:
    meaning, cells = column.meaning, table.cells[column.name]
    kind, reason = _kind(column)
    if "groups" in meaning.evidence:
        kind = Kind.CATEGORY
    if kind is not column.kind:
        codes = column.missing_codes if kind is Kind.DATE else ()
        missing = blank_count(cells) if codes != column.missing_codes else column.missing
        column = replace(column, kind=kind, mean=None, missing_codes=codes, missing=missing)
    meaning = _added_by(meaning)
    overruling = {Role.PLATFORM: _ADDED, Role.EARLIER_RESULT: _EARLIER_RESULT}.get(meaning.role)
    reason = (column.hidden and _HIDDEN) or overruling or column.set_aside or reason
    ignored = reason is not None and reason.code in _SAY_NOTHING
    return replace(column, meaning=meaning, set_aside=reason, ignored=ignored)


def _kind(column: Column) -> tuple[Kind, Message | None]:
    role, facts = column.meaning.role, column.meaning.evidence
    if role is Role.POSTCODE:
        return Kind.IDENTIFIER, _POSTCODE
    if role is Role.CONTACT and ("phones" in facts or column.meaning.names("phone")):
        return Kind.IDENTIFIER, _PHONE
    if role is Role.COMMENT:
        return Kind.TEXT, _FREE_TEXT
    if column.kind is not Kind.NUMBER:
        is_id = column.kind is Kind.TEXT and column.meaning.names("identifier", "number")
        kind = Kind.IDENTIFIER if is_id and role is Role.IDENTIFIER else column.kind
        return kind, _BY_KIND.get(kind)
    if role in (Role.COUNTER, Role.IDENTIFIER, Role.CONTACT):
        counts = "counts_up" in facts or role is Role.COUNTER
        return Kind.IDENTIFIER, _COUNTER if counts else IDENTIFIER
    if role is Role.CODE and "few" in facts:
        return Kind.CATEGORY, _CODE if "recurring" in facts or "relabels" in facts else None
    if role is Role.CODE:
        return Kind.IDENTIFIER, _CODE
    if role in (*DATES, Role.CALENDAR_PART):
        return Kind.DATE, _YEAR if "years" in facts else _DATE
    if role is Role.SURVEY_WEIGHT:
        return Kind.NUMBER, _WEIGHT
    return Kind.NUMBER, _LOCAL_MONEY if "local_money" in facts else None


def _with_date_formats(table: Table, columns: list[Column]) -> list[Column]:
    """A table writes all its dates one way, so one column can settle day and month for another."""
    dated = [c.name for c in columns if c.date_format or c.meaning.role in DATES]
    fits = {name: fit for name in dated if (fit := fit_dates(table.cells[name], named=True))}
    settled = {fit.format for fit in fits.values() if not fit.other}

    def with_format(column: Column) -> Column:
        fit = fits[column.name]
        told = settled & {fit.format, fit.other}
        is_open = fit.other is not None and len(told) != 1
        evidence = column.meaning.evidence + ("day_or_month",) * is_open
        meaning = replace(column.meaning, of=fit.grain, evidence=evidence)
        form = told.pop() if len(told) == 1 else fit.format
        return replace(column, date_format=form, meaning=meaning)

    return [with_format(column) if column.name in fits else column for column in columns]


def _added_by(meaning: Meaning) -> Meaning:
    """Who added a column says more than what it holds."""
    if "platform" in meaning.evidence:
        return replace(meaning, role=Role.PLATFORM, sure=1.0)
    is_result = "result" in meaning.evidence
    return replace(meaning, role=Role.EARLIER_RESULT, sure=1.0) if is_result else meaning


def _naming_column(table: Table, columns: list[Column]) -> str | None:
    """A name is better than a code, and a code is better than a number."""
    identified = {c.meaning.of for c in columns if c.kind is Kind.IDENTIFIER} - {""}

    def may_name(column: Column) -> bool:
        if column.meaning.role is Role.COMMENT:
            return False
        is_name = column.meaning.names("name") or column.meaning.of in identified
        is_label = column.kind is Kind.IDENTIFIER or (column.kind is Kind.TEXT and is_name)
        unfit = (_POSTCODE, _PHONE, _EARLIER_RESULT, _HIDDEN, _CODE)
        return is_label and column.missing < table.row_count / 2 and column.set_aside not in unfit

    def rank(column: Column) -> tuple[bool, bool, bool]:
        first, meaning = table.cells[column.name].head(200), column.meaning
        repeats = first.n_unique() < len(first) / 2
        return repeats, not meaning.names("name"), "numbers" in meaning.evidence

    best = min(filter(may_name, columns), key=rank, default=None)
    return best.name if best else None
