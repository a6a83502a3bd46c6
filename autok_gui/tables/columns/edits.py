"""Changes to how columns are read. Each gives a new table with the same cells."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from autok_gui.meaning.choosing import DESCRIBES
from autok_gui.meaning.kinds import with_meanings_for
from autok_gui.notices import UserError, message
from autok_gui.plain_text import one_line
from autok_gui.tables.columns.amounts import codes_notices, notation_notices
from autok_gui.tables.columns.answers import (
    answer_counts,
    as_choices,
    holds_lists,
    in_order,
    stray_notices,
)
from autok_gui.tables.columns.blocks import as_option
from autok_gui.tables.columns.choices import SEPARATORS
from autok_gui.tables.columns.date_notices import date_notices
from autok_gui.tables.columns.dates import DAY_FIRST, MONTH_FIRST, column_days, fit_dates
from autok_gui.tables.columns.notation import Notation, converts
from autok_gui.tables.columns.scales import Order, find_order
from autok_gui.tables.columns.shared_order import INFERRED, order_notices
from autok_gui.tables.columns.titles import shared_start
from autok_gui.tables.columns.vocabulary import answer_key, is_no_answer
from autok_gui.tables.columns.zeros import ZEROS
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import MAX_CATEGORIES, Column, Table, as_text, blank_count

_MOST_ANSWERS = 60  # more cannot be put in order by hand
_ABOUT_DATES = ("day_or_month", "dates_turned", "stray_dates", "cells_not_dates")
_ABOUT_ZEROS = ("read_as_zero", "blanks_are_zero")


def with_kind(table: Table, names: Sequence[str], kind: Kind) -> Table:
    """The user's choice of kind, which overrules any reason found."""
    columns = [table.column(name) for name in names]
    if kind == Kind.ORDERED:
        return with_order(table, names, suggested_order(table, names))
    question = shared_start([column.full_title for column in columns]) or columns[0].title
    changed = [_as_kind(table, column, kind, question) for column in columns]
    table = with_meanings_for(_recounted(table, changed), names)
    for name in names:
        if kind == Kind.NUMBER and table.column(name).mean is None:
            raise UserError(
                message(
                    "no_numbers",
                    "“{column}” holds no numbers. Make it a category instead.",
                    column=table.title(name),
                )
            )
    return table


def answers_in(table: Table, names: Sequence[str]) -> list[str]:
    """Every answer in these columns, commonest first. Raises UserError if they are too many."""
    counts: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for column in map(table.column, names):
        _check_few_answers(table, column)
        held = dict.fromkeys(column.levels if column.kind == Kind.ORDERED else (), 0)
        for answer, count in (held | answer_counts(column, table.cells[column.name])).items():
            counts[spelling.setdefault(answer_key(answer), answer)] += count
    return [answer for answer, _ in counts.most_common()]


def suggested_order(table: Table, names: Sequence[str]) -> tuple[str, ...]:
    """The order in force, or the one that the words give, or else that of the file's codes."""
    first, given = table.column(names[0]), missing_answers(table, names)
    answers = [answer for answer, is_missing in given.items() if not is_missing]
    if all(
        table.column(name).kind == Kind.ORDERED and table.column(name).levels == first.levels
        for name in names
    ):
        return first.levels
    if order := find_order(dict.fromkeys(answers, 1)):
        return order.levels
    coded = {label: at for at, (_, label) in enumerate(first.value_labels)}

    def place(answer: str) -> tuple[float, float, str]:
        number = re.search(r"-?[0-9]+(?:\.[0-9]+)?", answer.replace(",", ""))
        return (
            coded.get(answer, len(coded)),
            float(number[0]) if number else math.inf,
            answer.lower(),
        )

    return tuple(sorted((answer for answer in answers if not is_no_answer(answer)), key=place))


def sharing_a_scale(table: Table, name: str) -> list[str]:
    """The column, and the other questions that offer the same answers."""
    column = table.column(name)
    if column.kind == Kind.ORDERED:
        return [
            c.name for c in table.columns if c.kind == column.kind and c.levels == column.levels
        ]
    if column.kind != Kind.CATEGORY:
        return [name]
    keys = {
        each.name: {answer_key(label) for label in table.categories(each.name)[1]}
        for each in table.columns
        if each.kind == Kind.CATEGORY
    }
    # Questions with a rare answer that this one lacks, or without one that it has, belong too.
    own = keys[name]
    return [other for other, theirs in keys.items() if len(own & theirs) >= 0.7 * len(own | theirs)]


