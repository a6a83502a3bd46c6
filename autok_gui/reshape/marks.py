"""What cells say of their rows. New rows may say it in words that the original's did not."""

import polars as pl

from autok_gui import lexicon
from autok_gui.reshape.plan import LineMarks
from autok_gui.tables.table import Table, as_text


def marks_in(table: Table, name: str, called: str) -> LineMarks:
    """The values that mark a line as no purchase. `called` says what the column is for."""
    _, labels = table.categories(name)

    def meaning(*concepts: str) -> tuple[str, ...]:
        return tuple(each for each in labels if lexicon.means(each, *concepts))

    reversals, undone = meaning("reversal"), meaning("undone")
    if lexicon.says(called, "undone_flag"):
        return LineMarks(name, (), meaning("yes", "ticked", "undone", "reversal"), ())
    if lexicon.says(called, "status"):
        reversals, undone = (), (*reversals, *undone)
    # Only in a column of statuses: a product may be called “Failed Haiku”.
    if lexicon.says(called, "status_of_sale"):
        undone += tuple(
            each
            for each in labels
            if lexicon.says(each, "fell_through", "undone") and each not in (*reversals, *undone)
            if not lexicon.says(each, "still_stands")
        )
    return LineMarks(
        name, reversals, undone, meaning("no_sale_line") if meaning("sale_line") else ()
    )


def lab_checks_among(cells: pl.Series, only_blanks: bool = False) -> tuple[str, ...]:
    """Such as “Blank 3” and “Std 5 ppm”."""
    text = as_text(cells).str.strip_chars().unique(maintain_order=True)
    spaced = text.str.replace_all(r"([0-9]+)", " $1").str.replace_all(r"[\s_#.-]+", " ")
    blank, check = (lexicon.pattern(each) for each in ("lab_blank", "lab_check"))
    wanted = rf"^{blank} ?\w? ?[0-9]*$" + ("" if only_blanks else rf"|^{check}(?: |$)")
    return tuple(text.filter(spaced.str.contains(wanted).fill_null(False)))
