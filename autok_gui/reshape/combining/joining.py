"""Add another table's columns to each row, without losing a row or counting money twice."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Bools, Ints
from autok_gui.meaning.choosing import choose_columns
from autok_gui.meaning.kinds import IDENTIFIER
from autok_gui.notices import Message, counted, message
from autok_gui.reshape.combining.links import Link, Side, link_by
from autok_gui.reshape.combining.parts import (
    column_like,
    event_date,
    is_about_columns,
    notices_of,
    order_number,
    quoted,
    stem,
)
from autok_gui.reshape.derived import DESCRIBES, Made, numbers_column, recounted, table_of
from autok_gui.reshape.keys import NO_UNIT
from autok_gui.tables.columns.detect import with_mostly_empty
from autok_gui.tables.identity import TableIdentity
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Column, Join, Table
from autok_gui.tables.unique_names import free_name

_OF_SALES = (Role.AMOUNT, Role.PRICE, Role.QUANTITY)
_ADD_UP = (Role.AMOUNT, Role.MONEY, Role.SURCHARGE)
_ABOUT_JOINS = (
    "joined", "unmatched_rows", "unused_rows", "listed_twice", "counted_once", "join_saved",
)  # fmt: skip
_BY_DEFAULT = ("describes_only", "background", "flag", "coordinate")
_MOST_ORDERS, _SOME = 0.9, 0.3
_ONE_TO_ONE = 1.1  # rows for each key


def joined(link: Link, asked: bool) -> Table | None:
    """The finer table keeps its rows. None for a sheet that would add nothing of use."""
    ours, theirs = link.ours, link.theirs
    if _is_detail(link, asked):
        base = without_joins(ours.table)
        finer = _looked_up(Link(theirs, replace(ours, table=base)))
        return with_joins(finer, ours.table.joins, finer.joins[-1].names)
    if theirs.is_list and (theirs.repeats < ours.repeats or _are_few(theirs)):
        return _looked_up(link) if asked or not _is_summary(link) else None
    return _looked_up(link, summed=True) if asked else None


def with_joins(table: Table, joins: Sequence[Join], renamed: Mapping[str, str]) -> Table:
    """Earlier joins, made again. `renamed` has the columns that now go by another name."""
    renamed = dict(renamed)
    for join in joins:
        key = [column_like(table, renamed.get(name, name)) for name in join.key]
        if all(key):
            link = link_by(table, list(filter(None, key)), join.table, join.own_key)
            table = _looked_up(link, join.summed, join.names)
            now = table.joins[-1].names
            renamed |= {name: now[own] for own, name in join.names.items() if own in now}
    return table


def without_joins(table: Table) -> Table:
    added = {name for join in table.joins for name in join.names.values()}
    theirs = [notice for join in table.joins for notice in _notices_from(join.table)]
    own = tuple(n for n in table.notices if n.code not in _ABOUT_JOINS and n not in theirs)
    return replace(without_columns(table, added), notices=own, joins=())


def without_columns(table: Table, names: Collection[str]) -> Table:
    return replace(
        table,
        cells=pl.DataFrame([cells for cells in table.cells if cells.name not in names]),
        columns=tuple(column for column in table.columns if column.name not in names),
        parsed={name: values for name, values in table.parsed.items() if name not in names},
    )


def has_other_rows(table: Table, before: Table) -> bool:
    """Whether a join made the rows of `before` give way to finer ones."""
    names = before.cells.columns
    return len(table.joins) > len(before.joins) and table.cells.columns[: len(names)] != names


def _has(table: Table, *roles: Role) -> bool:
    return any(column.meaning.role in roles for column in table.columns)


def _are_few(side: Side) -> bool:
    """Whether its repeated keys are slips in a list, and not further sales."""
    return side.repeats == 1 or not _are_lines(side.table)


def _are_lines(table: Table) -> bool:
    return _has(table, *_OF_SALES) and bool(event_date(table) or order_number(table))


def _is_detail(link: Link, asked: bool) -> bool:
    """Whether their rows are what ours consist of: a customer's orders, or an order's lines."""
    ours, theirs = link.ours, link.theirs
    is_own_key = {*ours.key} <= {*without_joins(ours.table).cells.columns}
    if not (is_own_key and ours.is_list and theirs.repeats > ours.repeats):
        return False
    if theirs.is_list and _are_few(theirs):
        return False
    covered = ours.share_in(theirs)
    if event_date(ours.table) and _has(ours.table, *_OF_SALES) and covered < _MOST_ORDERS:
        return False  # a list of returns must not take the place of the sales
    are_orders = event_date(theirs.table) and order_number(theirs.table)
    are_sales = _has(theirs.table, *_OF_SALES) or bool(are_orders)
    is_bare = not any(c.kind is Kind.NUMBER and not c.set_aside for c in ours.table.columns)
    # Most of a long catalogue may have gone unsold.
    are_many = _are_lines(theirs.table) and theirs.table.row_count >= ours.table.row_count / 10
    return (are_sales or is_bare) if asked else (are_sales and (covered >= _SOME or are_many))


def _is_summary(link: Link) -> bool:
    """Bare figures for each region or product were worked out from the rows. Prices were not."""
    ours, theirs = link.ours, link.theirs
    others = [column for column in theirs.table.columns if column.name not in theirs.key]
    others = [column for column in others if not column_like(ours.table, column.name)]
    is_price_list = _has(theirs.table, Role.PRICE) and not _has(ours.table, Role.PRICE, Role.AMOUNT)
    are_figures = all(column.kind is Kind.NUMBER for column in others)
    return ours.repeats > _ONE_TO_ONE and are_figures and not is_price_list


def _added_up(side: Side) -> Side:
    """With one row for each key: how many rows it had, and their amounts."""
    table = side.table
    codes, first, place = np.unique(side.codes, return_index=True, return_inverse=True)
    made = [Made(table.column(name), table.cells[name].gather(first)) for name in side.key]
    made.append(numbers_column("Number of rows", np.bincount(place).astype(float)))
    for column in table.columns:
        if column.meaning.role in (*_ADD_UP, Role.QUANTITY, Role.REFUND) and not column.percent:
            sums = np.bincount(place, np.nan_to_num(table.numbers(column.name))).round(6)
            made.append(numbers_column(f"Sum of {column.name}", sums.astype(float)))
    return Side(table_of(table, made, None), side.key, codes)


def _looked_up(link: Link, summed: bool = False, known: Mapping[str, str] | None = None) -> Table:
    """Every row of ours stays, and stays once. `known` has the names of an earlier join."""
    ours, theirs = link.ours, _added_up(link.theirs) if summed else link.theirs
    table, other, rows = ours.table, theirs.table, ours.rows_in(theirs)
    is_repeated = ours.repeats > _ONE_TO_ONE
    are_orders = theirs.thing == "order" or bool(event_date(other) and not event_date(table))
    places = pl.Series(rows).replace(NO_UNIT, None)
    columns, cells, names, once = [], [], dict[str, str](), []
    for column in (each for each in other.columns if each.name not in theirs.key):
        taken = {*table.cells.columns, *names.values()}
        is_taken = summed or column_like(table, column.name)
        name = f"{column.name} ({stem(other)})" if is_taken else column.name
        name = names[column.name] = free_name((known or {}).get(column.name, name), taken)
        found = other.cells[column.name].gather(places).alias(name)
        if are_orders and ours.repeats > 1 and _adds_up(column):
            found = found.set(~places.is_first_distinct(), None)
            once.append(name)
        cells.append(found.fill_null(0) if summed else found)
        column = _as_looked_up(column, link, are_orders) if is_repeated or name in once else column
        names_rows = column.names_rows and not any(c.names_rows for c in table.columns)
        columns.append(replace(column, name=name, names_rows=names_rows and not is_repeated))
    whole = replace(
        table,
        cells=table.cells.hstack(cells),
        columns=(*(_as_key(column, link) for column in table.columns), *columns),
        parsed={name: values for name, values in table.parsed.items() if name not in ours.key},
        notices=(
            *_about_join(link, rows, summed, once),
            *table.notices,
            *_notices_from(link.theirs.table),
        ),
        identity=TableIdentity(),
        joins=(*table.joins, Join(link.theirs.table, ours.key, theirs.key, names, summed)),
    )
    has_gaps = (rows == NO_UNIT).any()
    changed = (c for c in columns if has_gaps or c.missing or c.kind is Kind.NUMBER)
    whole = recounted(whole, [column.name for column in changed])
    return whole if is_repeated else _chosen_anew(whole)


def _chosen_anew(table: Table) -> Table:
    """Beside a survey's answers an age only describes, though in its own sheet it would be used."""
    undecided = [
        replace(c, set_aside=None) if c.set_aside and c.set_aside.code in _BY_DEFAULT else c
        for c in table.columns
    ]
    table = replace(table, columns=tuple(with_mostly_empty(undecided, table.row_count)))
    return replace(table, columns=choose_columns(table))


