"""What each group is worth, where it really differs, and the rule that picks it out."""

import math
from typing import Any

from autok_gui.analysis.result import Analysis
from autok_gui.features.survey_weight import row_weights
from autok_gui.i18n import percent, tr
from autok_gui.insight.differences import FALSE_ALARMS, Difference, find_differences
from autok_gui.insight.rule_wording import rule_text
from autok_gui.insight.rules import GroupRule, find_rules
from autok_gui.insight.worth import Worth, amount_columns, find_worth, likely_amount
from autok_gui.progress import Progress

_RULES = "rules"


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


def worth(analysis: Analysis) -> Worth | None:
    """In the user's own numbers, even where rows are compared by shares or shape."""
    clustering, table, name = analysis.clustering, analysis.units.listed, amount_column(analysis)
    if name is None:
        return None
    weights = row_weights(analysis.table, analysis.features.recipe.weight)
    return clustering.remember(
        ("worth", name), lambda: find_worth(table, name, clustering.labels, clustering.k, weights)
    )


def amount_title(analysis: Analysis, name: str) -> str:
    """What follows "58% of": the customers' total sales are just "sales"."""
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
    return clustering.remember(
        "differences",
        lambda: find_differences(analysis.table, clustering.labels, profile, made, progress),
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
    found, rule = worth(analysis), rules(analysis, Progress())[label]
    return {
        "share": analysis.clustering.shares[label],
        "worth": found
        and {"column": found.column, "total": found.totals[label], "share": found.shares[label]},
        "rule": rule
        and {"text": rule_text(rule), "precision": rule.precision, "recall": rule.recall},
        "differences": [
            {
                "column": name,
                "effect": each.effects[label],
                "p_value": None if each.p_values is None else each.p_values[label],
                "marked": each.marked[label],
            }
            for name, each in differences(analysis, Progress()).items()
            if math.isfinite(each.effects[label])
        ],
    }
