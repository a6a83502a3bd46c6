"""The one way from a table and settings to an Analysis, for the window and the command line."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from autok_gui.analysis.clustering import Clustering
from autok_gui.analysis.continuity import carry_over
from autok_gui.analysis.loads import with_loads
from autok_gui.analysis.records import records_for
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.segmenting import segment
from autok_gui.analysis.settings import Settings
from autok_gui.analysis.solution import Solution
from autok_gui.analysis.themes import asks_for_themes, find_themes
from autok_gui.features.matrix import Features
from autok_gui.features.prepare import prepare
from autok_gui.meaning.readings.offers import about_comparisons
from autok_gui.meaning.readings.ranking import choose_units, rank_comparisons
from autok_gui.methods.criterion import CurvePoint
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import AUTOMATIC
from autok_gui.methods.results import Fitted
from autok_gui.progress import Progress
from autok_gui.reshape.build import make_units, with_comparison
from autok_gui.reshape.options import EACH_ROW, RowsAs, UnitOptions
from autok_gui.reshape.units import Units
from autok_gui.selection.automatic import decide
from autok_gui.selection.fitting import fit
from autok_gui.selection.goal import Goal
from autok_gui.selection.natural import NaturalGroups
from autok_gui.selection.offer import first_fit
from autok_gui.selection.recommend import provisional_k
from autok_gui.selection.results import Decision, Judged, Recommendation, fit_keys
from autok_gui.selection.scout import Scouted, scout
from autok_gui.tables.table import Table


@dataclass(frozen=True)
class Watchers:
    """Who wants to hear of results before the end."""

    point: Callable[[CurvePoint], None] = lambda _: None
    provisional: Callable[[Analysis], None] | None = None
    sweep_seconds: Callable[[float], None] = lambda _: None

    @contextmanager
    def timing_sweep(self) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.sweep_seconds(time.perf_counter() - started)


def analyse(
    source: Table,
    settings: Settings,
    progress: Progress,
    previous: Analysis | None = None,
    watchers: Watchers | None = None,
) -> Analysis:
    """`previous` lends the stages that still hold, and its groups' numbers and names."""
    units = units_of(source, settings, progress, previous.units if previous else None)
    return analyse_units(units, settings, progress, previous, watchers)


def units_of(
    source: Table, settings: Settings, progress: Progress, earlier: Units | None = None
) -> Units:
    """The first stage by itself, for those who need the columns before the groups."""
    asked = settings.reshape
    units = listed_units(source, asked.units, progress, earlier)
    request = settings.chosen_columns(units.listed), asked.rows_as, asked.divisor
    if units.compared_for == request or units.rows_as is RowsAs.TOGETHER:
        return units
    ranked = rank_comparisons(units.listed, request[0], asked)
    if not (ranked[0].how.columns and ranked[0].how == units.plan.comparison):
        units = with_comparison(units, ranked[0].how, asked.rows_as is RowsAs.AUTO)
    return replace(
        units,
        compared_for=request,
        comparison_doubts=about_comparisons(ranked, asked, units.rows_as),
    )


def listed_units(
    source: Table, asked: UnitOptions, progress: Progress, earlier: Units | None = None
) -> Units:
    """A row for each unit. The `earlier` plan, such as a saved project's, is not guessed again."""
    earlier = earlier if earlier and earlier.source is source else None
    if earlier and earlier.plan.asked == asked:
        return earlier
    records = records_for(source, asked, progress)
    standing = earlier and earlier.plan.asked.swap == asked.swap and earlier.plan.asked.per is None
    chosen = choose_units(
        records, asked, (earlier.per or EACH_ROW) if earlier and standing else None
    )
    units = make_units(source, records, chosen.plan, chosen.reasons, progress)
    said = (*units.unit_statements, *chosen.warnings)
    units = replace(units, unit_statements=said, doubts=chosen.doubts)
    return units.named_like(earlier) if earlier else units


