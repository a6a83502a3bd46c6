"""A laboratory runs blanks and standards among its samples. They belong in no group."""

from collections.abc import Iterator

import polars as pl

from autok_gui import lexicon
from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.proposal import Exclusion, weigh
from autok_gui.notices import message
from autok_gui.reshape.marks import lab_checks_among
from autok_gui.reshape.options import Keep
from autok_gui.reshape.plan import Step
from autok_gui.reshape.statements import listed
from autok_gui.tables.kind import Kind

_MOST_OF_A_RUN = 20_000  # rows
_FIRST_LABELS = 6
_ABBREVIATED = 3  # letters: “BLK” may be a colour, a block or a company


def exclusions(glance: Glance, _: Step | None) -> Iterator[Exclusion]:
    labels = glance.labels[:_FIRST_LABELS] if glance.table.row_count <= _MOST_OF_A_RUN else []
    for column in sorted(labels, key=lambda each: each.kind is not Kind.CATEGORY):
        cells = glance.table.cells[column.name]
        anywhere = lexicon.pattern("lab_blank").replace(r"\b", "")  # which rules out most at once
        if cells.dtype != pl.String or not cells.str.contains(anywhere).any():
            continue
        if not (blanks := lab_checks_among(cells, only_blanks=True)):
            continue
        checks = lab_checks_among(cells)
        named, unknown = (
            cells.str.contains(lexicon.pattern(each)).sum() > len(cells) / 4
            for each in ("sample", "unknown_sample")  # the second as plate readers say
        )
        score = weigh(
            0.0,
            (0.5, named or column.meaning.names("sample")),
            (0.25, unknown or any(c.meaning.names("concentration") for c in glance.measurements)),
            (0.24, any(sum(map(str.isalpha, each.split()[0])) != _ABBREVIATED for each in blanks)),
            (0.24, len(checks) > len(blanks)),
            (-1.0, cells.str.strip_chars().is_in(checks).sum() > len(cells) / 2),
        )
        reason = message(
            "rows_kept.lab",
            "Blanks and standards are no samples, so they are in no group: {values} in “{column}”.",
            column=column.title,
            values=listed([f"“{value}”" for value in checks]),
        )
        if score >= 0.5:
            yield Exclusion(score, Keep(column.name, checks, True, lab_checks=True), reason)
            return
