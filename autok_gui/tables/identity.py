"""Which rows a table holds, whatever its columns are called or taken to mean."""

from collections.abc import Hashable
from dataclasses import dataclass, field


class SourceKey:
    """Stands for one reading of a file, of pasted cells or of a project."""


@dataclass(frozen=True)
class TableIdentity:
    """Tables with equal identities hold the same rows in the same order."""

    source: SourceKey = field(default_factory=SourceKey)
    reshaping: Hashable = None  # how the rows were made from the source's; None for its own
