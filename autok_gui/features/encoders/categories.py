"""A category as indicators (one-hot): a dimension for each common level."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.features.encoders.base import BalancedEncoder
from autok_gui.features.scaling import indicator_weight
from autok_gui.notices import Message, UserError, counted, message
from autok_gui.progress import Progress
from autok_gui.tables.table import Table

MOST_LEVELS = 20
MOST_DISTINCT = 1000
BLANK = -1
UNSEEN = -2


@dataclass(frozen=True, eq=False)
class CategoryEncoder(BalancedEncoder):
    stored_as, stored_fields = "category", ("levels", "pooled", "weight")
    categorical = True

    levels: tuple[str, ...]
    pooled: bool  # one more dimension stands for all the rarer levels
    weight: float  # what a level's dimension holds in place of 1

    @classmethod
    def accepts(cls, table: Table, name: str) -> bool:
        """Any column can be read as labels."""
        return True

    @classmethod
    def blank_rows(cls, table: Table, name: str) -> Bools:
        return table.categories(name)[0] < 0

    @classmethod
    def fit(cls, table: Table, name: str, rows: Ints, variance: float, progress: Progress) -> Self:
        codes, labels = table.categories(name)
        counts = np.bincount(codes[rows] + 1, minlength=len(labels) + 1)[1:]
        present, total = np.flatnonzero(counts).tolist(), counts.sum()
        if are_too_many(len(present), total):
            raise UserError(
                message(
                    "too_many_values",
                    "“{column}” has {count} different values, so too few rows share one to be "
                    "grouped by it. Leave this column out.",
                    column=name,
                    count=len(present),
                )
            )
        common = sorted(present, key=lambda code: (-counts[code], labels[code]))[:MOST_LEVELS]
        shares = np.append(counts[common], total - counts[common].sum()) / total
        levels = tuple(labels[code] for code in common)
        return cls(levels, len(present) > MOST_LEVELS, indicator_weight(shares, variance))

    @property
    def width(self) -> int:
        return len(self.levels) + self.pooled

    @property
    def varies(self) -> bool:
        return bool(self.weight)

    def read(self, table: Table, name: str, progress: Progress) -> Ints:
        """For each row, which of the dimensions it is in, or BLANK, or UNSEEN."""
        codes, labels = table.categories(name)
        known = {_folded(level): position for position, level in enumerate(self.levels)}
        known |= {level: position for position, level in enumerate(self.levels)}
        other = len(self.levels) if self.pooled else UNSEEN
        found = (known.get(label, known.get(_folded(label), other)) for label in labels)
        return np.array([*found, BLANK], dtype=np.int8)[codes]

    def encode(self, values: Ints) -> Floats:
        indicators = np.arange(self.width)[:, None] == values
        return np.where(values == BLANK, np.nan, indicators * self.weight)

    def blanks(self, values: Ints) -> Bools:
        return np.equal(values, BLANK)

    def about_new(self, values: Ints, name: str) -> tuple[Message, ...]:
        unseen = int(np.count_nonzero(values == UNSEEN))
        notice = counted(
            "unseen_levels",
            "{n} row has a value in {column} that the groups never had. "
            "Its other columns placed it.",
            "{n} rows have values in {column} that the groups never had. "
            "Their other columns placed them.",
            unseen,
            column=name,
        )
        return (notice,) if unseen else ()


def are_too_many(levels: int, rows: int) -> bool:
    return levels > min(MOST_DISTINCT, max(MOST_LEVELS, rows / 2))


def _folded(level: str) -> str:
    """Another file may use other capitals, or the apostrophe that guards + and - in an export."""
    return level.removeprefix("'").lower()
