"""The one way from a table and settings to an Analysis, for the window and the command line."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from autok_gui.analysis.continuity import carry_over
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Settings
from autok_gui.analysis.solution import Solution
from autok_gui.features.matrix import Features
from autok_gui.features.prepare import prepare
from autok_gui.methods.criterion import CurvePoint
from autok_gui.progress import Progress
from autok_gui.reshape.units import Units
from autok_gui.selection.automatic import decide
from autok_gui.selection.fitting import fit
from autok_gui.selection.offer import first_fit
from autok_gui.selection.recommend import provisional_k
from autok_gui.selection.results import Decision, Judged, Recommendation
from autok_gui.tables.table import Table


@dataclass(frozen=True)
class Watchers:
    """Who wants to hear of results before the end."""

    point: Callable[[CurvePoint], None] = lambda _: None
    provisional: Callable[[Analysis], None] | None = None
    sweep_seconds: Callable[[float], None] = lambda _: None


def analyse(
    source: Table,
    settings: Settings,
    progress: Progress,
    previous: Analysis | None = None,
    watchers: Watchers | None = None,
) -> Analysis:
    """`previous` lends the stages that still hold, and its groups' numbers and names."""
    watchers = watchers or Watchers()
    units = Units.of_rows(source)
    table = units.table
    features = _features(table, settings, progress, previous)
    if previous and features is previous.features and settings.fit == previous.settings.fit:
        if not previous.provisional:
            return replace(previous, settings=settings)
        first = previous.fitted
    else:
        started = time.perf_counter()
        first = fit(features.dataset, first_fit(settings.fit), progress, watchers.point)
        watchers.sweep_seconds(time.perf_counter() - started)
    continued = carry_over(previous, table, progress)

    def analysis_of(decision: Decision, fits: Iterable[Judged]) -> Analysis:
        solutions = {
            each.fitted.options.method: Solution.of(table, features, each) for each in fits
        }
        return continued(Analysis(units, settings, features, solutions, decision).numbered_alike())

    if watchers.provisional and settings.sweeps:
        guess = Recommendation(provisional_k(features.points, first.partitions), None, {}, ())
        watchers.provisional(analysis_of(Decision(first.options.method), [Judged(first, guess)]))
    return analysis_of(*decide(features.dataset, first, settings.fit, settings.choice.k, progress))


def _features(
    table: Table, settings: Settings, progress: Progress, previous: Analysis | None
) -> Features:
    options = settings.preparation(table)
    if previous and previous.table is table and previous.settings.preparation(table) == options:
        return previous.features
    return prepare(table, options, progress)
