"""The Analysis: a table, its settings and their result, which never changes once made."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from autok_gui.analysis.clustering import Clustering
from autok_gui.analysis.family_names import family_names, family_words
from autok_gui.analysis.identity import Mark, Numbers, mark_group, marked_groups
from autok_gui.analysis.palette import colour_of
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.analysis.solution import Revision, Solution
from autok_gui.analysis.theme_names import theme_names
from autok_gui.arrays import Floats, Ints
from autok_gui.features.matrix import Features
from autok_gui.i18n import language, tr
from autok_gui.insight.currencies import with_currencies
from autok_gui.insight.naming import Name, size_words, suggested_names
from autok_gui.insight.outcome_columns import with_copies
from autok_gui.insight.profiles import Profile
from autok_gui.meaning.readings.evidence.sizes import size_factors
from autok_gui.methods.base import Method
from autok_gui.methods.criterion import Band, bands, lowest_k
from autok_gui.methods.registry import METHODS
from autok_gui.methods.results import Fitted, Partition, Verdict
from autok_gui.methods.revised import Edit
from autok_gui.notices import Message
from autok_gui.plain_text import one_line
from autok_gui.progress import Progress
from autok_gui.reshape.options import RowsAs
from autok_gui.reshape.units import Units
from autok_gui.selection.goal import Goal
from autok_gui.selection.results import Answer, Decision, Recommendation
from autok_gui.tables.table import Table


@dataclass(frozen=True)
class Group:
    label: int  # its value in the label arrays; users see only `number`
    number: int
    colour: str  # "#rrggbb"
    size: int
    share: float  # of the rows that have a group
    own_name: str | None
    note: str = ""


@dataclass(frozen=True, eq=False)
class Analysis:
    """`settings` is what was asked for. Views read what was fitted."""

    units: Units
    settings: Settings
    features: Features
    solutions: Mapping[str, Solution]  # by `fit_keys`; Automatic may keep several
    decision: Decision
    marks: tuple[Mark, ...] = ()
    revision: Revision | None = None
    # Segments have other points than the first guess. This is that guess, with its verdict.
    checked_guess: Analysis | None = None

    @property
    def source(self) -> Table:
        """The file's own rows."""
        return self.units.source

    @property
    def table(self) -> Table:
        """One row for each thing that is grouped."""
        return self.units.table

    @property
    def goal(self) -> Goal:
        """The question that was answered: segments or natural groups."""
        return self.decision.goal

    @cached_property
    def answer(self) -> Answer:
        """The fit that the choice picks, before any splitting or merging."""
        choice = self.settings.choice
        method = self.decision.method
        if choice.method is not None and choice.method in self.solutions:
            method = choice.method
        solution = self.solutions[method]
        sweeps = METHODS[solution.fitted.options.method].sweeps
        if sweeps and choice.k is not None and choice.k in solution.clusterings:
            return Answer(method, choice.k)
        if sweeps and choice.alpha is not None:
            return Answer(method, lowest_k(solution.fitted.partitions, choice.alpha))
        return Answer(method, solution.recommendation.k)

    @property
    def recommended(self) -> Answer:
        return Answer(self.decision.method, self.solutions[self.decision.method].recommendation.k)

    @property
    def edits(self) -> tuple[Edit, ...]:
        """The splits and merges that made the groups on show."""
        return self.revision.edits if self.revision and self.revision.origin == self.answer else ()

    @property
    def solution(self) -> Solution:
        if self.revision and self.edits:
            return self.revision.solution
        return self.solutions[self.answer.method]

    @property
    def fitted(self) -> Fitted:
        return self.solution.fitted

    @property
    def method(self) -> Method:
        return METHODS[self.fitted.options.method]

    @property
    def recommendation(self) -> Recommendation:
        return self.solution.recommendation

    @property
    def clusterings(self) -> Mapping[int, Clustering]:
        return self.solution.clusterings

    @property
    def numbers(self) -> Numbers:
        """The number shown for each label."""
        return self.solution.numbers[self.k]

    @property
    def provisional(self) -> bool:
        """Whether k is a first guess, with the verdict still to come."""
        return not self.recommendation.verdicts

    @property
    def curve(self) -> tuple[Partition, ...]:
        return self.fitted.partitions if self.method.sweeps and not self.edits else ()

    @cached_property
    def bands(self) -> tuple[Band, ...]:
        return bands(self.curve)

    @property
    def k(self) -> int:
        return self.recommendation.k if self.edits else self.answer.k

    @property
    def alpha(self) -> float | None:
        """None where there is no curve."""
        if not self.curve:
            return None
        if self.settings.choice.alpha is not None:
            return self.settings.choice.alpha
        by_k = {band.k: band for band in self.bands}
        wanted = self.k if self.k in by_k else self.recommendation.k
        return by_k[min(by_k, key=lambda k: abs(k - wanted))].alpha

    @property
    def pinned(self) -> bool:
        """Whether k is not the lowest point of the curve."""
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

    @property
    def shapes(self) -> tuple[tuple[Message, ...], ...]:
        """By label: words such as "peaks in July", where rows are compared by shape."""
        clustering = self.clustering
        return clustering.remember(
            "shapes",
            lambda: (
                family_words(self.units, clustering)
                or self.units.shape_words(clustering.labels, clustering.k)
            ),
        )

    @property
    def measured_columns(self) -> tuple[str, ...]:
        """With the copies, which are set aside precisely because they, too, follow the size."""
        return (*self.features.recipe.columns, *self.features.recipe.weighing.copies)

    @property
    def size_factors(self) -> Floats | None:
        """Where the groups differ in little but overall size."""
        if self.units.rows_as is not RowsAs.VALUES:
            return None
        table, clustering = self.table, self.clustering
        return clustering.remember(
            "size_factors", lambda: size_factors(table, self.measured_columns, clustering.labels)
        )

    def profile(self, progress: Progress) -> Profile:
        """The clustering's own, but knowing its currencies and which columns are the outcome."""
        plain, outcome = self.clustering.profile(progress), self.settings.outcome_in(self.table)

        def marked() -> Profile:
            sources = {column.source for column in plain.columns}
            unused = {column.source for column in plain.columns if not column.used}
            copies = with_copies(self.table, outcome, sources) if outcome else set()
            return replace(with_currencies(plain, self.units), outcomes=frozenset(copies & unused))

        return self.clustering.remember(("profile", outcome), marked)

    def names(self, progress: Progress) -> tuple[str, ...]:
        """By label: the user's name, or a suggested one. Slow until `clustering.described`."""
        suggested = self.suggested_names(progress)
        return tuple(group.own_name or suggested[group.label].text for group in self.groups)

    def suggested_names(self, progress: Progress) -> tuple[Name, ...]:
        profile = self.profile(progress)

        def suggest() -> tuple[Name, ...]:
            if given := theme_names(self.clustering) or family_names(self.units, self.clustering):
                return given
            shapes = size_words(profile, self.size_factors) or self.shapes
            return suggested_names(profile, shapes, self.units.noun)

        return self.clustering.remember(("names", profile, language()), suggest)

    def names_so_far(self) -> tuple[str, ...]:
        """Like `names`, but never slow: "Group 3" stands in until the groups are described."""
        if self.clustering.described:
            return self.names(Progress())
        return tuple(g.own_name or tr("Group {number}", number=g.number) for g in self.groups)

    def choosing(self, choice: Choice) -> Analysis:
        return replace(self, settings=replace(self.settings, choice=choice))

    def unrevised(self) -> Analysis:
        return replace(self, revision=None)

    def completes(self, first: Analysis) -> bool:
        """Whether this is the verdict on the fit that `first` showed as a guess."""
        features = (self.checked_guess or self).features
        same_fit = features is first.features and self.settings.asks_like(first.settings)
        return same_fit and first.provisional and not self.provisional

    def keeping(self, first: Analysis) -> Analysis:
        """Go on showing the `first` answer, which the user has begun to work on."""
        if self.checked_guess:
            settings = replace(self.settings, goal=Goal.NATURAL)
            return replace(self.checked_guess, settings=settings, marks=self.marks).keeping(first)
        method = first.answer.method
        solution = replace(self.solutions[method], numbers=first.solution.numbers)
        kept = replace(self, solutions={**self.solutions, method: solution})
        if kept.answer == first.answer:
            return kept
        choice = replace(self.settings.choice, method=method)
        return kept.choosing(replace(choice, k=first.k) if choice.automatic else choice)

    def alone(self, settings: Settings) -> Analysis:
        """The method on show as the whole result, for `settings` that ask for it by name."""
        key = self.method.key
        own = self.answer.method
        others = tuple(Answer(key, a.k) for a in self.decision.alternatives if a.method == own)
        decision = Decision(key, None, others)
        return replace(
            self, settings=settings, solutions={key: self.solutions[own]}, decision=decision
        )

    def numbered_after(self, labels: Ints, numbers: Numbers) -> Analysis:
        """With the numbers that the same groups had among other `labels` of the same rows."""
        shown = self.solution.numbered_after(labels, numbers, self.k)
        return replace(
            self, solutions={**self.solutions, self.answer.method: shown}
        ).numbered_alike()

    def numbered_alike(self) -> Analysis:
        """The other methods' groups take the numbers of the same groups on show."""
        solutions = {
            key: each
            if each is self.solution
            else each.numbered_after(self.clustering.labels, self.numbers, each.recommendation.k)
            for key, each in self.solutions.items()
        }
        return replace(self, solutions=solutions)

    def renamed(self, label: int, name: str) -> Analysis:
        """An empty name goes back to the suggested one."""
        return self._remarked(label, name=one_line(name) or None)

    def recoloured(self, label: int, colour: str) -> Analysis:
        return self._remarked(label, colour=colour)

    def annotated(self, label: int, note: str) -> Analysis:
        return self._remarked(label, note=note.strip() or None)

    @cached_property
    def marked(self) -> dict[int, Mark]:
        """The mark that each label carries now."""
        return marked_groups(self.marks, self.clustering.labels, self.clustering.sizes)

    def _remarked(self, label: int, **changes: str | None) -> Analysis:
        old = self.marked.get(label)
        name, colour, note = (
            changes.get(part, getattr(old, part, None)) for part in ("name", "colour", "note")
        )
        marks = tuple(mark for mark in self.marks if mark is not old)
        if name or colour or note:
            marks = (mark_group(name, colour, self.clustering.labels, label, note), *marks)
        return replace(self, marks=marks)

    def _group(self, label: int) -> Group:
        number, mark = self.numbers[label], self.marked.get(label)
        size = int(self.clustering.sizes[label])
        return Group(
            label=label,
            number=number,
            colour=mark.colour if mark and mark.colour else colour_of(number),
            size=size,
            share=float(self.clustering.shares[label]),
            own_name=mark.name if mark else None,
            note=(mark and mark.note) or "",
        )
