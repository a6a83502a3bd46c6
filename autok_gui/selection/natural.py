"""Whether the natural groups are the answer to give, or only a fact to mention beside segments."""

from dataclasses import dataclass

from autok_gui.arrays import Ints
from autok_gui.methods.results import Verdict
from autok_gui.selection.evidence.rivals import Overlaps
from autok_gui.selection.results import NaturalSplit
from autok_gui.selection.triviality import Columns

SAME_GROUPS = 0.8  # in adjusted Rand index
PILED = 0.85  # the Jaccard index from which a group is simply the rows with one value


@dataclass(frozen=True, eq=False)
class NaturalGroups:
    """The best answer of any method, on a sample, where it beats chance."""

    method: str
    rows: Ints  # of the dataset
    labels: Ints
    verdict: Verdict
    confidence: float  # its expected adjusted Rand index with the best answer
    columns: Columns

    @property
    def k(self) -> int:
        return int(self.labels.max()) + 1

    def say_something_new(self) -> bool:
        if self.columns.pile(self.labels).jaccard >= PILED and self.k == 2:
            return False
        return self.verdict is Verdict.CLEAR or self.confidence > 0.8

    def split(self, sources: tuple[str, ...], table_rows: Ints) -> NaturalSplit:
        """`sources` and `table_rows` give the table's column and row for the dataset's."""
        pile = self.columns.pile(self.labels)
        if pile.jaccard < PILED:
            return NaturalSplit(self.method, self.k)
        row = int(table_rows[self.rows[pile.row]])
        return NaturalSplit(self.method, self.k, sources[pile.dimension], row)

    def verdict_on(self, labels: Ints) -> Verdict:
        """On other labels of the same `rows`, which are natural only if they are much these."""
        both = [(self.labels, self.k), (labels + 1, int(labels.max()) + 2)]
        same = Overlaps(both).adjusted_rand_indices()[0, 1] >= SAME_GROUPS
        return self.verdict if same else Verdict.NONE