def with_order(table: Table, names: Sequence[str], levels: Sequence[str]) -> Table:
    """These columns as ordered answers, from low to high. Any other answer counts as missing."""
    if len(levels) < 2:
        raise UserError(message("too_few_levels", "An order needs at least two answers."))
    known = find_order(dict.fromkeys(levels, 1))
    changed = []
    for column in map(table.column, names):
        before = Order(column.levels, column.scale, column.middle)
        turned = Order(column.levels[::-1], INFERRED) if column.scale == INFERRED else None
        same = (each for each in (before, turned, known) if each and each.levels == tuple(levels))
        order = next(same, Order(tuple(levels)))
        counts = answer_counts(column, table.cells[column.name])
        ordered = in_order(
            replace(column, ignored=False, missing_answers=()), order, counts, table.row_count
        )
        keeps_role = column.kind == Kind.ORDERED
        changed.append(
            replace(ordered, set_aside=column.set_aside, ignored=column.ignored)
            if keeps_role
            else ordered
        )
    return _with_columns(table, changed)


def turned_round(table: Table, name: str) -> Table:
    """With this question's scale reversed, wherever it is used."""
    return with_order(table, sharing_a_scale(table, name), table.column(name).levels[::-1])


def missing_answers(table: Table, names: Sequence[str]) -> dict[str, bool]:
    """Each answer in these categories, and whether it counts as missing."""
    keys = {answer_key(answer) for name in names for answer in table.column(name).missing_answers}
    return {answer: answer_key(answer) in keys for answer in answers_in(table, names)}


def with_missing_answers(table: Table, names: Sequence[str], answers: Sequence[str]) -> Table:
    """In a category exactly these answers count as missing. A scale loses them as steps."""
    keys = {*map(answer_key, answers)}
    for column in map(table.column, names):
        if column.kind is not Kind.ORDERED:
            table = _recounted(table, [replace(column, missing_answers=tuple(answers))])
        elif keys & {*map(answer_key, column.levels)}:
            steps = [level for level in column.levels if answer_key(level) not in keys]
            table = with_order(table, [column.name], steps)
    return table


def with_title(table: Table, name: str, title: str) -> Table:
    """What people read in place of the column's name. An empty title goes back to AutoK's."""
    plain = replace(table.column(name), own_name="")
    renamed = (
        plain if one_line(title) in ("", plain.title) else replace(plain, own_name=one_line(title))
    )
    if any(other.title == renamed.title for other in table.columns if other.name != name):
        raise UserError(
            message(
                "title_taken",
                "Another column is called “{title}”. Choose a different name.",
                title=renamed.title,
            )
        )
    return replace(table, columns=tuple(renamed if c.name == name else c for c in table.columns))


def with_describing(table: Table, names: Collection[str], describes: bool) -> Table:
    """Let these columns describe the groups, or set them aside from that too."""
    chosen = message("set_aside_by_user", "You set it aside.")

    def changed(column: Column) -> Column:
        if describes:
            return replace(
                column,
                ignored=False,
                set_aside=None if column.set_aside == chosen else column.set_aside,
            )
        return replace(column, ignored=True, set_aside=column.set_aside or chosen)

    columns = (changed(column) if column.name in names else column for column in table.columns)
    return replace(table, columns=tuple(columns)) if names else table


def with_day_first(table: Table, day_first: bool) -> Table:
    """The user's answer for the dates whose day and month cannot be told apart."""
    order = DAY_FIRST if day_first else MONTH_FIRST
    changed = [
        replace(column, date_format=order + column.date_format[len(order) :])
        for column in table.columns
        if column.date_format and "day_or_month" in column.meaning.evidence
    ]
    others = tuple(n for n in table.notices if n.code not in _ABOUT_DATES)
    table = _with_columns(table, changed)
    return replace(table, notices=(*date_notices(table, ask=False), *others))


