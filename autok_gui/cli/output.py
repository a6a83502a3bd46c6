"""Results as JSON, and in words."""

import json
from collections.abc import Iterable
from typing import Any

from autok_gui.analysis.assign import Assignment
from autok_gui.analysis.offers import how_found, other_answers
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.summary import all_notices, headline, verdict_in_words
from autok_gui.i18n import number, percent, tr, trn
from autok_gui.insight.wording import describe
from autok_gui.methods.criterion import l_total
from autok_gui.notices import Message
from autok_gui.progress import Progress

Facts = dict[str, Any]
_MOST_COLUMNS_NAMED = 20


def as_json(facts: Facts) -> str:
    """Pure ASCII, since PowerShell decodes a pipe in the console's code page."""
    return json.dumps(facts, default=lambda scalar: scalar.item())


def analysis_facts(analysis: Analysis) -> Facts:
    used, alpha, fitted = analysis.features.recipe.columns, analysis.alpha, analysis.fitted
    names, profile = analysis.names(Progress()), analysis.clustering.profile(Progress())
    facts = {
        "rows": analysis.table.row_count,
        "columns": [
            {
                "name": column.name,
                "kind": column.kind,
                "used": column.name in used,
                "missing": column.missing,
                "mean": column.mean,
                "set_aside": column.set_aside and str(column.set_aside),
            }
            for column in analysis.table.columns
        ],
        "method": analysis.method.key,
        "k": analysis.k,
        "alpha": alpha,
        "verdict": analysis.verdict,
        "recommended_k": analysis.recommendation.k,
        "runner_up": analysis.recommendation.runner_up,
        "reason": analysis.decision.reason and str(analysis.decision.reason),
        "alternatives": [vars(each) for each in analysis.decision.alternatives],
        "curve": [
            {"k": point.k, "l1": point.l1, "l2": point.l2, "l_total": l_total(point, alpha or 0)}
            for point in analysis.curve
        ],
        "groups": [
            {
                "number": group.number,
                "name": names[group.label],
                "size": group.size,
                "description": describe(profile, group.label),
            }
            for group in analysis.groups_in_order
        ],
        "outliers": analysis.clustering.outliers,
        "scores": _scores(analysis),
        "notices": _notices(all_notices(analysis)),
    }
    return {**fitted.options.values, **facts}


def analysis_in_words(analysis: Analysis) -> str:
    names, profile = analysis.names(Progress()), analysis.clustering.profile(Progress())
    lines = [
        headline(analysis),
        verdict_in_words(analysis),
        *filter(None, [how_found(analysis), _also(analysis)]),
        tr("Columns used: {columns}", columns=_columns_used(analysis)),
        "",
    ]
    for group in analysis.groups_in_order:
        lines.append(f"{group.number}. {names[group.label]}: {_size(group.size, group.share)}")
        lines.append(f"   {describe(profile, group.label)}")
    if outliers := analysis.clustering.outliers:
        lines.append(tr("Outliers") + ": " + _size(outliers, outliers / analysis.table.row_count))
    if column := analysis.settings.compare_with:
        agreement = analysis.clustering.agreement(column)
        scores = {"ari": number(agreement.ari), "ami": number(agreement.ami)}
        lines += ["", tr("Against “{column}”: ARI {ari}, AMI {ami}", column=column, **scores)]
    return "\n".join([*lines, *_notice_lines(all_notices(analysis))])


def assignment_facts(assignment: Assignment) -> Facts:
    names = assignment.analysis.names(Progress())
    return {
        "rows": assignment.table.row_count,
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
        "notices": _notices(assignment.notices),
    }


def assignment_in_words(assignment: Assignment) -> str:
    names = assignment.analysis.names(Progress())
    lines = [
        tr(
            "{number}. {name}: {size}, before {before}",
            number=shift.group.number,
            name=names[shift.group.label],
            size=_size(shift.size, shift.share),
            before=percent(shift.group.share),
        )
        for shift in assignment.shifts
    ]
    return "\n".join([*lines, *_notice_lines(assignment.notices)])


def _columns_used(analysis: Analysis) -> list[str]:
    names = analysis.features.recipe.columns
    titles = [analysis.table.title(name) for name in names[:_MOST_COLUMNS_NAMED]]
    others = len(names) - len(titles)
    return [*titles, tr("{n} more", n=others)] if others else titles


def _also(analysis: Analysis) -> str:
    others = [offer.about for offer in other_answers(analysis)]
    return tr("Also:") + " " + ", ".join(others) if others else ""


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


def _size(rows: int, share: float) -> str:
    return trn("{n} row ({share})", "{n} rows ({share})", rows, share=percent(share))


def _notices(notices: Iterable[Message]) -> list[Facts]:
    return [{"code": notice.code, "text": str(notice)} for notice in notices]


def _notice_lines(notices: Iterable[Message]) -> list[str]:
    lines = [f"- {notice}" for notice in notices]
    return ["", *lines] if lines else []
