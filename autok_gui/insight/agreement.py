"""How far two ways of grouping the same rows agree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Ints
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import Message, UserError, message
from autok_gui.tables.table import Table

MOST_KNOWN_GROUPS = 200
_ROWS_LOOKED_AT = 2_000
# scikit-learn's exact chance term takes a step for each of these, and freezes the window meanwhile.
_MOST_EXACT_STEPS = 3e6


@dataclass(frozen=True, eq=False)
class Agreement:
    ari: float
    ami: float
    counts: Ints  # the cross-table: a row for each of `labels`, a column for each known name
    labels: tuple[int, ...]  # the groups that were found, with OUTLIER last
    known_names: tuple[str, ...]
    left_out: int  # rows with no group or no known value

    @property
    def rows(self) -> int:
        return int(self.counts.sum())

    @property
    def matched(self) -> int:
        """Rows whose known value is the commonest in their group. An outlier has no group."""
        return int(self.counts[np.array(self.labels) != OUTLIER].max(axis=1).sum())

    @property
    def words(self) -> Message:
        return in_words(self.ari)


def columns_of_groups(table: Table) -> list[str]:
    """The columns whose values repeat enough to name groups."""
    sample = table.cells.gather_every(table.row_count // _ROWS_LOOKED_AT + 1)
    most = min(MOST_KNOWN_GROUPS, 0.6 * sample.height)
    return [c.name for c in table.columns if 2 <= sample[c.name].drop_nulls().n_unique() <= most]


def compare_with(labels: Ints, known_codes: Ints, known_names: Sequence[str]) -> Agreement:
    """Outliers count as one more group, as they do in scikit-learn."""
    from sklearn.metrics import adjusted_rand_score

    both = (labels >= OUTLIER) & (known_codes >= 0)
    found, row = np.unique(labels[both], return_inverse=True)
    known, column = np.unique(known_codes[both], return_inverse=True)
    _check(len(known), len(row))
    counts = np.bincount(row * len(known) + column, minlength=len(found) * len(known))
    counts = counts.reshape(len(found), len(known))
    order = np.argsort(found == OUTLIER, kind="stable")
    return Agreement(
        float(adjusted_rand_score(column, row)),
        _mutual_information(row, column, counts),
        counts[order],
        tuple(found[order].tolist()),
        tuple(known_names[code] for code in known),
        len(labels) - len(row),
    )


def in_words(ari: float) -> Message:
    if ari >= 1:
        return message("agree_exactly", "The two groupings are the same.")
    if ari >= 0.9:
        return message("agree_almost", "The two groupings are almost the same.")
    if ari >= 0.65:
        return message("agree_mostly", "The two groupings mostly agree.")
    if ari >= 0.3:
        return message("agree_partly", "The two groupings partly agree.")
    if ari >= 0.05:
        return message("agree_little", "The two groupings have little in common.")
    return message("agree_by_chance", "The two groupings agree about as much as chance would.")


def _mutual_information(row: Ints, column: Ints, counts: Ints) -> float:
    from scipy.stats import entropy
    from sklearn.metrics import adjusted_mutual_info_score, mutual_info_score

    found, known = counts.sum(axis=1), counts.sum(axis=0)
    if np.minimum.outer(found, known).sum() <= _MOST_EXACT_STEPS:
        return float(adjusted_mutual_info_score(column, row))
    # With this many rows, chance gives almost exactly the mean of the G-test's statistic.
    chance = (len(found) - 1) * (len(known) - 1) / (2 * len(row))
    shared = mutual_info_score(None, None, contingency=counts)
    return float((shared - chance) / ((entropy(found) + entropy(known)) / 2 - chance))


def _check(groups: int, rows: int) -> None:
    if groups < 2:
        raise UserError(
            message(
                "too_few_known_groups",
                "The column to compare with has fewer than two different values in the grouped "
                "rows. Choose a column that names each row's known group.",
            )
        )
    if groups > MOST_KNOWN_GROUPS or groups == rows:
        raise UserError(
            message(
                "too_many_known_groups",
                "The column to compare with has {groups} different values in {rows} rows, too "
                "many to be groups. Choose a column that names each row's known group.",
                groups=groups,
                rows=rows,
            )
        )