def with_missing_codes(table: Table, codes: Mapping[str, Sequence[float]]) -> Table:
    """In each of these columns, exactly these numbers count as missing."""
    changed = [
        replace(table.column(n), missing_codes=tuple(sorted({*c}))) for n, c in codes.items()
    ]
    table = _recounted(table, changed)
    others = (notice for notice in table.notices if notice.code != "missing_codes")
    return replace(table, notices=(*codes_notices(table.columns), *others))


def typed_codes(text: str) -> tuple[float, ...]:
    """The numbers in “-99, 999”."""
    parts = re.findall(r"[^\s,;]+", text.replace("−", "-"))
    if odd := [part for part in parts if not re.fullmatch(r"-?[0-9]{1,15}(?:\.[0-9]+)?", part)]:
        raise UserError(
            message(
                "bad_code",
                "“{text}” is not a number. List the codes like this: -99, 999",
                text=odd[0],
            )
        )
    return tuple(map(float, parts))


def without_missing_codes(table: Table) -> Table:
    """Every number is what it says, unless the file itself declares it missing."""
    return with_missing_codes(table, {c.name: () for c in table.columns if c.missing_codes})


def read_like(table: Table, name: str, original: Table, original_name: str) -> Table:
    """A few rows say less about their column than the original did, so that has the last word."""
    old, new = original.column(original_name), table.column(name)
    # A code that the original never held cannot have been one of its real values.
    fresh = [code for code in new.missing_codes if code not in original.numbers(original_name)]
    like = replace(
        _in_notation_of(old, new),
        date_format=_date_format_like(old, new, table),
        loose_stops=old.loose_stops,
        missing_answers=old.missing_answers,
        routing=old.routing if name == original_name else old.routing and new.routing,
        value_labels=new.value_labels or old.value_labels,
        declared_missing=new.declared_missing or old.declared_missing,
        missing_codes=tuple(sorted({*old.missing_codes, *fresh})),
    )
    if old.kind in (Kind.ORDERED, Kind.OPTION, Kind.CHOICES):
        return _with_answers_of(old, like, table)
    if like != new:
        table = _with_columns(table, [like])
    if old.date_format:  # which has settled whether the day comes first
        asked = ("day_or_month", new.title)
        others = (n for n in table.notices if (n.code, n.values.get("column")) != asked)
        table = replace(table, notices=tuple(others))
    if {*new.notations} - {*like.notations}:
        others = (n for n in table.notices if n.code not in _ABOUT_ZEROS)
        zeros = (n for n in notation_notices(table) if n.code in _ABOUT_ZEROS)
        table = replace(table, notices=(*others, *zeros))
    if new.kind != old.kind:
        table = with_kind(table, [name], old.kind)
    if old.kind == Kind.NUMBER and like != new:
        table = with_missing_codes(table, {name: like.missing_codes})
    return table


def _date_format_like(old: Column, new: Column, table: Table) -> str | None:
    """The original's, unless the new cells are written so that it reads fewer of them."""
    if not (old.date_format and new.date_format) or old.date_format == new.date_format:
        return new.date_format or old.date_format
    cells = table.cells[new.name]
    forms = (old.date_format, new.date_format)
    return min(forms, key=lambda form: np.isnan(column_days(cells, form)).sum())


def _with_answers_of(old: Column, new: Column, table: Table) -> Table:
    separator = (new.separator if new.kind == Kind.CHOICES else "") or old.separator
    new = replace(new, kind=old.kind, levels=old.levels, scale=old.scale, separator=separator)
    table = _recounted(table, [new])
    table = replace(table, notices=tuple(n for n in table.notices if n.code != "order_inferred"))
    if old.kind != Kind.ORDERED:
        return table
    others = (
        n for n in table.notices if n.code != "answers_off_scale" or n.values["column"] != new.title
    )
    strays = stray_notices(table.column(new.name), table.cells[new.name])
    return replace(table, notices=(*others, *strays))


