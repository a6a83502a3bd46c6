"""`autok-cli cluster`."""

import time
from argparse import Namespace

from threadpoolctl import threadpool_limits

from autok_gui.analysis.describing.findings import rules
from autok_gui.analysis.pipeline import Watchers, analyse_units, units_of
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Settings
from autok_gui.cli import output
from autok_gui.cli.options import (
    columns,
    exploring,
    fitting,
    outputs,
    preparing,
    reading,
    reshaping,
    revising,
)
from autok_gui.progress import Progress
from autok_gui.threads import in_threads


def cluster(options: Namespace) -> str:
    """Returns the text to print."""
    outputs.check_targets(options)
    exploring.check_targets(options)
    progress, started = Progress(), time.perf_counter()
    table = columns.edited(options, reading.read(options))
    seconds = {"read": time.perf_counter() - started}

    units, settings = reshaping.apply(options, table, Settings(), progress)
    for stage in (columns, preparing, fitting, exploring):
        settings = stage.apply(options, units.table, settings)
    watchers = Watchers(sweep_seconds=lambda taken: seconds.update(sweep=taken))
    units = units_of(table, settings, progress, units)
    analysis = analyse_units(units, settings, progress, watchers=watchers)
    analysis = fitting.chosen(options, analysis)
    analysis = outputs.presented(options, revising.apply(options, analysis, progress))
    _work_ahead(analysis, progress, for_export=bool(options.out))
    explored = exploring.explore(options, analysis, progress)
    facts = output.analysis_facts(analysis) | explored.facts

    outputs.write_analysis(options, analysis, progress)
    facts["seconds"] = {**seconds, "total": time.perf_counter() - started}
    return (
        output.as_json(facts)
        if options.json
        else output.analysis_in_words(analysis) + explored.words
    )


def _work_ahead(analysis: Analysis, progress: Progress, for_export: bool) -> None:
    """The groups are described on one core, while their rows are scored on another."""
    clustering = analysis.clustering

    def describe() -> None:
        clustering.describe(progress)
        rules(analysis, progress)

    def score() -> None:
        clustering.silhouette(progress)
        if for_export:
            clustering.typicality(progress)

    with threadpool_limits(1, "blas"):
        list(in_threads(lambda work: work(), [describe, score]))
