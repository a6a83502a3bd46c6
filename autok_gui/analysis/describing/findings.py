"""Each group's outcome and money, where it really differs, and the rule that picks it out."""

import math
from typing import Any

import numpy as np

from autok_gui import lexicon
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats
from autok_gui.i18n import percent, tr
from autok_gui.insight.amounts import AmountShares, amount_columns, likely_amount, share_out
from autok_gui.insight.currencies import currency_of
from autok_gui.insight.differences import FALSE_ALARMS, Difference, find_differences
from autok_gui.insight.grouped_rows import ratio
from autok_gui.insight.outcome import Estimates, Outcome, estimate
from autok_gui.insight.outcome_columns import can_be_outcome, outcome_values
from autok_gui.insight.phrases import quoted, uncapitalised, without
from autok_gui.insight.rule_wording import rule_text
from autok_gui.insight.rules import GroupRule, find_rules
from autok_gui.insight.topics import is_asked, topic_of
from autok_gui.plain_text import one_line
from autok_gui.progress import Progress
from autok_gui.reshape.keys import unit_keys
from autok_gui.reshape.ledger import Ledger
from autok_gui.reshape.plan import RollUp
from autok_gui.reshape.units import Units
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Column

_RULES = "rules"


def outcome_columns(units: Units) -> list[str]:
    """What can be the outcome: the units' own columns, then those of their lines."""
    own = [c.name for c in units.listed.columns if can_be_outcome(units.listed, c.name)]
    if not isinstance(units.plan.step, RollUp):
        return own
    taken = {*units.listed.cells.columns, *units.plan.step.inputs}
    lines = (c.name for c in units.records.columns if c.name not in taken)
    return own + [name for name in lines if can_be_outcome(units.records, name)]


def unit_column_for(units: Units, name: str) -> str:
    """The column that a roll-up built from this one of the lines, or else the same name."""
    step = units.plan.step
    if not isinstance(step, RollUp):
        return name
    if name == step.roles.amount and units.amount:
        return units.amount
    return next((built for built, each in step.measures.items() if each.column == name), name)


def outcome_title(units: Units, name: str) -> str:
    return one_line(
        (units.listed if name in units.listed.cells.columns else units.records).title(name)
    )


def outcome_column(analysis: Analysis) -> str | None:
    units, asked = analysis.units, analysis.settings.outcome
    if asked and asked not in units.listed.cells.columns:
        return asked if asked in outcome_columns(units) else None
    name = analysis.settings.outcome_in(units.listed)
    return None if name in analysis.features.recipe.columns else name


def outcome(analysis: Analysis) -> Outcome | None:
    clustering, units, name = analysis.clustering, analysis.units, outcome_column(analysis)
    if name is None:
        return None
    table = units.listed if name in units.listed.cells.columns else units.records
    column, title = table.column(name), outcome_title(units, name)
    is_summed = table is not units.listed and _adds_up(column)

    def work_out() -> tuple[Estimates, bool, tuple[str, ...]]:
        values, events = outcome_values(table, name)
        is_flag = bool(np.isin(values[np.isfinite(values)], (0, 1)).all())
        if is_summed:
            values = _on_lines_that_count(units, name)
        values = (
            values if table is units.listed else _for_each_unit(units, values, is_flag, is_summed)
        )
        return (
            estimate(values, clustering.labels, clustering.k, clustering.weights),
            is_flag,
            events,
        )

    found, is_flag, events = clustering.remember(("outcome", name), work_out)
    if not math.isfinite(found.overall):
        return None
    if is_summed:
        title = tr("total {column}", column=uncapitalised(title))
    elif len(events) == 1 and lexicon.says(events[0], "outcome"):
        title = one_line(events[0])
    elif len(events) > 1:  # the upper side of a scale
        side = tr("{answer} or above", answer=quoted(one_line(events[0])))
        title = f"{side} ({topic_of((title,), 0).text})"
    elif events:
        title = tr("{column}: {level}", column=title, level=one_line(events[0]))
    elif is_flag:
        title = without("flag_word", without("being", title))
    elif lexicon.means(title, "no_noun"):
        title = tr("{column} score", column=quoted(title))
    elif is_asked(title):
        title = tr("{column} score", column=quoted(topic_of((title,), 0).text))
    in_percent = is_flag or column.percent
    unit = column.unit or clustering.remember(("currency", name), lambda: currency_of(units, name))
    if not (unit or in_percent) and lexicon.says(title, "percent_last") and found.overall > 1:
        unit = "%"
    return Outcome(**vars(found), column=name, title=title, in_percent=in_percent, unit=unit)


def _adds_up(column: Column) -> bool:
    meaning = column.meaning
    is_sum = meaning.role in (Role.AMOUNT, Role.QUANTITY) or meaning.names("profit")
    return is_sum and not column.percent and not meaning.names("rate", "average")


