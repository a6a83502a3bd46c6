"""`autok-cli cluster`."""

import time
from argparse import Namespace

from threadpoolctl import threadpool_limits

from autok_gui.analysis.describing.findings import rules
from autok_gui.analysis.pipeline import Watchers, analyse_units, units_of
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Settings
from autok_gui.cli import other_readings, output
from autok_gui.cli.options import (
    columns,
    comments,
    exploring,
    fitting,
    measuring,
    outputs,
    preparing,
    reading,
    reshaping,
    revising,
    typing_tool,
)
from autok_gui.progress import Progress
from autok_gui.threads import in_threads


def cluster(options: Namespace) -> str:
    """Returns the text to print."""
    outputs.check_targets(options)
    exploring.check_targets(options)
    typing_tool.check_targets(options)
    comments.choose_model(options)
    progress, started = Progress(), time.perf_counter()
    table = columns.edited(options, reading.read(options))
    seconds = {"read": time.perf_counter() - started}

    units, settings = reshaping.apply(options, table, Settings(), progress)
    for stage in (columns, preparing, fitting, exploring):
        settings = stage.apply(options, units.table, settings)
    settings = measuring.apply(options, units, settings)
    watchers = Watchers(sweep_seconds=lambda taken: seconds.update(sweep=taken))
    units = units_of(table, settings, progress, units)
    analysis = analyse_units(units, settings, progress, watchers=watchers)
    analysis = fitting.chosen(options, analysis)
    analysis = outputs.presented(options, revising.apply(options, analysis, progress))
    analysis = comments.apply(options, analysis)
    if options.out:
        _work_ahead(analysis, progress, with_rules=options.json)
    explored = exploring.explore(options, analysis, progress)
    if options.json:
        facts = output.analysis_facts(analysis) | explored.facts | other_readings.facts(analysis)
    outputs.write_analysis(options, analysis, progress)
    tool = typing_tool.write(options, analysis, progress)
    if options.json:
        facts |= typing_tool.facts(tool) | comments.facts(analysis)
        return output.as_json(
            facts | {"seconds": {**seconds, "total": time.perf_counter() - started}}
        )
    words = output.analysis_in_words(analysis) + other_readings.in_words(analysis) + explored.words
    return words + typing_tool.in_words(tool)


def _work_ahead(analysis: Analysis, progress: Progress, with_rules: bool) -> None:
    """The groups are described on one core, while their rows are scored on another."""
    clustering = analysis.clustering

    def describe(progress: Progress) -> None:
        clustering.describe(progress)
        if with_rules:
            rules(analysis, progress)

    with threadpool_limits(1, "blas"):
        list(in_threads(lambda work: work(progress), [describe, clustering.typicality]))
