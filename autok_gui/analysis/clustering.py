"""One partition seen from the table's side, with what is worked out about it on demand."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.features.matrix import Features
from autok_gui.features.survey_weight import row_weights
from autok_gui.insight.agreement import Agreement, compare_with
from autok_gui.insight.profiles import Profile
from autok_gui.insight.profiling.table import profile
from autok_gui.insight.rating_level import only_rating_level
from autok_gui.insight.scores import Silhouette, deciding_column, silhouette
from autok_gui.insight.stability import Stability, kmeans_stability
from autok_gui.insight.typical import Typicality, typicality
from autok_gui.methods.results import OUTLIER, Partition
from autok_gui.notices import Message
from autok_gui.progress import Progress
from autok_gui.tables.table import Table

UNPLACED = -2
T = TypeVar("T")
_CAVEATS = (only_rating_level, deciding_column)


@dataclass(frozen=True, eq=False)
class Clustering:
    """Methods that take `progress` are slow the first time: call those off the GUI thread."""

    table: Table
    features: Features
    partition: Partition
    kmeans_seed: int | None = None  # if k-means found it, which is quick enough to redo unasked
    # Not cached_property: before Python 3.12 its lock would make the window wait for a worker.
    _known: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    @property
    def k(self) -> int:
        return self.partition.k

    @property
    def labels(self) -> Ints:
        """For each row of the table: 0 to k - 1, OUTLIER or UNPLACED."""
        return self.remember("labels", self._label_rows)

    @property
    def sizes(self) -> Ints:
        """Rows in each group, those placed after the fit included."""
        return self._counts[-UNPLACED:]

    @property
    def outliers(self) -> int:
        return int(self._counts[OUTLIER - UNPLACED])

    @property
    def shares(self) -> Floats:
        """Each group's share of the rows that have one, by the survey weight if there is one."""

        def share_out() -> Floats:
            masses = self.sizes
            if (weights := self.weights) is not None:
                masses = np.bincount(self.labels - UNPLACED, weights, self.k - UNPLACED)[-UNPLACED:]
            return masses / float(masses.sum() or 1)

        return self.remember("shares", share_out)

    @property
    def weights(self) -> Floats | None:
        return row_weights(self.table, self.features.recipe.weight)

    @property
    def described(self) -> bool:
        """Whether `profile` and `caveats` will return at once."""
        return self.knows("profile") and self.knows("caveats")

    def rows_of(self, label: int) -> Ints:
        return np.flatnonzero(self.labels == label)

    def describe(self, progress: Progress) -> None:
        if self.kmeans_seed is not None and self.partition.model.by_centres and self.k > 1:
            points, seed = self.features.points, self.kmeans_seed
            self.remember(
                "stability", lambda: kmeans_stability(points, self.partition, seed, progress)
            )
        self.profile(progress)
        self.caveats()

    @property
    def known_stability(self) -> Stability | None:
        return self._known.get("stability")

    def profile(self, progress: Progress) -> Profile:
        recipe, aside = self.features.recipe, self.features.aside_rows
        return self.remember(
            "profile",
            lambda: profile(
                self.table, self.labels, self.k, recipe.columns, progress, aside, recipe.weight
            ),
        )

    def caveats(self) -> tuple[Message, ...]:
        found = (each(self.features, self.partition) for each in _CAVEATS)
        return self.remember("caveats", lambda: tuple(filter(None, found)))

    def typicality(self, progress: Progress) -> Typicality:
        """By position in `features.points`; `features.rows` gives the table's rows."""
        return self.remember(
            "typicality", lambda: typicality(self.features.points, self.partition, progress)
        )

    def silhouette(self, progress: Progress) -> Silhouette | None:
        return self.remember(
            "silhouette", lambda: silhouette(self.features.points, self.partition, progress)
        )

    def agreement(self, column: str) -> Agreement:
        return self.remember(
            ("agreement", column), lambda: compare_with(self.labels, *self.table.categories(column))
        )

    def knows(self, key: Hashable) -> bool:
        return key in self._known

    def remember(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = work_out()
        return cast(T, self._known[key])

    @property
    def _counts(self) -> Ints:
        def count() -> Ints:
            # Not from all the labels, since the slider waits for this at each new k.
            features, sizes = self.features, self.partition.sizes
            fitted, aside = len(features.rows), self.labels[features.aside_rows]
            own = np.array(
                [self.table.row_count - fitted - len(aside), fitted - sizes.sum(), *sizes]
            )
            counts: Ints = own + np.bincount(aside - UNPLACED, minlength=len(own))
            return counts

        return self.remember("counts", count)

    def _label_rows(self) -> Ints:
        features = self.features
        labels = np.full(self.table.row_count, UNPLACED, np.int16)
        labels[features.rows] = self.partition.labels
        if len(features.aside_rows):
            placer = features.placer(self.partition)
            labels[features.aside_rows] = placer.place_extremes(features.aside_dataset, Progress())
        return labels
