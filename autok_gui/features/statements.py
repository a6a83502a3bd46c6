"""What preparation did, or could not do, in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from autok_gui.features.answers import Blocks, straight_liners
from autok_gui.features.matrix import Recipe, Weighing
from autok_gui.features.options import Scale
from autok_gui.features.sorting import SortedRows
from autok_gui.notices import Message, counted, message
from autok_gui.tables.table import Table

MOST_NAMED = 5


def about_weighing(table: Table, weighing: Weighing) -> Iterator[Message]:
    if weighing.idle:
        yield counted(
            "idle_columns",
            "{columns} shows no groups and follows no other column, so it was set aside.",
            "{columns} show no groups and follow no other column, so they were set aside.",
            len(weighing.idle),
            columns=_titled(table, weighing.idle),
        )
    if repeated := [*weighing.copies, *weighing.near]:
        yield counted(
            "copied_columns",
            "{columns} says the same as another column, so the two count as one.",
            "{columns} say much the same as other columns, so each measure counts only once.",
            len(repeated),
            columns=_titled(table, repeated),
        )


def column_notes(table: Table, recipe: Recipe) -> dict[str, Message]:
    """Why a column that was asked for has less say than the others, or none."""
    weighing = recipe.weighing
    notes = dict.fromkeys(
        weighing.idle,
        message("idle_column", "It shows no groups and follows no other column, so it has no say."),
    )
    for name, original in weighing.copies.items():
        notes[name] = message(
            "copied_column",
            "It repeats “{column}”, so it has no say of its own.",
            column=table.title(original),
        )
    for name, others in weighing.near.items():
        notes[name] = message(
            "nearly_copied_column",
            "It nearly repeats {columns}, so they count as one.",
            columns=_titled(table, others, most=2),  # each of a set has this note
        )
    return notes


def about_relative(recipe: Recipe, asked: bool) -> Iterator[Message]:
    if recipe.relative:
        yield message(
            "relative_answers",
            "Each rating was measured from that person's own average, so the groups differ in "
            "what they rate above what. Their descriptions use the answers as given.",
        )
    elif asked:
        yield message(
            "no_ratings",
            "Relative answers need several questions on the same scale, and there are none in "
            "use. The columns were compared as they are.",
        )


def about_habits(table: Table, ratings: Blocks) -> Iterator[Message]:
    if ratings and (alike := int(straight_liners(table, ratings).sum())):
        yield counted(
            "one_answer_throughout",
            "{n} person gave the same answer to every question on a scale, perhaps without "
            "reading them.",
            "{n} people gave the same answer to every question on a scale, perhaps without "
            "reading them.",
            alike,
        )


def about_rows(
    table: Table, rows: SortedRows, names: Mapping[str, str] | None = None
) -> Iterator[Message]:
    """`names` gives the table's column for each of the rows', where the two differ."""
    if left_out := int(np.count_nonzero(~rows.placed)):
        yield _left_out(left_out, rows.fill_blanks)
    if filled := int(rows.blanks.sum(where=rows.placed)):
        yield counted(
            "blanks_filled",
            "{n} blank was filled from similar rows, for grouping only.",
            "{n} blanks were filled from similar rows, for grouping only.",
            filled,
        )
    if len(rows.aside):
        blamed = [rows.columns[i] for i in np.unique(rows.blame[rows.aside])]
        yield counted(
            "extremes_set_aside",
            "{n} row has an extreme value in {columns}, perhaps a typo. "
            "It was placed in the nearest group, but did not shape the groups.",
            "{n} rows have extreme values in {columns}, perhaps typos. "
            "They were placed in the nearest groups, but did not shape the groups.",
            len(rows.aside),
            columns=_titled(table, (names[name] for name in blamed) if names else blamed),
        )


def about_recipe(
    table: Table, recipe: Recipe, scale: Scale, constant: Sequence[str]
) -> Iterator[Message]:
    if tamed := [name for name, rule in recipe.numbers.items() if rule.knee is not None]:
        yield counted(
            "skew_tamed",
            "{columns} has a long tail of large values, so it was put on a log scale.",
            "{columns} have long tails of large values, so they were put on a log scale.",
            len(tamed),
            columns=_titled(table, tamed),
        )
    if constant:
        yield counted(
            "constant_columns",
            "{columns} does not vary, so it has no say in the groups.",
            "{columns} do not vary, so they have no say in the groups.",
            len(constant),
            columns=_titled(table, constant),
        )
    if recipe.categories and recipe.numbers:
        yield counted(
            "categories_weighted",
            "The category {columns} counts as much as one column of numbers.",
            "The categories {columns} each count as much as one column of numbers.",
            len(recipe.categories),
            columns=_titled(table, recipe.categories),
        )
    for name, rule in recipe.categories.items():
        if rule.pooled:
            yield message(
                "levels_pooled",
                "In {column}, all but the {count} most common values were treated as one.",
                column=table.title(name),
                count=len(rule.levels),
            )
    if len(recipe.numbers) > 1 and scale is not Scale.NONE:
        yield message("scaled", "Columns were put on a common scale, so their units do not matter.")


def no_columns(table: Table) -> Message:
    if table.row_count < 2:
        return _table_too_short()
    if not table.default_columns():
        return message(
            "no_measurements",
            "This table has no numbers or categories to group by. {reasons} Open a table with "
            "measurements, or choose the columns yourself.",
            reasons=" ".join(
                f"“{c.name}”: {c.set_aside}" for c in table.columns[:3] if c.set_aside
            ),
        )
    return message("no_columns", "There is no column to group by. Choose at least one column.")


def needs_scaling(column: str) -> Message:
    return message(
        "needs_scaling",
        "The numbers in “{column}” are too large or small to compare as they are. Choose another "
        "scale.",
        column=column,
    )


def too_few_rows(rows: SortedRows) -> Message:
    emptiest = max(rows.columns, key=rows.blank_counts.__getitem__)
    if len(rows.blanks) < 2 or not rows.blank_counts[emptiest]:
        return _table_too_short()
    return message(
        "too_many_blanks",
        "Fewer than two rows have enough values to be grouped. "
        "Leave out the emptiest columns, starting with “{column}”.",
        column=emptiest,
    )


def empty_column(column: str) -> Message:
    return message(
        "empty_column",
        "“{column}” has no values to group by. Leave this column out.",
        column=column,
    )


def all_constant(columns: Sequence[str]) -> Message:
    return message(
        "all_constant",
        "The rows do not differ in {columns}, so they cannot be grouped. Choose other columns.",
        columns=_named(columns),
    )


def too_many_cells(rows: int, width: int, most: int) -> Message:
    return message(
        "too_many_cells",
        "Grouping {rows} rows by these columns takes {cells} numbers, and the limit is {most}. "
        "Choose fewer columns, especially categories.",
        rows=rows,
        cells=rows * width,
        most=most,
    )


def _left_out(rows: int, fill_blanks: bool) -> Message:
    if fill_blanks:
        return counted(
            "rows_left_out",
            "{n} row has no group, because over half of its values are blank.",
            "{n} rows have no group, because over half of their values are blank.",
            rows,
        )
    return counted(
        "rows_left_out.any_blank",
        "{n} row has no group, because it has a blank.",
        "{n} rows have no group, because they have blanks.",
        rows,
    )


def _titled(
    table: Table, names: Iterable[str], most: int = MOST_NAMED
) -> tuple[str | Message, ...]:
    """The title of a built column stays a message, so that it follows the language."""
    columns = map(table.column, names)
    return _named([each.own_name or each.wording or each.title for each in columns], most)


def _named(columns: Sequence[str | Message], most: int = MOST_NAMED) -> tuple[str | Message, ...]:
    if len(columns) <= most:
        return tuple(columns)
    rest = len(columns) - most + 1
    more = counted("more_columns", "{n} more column", "{n} more columns", rest)
    return (*columns[: most - 1], more)


def _table_too_short() -> Message:
    return message("too_few_rows", "Groups need at least two rows. Open a longer table.")
