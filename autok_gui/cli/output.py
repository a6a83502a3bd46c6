"""Results as JSON, and in words."""

import json
from collections.abc import Iterable
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from autok_gui.analysis.assigning.assign import Assignment
from autok_gui.analysis.assigning.later import later_assignment
from autok_gui.analysis.describing.cards import Card, cards
from autok_gui.analysis.describing.column_roles import column_reasons, column_roles
from autok_gui.analysis.describing.findings import group_json, outcome_column
from autok_gui.analysis.describing.key_finding import key_finding
from autok_gui.analysis.describing.offers import GoalOffer, how_found, other_answers, other_goal
from autok_gui.analysis.describing.summary import all_notices
from autok_gui.analysis.describing.verdict import (
    group_jaccard,
    headline,
    structure,
    verdict_in_words,
)
from autok_gui.analysis.model_fit import ModelTable, class_facts, fit_facts, model_tables
from autok_gui.analysis.result import Analysis
from autok_gui.cli.moves import move_facts, move_lines
from autok_gui.i18n import number, tr
from autok_gui.insight.grouped_rows import without_noise
from autok_gui.insight.percentages import percentages
from autok_gui.methods.criterion import l_total
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import Message
from autok_gui.progress import Progress
from autok_gui.reshape.nouns import Noun
from autok_gui.reshape.units import Units
from autok_gui.tables.table import Column, Table

Facts = dict[str, Any]
_MOST_COLUMNS_NAMED = 20


def as_json(facts: Facts) -> str:
    """Pure ASCII, since PowerShell decodes a pipe in the console's code page."""
    return json.dumps(facts, default=lambda scalar: scalar.item())


def analysis_facts(analysis: Analysis) -> Facts:
    alpha, fitted, units = analysis.alpha, analysis.fitted, analysis.units
    analysis.clustering.describe(Progress())
    described = {card.label: card for card in cards(analysis)}
    facts = {
        **_unit_facts(units),
        "rows_as": units.rows_as,
        "columns": _column_facts(analysis),
        "goal": analysis.goal,
        "method": analysis.method.key,
        "k": analysis.k,
        "alpha": alpha,
        "verdict": analysis.verdict,
        "structure": structure(analysis),
        "recommended_k": analysis.recommendation.k,
        "runner_up": analysis.recommendation.runner_up,
        "reason": analysis.decision.reason and str(analysis.decision.reason),
        "alternatives": _alternatives(analysis),
        "curve": [
            {"k": point.k, "l1": point.l1, "l2": point.l2, "l_total": l_total(point, alpha or 0)}
            for point in analysis.curve
        ],
        "outcome": outcome_column(analysis),
        "finding": key_finding(analysis),
        "groups": [
            {
                "number": group.number,
                "name": described[group.label].name,
                "size": group.size,
                "stability": group_jaccard(analysis, group.label),
                "description": " ".join(described[group.label].sentences),
                **group_json(analysis, group.label),
            }
            for group in analysis.groups_in_order
        ],
        "outliers": analysis.clustering.outliers,
        "scores": _scores(analysis),
        "fit": fit_facts(analysis),
        "classes": class_facts(analysis),
        **move_facts(later_assignment(analysis, Progress())),
        "notices": _notices(all_notices(analysis)),
    }
    return {**fitted.options.values, **facts}


def _alternatives(analysis: Analysis) -> list[Facts]:
    decision, goal = analysis.decision, analysis.goal
    found = [
        {
            "method": each.method_key,
            "k": each.k,
            "goal": goal,
            "options": ["--goal", goal, "--alternative", str(number)],
        }
        for number, each in enumerate(decision.alternatives, 1)
    ]
    if (split := decision.natural_split) and (offer := other_goal(analysis)):
        natural = {"method": split.method, "k": split.k, "goal": offer.goal, "text": offer.text}
        found.append({**natural, "options": _options_for(offer)})
    return found


def _unit_facts(units: Units) -> Facts:
    return {
        "rows": units.records.row_count,
        "unit": {"per": units.per, "count": units.table.row_count},
    }


def _column_facts(analysis: Analysis) -> list[Facts]:
    """In the user's own numbers, also where shares or shapes were clustered."""
    table, settings, recipe = analysis.table, analysis.settings, analysis.features.recipe
    roles, reasons = column_roles(table, settings), column_reasons(table, settings, recipe)
    listed, facts = {column.name: column for column in analysis.units.listed.columns}, []
    in_use = set(recipe.columns)
    for column in table.columns:
        own, used = listed.get(column.name, column), column.name in in_use
        reason = str(reasons[column.name]) if column.name in reasons else None
        facts.append(
            {
                "name": column.name,
                "title": column.title,
                "kind": column.kind,
                "role": roles[column.name],
                "used": used,
                "missing": own.missing,
                "base": table.base(column.name),
                "mean": _mean(analysis.units.listed, own),
                "set_aside": None if used else reason,
                "note": reason if used else None,
                "levels": column.levels,
                "missing_codes": own.missing_codes,
            }
        )
    return facts