def _adds_up(column: Column) -> bool:
    return column.meaning.role in _ADD_UP and not column.percent


def _as_looked_up(column: Column, link: Link, are_orders: bool) -> Column:
    """What is copied to many rows only describes them, and is not taken for their amount."""
    role, ours, theirs = column.meaning.role, link.ours.table, link.theirs
    is_priced = _has(ours, Role.AMOUNT, Role.PRICE)
    if role in (Role.AMOUNT, Role.MONEY) and (is_priced or not are_orders):
        is_fee = role is Role.AMOUNT and not column.meaning.names("total", "so_far", "sales")
        is_fee &= theirs.thing in ("", "product") and not _has(theirs.table, Role.PRICE)
        role = Role.PRICE if is_fee and not is_priced else Role.MEASUREMENT
    meaning = replace(column.meaning, role=role)
    return replace(column, meaning=meaning, set_aside=column.set_aside or DESCRIBES)


def _as_key(column: Column, link: Link) -> Column:
    """The join shows that the column names things, whatever it looked like alone."""
    is_plain = column.kind in (Kind.NUMBER, Kind.IDENTIFIER, Kind.TEXT) and not column.meaning.of
    if link.ours.key != (column.name,) or not is_plain:
        return column
    meaning = replace(column.meaning, role=Role.IDENTIFIER, of=link.theirs.thing)
    return replace(column, kind=Kind.IDENTIFIER, set_aside=IDENTIFIER, mean=None, meaning=meaning)


