"""`autok-cli assign`."""

from argparse import Namespace

from autok_gui.analysis.assigning.assign import assign
from autok_gui.analysis.assigning.matching import match_columns
from autok_gui.analysis.assigning.new_rows import AssignOptions, records_of
from autok_gui.cli import output
from autok_gui.cli.options import comments, outputs, reading
from autok_gui.cli.options.values import column_named, with_hint
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project

_HINTS = {
    "columns_missing": "--map OLD NEW",
    "cannot_match": "--map OLD NEW",
    "units_look_off": "--accept-units",
    "rule_column_missing": "--map OLD NEW, --all-rows",
    "text_model_needed": "--text-model FOLDER",
    "nothing_kept": "--all-rows",
}


def assign_rows(options: Namespace) -> str:
    """Returns the text to print."""
    outputs.check_targets(options)
    comments.choose_model(options)
    progress = Progress()
    analysis = open_project(options.project, progress)
    source = reading.read(options, like=analysis.source)
    original, records = analysis.units, records_of(analysis, source, progress)
    names = match_columns(analysis, records)
    names |= {
        column_named(original.records, old): column_named(records, new) for old, new in options.map
    }
    key = "" if options.match_by == "none" else options.match_by
    asked = AssignOptions(
        units_confirmed=options.accept_units,
        filtered=not options.all_rows,
        match_by=key and column_named(original.listed, key),
    )
    try:
        assignment = assign(analysis, source, names, progress, asked)
    except UserError as error:
        hint = _HINTS.get(error.message.code)
        raise (with_hint(error, hint) if hint else error) from None
    outputs.write_assignment(options, assignment, progress)
    if options.json:
        return output.as_json(output.assignment_facts(assignment))
    return output.assignment_in_words(assignment)
