"""The one way from a table and settings to an Analysis, for the window and the command line."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from autok_gui.analysis.continuity import carry_over
from autok_gui.analysis.identity import number_all, numbers_by_size
from autok_gui.analysis.result import Analysis, clusterings_of
from autok_gui.analysis.settings import Settings
from autok_gui.arrays import Floats
from autok_gui.features.matrix import Features
from autok_gui.features.prepare import prepare
from autok_gui.methods.affinity.fit import fit_affinity
from autok_gui.methods.criterion import CurvePoint
from autok_gui.methods.dbscan.fit import fit_dbscan
from autok_gui.methods.hierarchical.fit import fit_hierarchical
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import MOST_GROUPS, FitOptions, Method
from autok_gui.methods.results import Fitted, Partition, Recommendation
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.selection.chance import discount_chance
from autok_gui.selection.recommend import provisional_k, recommend
from autok_gui.tables.table import Table


@dataclass(frozen=True)
class Watchers:
    """Who wants to hear of results before the end."""

    point: Callable[[CurvePoint], None] = lambda _: None
    provisional: Callable[[Analysis], None] | None = None
    sweep_seconds: Callable[[float], None] = lambda _: None


def analyse(
    table: Table,
    settings: Settings,
    progress: Progress,
    previous: Analysis | None = None,
    watchers: Watchers | None = None,
) -> Analysis:
    """`previous` lends the stages that still hold, and its groups' numbers and names."""
    watchers = watchers or Watchers()
    _check(settings)
    features = _features(table, settings, progress, previous)
    if previous and features is previous.features and settings.fit == previous.settings.fit:
        analysis = replace(previous, settings=settings)
        return _judged(analysis, progress) if analysis.provisional else analysis

    started = time.perf_counter()
    fitted = fit(features.points, settings.fit, progress, watchers.point)
    watchers.sweep_seconds(time.perf_counter() - started)

    first = fitted.partitions[0]
    guess = provisional_k(features.points, fitted.partitions) if settings.sweeps else first.k
    analysis = Analysis(
        table=table,
        settings=settings,
        features=features,
        fitted=fitted,
        recommendation=Recommendation(guess, None, {}, ()),
        clusterings=clusterings_of(table, features, fitted),
        numbers=number_all(fitted.partitions, first.k, numbers_by_size(first)),
    )
    continued = carry_over(previous, table, progress)
    if watchers.provisional and settings.sweeps:
        watchers.provisional(continued(analysis))
    return continued(_judged(analysis, progress))


def fit(
    points: Floats,
    options: FitOptions,
    progress: Progress,
    on_point: Callable[[CurvePoint], None] = lambda _: None,
) -> Fitted:
    match options.method:
        case Method.KMEANS:
            return fit_kmeans(points, options, progress, on_point)
        case Method.DBSCAN:
            return fit_dbscan(points, options, progress)
        case Method.HIERARCHICAL:
            return fit_hierarchical(points, options, progress)
        case Method.AFFINITY:
            return fit_affinity(points, options, progress)


def refitter(analysis: Analysis, progress: Progress) -> Callable[[Floats], Partition]:
    """Repeats the fit that is on show on other points, to see how stable it is."""
    options = analysis.settings.fit
    if analysis.settings.sweeps:
        options = replace(options, k_min=analysis.k, k_max=analysis.k)
    return lambda points: fit(points, options, progress).partitions[-1]


def _check(settings: Settings) -> None:
    options = settings.fit
    if settings.sweeps and not 2 <= options.k_min <= options.k_max <= MOST_GROUPS:
        raise UserError(
            message(
                "bad_range",
                "Cannot look for {low} to {high} groups. Choose a rising range between 2 and "
                "{most}.",
                low=options.k_min,
                high=options.k_max,
                most=MOST_GROUPS,
            )
        )


def _features(
    table: Table, settings: Settings, progress: Progress, previous: Analysis | None
) -> Features:
    options = settings.preparation(table)
    if previous and previous.table is table and previous.settings.preparation(table) == options:
        return previous.features
    return prepare(table, options, progress)


def _judged(analysis: Analysis, progress: Progress) -> Analysis:
    fitted, seed = analysis.fitted, analysis.settings.fit.seed
    if fitted.density:
        found = Recommendation(analysis.k, None, {analysis.k: fitted.density.verdict}, ())
    else:
        found = recommend(analysis.features.points, fitted.partitions, seed, progress)
    found = discount_chance(analysis.features, found, seed, progress)
    return replace(analysis, recommendation=found)
