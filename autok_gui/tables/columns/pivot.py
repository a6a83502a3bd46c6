"""A pivot table of sums leaves a cell blank where there was nothing to add up."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.notices import message
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.table import Column

_CORNER = re.compile(r"(?i)\b(?:row labels|행 레이블)$")
_GRAND_TOTAL = re.compile(r"(?i)\b(?:grand total|총 ?합계)$")
_SUM_OF_OTHERS = message("sum_of_others", "It is the sum of the other columns.")


def as_pivot(columns: Mapping[str, Column], parsed: Mapping[str, Floats]) -> dict[str, Column]:
    """The columns that read differently, if the table is one."""
    names = list(columns)
    first, last = names[0], names[-1]
    has_total = bool(_GRAND_TOTAL.search(last)) and last in parsed
    parts = [name for name in parsed if name != first and not (has_total and name == last)]
    if len(parts) < 2 or not (has_total or _CORNER.search(first)):
        return {}
    gappy = [name for name in parts if np.isnan(parsed[name]).any()]
    if has_total:  # which also tells sums from averages
        sums = sum(np.nan_to_num(parsed[name]) for name in parts)
        holds_sums = np.isclose(sums, parsed[last], rtol=0.005).mean() > 0.95
    else:
        holds_sums = np.mean([np.isnan(parsed[name]).mean() for name in parts]) > 0.5
    if not holds_sums:
        return {}
    changed = {
        name: replace(columns[name], notations=(*columns[name].notations, Notation.BLANK))
        for name in gappy
    }
    return changed | ({last: replace(columns[last], set_aside=_SUM_OF_OTHERS)} if has_total else {})
