"""Roll order lines up into one row for each customer.

The default measures are those of RFM analysis: recency, frequency and monetary value.
"""

from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.reshape.derived import (
    DESCRIBES,
    SUM_DIGITS,
    Made,
    carried_columns,
    last_filled,
    legible,
    numbers_column,
    recounted,
    table_of,
)
from autok_gui.reshape.keys import joined_names, plain_identifiers
from autok_gui.reshape.ledger import Ledger
from autok_gui.reshape.measures import wording
from autok_gui.reshape.options import Measure, Summary
from autok_gui.reshape.plan import RollUp
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Meaning, Role
from autok_gui.tables.table import Table

_ROLES = {Summary.TOTAL: Role.AMOUNT, Summary.TYPICAL: Role.MONEY}
_ROLLING_UP = message("rolling_up", "Adding up the lines")


def roll_up(ledger: Ledger, step: RollUp, progress: Progress) -> Table:
    records = ledger.records
    made = carried_columns(records, step.per, step.carried, ledger.keys, ledger.latest_rows)
    if step.told_apart_by:
        names = joined_names(records, step.naming, ledger.keys.first_rows).alias(step.per)
        others = (Made(replace(each.column, names_rows=False), each.cells) for each in made[1:])
        made = [Made(replace(made[0].column, names_rows=True), names), *others]
    built, likenesses = [], _likenesses(ledger, step)
    for done, (name, measure) in enumerate(step.measures.items()):
        progress.report(done / len(step.measures), _ROLLING_UP)
        one = likenesses.get(name) or _built(ledger, name, measure)
        aside = DESCRIBES if name in step.describing else one.column.set_aside
        built.append(Made(replace(one.column, set_aside=aside), one.cells))
    naming = [each for each in made if each.column.name == step.per or each.column.names_rows]
    rest = [each for each in made if each not in naming]
    table = table_of(records, [*naming, *built, *rest], ("per", step.per))
    return recounted(table, [step.per, *step.carried])


def _likenesses(ledger: Ledger, step: RollUp) -> dict[str, Made]:
    """A landmark that the lines lack leaves its column blank."""
    if not step.likenesses:
        return {}
    records, measures = ledger.records, [step.measures[name] for name in step.likenesses]
    products = plain_identifiers(records.cells[step.per].gather(ledger.keys.first_rows))
    places = {product: place for place, product in enumerate(products)}
    wanted = plain_identifiers(pl.Series([each.level for each in measures]))
    present = [at for at, product in enumerate(wanted) if product in places]
    values = np.full((len(products), len(measures)), np.nan)
    landmarks = [places[wanted[at]] for at in present]
    values[:, present] = ledger.baskets(measures[0].column).likeness(landmarks).round(3)
    return {
        name: numbers_column(
            name, column, wording=wording(measure, step.roles, records.title), set_aside=None
        )
        for name, measure, column in zip(step.likenesses, measures, values.T, strict=True)
    }


def _built(ledger: Ledger, name: str, measure: Measure) -> Made:
    records = ledger.records
    title = wording(measure, ledger.roles, records.title)
    source = records.column(measure.column) if measure.column else None
    if source and measure.summary is Summary.LATEST and source.kind is not Kind.NUMBER:
        cells = last_filled(records.cells[source.name], ledger.keys, ledger.latest_rows)
        column = replace(source, name=name, wording=title, own_name="", short_name="")
        return Made(replace(column, set_aside=DESCRIBES, names_rows=False), cells.alias(name))
    is_average = measure.summary in (Summary.MEAN, Summary.LATEST)
    percent = measure.summary is Summary.SHARE or bool(source and source.percent and is_average)
    values = pl.Series(ledger.summary(measure)).round_sig_figs(SUM_DIGITS).to_numpy()
    if measure.summary in (Summary.TYPICAL, Summary.MEAN, Summary.SHARE):
        values = legible(values)
    meaning = Meaning(_ROLES.get(measure.summary, Role.MEASUREMENT), sure=1.0)
    if source and measure.summary in (Summary.SUM, Summary.MEAN, Summary.LATEST):
        is_mean_amount = is_average and source.meaning.role is Role.AMOUNT
        meaning = replace(source.meaning, role=Role.MONEY) if is_mean_amount else source.meaning
    return numbers_column(name, values, wording=title, percent=percent, meaning=meaning)
