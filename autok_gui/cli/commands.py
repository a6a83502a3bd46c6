"""What `cluster` and `assign` do. Each returns the text to print."""

import csv
import time
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from autok_gui import project
from autok_gui.analysis.assign import assign
from autok_gui.analysis.export import export, export_assignment
from autok_gui.analysis.matching import match_columns
from autok_gui.analysis.pipeline import Watchers, analyse
from autok_gui.atomic import same_file
from autok_gui.cli import arguments, output
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.options import AmbiguousFile
from autok_gui.tables.read.reader import read_table
from autok_gui.tables.table import Table

_TABLE_SUFFIXES = (".csv", ".xlsx", ".parquet")


def cluster(options: Namespace) -> str:
    _check_target(options.out, _TABLE_SUFFIXES, options.file)
    _check_target(options.save, (project.SUFFIX,), options.file)
    _check_target(options.report, (".html", ".htm"), options.file)
    progress, started = Progress(), time.perf_counter()
    table = _read(options)
    seconds = {"read": time.perf_counter() - started}

    if options.compare_with is not None:
        options.compare_with = _column(table, options.compare_with)
    settings = arguments.settings(options, _columns(table, options.columns))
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
    analysis.clustering.describe(progress)
    facts = output.analysis_facts(analysis)

    if options.out:
        export(analysis, options.out, progress)
    if options.save:
        from autok_gui.project.archive import save_project

        save_project(analysis, options.save, progress)
    if options.report:
        from autok_gui.report.html import write_html

        write_html(analysis, options.report, progress)
    facts["seconds"] = {**seconds, "total": time.perf_counter() - started}
    return output.as_json(facts) if options.json else output.analysis_in_words(analysis)


def assign_rows(options: Namespace) -> str:
    from autok_gui.project.archive import open_project

    _check_target(options.out, _TABLE_SUFFIXES, options.file)
    progress = Progress()
    analysis = open_project(options.project, progress)
    table = _read(options)
    names = match_columns(analysis, table)
    names |= {_column(analysis.table, old): _column(table, new) for old, new in options.map}
    try:
        assignment = assign(analysis, table, names, progress)
    except UserError as error:
        raise (
            _with_hint(error, "--map OLD NEW") if error.message.code == "columns_missing" else error
        ) from None
    export_assignment(assignment, options.out, progress)
    if options.json:
        return output.as_json(output.assignment_facts(assignment))
    return output.assignment_in_words(assignment)


def _read(options: Namespace) -> Table:
    try:
        return read_table(options.file, arguments.read_options(options), Progress())
    except AmbiguousFile as error:
        raise _with_hint(error, "--decimal . | --decimal ,") from None


def _with_hint(error: UserError, option: str) -> UserError:
    return UserError(
        message(error.message.code, "{problem} ({option})", problem=error.message, option=option)
    )


def _columns(table: Table, listed: str | None) -> tuple[str, ...] | None:
    if listed is None:
        return None
    is_one_name = any(column.name == listed for column in table.columns)
    names = [listed] if is_one_name else next(csv.reader([listed], skipinitialspace=True))
    return tuple(dict.fromkeys(_column(table, name) for name in names))


def _column(table: Table, name: str) -> str:
    names = tuple(column.name for column in table.columns)
    if found := next((each for each in (name, name.strip()) if each in names), None):
        return found
    raise UserError(
        message(
            "unknown_column",
            "“{table}” has no column “{name}”. Choose from: {names}.",
            table=table.name,
            name=name,
            names=", ".join(names[:30]) + (", …" if len(names) > 30 else ""),
        )
    )


def _check_target(target: Path | None, suffixes: Sequence[str], source: Path) -> None:
    if target is None:
        return
    if target.suffix.lower() not in suffixes:
        raise UserError(
            message(
                "wrong_suffix",
                "Cannot write “{name}”. End its name in one of: {suffixes}.",
                name=target.name,
                suffixes=", ".join(suffixes),
            )
        )
    if same_file(target, source):
        raise UserError(
            message(
                "would_replace_source",
                "“{name}” is the table being read. Write the result under another name.",
                name=target.name,
            )
        )
