"""One method's fit, judged and numbered."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from autok_gui.analysis.clustering import Clustering
from autok_gui.analysis.identity import Numbers, number_all, numbers_after, numbers_by_size
from autok_gui.arrays import Ints
from autok_gui.features.matrix import Features
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.results import Fitted
from autok_gui.methods.revised import Edit
from autok_gui.selection.results import Answer, Judged, Recommendation
from autok_gui.tables.table import Table


@dataclass(frozen=True, eq=False)
class Solution:
    fitted: Fitted
    recommendation: Recommendation
    clusterings: Mapping[int, Clustering]  # by k; shared by every Analysis of the same fit
    numbers: Mapping[int, Numbers]  # by k

    @classmethod
    def of(
        cls,
        table: Table,
        features: Features,
        judged: Judged,
        numbers: Mapping[int, Numbers] | None = None,
    ) -> Solution:
        """Unless `numbers` are given, the coarsest groups are numbered by size."""
        partitions = judged.fitted.partitions
        options = judged.fitted.options
        seed = options.seed if options.method == KMeans.key else None
        clusterings = {each.k: Clustering(table, features, each, seed) for each in partitions}
        numbers = numbers or number_all(partitions, partitions[0].k, numbers_by_size(partitions[0]))
        return cls(judged.fitted, judged.recommendation, clusterings, numbers)

    def numbered_after(self, labels: Ints, numbers: Numbers, k: int) -> Solution:
        """With the numbers that other `labels` of the same rows had, matched at `k`."""
        now = self.clusterings[k]
        matched = numbers_after(labels, numbers, now.labels, now.sizes)
        return replace(self, numbers=number_all(self.fitted.partitions, k, matched))


@dataclass(frozen=True, eq=False)
class Revision:
    """Groups that the user split or merged. They show whenever the answer they came from would."""

    origin: Answer
    edits: tuple[Edit, ...]
    solution: Solution  # with the one revised partition