def _about_join(link: Link, rows: Ints, summed: bool, once: Sequence[str]) -> Iterator[Message]:
    ours, theirs = link.ours, link.theirs
    sheet = theirs.table.name
    keys = {"sheet": sheet, "columns": quoted(ours.key), "others": quoted(theirs.key)}
    if summed:
        yield message(
            "joined.summed",
            "The rows of “{sheet}” were counted and added up, by matching {columns} to its "
            "{others}.",
            **keys,
        )
    else:
        yield message(
            "joined",
            "The columns of “{sheet}” were added, by matching {columns} to its {others}.",
            **keys,
        )
    if not summed and (unmatched := int((rows == NO_UNIT).sum())):
        yield counted(
            "unmatched_rows",
            "One row found no match in “{sheet}”. It stays, with those columns blank.",
            "{n} rows found no match in “{sheet}”. They stay, with those columns blank.",
            unmatched,
            sheet=sheet,
        )
    is_unused = theirs.rows_in(ours) == NO_UNIT
    if is_unused.any():
        yield counted(
            "unused_rows",
            "One of the {of} rows of “{sheet}” matches no row here, and is left out.",
            "{n} of the {of} rows of “{sheet}” match no row here, and are left out.",
            is_unused.sum(),
            of=len(is_unused),
            sheet=sheet,
        )
    if not summed and (twice := int((_differing(theirs) & ~is_unused).sum())):
        yield counted(
            "listed_twice",
            "One row of “{sheet}” has the {columns} of an earlier row. The first is used.",
            "{n} rows of “{sheet}” have the {columns} of an earlier row. The first is used.",
            twice,
            sheet=sheet,
            columns=quoted(theirs.key),
        )
    if once:
        yield message(
            "counted_once",
            "The money in {columns} from “{sheet}” stands only on the first line of each order, "
            "so that it counts once.",
            sheet=sheet,
            columns=quoted(once),
        )


def _differing(side: Side) -> Bools:
    """The rows that repeat a key with other cells."""
    first = side.rows_in(side)
    if side.repeats == 1:
        return np.zeros(len(first), bool)
    rows = side.table.cells.hash_rows().to_numpy()
    differs: Bools = rows != rows[first]
    return differs


def _notices_from(table: Table) -> list[Message]:
    """A catalogue's “10 boxes” is not worth a warning, but a price that cannot be read is."""
    about_columns = (
        notice
        for notice in filter(is_about_columns, table.notices)
        if notice.code != "near_numbers" or lexicon.says(notice.values["column"], "price", "amount")
    )
    return [*notices_of(table), *about_columns]
