"""The part that each column plays, and the reason to give beside it."""

from dataclasses import replace

from autok_gui.analysis.settings import Settings
from autok_gui.features.matrix import Recipe
from autok_gui.features.statements import column_notes
from autok_gui.notices import Message, message
from autok_gui.tables.columns.edits import with_describing
from autok_gui.tables.columns.routing import about_base
from autok_gui.tables.kind import ColumnRole
from autok_gui.tables.table import Table


def column_roles(table: Table, settings: Settings) -> dict[str, ColumnRole]:
    used = set(settings.columns(table))
    unused = {True: ColumnRole.DESCRIBES, False: ColumnRole.SET_ASIDE}
    return {
        c.name: ColumnRole.USED if c.name in used else unused[c.describes] for c in table.columns
    }


def column_reasons(table: Table, settings: Settings, recipe: Recipe | None) -> dict[str, Message]:
    """Why each unused column is unused, and why a used one has less say than the others.

    With the base of each question that not everybody was asked.
    """
    used, unchosen = set(settings.columns(table)), message("not_chosen", "It was not chosen.")
    reasons = {c.name: c.set_aside or unchosen for c in table.columns if c.name not in used}
    repeats = message(
        "outcome_copy", "It gives the outcome away, so the groups are not found from it."
    )
    reasons |= dict.fromkeys(settings.outcome_columns(table), repeats)
    if outcome := settings.outcome_in(table):
        reasons[outcome] = message(
            "outcome", "The outcome: given for each group, and never grouped on."
        )
    if settings.compare_with in reasons:
        reasons[settings.compare_with] = message(
            "known_groups", "The known groups to compare with."
        )
    reasons |= column_notes(table, recipe) if recipe else {}
    for name in (column.name for column in table.columns if column.routing):
        if base := about_base(table, name):
            why = reasons.get(name)
            reasons[name] = (
                message("with_base", "{why} {base}", why=why, base=base) if why else base
            )
    return reasons


def with_role(
    table: Table, settings: Settings, names: set[str], role: ColumnRole | None
) -> tuple[Table, Settings]:
    """None takes the columns out of use, and leaves whether they describe."""
    before = set(settings.columns(table))
    used = before | names if role == ColumnRole.USED else before - names
    if role in (ColumnRole.DESCRIBES, ColumnRole.SET_ASIDE):
        table = with_describing(table, names, role == ColumnRole.DESCRIBES)
    chosen = tuple(column.name for column in table.columns if column.name in used)
    if settings.compare_with in used:
        settings = replace(settings, compare_with=None)
    if chosen != settings.columns(table):
        settings = settings.with_prepare(columns=chosen)
    if used & settings.outcome_columns(table):
        settings = settings.with_outcome("")
    return table, settings
