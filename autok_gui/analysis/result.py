"""The Analysis: a table, its settings and their result, which never changes once made."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from autok_gui.analysis.clustering import Clustering
from autok_gui.analysis.identity import Mark, Numbers, mark_group, marked_groups
from autok_gui.analysis.palette import colour_of
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.features.matrix import Features
from autok_gui.i18n import tr
from autok_gui.insight.wording import suggested_names
from autok_gui.methods.criterion import Band, bands, lowest_k
from autok_gui.methods.results import Fitted, Partition, Recommendation, Verdict
from autok_gui.notices import Message
from autok_gui.plain_text import one_line
from autok_gui.progress import Progress
from autok_gui.tables.table import Table


@dataclass(frozen=True)
class Group:
    label: int  # its value in the label arrays; users see only `number`
    number: int
    colour: str  # "#rrggbb"
    size: int
    share: float  # of all the table's rows
    own_name: str | None


@dataclass(frozen=True, eq=False)
class Analysis:
    table: Table
    settings: Settings
    features: Features
    fitted: Fitted
    recommendation: Recommendation
    clusterings: Mapping[int, Clustering]  # by k; shared by every Analysis of the same fit
    numbers: Mapping[int, Numbers]  # by k
    marks: tuple[Mark, ...] = ()

    @property
    def provisional(self) -> bool:
        """Whether k is a first guess, with the verdict still to come."""
        return not self.recommendation.verdicts

    @property
    def curve(self) -> tuple[Partition, ...]:
        return self.fitted.partitions if self.settings.sweeps else ()

    @cached_property
    def bands(self) -> tuple[Band, ...]:
        return bands(self.curve)

    @cached_property
    def k(self) -> int:
        choice = self.settings.choice
        if self.curve and choice.k is not None and choice.k in self.clusterings:
            return choice.k
        if self.curve and choice.alpha is not None:
            return lowest_k(self.curve, choice.alpha)
        return self.recommendation.k

    @property
    def alpha(self) -> float | None:
        """None for the methods that have no curve."""
        if not self.curve:
            return None
        if self.settings.choice.alpha is not None:
            return self.settings.choice.alpha
        by_k = {band.k: band for band in self.bands}
        return by_k.get(self.k, by_k[self.recommendation.k]).alpha

    @property
    def pinned(self) -> bool:
        """Whether k was picked by hand and is not the lowest point of the curve."""
        return self.alpha is not None and self.k != lowest_k(self.curve, self.alpha)

    @property
    def verdict(self) -> Verdict | None:
        return self.recommendation.verdicts.get(self.k)

    @property
    def clustering(self) -> Clustering:
        return self.clusterings[self.k]

    @property
    def partition(self) -> Partition:
        return self.clustering.partition

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """Indexed by label. To list them, use `groups_in_order`."""
        return tuple(self._group(label) for label in range(self.k))

    @property
    def groups_in_order(self) -> list[Group]:
        return sorted(self.groups, key=lambda group: group.number)

    @property
    def notices(self) -> tuple[Message, ...]:
        caveats = self.clustering.caveats() if self.clustering.described else ()
        return (*self.table.notices, *self.features.notices, *self.fitted.notices, *caveats)

    def names(self, progress: Progress) -> tuple[str, ...]:
        """By label: the user's name, or a suggested one. Slow until `clustering.described`."""
        suggested = suggested_names(self.clustering.profile(progress))
        return tuple(group.own_name or suggested[group.label] for group in self.groups)

    def names_so_far(self) -> tuple[str, ...]:
        """Like `names`, but never slow: "Group 3" stands in until the groups are described."""
        if self.clustering.described:
            return self.names(Progress())
        return tuple(g.own_name or tr("Group {number}", number=g.number) for g in self.groups)

    def choosing(self, choice: Choice) -> Analysis:
        return replace(self, settings=replace(self.settings, choice=choice))

    def renamed(self, label: int, name: str) -> Analysis:
        """An empty name goes back to the suggested one."""
        mark = self.marked.get(label)
        return self._remarked(label, one_line(name) or None, mark.colour if mark else None)

    def recoloured(self, label: int, colour: str) -> Analysis:
        return self._remarked(label, self.groups[label].own_name, colour)

    @cached_property
    def marked(self) -> dict[int, Mark]:
        """The mark that each label carries now."""
        return marked_groups(self.marks, self.clustering.labels, self.clustering.sizes)

    def _remarked(self, label: int, name: str | None, colour: str | None) -> Analysis:
        marks = tuple(mark for mark in self.marks if mark is not self.marked.get(label))
        if name or colour:
            marks = (mark_group(name, colour, self.clustering.labels, label), *marks)
        return replace(self, marks=marks)

    def _group(self, label: int) -> Group:
        number, mark = self.numbers[self.k][label], self.marked.get(label)
        size = int(self.clustering.sizes[label])
        return Group(
            label=label,
            number=number,
            colour=mark.colour if mark and mark.colour else colour_of(number),
            size=size,
            share=size / self.table.row_count,
            own_name=mark.name if mark else None,
        )


def clusterings_of(table: Table, features: Features, fitted: Fitted) -> dict[int, Clustering]:
    return {each.k: Clustering(table, features, each) for each in fitted.partitions}
