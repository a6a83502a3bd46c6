"""Columns of answers to a survey's questions: ordered, listed in a cell, or coded with labels."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

import polars as pl

from autok_gui.notices import Message, counted
from autok_gui.tables.columns.cells import folded, sampled
from autok_gui.tables.columns.choices import list_separator, options_in
from autok_gui.tables.columns.numbers import are_plain
from autok_gui.tables.columns.scales import MOST_LEVELS, Order, find_order
from autok_gui.tables.columns.vocabulary import answer_key, is_no_answer, means_no_step
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, cell_counts

_MAY_LIST = re.compile(r"[|;\n,/]|\d \d")
_SAMPLE = 2_000
_LABELLED = 0.9  # the share of cells with a label, above which the codes are only names
_MOST_SPELLINGS = 4 * MOST_LEVELS


def answer_counts(column: Column, cells: pl.Series) -> dict[str, int]:
    """How many cells hold each answer, by its label or its commonest spelling."""
    labels, counts = dict(column.value_labels), Counter[str]()
    spelling: dict[str, str] = {}
    for cell, count in cell_counts(cells).items():
        if not _is_missing(column, cell):
            answer = labels.get(cell, cell).strip()
            counts[spelling.setdefault(folded(answer), answer)] += count
    return {answer: count for answer, count in counts.items() if answer}


def as_ordered(column: Column, cells: pl.Series) -> Column | None:
    if cells.head(_SAMPLE).n_unique() > _MOST_SPELLINGS:
        return None
    counts = answer_counts(column, cells)
    order = find_order(counts) if len(counts) <= _MOST_SPELLINGS else None
    return in_order(column, order, counts, len(cells)) if order else None


def in_order(column: Column, order: Order, counts: Mapping[str, int], rows: int) -> Column:
    positions = {answer_key(level): at for at, level in enumerate(order.levels, 1)}
    placed = [(positions[key], n) for a, n in counts.items() if (key := answer_key(a)) in positions]
    known = sum(count for _, count in placed)
    return replace(
        column,
        kind=Kind.ORDERED,
        set_aside=None,
        levels=order.levels,
        scale=order.scale,
        middle=order.middle,
        missing=rows - known,
        mean=sum(position * count for position, count in placed) / known if known else None,
        percent=False,
        unit="",
    )


def holds_lists(cells: pl.Series) -> str | None:
    """The separator, if the cells are lists of ticked options."""
    sample = sampled(cells, _SAMPLE)
    if cells.dtype != pl.String or are_plain(sample):
        return None
    if not _MAY_LIST.search("\0".join(sample.drop_nulls().to_list())):
        return None
    return list_separator(cell_counts(sample))


def as_choices(column: Column, cells: pl.Series, separator: str) -> Column:
    sample = sampled(cells, 10 * _SAMPLE)
    options = options_in(cell_counts(sample), separator)
    return replace(column, kind=Kind.CHOICES, set_aside=None, levels=options, separator=separator)


def by_labels(column: Column, cells: pl.Series) -> Column:
    """A column whose file labels its codes: ordered, a category, or still to be described.

    Where only a few codes have labels, as with 99 among ages, the rest are real numbers.
    """
    labels = {code: label.strip() for code, label in column.value_labels}
    held = cell_counts(cells)
    unanswered = {
        code for code in labels if is_no_answer(labels[code]) or _is_missing(column, code)
    }
    answered = {cell: n for cell, n in held.items() if cell not in unanswered}
    answered = {cell: n for cell, n in answered.items() if not _is_missing(column, cell)}
    worded = {code for code, label in labels.items() if label != code} - unanswered
    if sum(answered[code] for code in worded & answered.keys()) <= _LABELLED * sum(
        answered.values()
    ):
        real = {_number(code) for code in worded}
        none = {_number(c) for c in unanswered & held.keys() if not _is_declared(column, c)}
        codes = (code for code in {*column.missing_codes, *none} - real if code is not None)
        return replace(column, missing_codes=tuple(sorted(codes)))

    column = replace(column, missing_codes=())
    counts = answer_counts(column, cells)
    offered = [code for code in labels if code not in unanswered]
    places = {labels[code]: _number(code) or float(0) for code in offered}
    order = find_order({label: counts.get(label, 0) + 1 for label in places}, places)
    if order is None and column.measure == "ordinal" and 2 < len(places) <= MOST_LEVELS:
        order = Order(tuple(places))
    if order:
        return in_order(column, order, counts, len(cells))
    return replace(column, kind=Kind.CATEGORY, missing=len(cells) - sum(counts.values()))


def with_shared_scales(columns: list[Column], cells: Mapping[str, pl.Series]) -> list[Column]:
    """A question in which nobody chose “Never” still has the scale of those around it."""
    orders = {Order(c.levels, c.scale, c.middle) for c in columns if c.kind == Kind.ORDERED}
    fullest = sorted(orders, key=lambda order: (-len(order.levels), order.levels))
    keys = {order: {*map(answer_key, order.levels)} for order in fullest}

    def shared(column: Column) -> Column:
        if column.kind not in (Kind.ORDERED, Kind.CATEGORY) or column.value_labels:
            return column
        counts = answer_counts(column, cells[column.name])
        own = {answer_key(a) for a in column.levels or counts if not is_no_answer(a)}
        # Yes and No are no part of a scale just because another question offers Maybe.
        order = next((o for o in fullest if own <= keys[o] and len(own) > 1), None)
        if order is None or (column.kind == Kind.CATEGORY and order.scale == "certainty"):
            return column
        return replace(
            in_order(column, order, counts, len(cells[column.name])), set_aside=column.set_aside
        )

    return [shared(column) for column in columns] if orders else columns


def stray_notices(column: Column, cells: pl.Series) -> Iterator[Message]:
    """For the answers that an ordered column has no place for."""
    if column.missing == cells.null_count():
        return
    keys = {*map(answer_key, column.levels)}
    counts = answer_counts(column, cells)
    strays = {a: n for a, n in counts.items() if answer_key(a) not in keys and not means_no_step(a)}
    if strays:
        yield counted(
            "answers_off_scale",
            "In “{column}”, one answer is not on the scale and counts as missing: {examples}.",
            "In “{column}”, {n} answers are not on the scale and count as missing, such as "
            "{examples}.",
            sum(strays.values()),
            column=column.title,
            examples=tuple(f"“{answer[:30]}”" for answer in list(strays)[:3]),
        )


def _is_missing(column: Column, cell: str) -> bool:
    return _is_declared(column, cell) or (
        bool(column.missing_codes) and _number(cell) in column.missing_codes
    )


def _is_declared(column: Column, cell: str) -> bool:
    code = _number(cell) if column.declared_missing else None
    in_range = code is not None and any(
        low <= code <= high for low, high in column.declared_missing
    )
    return in_range or cell in column.declared_missing_text


def _number(cell: str) -> float | None:
    try:
        return float(cell)
    except ValueError:
        return None