def _on_lines_that_count(units: Units, name: str) -> Floats:
    """Without cancelled lines, copies and quotes, as the total amount is."""
    step = units.plan.step
    assert isinstance(step, RollUp)
    ledger = Ledger(units.records, step.roles, unit_keys(units.records, step.naming))
    values = units.records.numbers(name)
    counts = (ledger.codes >= 0) & ~np.isnan(ledger.standing(name))
    return np.where(counts | np.isnan(values), values, 0)


def _for_each_unit(units: Units, values: Floats, is_flag: bool, is_summed: bool) -> Floats:
    """The sum or mean of its lines. What happens once at most, such as leaving, did or did not."""
    assert units.unit_of_row is not None
    known = np.isfinite(values) & (units.unit_of_row >= 0)
    unit, count = units.unit_of_row[known], units.table.row_count
    sums, lines = np.bincount(unit, values[known], count), np.bincount(unit, minlength=count)
    is_once = is_flag and sums.max(initial=0) <= 1
    return ratio(sums, np.minimum(lines, 1) if is_summed or is_once else lines)


def amount_column(analysis: Analysis) -> str | None:
    """The user's choice, of which "" is none; or else the likeliest amount."""
    asked, units = analysis.settings.amount, analysis.units
    if asked == "":
        return None
    if asked is not None and asked in amount_columns(units.listed):
        return asked
    parts = units.series.columns if units.series else units.alike
    return analysis.clustering.remember(
        "amount", lambda: units.amount or likely_amount(units.listed, parts)
    )


def amount_shares(analysis: Analysis) -> AmountShares | None:
    """In the user's own numbers, even where rows are compared by shares or shape."""
    clustering, table, name = analysis.clustering, analysis.units.listed, amount_column(analysis)
    if name is None:
        return None
    return clustering.remember(
        ("amount", name),
        lambda: share_out(table, name, clustering.labels, clustering.k, clustering.weights),
    )


def amount_words(analysis: Analysis, found: AmountShares) -> str:
    """What follows "58% of"."""
    words = uncapitalised(one_line(amount_title(analysis, found.column)))
    return tr("the groups' {amount}", amount=words) if found.partial else words


def amount_title(analysis: Analysis, name: str) -> str:
    """The customers' total sales are just "sales"."""
    units = analysis.units
    return units.amount_title if name == units.amount else units.listed.title(name)


def rules(analysis: Analysis, progress: Progress) -> tuple[GroupRule | None, ...]:
    """By label. Slow until `rules_so_far` has them."""
    clustering = analysis.clustering
    profile = clustering.profile(progress)
    return clustering.remember(
        _RULES, lambda: find_rules(analysis.table, clustering.labels, profile, progress)
    )


def rules_so_far(analysis: Analysis) -> tuple[GroupRule | None, ...] | None:
    return rules(analysis, Progress()) if analysis.clustering.knows(_RULES) else None


def differences(analysis: Analysis, progress: Progress) -> dict[str, Difference]:
    """By the name of a profile column. Slow the first time."""
    clustering, recipe = analysis.clustering, analysis.features.recipe
    profile, made = clustering.profile(progress), set(recipe.columns)
    made |= {copy for copy, original in recipe.weighing.copies.items() if original in made}
    name = outcome_column(analysis)
    return clustering.remember(
        ("differences", name),
        lambda: find_differences(analysis.table, clustering.labels, profile, made, progress, name),
    )


def differences_note() -> str:
    return tr(
        "▲ higher, ▼ lower or ● otherwise different from the other rows, beyond chance: the risk "
        "that any mark is luck is under {risk}. Columns that made the groups differ by "
        "construction, so they are not tested.",
        risk=percent(FALSE_ALARMS),
    )


def group_json(analysis: Analysis, label: int) -> dict[str, Any]:
    """A group's findings as plain values."""
    found, rule = amount_shares(analysis), rules(analysis, Progress())[label]
    rates = outcome(analysis)
    value, low, high = (
        (
            None if math.isnan(each[label]) else each[label]
            for each in (rates.values, rates.lows, rates.highs)
        )
        if rates
        else (None, None, None)
    )
    return {
        "share": analysis.clustering.shares[label],
        "outcome": value,
        "outcome_interval": None if low is None else [low, high],
        "worth": found
        and {"column": found.column, "total": found.totals[label], "share": found.shares[label]},
        "rule": rule
        and {"text": rule_text(rule), "precision": rule.precision, "recall": rule.recall},
        "differences": [
            {
                "column": name,
                "effect": each.effects[label],
                "p_value": None if each.p_values is None else each.p_values[label],
                "raw_p_value": None if each.raw_p_values is None else each.raw_p_values[label],
                "marked": each.marked[label],
            }
            for name, each in differences(analysis, Progress()).items()
            if math.isfinite(each.effects[label])
        ],
    }
