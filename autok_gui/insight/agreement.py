"""How far two ways of grouping the same rows agree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Ints
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import Message, UserError, message

MOST_KNOWN_GROUPS = 200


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
    def words(self) -> Message:
        return in_words(self.ari)


def compare_with(labels: Ints, known_codes: Ints, known_names: Sequence[str]) -> Agreement:
    """Outliers count as one more group, as they do in scikit-learn."""
    from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

    both = (labels >= OUTLIER) & (known_codes >= 0)
    found, row = np.unique(labels[both], return_inverse=True)
    known, column = np.unique(known_codes[both], return_inverse=True)
    _check(len(known), len(row))
    counts = np.bincount(row * len(known) + column, minlength=len(found) * len(known))
    order = np.argsort(found == OUTLIER, kind="stable")
    return Agreement(
        float(adjusted_rand_score(column, row)),
        float(adjusted_mutual_info_score(column, row)),
        counts.reshape(len(found), len(known))[order],
        tuple(found[order].tolist()),
        tuple(known_names[code] for code in known),
        len(labels) - len(row),
    )


def rand_index(first: Ints, second: Ints) -> float:
    """The adjusted Rand index of two results, over the rows that both placed."""
    from sklearn.metrics import adjusted_rand_score

    both = (first >= OUTLIER) & (second >= OUTLIER)
    return float(adjusted_rand_score(first[both], second[both]))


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
