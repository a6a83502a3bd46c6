"""A partition that the user has changed by splitting and merging its groups."""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Ints
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.partition import partition_from
from autok_gui.methods.results import Model, Partition
from autok_gui.progress import Progress


@dataclass(frozen=True)
class Merge:
    """The labels above `gone` move down by one."""

    kept: int
    gone: int

    def apply(self, labels: Ints, k: int, dataset: Dataset, progress: Progress) -> Ints:
        merged = np.where(labels == self.gone, self.kept, labels)
        return merged - (merged > self.gone)


@dataclass(frozen=True, eq=False)
class Split:
    """Of the two halves that `model` makes of a group, `leaving` gets the next free label."""

    label: int
    method: str
    model: Model
    leaving: int

    def apply(self, labels: Ints, k: int, dataset: Dataset, progress: Progress) -> Ints:
        members, labels = np.flatnonzero(labels == self.label), labels.astype(np.int16)
        if len(members):
            labels[members[self.model.predict(dataset.take(members), progress) == self.leaving]] = k
        return labels


Edit = Merge | Split


@dataclass(frozen=True, eq=False)
class Revised(Model):
    """Projects keep the edits, and apply them again."""

    model: Model
    k: int  # before the edit
    edit: Edit

    def predict(self, dataset: Dataset, progress: Progress) -> Ints:
        return self.edit.apply(self.model.predict(dataset, progress), self.k, dataset, progress)

    @property
    def by_straight_line(self) -> bool:
        return self.model.by_straight_line

    @property
    def by_density(self) -> bool:
        return self.model.by_density or (
            isinstance(self.edit, Split) and self.edit.model.by_density
        )

    @property
    def finds_outliers(self) -> bool:
        return self.model.finds_outliers


def revise(partition: Partition, edit: Edit, dataset: Dataset, progress: Progress) -> Partition:
    labels = edit.apply(partition.labels, partition.k, dataset, progress)
    return partition_from(dataset.points, labels, Revised(partition.model, partition.k, edit))
