"""Tell the columns that are parts of a whole from those that add them up."""

from collections.abc import Sequence

import numpy as np

from autok_gui.arrays import Floats, sample_rows
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

_ROWS = 500
_ROUNDING = 0.005  # offices round each figure by itself
_NEAR = 4  # columns
_NEARLY_ALL = 0.95  # of the rows
_MOST_OF_A_WHOLE = 0.7  # the listed parts may leave out "others"


def parts_and_totals(
    table: Table, chosen: Sequence[str]
) -> tuple[list[str], str | None, list[str]]:
    """The parts among `chosen`, the table's own total of them, and the rest of `chosen`."""
    rows = sample_rows(table.row_count, _ROWS)
    numbers = [c.name for c in table.columns if c.kind is Kind.NUMBER and not c.hidden]
    values = {name: np.nan_to_num(table.numbers(name)[rows]) for name in numbers}
    parts, sums = list(chosen), []
    while len(parts) > 2 and (found := _sum_of_neighbours(parts, values)):
        parts.remove(found)
        sums.append(found)

    def holds(total: str, part: Floats) -> bool:
        return bool((part <= values[total] * (1 + _ROUNDING)).mean() >= _NEARLY_ALL)

    everything = np.sum([values[name] for name in parts], axis=0)

    def is_whole(name: str) -> bool:
        rest = everything - values[name] * (name in parts)
        is_named = table.column(name).meaning.names("total", "overall")
        if is_named and name in parts:
            return all(holds(name, values[each]) for each in parts)
        is_filled = rest.sum() >= _MOST_OF_A_WHOLE * values[name].sum() > 0
        is_filled &= len(parts) - (name in parts) > 1
        return holds(name, rest) and (is_filled or is_named)

    wholes = sorted(filter(is_whole, numbers), key=lambda n: (n not in chosen, values[n].sum()))
    total = next(iter(wholes), None) or max(sums, key=lambda n: values[n].sum(), default=None)
    parts = [n for n in parts if n not in wholes and (total is None or holds(total, values[n]))]
    return parts, total, [name for name in chosen if name not in (*parts, total)]


def _sum_of_neighbours(names: list[str], values: dict[str, Floats]) -> str | None:
    """A column that adds up a run of two or more others, which stands at most a few away."""
    for order in (names, names[::-1]):
        running = np.cumsum([values[name] for name in order], axis=0)
        sums = running.sum(axis=1)
        for at, name in enumerate(order):
            own = values[name]
            for start in range(at, min(at + _NEAR, len(order))) if own.any() else ():
                is_near = (
                    np.abs(sums[start + 2 :] - sums[start] - own.sum()) <= _ROUNDING * own.sum()
                )
                for end in np.flatnonzero(is_near) + start + 2:
                    agrees = np.isclose(running[end] - running[start], own, rtol=_ROUNDING)
                    if agrees[own != 0].mean() >= _NEARLY_ALL:
                        return name
    return None
