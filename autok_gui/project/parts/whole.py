"""A whole project, from its parts."""

from dataclasses import dataclass
from typing import Literal

from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Settings
from autok_gui.analysis.solution import Solution
from autok_gui.features.matrix import Features
from autok_gui.project.parts.convert import require
from autok_gui.project.parts.features import (
    StoredFeatures,
    StoredPreparing,
    load_features,
    load_preparing,
    store_features,
    store_preparing,
)
from autok_gui.project.parts.fit import (
    StoredFit,
    StoredFitOptions,
    load_fit,
    load_options,
    store_fit,
    store_options,
)
from autok_gui.project.parts.presentation import (
    StoredPresentation,
    load_presentation,
    store_presentation,
)
from autok_gui.project.parts.revision import StoredRevision, load_revision, store_revision
from autok_gui.project.parts.selection import (
    StoredChoice,
    StoredDecision,
    StoredRecommendation,
    load_choice,
    load_decision,
    load_recommendation,
    store_choice,
    store_decision,
    store_recommendation,
)
from autok_gui.project.parts.units import StoredUnits, load_units, store_units
from autok_gui.selection.goal import Goal
from autok_gui.selection.results import Judged, fit_keys
from autok_gui.tables.table import Table


@dataclass(frozen=True, eq=False)
class StoredSolution:
    fit: StoredFit
    recommendation: StoredRecommendation
    numbers: dict[int, tuple[int, ...]]  # by k, the number shown for each label


@dataclass(frozen=True, eq=False)
class StoredProject:
    units: StoredUnits
    preparing: StoredPreparing
    features: StoredFeatures
    request: StoredFitOptions
    solutions: tuple[StoredSolution, ...]
    decision: StoredDecision
    choice: StoredChoice
    presentation: StoredPresentation
    revision: StoredRevision | None = None
    goal: Literal["auto", "segments", "natural"] = "natural"


def store_whole(analysis: Analysis) -> StoredProject:
    settings = analysis.settings
    return StoredProject(
        store_units(analysis),
        store_preparing(settings.prepare),
        store_features(analysis.features),
        store_options(settings.fit),
        tuple(map(_store_solution, analysis.solutions.values())),
        store_decision(analysis.decision),
        store_choice(settings.choice),
        store_presentation(analysis),
        store_revision(analysis.revision) if analysis.revision else None,
        settings.goal.value,
    )


def load_whole(stored: StoredProject) -> Analysis:
    settings = Settings(
        prepare=load_preparing(stored.preparing),
        fit=load_options(stored.request),
        goal=Goal(stored.goal),
        choice=load_choice(stored.choice),
    )
    grouped, settings = load_units(stored.units, settings)
    prepared = load_features(stored.features, grouped.table)
    loaded = [_load_solution(each, grouped.table, prepared) for each in stored.solutions]
    solutions = dict(zip(fit_keys(each.fitted for each in loaded), loaded, strict=True))
    decision = load_decision(stored.decision)
    require(decision.method in solutions)
    require(all(each.k in solutions[each.method].clusterings for each in decision.alternatives))
    if (split := decision.natural_split) and split.column is not None:
        require(split.column in grouped.table.cells.columns)
        require(split.row is not None and 0 <= split.row < grouped.table.row_count)
    analysis = Analysis(grouped, settings, prepared, solutions, decision)
    if stored.revision:
        analysis = load_revision(stored.revision, analysis)
    return load_presentation(stored.presentation, analysis)


def _store_solution(solution: Solution) -> StoredSolution:
    found = store_recommendation(solution.recommendation)
    return StoredSolution(store_fit(solution.fitted), found, dict(solution.numbers))


def _load_solution(stored: StoredSolution, table: Table, prepared: Features) -> Solution:
    fitted = load_fit(stored.fit, prepared.points)
    found = load_recommendation(stored.recommendation)
    require(all(len(stored.numbers[each.k]) == each.k for each in fitted.partitions))
    require(found.k in {each.k for each in fitted.partitions})
    return Solution.of(table, prepared, Judged(fitted, found), stored.numbers)
