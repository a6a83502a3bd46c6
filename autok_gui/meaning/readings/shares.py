"""Counts that follow size, as of votes or ages by place: rows are compared by their shares."""

from collections.abc import Iterator, Sequence

from autok_gui.meaning.readings.evidence.periods import FEWEST_PERIODS, find_series, numbers_among
from autok_gui.meaning.readings.evidence.sizes import sizes_differ
from autok_gui.meaning.readings.evidence.totals import parts_and_totals
from autok_gui.meaning.readings.proposal import Comparison, weigh
from autok_gui.notices import UserError, message
from autok_gui.reshape.nouns import noun_of_rows
from autok_gui.reshape.options import ReshapeOptions, RowsAs
from autok_gui.reshape.plan import RowComparison
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import PLACES
from autok_gui.tables.table import Table

_MOST_PARTS = 400
_FAR_APART = 20  # times the size, among the three largest parts


def comparisons(
    table: Table, columns: Sequence[str], asked: ReshapeOptions
) -> Iterator[Comparison]:
    numbers = numbers_among(table, columns)
    amounts = [name for name in numbers if not table.column(name).percent]
    if columns and asked.rows_as is RowsAs.RATIO:
        yield Comparison(0.0, _ratios(table, amounts, asked.divisor))
    is_asked = asked.rows_as is RowsAs.SHARES and columns
    if not (is_asked or _are_counts(table, numbers)):
        return
    parts, total, others = parts_and_totals(table, amounts or numbers)
    if len(parts) < 2 and is_asked:
        raise UserError(
            message("no_shares", "Shares need at least two columns of numbers. Choose more.")
        )
    meanings = [table.column(name).meaning for name in parts]
    is_money = any(each.is_money for each in meanings)
    # Parts of one whole are not people beside square miles, nor of quite different sizes.
    is_one_kind = len({each.concepts for each in meanings}) == 1
    is_one_kind |= not any(each.names("measure") for each in meanings)
    sizes = sorted(table.column(name).mean or 0 for name in parts)[-3:]
    are_alike = is_one_kind and not is_money and sizes and sizes[0] > sizes[-1] / _FAR_APART
    of_places = noun_of_rows(table).of in PLACES
    if not (is_asked or sizes_differ(table, (total,) if total else tuple(parts))):
        return
    score = weigh(
        0.35,
        (0.25, total),
        (0.25, of_places),
        (0.12, are_alike),
        (-0.15, is_money),  # how much they spend is what sets customers apart
        (-0.25, len(others) > len(parts) / 2),
    )
    if len(parts) > 1 and (is_asked or not any((table.numbers(n) < 0).any() for n in parts)):
        series = find_series(table, parts, FEWEST_PERIODS)
        how = RowComparison(RowsAs.SHARES, tuple(parts), total, series, tuple(others))
        yield Comparison(min(score, 0.4) if series else score, how)


def _are_counts(table: Table, numbers: list[str]) -> bool:
    heads = (table.numbers(name)[:1_000] for name in numbers)
    is_few = 2 <= len(numbers) <= _MOST_PARTS
    return is_few and not any(((each % 1 > 0) | (each < 0)).any() for each in heads)


def _ratios(table: Table, amounts: list[str], divisor: str | None) -> RowComparison:
    if divisor is None or table.column(divisor).kind is not Kind.NUMBER:
        raise UserError(message("no_divisor", "Choose a column of numbers to divide by."))
    parts = [name for name in amounts if name != divisor]
    if not parts:
        raise UserError(
            message(
                "nothing_to_divide",
                "There is no other column of numbers to divide by “{column}”. Choose some.",
                column=table.title(divisor),
            )
        )
    series = find_series(table, parts, FEWEST_PERIODS)
    return RowComparison(RowsAs.RATIO, tuple(parts), divisor, series)
