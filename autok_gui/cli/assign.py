"""`autok-cli assign`."""

from argparse import Namespace

from autok_gui.analysis.assign import assign
from autok_gui.analysis.export import export_assignment
from autok_gui.analysis.matching import match_columns
from autok_gui.cli import output
from autok_gui.cli.options import outputs, reading
from autok_gui.cli.options.values import column_named, with_hint
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project

_HINTS = {"columns_missing": "--map OLD NEW", "units_look_off": "--accept-units"}


def assign_rows(options: Namespace) -> str:
    """Returns the text to print."""
    outputs.check_target(options.out, outputs.TABLE_SUFFIXES, options.file)
    progress = Progress()
    analysis = open_project(options.project, progress)
    table = reading.read(options)
    names = match_columns(analysis, table)
    names |= {
        column_named(analysis.table, old): column_named(table, new) for old, new in options.map
    }
    try:
        assignment = assign(analysis, table, names, progress, units_confirmed=options.accept_units)
    except UserError as error:
        hint = _HINTS.get(error.message.code)
        raise (with_hint(error, hint) if hint else error) from None
    export_assignment(assignment, options.out, progress)
    if options.json:
        return output.as_json(output.assignment_facts(assignment))
    return output.assignment_in_words(assignment)
