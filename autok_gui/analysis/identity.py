"""What makes a group the same group after k, the settings or the data change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.methods.results import Partition

# Two groups are the same when they share this much of all the rows in either.
SAME_GROUP = 2 / 3
_ROWS_REMEMBERED = 2_000
_ROWS_OF_OTHERS = 40
_NEGLIGIBLE = 0.1  # a group can take in one of this share of its size, and still be itself

Numbers = tuple[int, ...]  # the number shown for each label


@dataclass(frozen=True, eq=False)
class Mark:
    """A name, colour or note from the user. It belongs to these rows, not to a group number."""

    name: str | None
    colour: str | None
    rows: Ints  # a sample of the members
    size: int
    others: Ints  # for each other group that stood beside them, a line of its rows
    note: str | None = None


def mark_group(
    name: str | None, colour: str | None, labels: Ints, label: int, note: str | None = None
) -> Mark:
    members, sizes = np.flatnonzero(labels == label), np.bincount(labels[labels >= 0])
    others = [
        np.flatnonzero(labels == other)[
            np.linspace(0, sizes[other] - 1, _ROWS_OF_OTHERS, dtype=int)
        ]
        for other in np.flatnonzero(sizes > _NEGLIGIBLE * len(members))
        if other != label
    ]
    rows = members[sample_rows(len(members), _ROWS_REMEMBERED)]
    beside = np.array(others, int).reshape(-1, _ROWS_OF_OTHERS)
    return Mark(name, colour, rows, len(members), beside, note)


def marked_groups(marks: Sequence[Mark], labels: Ints, sizes: Ints) -> dict[int, Mark]:
    """The mark on each label. A mark whose group is split or merged waits, unseen."""
    if not marks or not len(sizes):
        return {}
    # For each mark, the share of its rows in each group.
    held = np.array([_shares(labels[mark.rows], len(sizes)) for mark in marks])
    mark_sizes = np.array([[mark.size] for mark in marks])
    shared = np.minimum(held * mark_sizes, sizes)
    likeness = shared / (mark_sizes + sizes - shared)
    for position, label in np.argwhere(likeness >= SAME_GROUP):
        swallowed = (labels[marks[position].others] == label).mean(axis=1) > 0.5
        likeness[position, label] *= not swallowed.any()
    return {
        label: marks[best]
        for label, best in enumerate(likeness.argmax(axis=0))
        if likeness[best, label] >= SAME_GROUP
    }


def numbers_by_size(partition: Partition) -> Numbers:
    return _inherit(np.zeros((partition.k, 0)), (), partition.sizes, 0)


def numbers_after(before: Ints, numbers: Numbers, after: Ints, sizes: Ints) -> Numbers:
    """Number the groups of `after`, given the same rows' labels and numbers before a refit."""
    return _inherit(_likeness(after, len(sizes), before, len(numbers)), numbers, sizes, SAME_GROUP)


def number_all(
    partitions: Sequence[Partition], start: int, numbers: Numbers
) -> Mapping[int, Numbers]:
    """Spread the numbers of the partition with k = `start` to every other k, step by step."""
    numbered = {start: numbers}
    upward = [partition for partition in partitions if partition.k >= start]
    downward = [partition for partition in reversed(partitions) if partition.k <= start]
    for known, new in (*pairwise(upward), *pairwise(downward)):
        likeness = _likeness(new.labels, new.k, known.labels, known.k)
        least = 0 if new.k > known.k else SAME_GROUP
        numbered[new.k] = _inherit(likeness, numbered[known.k], new.sizes, least)
    return numbered


def _shares(labels: Ints, k: int) -> Floats:
    return np.bincount(labels[labels >= 0], minlength=k) / len(labels)


def _likeness(labels: Ints, k: int, other: Ints, other_k: int) -> Floats:
    """The Jaccard index of every pair of groups. Rows in no group share one extra bin."""
    pairs = (np.maximum(labels, -1).astype(np.intp) + 1) * (other_k + 1)
    pairs += np.maximum(other, -1)
    pairs += 1
    shared = np.bincount(pairs, minlength=(k + 1) * (other_k + 1)).reshape(k + 1, other_k + 1)
    either = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
    likeness: Floats = shared / np.maximum(either, 1)
    return likeness[1:, 1:]


def _inherit(likeness: Floats, numbers: Numbers, sizes: Ints, least: float) -> Numbers:
    """The most alike pairs go first. Other groups take the lowest free numbers, largest first."""
    given: dict[int, int] = {}
    taken = set()
    labels, others = np.nonzero(likeness >= least)
    for pair in np.argsort(-likeness[labels, others], kind="stable"):
        label, number = int(labels[pair]), numbers[others[pair]]
        if label not in given and number not in taken:
            given[label] = number
            taken.add(number)
            if len(given) == min(likeness.shape):
                break
    free = (number for number in count(1) if number not in taken)
    for label in np.argsort(-sizes, kind="stable").tolist():
        if label not in given:
            given[label] = next(free)
    return tuple(given[label] for label in range(len(sizes)))