def _as_kind(table: Table, column: Column, kind: Kind, question: str) -> Column:
    cells = table.cells[column.name]
    plain = replace(
        column, kind=kind, set_aside=None, ignored=False, levels=(), scale="", middle=None
    )
    if kind == Kind.DATE and not column.date_format:
        fit = fit_dates(cells, named=True)
        plain = replace(plain, date_format=fit.format if fit else None)
    elif kind != Kind.DATE and "numbers" in column.meaning.evidence:
        plain = replace(plain, date_format=None)  # 45300 is a number again
    if kind == Kind.CATEGORY:
        _check_few_categories(table, column)
        return replace(plain, set_aside=DESCRIBES)
    if kind == Kind.OPTION:
        _check_few_answers(table, column)
        return as_option(replace(plain, routing=None), column.question or question)
    if kind == Kind.CHOICES:
        text = as_text(cells)
        used = (mark for mark in SEPARATORS if text.str.contains(mark, literal=True).any())
        listed = as_choices(plain, text, holds_lists(text) or next(used, ","))
        if not listed.levels:
            raise UserError(
                message(
                    "no_options", "“{column}” lists no option that recurs.", column=column.title
                )
            )
        return listed
    reason = message("kind_chosen", "You marked it as something other than a measurement.")
    return plain if kind == Kind.NUMBER else replace(plain, set_aside=reason)


def _check_few_answers(table: Table, column: Column) -> None:
    distinct = table.cells[column.name].drop_nulls().n_unique()
    if distinct > _MOST_ANSWERS:
        raise UserError(
            message(
                "too_many_answers",
                "“{column}” has {distinct} different values, and this kind allows at most {most}.",
                column=column.title,
                distinct=distinct,
                most=_MOST_ANSWERS,
            )
        )


def _check_few_categories(table: Table, column: Column) -> None:
    distinct = table.cells[column.name].drop_nulls().n_unique()
    if distinct > MAX_CATEGORIES:
        raise UserError(
            message(
                "too_many_categories",
                "“{column}” has {distinct} different values, and a category can have at most "
                "{most}. Choose another kind for it.",
                column=column.title,
                distinct=distinct,
                most=MAX_CATEGORIES,
            )
        )


def _in_notation_of(old: Column, new: Column) -> Column:
    notations, unit = {*old.notations, *new.notations}, new.unit or old.unit
    if Notation.DURATION in old.notations:
        notations = (notations - {Notation.HOURS, Notation.MINUTES}) | {*old.notations}
    if Notation.ARROW in notations and Notation.TRIANGLE in notations:
        notations -= {Notation.ARROW, Notation.TRIANGLE} - {*old.notations}
    if Notation.SCALE in old.notations and converts(unit, "원"):  # all in 만원, by chance
        unit = old.unit
    if old.missing:  # the same marks may have been gaps there
        notations -= {*ZEROS, Notation.BLANK} - {*old.notations}
    if not new.percent and old.percent:  # whether 30 means 30% is for the user to say
        notations -= {Notation.BARE_PERCENT}
    return replace(new, notations=tuple(n for n in Notation if n in notations), unit=unit)


def _with_columns(table: Table, changed: Iterable[Column]) -> Table:
    by_name = {column.name: column for column in changed}
    columns = tuple(by_name.get(column.name, column) for column in table.columns)
    parsed = {name: values for name, values in table.parsed.items() if name not in by_name}
    table = replace(table, columns=columns, parsed=parsed)
    others = tuple(notice for notice in table.notices if notice.code != "order_inferred")
    if len(others) == len(table.notices):
        return table
    return replace(table, notices=(*others, *order_notices(table)))


def _recounted(table: Table, changed: Sequence[Column]) -> Table:
    """With the mean and the missing cells that `changed` now have."""
    table = _with_columns(table, changed)
    counted = {column.name: _counted(table, column) for column in changed}
    return replace(table, columns=tuple(counted.get(c.name, c) for c in table.columns))


def _counted(table: Table, column: Column) -> Column:
    if column.kind not in (Kind.NUMBER, Kind.ORDERED):
        unasked = table.row_count - table.base(column.name)
        blank = unasked if column.kind == Kind.OPTION else blank_count(table.answers(column.name))
        return replace(column, missing=blank, mean=None)
    values = table.numbers(column.name)
    missing = int(np.isnan(values).sum())
    mean = float(np.nanmean(values)) if missing < len(values) else None
    return replace(column, missing=missing, mean=mean)
