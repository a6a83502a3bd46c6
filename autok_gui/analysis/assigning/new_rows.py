"""Bring another table into the form that an analysis was fitted on, and check that it fits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.assigning import magnitudes
from autok_gui.analysis.assigning.matching import match_among, read_alike, require_columns
from autok_gui.analysis.assigning.moves import identifiers, shared_codes
from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.records import records_for
from autok_gui.analysis.result import Analysis
from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress
from autok_gui.reshape import statements
from autok_gui.reshape.build import narrowed, with_comparison
from autok_gui.reshape.keys import NO_UNIT
from autok_gui.reshape.options import RowsAs, UnitOptions
from autok_gui.reshape.periods import can_split, used_days
from autok_gui.reshape.plan import RollUp
from autok_gui.reshape.replay import listed_inputs, record_inputs, renamed_comparison, replayed
from autok_gui.reshape.swap import swapped
from autok_gui.reshape.units import Units
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

_SPANS_APART = 1.5  # a count of orders over 18 months is no longer like one over 12


@dataclass(frozen=True)
class AssignOptions:
    units_confirmed: bool = False  # place rows even if a column seems to be in other units
    filtered: bool = True  # leave out the rows that the original's "keep" choices would
    match_by: str | None = None  # the original's identifier; None lets AutoK pick, "" matches none


@dataclass(frozen=True, eq=False)
class NewRows:
    units: Units
    names: Mapping[str, str]  # the column of `units.table` for each of the original's
    notices: tuple[Message, ...]


def records_of(analysis: Analysis, source: Table, progress: Progress) -> Table:
    """The table whose columns stand for the original's."""
    units = analysis.units
    if units.records is units.source:
        return source
    if units.plan.asked.swap:
        return swapped(source, progress, like=units)
    return records_for(source, UnitOptions(reading=units.rows_as), progress)


def needed_columns(
    analysis: Analysis, filtered: bool = True, columns: Sequence[str] = ()
) -> tuple[str, ...]:
    return record_inputs(analysis.units, columns or analysis.features.recipe.columns, filtered)


def new_rows(
    analysis: Analysis,
    source: Table,
    names: Mapping[str, str],
    options: AssignOptions,
    progress: Progress,
    columns: Sequence[str] = (),
) -> NewRows:
    """`columns` are those that will place the rows, if not all that the groups were found on."""
    original, columns = analysis.units, columns or analysis.features.recipe.columns
    is_own = source is original.source  # its later period
    records = original.records if is_own else records_of(analysis, source, progress)
    needed = needed_columns(analysis, options.filtered, columns)
    require_columns(needed_columns(analysis, False, columns), records, names)
    _require_rule_columns(needed, records, names)
    require_columns(needed, records, names)
    typed = records
    if not is_own:
        typed = read_alike(original, records, {name: names[name] for name in needed}, progress)
    start = Units(typed if records is source else source, typed, typed, typed)
    units = replayed(original, start, names, options.filtered, progress)
    if options.filtered and original.plan.asked.picked is not None:
        units = _without_unpicked(analysis, units, names)

    compared = listed_inputs(original, columns)
    listed_names = dict(names)
    if original.rolled_up:
        listed_names = match_among(original, original.listed, units.listed) | listed_names
        require_columns(compared, units.listed, listed_names)
    mismatches = [] if is_own else [*_mismatches(analysis, units, listed_names, compared)]
    if mismatches and not options.units_confirmed:
        raise UserError(magnitudes.refusal(mismatches))
    units = with_comparison(units, renamed_comparison(original.plan.comparison, listed_names))
    notices = (
        *([magnitudes.confirmed(mismatches)] if mismatches else []),
        *_about_span(original, units),
        *_about_periods(original, listed_names),
        *units.listed.notices,
    )
    return NewRows(units, listed_names, notices)


def _without_unpicked(analysis: Analysis, units: Units, names: Mapping[str, str]) -> Units:
    """A selection on the map holds for those whom it left out; newcomers were never offered."""
    original, key = analysis.units, next(identifiers(analysis), None)
    if key not in names or key is None or original.unit_of_row is None:
        return units
    old, new, _ = shared_codes(original.records.cells[key], units.listed.cells[names[key]])
    is_out = original.unit_of_row == NO_UNIT
    keep = ~np.isin(new, np.setdiff1d(old[is_out], [*old[~is_out], NO_UNIT]))
    if keep.all() or not keep.any():
        return units
    said = statements.about_picking(units.noun, int(keep.sum()), len(keep))
    return narrowed(units, keep, "picked", said)


def _mismatches(
    analysis: Analysis, units: Units, names: Mapping[str, str], checked: Sequence[str]
) -> Iterator[magnitudes.Mismatch]:
    original, labels, step = analysis.units, analysis.clustering.labels, analysis.units.plan.step
    if original.rows_as is RowsAs.LOG_COUNTS:  # a gene may well be a hundred times as common
        return iter(())
    old, new = original.listed, units.listed
    if isinstance(step, RollUp):
        # Totals also grow with the span of time, so the lines' own amounts are compared.
        old, new, labels = original.records, units.records, original.spread_labels(labels, UNPLACED)
        checked = tuple(name for name in needed_columns(analysis, False) if name != step.per)
    numbers = [name for name in checked if old.column(name).kind is Kind.NUMBER]
    found = {
        name: each
        for name in numbers
        if (
            each := magnitudes.mismatch(
                names[name], old.numbers(name), labels, new.numbers(names[name])
            )
        )
    }
    how = original.plan.comparison
    # Shares and shapes are the same in any unit, as long as all their columns are in it.
    if how.rows_as is not RowsAs.VALUES and magnitudes.move_together(
        [(old.numbers(name), new.numbers(names[name])) for name in how.inputs if name in numbers]
    ):
        found = {name: each for name, each in found.items() if name not in how.inputs}
    return iter(found.values())


def _about_span(original: Units, units: Units) -> Iterator[Message]:
    if original.rows_as is RowsAs.TOGETHER:  # no counts or totals are compared
        return
    before, now = _span(original), _span(units)
    if before and now and not 1 / _SPANS_APART < now / before < _SPANS_APART:
        yield message(
            "span_differs",
            "The new lines cover {now} days and the original’s {before}, so their counts and "
            "totals are not alike, and many will seem to have moved. Use lines from a span as "
            "long as the original’s.",
            now=now,
            before=before,
        )


def _span(units: Units) -> int:
    dates = used_days(units) if can_split(units.plan.step) else ()
    return int(np.ptp(dates)) + 1 if len(dates) else 0


def _about_periods(original: Units, names: Mapping[str, str]) -> Iterator[Message]:
    old = original.series.columns if original.series else ()
    if old and names.get(old[0], old[0]) != old[0] and old[-1] in names:
        yield message(
            "periods_matched",
            "“{first}” to “{last}” stand for the original’s “{old_first}” to “{old_last}”.",
            first=names[old[0]],
            last=names[old[-1]],
            old_first=old[0],
            old_last=old[-1],
        )


def _require_rule_columns(needed: Sequence[str], records: Table, names: Mapping[str, str]) -> None:
    if lacking := [name for name in needed if names.get(name) not in records.cells.columns]:
        raise UserError(
            message(
                "rule_column_missing",
                "“{name}” lacks “{column}”, by which rows were kept. Say which column stands for "
                "it, or place all the rows.",
                name=records.name,
                column=lacking[0],
            )
        )