def analyse_units(
    units: Units,
    settings: Settings,
    progress: Progress,
    previous: Analysis | None = None,
    watchers: Watchers | None = None,
) -> Analysis:
    watchers = watchers or Watchers()
    table, options = units.table, settings.preparation(units)
    lender = previous if previous and _has_same_points(previous, units, settings) else None
    first = None
    if lender and settings.asks_like(lender.settings):
        if not lender.provisional:
            features = _prepared(units, settings, lender.goal, lender, progress)
            return replace(_described_anew(lender, units, features), settings=settings)
        first = lender.fitted
    continued, asked = carry_over(previous, units, progress), first_fit(settings.fit)
    if asks_for_themes(units, settings):
        lent, told = lender.features if lender else None, (watchers.point, watchers.provisional)
        return find_themes(units, settings, lent, continued, progress, *told)
    features = _prepared(units, settings, Goal.NATURAL, lender, progress)

    def analysis_of(features: Features, decision: Decision, *fits: Judged) -> Analysis:
        keyed = zip(fit_keys(each.fitted for each in fits), fits, strict=True)
        solutions = {key: Solution.of(table, features, each) for key, each in keyed}
        return continued(Analysis(units, settings, features, solutions, decision).numbered_alike())

    def quick_sweep(dataset: Dataset) -> Fitted:
        with watchers.timing_sweep():
            return fit_kmeans(dataset.points, asked, progress, watchers.point, quick=True)

    def segments(natural: NaturalGroups | None) -> Analysis:
        return analysis_of(*segment(table, options, features, quick_sweep, natural, progress))

    scouted = Scouted(worth_searching=True)
    if settings.fit.method == AUTOMATIC and settings.goal is not Goal.NATURAL:
        scouted = scout(features.dataset, asked.seed, progress)
    if not scouted.worth_searching:
        return segments(scouted.obvious)
    if first is None:
        with watchers.timing_sweep():
            first = fit(features.dataset, asked, progress, watchers.point)

    plain = Decision(first.options.method)
    if watchers.provisional and settings.sweeps:
        guess = Recommendation(provisional_k(features.points, first.partitions), None, {}, ())
        watchers.provisional(analysis_of(features, plain, Judged(first, guess)))
    k = settings.choice.k
    outcome = decide(features.dataset, first, settings.fit, k, progress, settings.goal)
    if outcome.decision.goal is Goal.NATURAL:
        return analysis_of(features, outcome.decision, *outcome.fits)
    checked = analysis_of(features, plain, *outcome.fits) if watchers.provisional else None
    return replace(segments(outcome.natural or scouted.obvious), checked_guess=checked)


def _has_same_points(previous: Analysis, units: Units, settings: Settings) -> bool:
    if previous.provisional and previous.features.recipe.is_text:  # only a sample of the comments
        return False
    same_options = previous.settings.preparation(previous.units) == settings.preparation(units)
    return same_options and previous.table.holds_same(units.table)


def _prepared(
    units: Units, settings: Settings, goal: Goal, lender: Analysis | None, progress: Progress
) -> Features:
    # Renamed columns are prepared again only for the sake of the notices that name them.
    if lender and lender.goal is goal and lender.table is units.table:
        return lender.features
    if lender and lender.features.recipe.is_text:
        return lender.features
    options = settings.preparation(units)
    features = prepare(units.table, options, progress, goal is Goal.SEGMENTS)
    return with_loads(features, units.listed, options.even_total)


def _described_anew(analysis: Analysis, units: Units, features: Features) -> Analysis:
    """The same groups, of a table whose columns may go by other names."""
    if features is analysis.features:
        return replace(analysis, units=units)

    def anew(solution: Solution) -> Solution:
        clusterings = {
            k: Clustering(units.table, features, each.partition, each.kmeans_seed)
            for k, each in solution.clusterings.items()
        }
        return replace(solution, clusterings=clusterings)

    solutions = {method: anew(each) for method, each in analysis.solutions.items()}
    revision = analysis.revision and replace(
        analysis.revision, solution=anew(analysis.revision.solution)
    )
    return replace(analysis, units=units, features=features, solutions=solutions, revision=revision)
