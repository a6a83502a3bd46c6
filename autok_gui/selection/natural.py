"""Whether the natural groups are the answer to give, or only a fact to mention beside segments."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from autok_gui.arrays import Ints
from autok_gui.methods.results import Verdict
from autok_gui.selection.evidence.rivals import Overlaps
from autok_gui.selection.results import NaturalSplit
from autok_gui.selection.segments import FEWEST, MOST, SEVERAL_COLUMNS
from autok_gui.selection.triviality import Columns, Pile

SAME_GROUPS = 0.8  # in adjusted Rand index
PILED = 0.8  # the Jaccard index from which a group is simply the rows with one value
RESTATED = 0.75  # the adjusted Rand index from which one column gives the groups back
MOST_SHARE = 0.75  # of the rows, in the largest group of a split that is worth having
# Set on generated and labelled tables, scored by rankers that had not seen them.
CONVINCING = 0.99  # in expected adjusted Rand index, with the additions below
WORTH_A_LINE = 0.8
FOR_SUPPORT, MOST_SUPPORT = 0.025, 12.0
FOR_CLEAR = 0.1
FOR_AWKWARD = -0.04
PLAIN_TO_SEE = 2.5  # the support that is enough on a map of two columns


@dataclass(frozen=True, eq=False)
class NaturalGroups:
    """The best answer of any method, on a sample."""

    method: str
    rows: Ints  # of the dataset
    labels: Ints
    verdict: Verdict
    support: float  # the judge's log-odds over chance
    confidence: float  # the expected adjusted Rand index with the best answer
    columns: Columns

    @cached_property
    def pile(self) -> Pile:
        return self.columns.pile(self.labels)

    @property
    def k(self) -> int:
        return int(self.labels.max()) + 1

    @cached_property
    def is_one_value(self) -> bool:
        """Whether the split is little more than a flag, a zero or a skipped question."""
        if self.pile.jaccard < PILED:
            return False
        several = self.columns.count >= SEVERAL_COLUMNS
        return self._is_awkward or (
            several and self.pile.is_number and self.columns.restated(self.labels) >= RESTATED
        )

    @property
    def is_obvious(self) -> bool:
        return self.is_one_value or self._is_only_size

    def say_something_new(self) -> bool:
        return self.merit >= CONVINCING and not self.is_obvious

    def split(self, sources: tuple[str, ...], table_rows: Ints) -> NaturalSplit | None:
        """If it is worth a line. The arguments name the dataset's columns and rows."""
        if not self.is_one_value:
            split = NaturalSplit(self.method, self.k, largest=self._largest)
            return split if self.merit >= WORTH_A_LINE else None
        if self.k > MOST:
            return None
        row = int(table_rows[self.rows[self.pile.row]])
        return NaturalSplit(self.method, self.k, sources[self.pile.dimension], row, self._largest)

    def verdict_on(self, labels: Ints) -> Verdict:
        """On other labels of the same `rows`, which are natural only if they are much these."""
        both = [(self.labels, self.k), (labels + 1, int(labels.max()) + 2)]
        same = Overlaps(both).adjusted_rand_indices()[0, 1] >= SAME_GROUPS
        return self.verdict if same else Verdict.NONE

    @property
    def merit(self) -> float:
        if self.verdict is Verdict.NONE:
            return 0.0
        if self.columns.count <= 2 and self.support >= PLAIN_TO_SEE:
            return CONVINCING
        merit = self.confidence + FOR_SUPPORT * min(self.support, MOST_SUPPORT)
        return merit + FOR_CLEAR * (self.verdict is Verdict.CLEAR) + FOR_AWKWARD * self._is_awkward

    @property
    def _is_only_size(self) -> bool:
        several = self.columns.count >= SEVERAL_COLUMNS
        return self.k == 2 and several and self.columns.halves_one_scale(self.labels)

    @property
    def _is_awkward(self) -> bool:
        """Too few or too many groups to act on, or nearly all the rows in one."""
        return self._largest > MOST_SHARE or not FEWEST <= self.k <= MOST

    @property
    def _largest(self) -> float:
        return float(np.bincount(self.labels).max() / len(self.labels))
