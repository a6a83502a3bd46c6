"""`autok-cli cluster`."""

import time
from argparse import Namespace

from autok_gui.analysis.pipeline import Watchers, analyse
from autok_gui.analysis.settings import Settings
from autok_gui.cli import output
from autok_gui.cli.options import columns, fitting, outputs, preparing, reading
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress


def cluster(options: Namespace) -> str:
    """Returns the text to print."""
    outputs.check_targets(options)
    progress, started = Progress(), time.perf_counter()
    table = columns.edited(options, reading.read(options))
    seconds = {"read": time.perf_counter() - started}

    settings = Settings()
    for stage in (columns, preparing, fitting):
        settings = stage.apply(options, table, settings)
    watchers = Watchers(sweep_seconds=lambda taken: seconds.update(sweep=taken))
    analysis = analyse(table, settings, progress, watchers=watchers)
    if options.k and analysis.k != options.k:
        raise UserError(
            message(
                "k_out_of_reach",
                "The rows are too few or too alike to make {k} groups. Ask for {most} or fewer.",
                k=options.k,
                most=analysis.curve[-1].k,
            )
        )
    analysis = outputs.presented(options, analysis)
    analysis.clustering.describe(progress)
    facts = output.analysis_facts(analysis)

    outputs.write_analysis(options, analysis, progress)
    facts["seconds"] = {**seconds, "total": time.perf_counter() - started}
    return output.as_json(facts) if options.json else output.analysis_in_words(analysis)
