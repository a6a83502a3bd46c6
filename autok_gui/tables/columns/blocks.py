"""Neighbouring columns that are one question: the options of a multiple choice, or a ranking."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Floats
from autok_gui.tables.columns.answers import answer_counts, in_order
from autok_gui.tables.columns.choices import is_plain_tick, is_tick
from autok_gui.tables.columns.scales import MOST_LEVELS, Order
from autok_gui.tables.columns.titles import shared_start
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column

_SAMPLE = 2_000
_FEWEST_BLANK = 0.02  # with fewer blanks, one value is a constant that a few rows lack


def with_options(
    columns: Sequence[Column], cells: Mapping[str, pl.Series], parsed: Mapping[str, Floats]
) -> list[Column]:
    counts = {
        c.name: answer_counts(c, cells[c.name]) for c in columns if _may_tick(c, cells, parsed)
    }
    rows = len(cells[columns[0].name])

    def form(column: Column) -> str | None:
        answers = counts.get(column.name, {})
        if len(answers) == 1 and sum(answers.values()) <= (1 - _FEWEST_BLANK) * rows:
            return "blank" if all(map(is_tick, answers)) else None
        return "no" if len(answers) == 2 and sum(map(is_tick, answers)) == 1 else None

    found: dict[str, str] = {}
    offered = [column for column in columns if column.missing < rows]  # an option nobody ticked
    for written, run in groupby(offered, form):
        neighbours = list(run)
        for stem, block in _blocks(neighbours) if written else ():
            ticks = [answer for column in block for answer in counts[column.name]]
            if written == "no":  # without a stem, they are just questions with two answers
                is_choice = bool(stem) and len(block) >= 3
            else:  # cells that are only blank together are constants of an unfinished row
                varied = len({column.missing for column in neighbours}) > 1
                is_choice = varied or all(map(is_plain_tick, ticks))
            if is_choice:
                found |= {column.name: stem for column in block}
    return [as_option(c, found[c.name]) if c.name in found else c for c in columns]


def as_option(column: Column, question: str) -> Column:
    return replace(
        column, kind=Kind.OPTION, question=question, set_aside=None, missing=0, mean=None
    )


def with_rankings(
    columns: Sequence[Column], cells: Mapping[str, pl.Series], parsed: Mapping[str, Floats]
) -> list[Column]:
    """In a ranking 1 is best, so “low” would say the opposite of what is meant."""

    def is_place(column: Column) -> bool:
        small = column.kind == Kind.NUMBER and 1 <= (column.mean or 0) <= MOST_LEVELS
        return small and not (np.nan_to_num(parsed[column.name][:20]) % 1).any()

    ranked: dict[str, Column] = {}
    for places, run in groupby(columns, is_place):
        for stem, block in _blocks(list(run)) if places else ():
            if stem and 3 <= len(block) <= MOST_LEVELS and _is_ranking(block, parsed):
                order = Order(tuple(str(place + 1) for place in range(len(block))), "rank")
                for column in block:
                    held = cells[column.name]
                    done = in_order(column, order, answer_counts(column, held), len(held))
                    ranked[column.name] = replace(done, question=stem, set_aside=column.set_aside)
    return [ranked.get(column.name, column) for column in columns]


def _may_tick(column: Column, cells: Mapping[str, pl.Series], parsed: Mapping[str, Floats]) -> bool:
    if column.kind == Kind.NUMBER:
        first = parsed[column.name][:8]
        if len({*first[~np.isnan(first)].tolist()}) > 2:  # quick, for thousands of measurements
            return False
    elif column.kind != Kind.CATEGORY:
        return False
    return cells[column.name].head(_SAMPLE).n_unique() <= 6


def _blocks(run: Sequence[Column]) -> Iterator[tuple[str, list[Column]]]:
    """`run` cut where its stem changes, each part with that stem."""
    block: list[Column] = []
    stem = ""
    for column in run:
        shared = _stem_of(block[-1], column) if block else ""
        if block and (
            not shared or (stem and not (shared.startswith(stem) or stem.startswith(shared)))
        ):
            yield stem, block
            block, shared = [], ""
        stem = min(stem or shared, shared, key=len)
        block.append(column)
    yield stem, block


def _stem_of(one: Column, other: Column) -> str:
    if one.question or other.question:
        return one.question if one.question == other.question else ""
    stem = shared_start([one.full_title, other.full_title]) or shared_start([one.name, other.name])
    return "" if lexicon.means(stem, "flag_prefix") else stem


def _is_ranking(block: Sequence[Column], parsed: Mapping[str, Floats]) -> bool:
    places = np.sort(np.column_stack([parsed[column.name][:_SAMPLE] for column in block]), axis=1)
    places = places[~np.isnan(places[:, 1])]
    if len(places) < 10 or np.nanmax(places) > len(block) or (np.nan_to_num(places) % 1).any():
        return False
    return bool(((np.diff(places, axis=1) == 0).any(axis=1) | (places[:, 0] != 1)).mean() < 0.05)