def _mean(table: Table, column: Column) -> float | None:
    if not column.mean or abs(column.mean) > 1e-6:
        return column.mean
    scale = float(np.nanmean(np.abs(table.numbers(column.name))))
    return float(without_noise(np.array(column.mean), scale))


def analysis_in_words(analysis: Analysis) -> str:
    analysis.clustering.describe(Progress())
    lines = [
        headline(analysis),
        verdict_in_words(analysis),
        *filter(None, [how_found(analysis), _also(analysis), _natural_split(analysis)]),
        tr("Columns used: {columns}", columns=_columns_used(analysis)),
        "",
        key_finding(analysis),
    ]
    for card in cards(analysis):
        lines += _card_lines(card)
    lines += move_lines(later_assignment(analysis, Progress()))
    for table in model_tables(analysis):
        lines += ["", table.title, *_table_lines(table), table.caption]
    if column := analysis.settings.compare_with:
        agreement = analysis.clustering.agreement(column)
        scores = {"ari": number(agreement.ari), "ami": number(agreement.ami)}
        lines += ["", tr("Against “{column}”: ARI {ari}, AMI {ami}", column=column, **scores)]
    return "\n".join([*lines, *_notice_lines(all_notices(analysis))])


def _card_lines(card: Card) -> list[str]:
    name = card.name if card.label == OUTLIER else f"{card.badge}. {card.name}"
    figures = [
        f"{each.phrase} ({each.interval})" if each.interval else each.phrase
        for each in filter(None, (card.outcome, card.money))
    ]
    details = filter(None, (", ".join(figures), " ".join(card.sentences)))
    size = _size(card.noun, card.size, card.share_phrase)
    return [f"{name}: {size}", *(f"   {text}" for text in details)]


def assignment_facts(assignment: Assignment) -> Facts:
    names = assignment.analysis.names(Progress())
    return {
        **_unit_facts(assignment.units),
        "unlike": assignment.unlike.sum(),
        "groups": [
            {
                "number": shift.group.number,
                "name": names[shift.group.label],
                "size": shift.size,
                "share": shift.share,
                "share_before": shift.group.share,
            }
            for shift in assignment.shifts
        ],
        **move_facts(assignment),
        "notices": _notices(assignment.notices),
    }


def assignment_in_words(assignment: Assignment) -> str:
    names, shifts = assignment.analysis.names(Progress()), assignment.shifts
    now, before = (
        percentages([s.share for s in shifts]),
        percentages([s.group.share for s in shifts]),
    )
    lines = [
        tr(
            "{number}. {name}: {size}, before {before}",
            number=shift.group.number,
            name=names[shift.group.label],
            size=_size(assignment.units.noun, shift.size, now[at]),
            before=before[at],
        )
        for at, shift in enumerate(shifts)
    ]
    lines += move_lines(assignment)
    return "\n".join([*lines, *_notice_lines(assignment.notices)])


def _columns_used(analysis: Analysis) -> list[str]:
    names = analysis.features.recipe.columns
    titles = [analysis.table.title(name) for name in names[:_MOST_COLUMNS_NAMED]]
    others = len(names) - len(titles)
    return [*titles, tr("{n} more", n=others)] if others else titles


def _also(analysis: Analysis) -> str:
    others = [offer.about for offer in other_answers(analysis)]
    return tr("Also:") + " " + ", ".join(others) if others else ""


def _natural_split(analysis: Analysis) -> str:
    offer = other_goal(analysis)
    return f"{offer.text} ({' '.join(_options_for(offer))})" if offer else ""


def _options_for(offer: GoalOffer) -> list[str]:
    return ["--goal", offer.goal, *(["--k", str(offer.choice.k)] if offer.choice.k else [])]


def _table_lines(table: ModelTable) -> list[str]:
    rows = [table.head, *table.rows]
    widths = [max(map(_cells_taken, column)) for column in zip(*rows, strict=True)]
    lines = []
    for heading, *figures in rows:
        line = heading + " " * (widths[0] - _cells_taken(heading))
        for figure, width in zip(figures, widths[1:], strict=True):
            line += " " * (2 + width - _cells_taken(figure)) + figure
        lines.append(f"   {line}")
    return lines


def _cells_taken(text: str) -> int:
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def _scores(analysis: Analysis) -> Facts:
    silhouette = analysis.clustering.silhouette(Progress())
    scores: Facts = {
        "silhouette": silhouette.mean if silhouette else None,
        "silhouette_sample": silhouette.sampled if silhouette else None,
    }
    if column := analysis.settings.compare_with:
        agreement = analysis.clustering.agreement(column)
        scores |= {"ari": agreement.ari, "ami": agreement.ami}
    return scores


def _size(noun: Noun, count: int, share: str) -> str:
    return f"{noun.count(count)} ({share})" if share else str(noun.count(count))


def _notices(notices: Iterable[Message]) -> list[Facts]:
    return [{"code": notice.code, "text": str(notice)} for notice in notices]


def _notice_lines(notices: Iterable[Message]) -> list[str]:
    lines = [f"- {notice}" for notice in notices]
    return ["", *lines] if lines else []
