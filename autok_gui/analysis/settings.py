"""Everything the user can choose, in stages: a change outdates only the later ones."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from autok_gui.analysis.chart_options import ChartOptions
from autok_gui.features.options import PrepareOptions, Scale
from autok_gui.methods.distances.parameters import DISTANCE, Distance
from autok_gui.methods.even.method import EvenSizes
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.kmeans.parameters import Start
from autok_gui.methods.options import AUTOMATIC, FitOptions
from autok_gui.methods.registry import METHODS, all_parameters
from autok_gui.reshape.options import EACH_ROW, ReshapeOptions, RowsAs, UnitOptions
from autok_gui.selection.goal import Goal
from autok_gui.selection.offer import on_offer

if TYPE_CHECKING:
    from autok_gui.reshape.units import Units
    from autok_gui.tables.table import Table


@dataclass(frozen=True)
class Choice:
    """Which of the fitted k is shown. With neither α nor k set, Auto decides."""

    alpha: float | None = None
    k: int | None = None
    method: str | None = None  # another of the methods that Automatic fitted

    @property
    def automatic(self) -> bool:
        return self.alpha is None and self.k is None


@dataclass(frozen=True)
class Settings:
    prepare: PrepareOptions = field(default_factory=PrepareOptions)
    fit: FitOptions = field(default_factory=FitOptions)
    choice: Choice = field(default_factory=Choice)
    compare_with: str | None = None
    amount: str | None = None  # the column that the groups share out; "" is none, and None finds it
    outcome: str | None = None  # reported, and never grouped on; "" is none, and None finds it
    charts: ChartOptions = field(default_factory=ChartOptions)
    title: str = ""  # of the report
    quotes: tuple[str, ...] = ()  # the comments that reports may print
    reshape: ReshapeOptions = field(default_factory=ReshapeOptions)
    goal: Goal = Goal.AUTO  # for Automatic; a method by hand finds natural groups

    @property
    def sweeps(self) -> bool:
        """Whether the method tries a range of k, so that α has something to choose from."""
        return on_offer()[self.fit.method].sweeps

    @property
    def scale(self) -> Scale:
        """Left to AutoK, a distance other than the straight line takes the values as they are."""
        method, asked = METHODS.get(self.fit.method), self.prepare.scale
        is_straight = method is None or method.distance(self.fit) is Distance.EUCLIDEAN
        return asked if is_straight or asked is not Scale.AUTO else Scale.NONE

    def columns(self, table: Table) -> tuple[str, ...]:
        """The columns to cluster on."""
        reasons = ((name, table.column(name).set_aside) for name in self.chosen_columns(table))
        return tuple(name for name, reason in reasons if not (reason and reason.code == "divisor"))

    def chosen_columns(self, table: Table) -> tuple[str, ...]:
        """Like `columns`, but with any that the others are divided by."""
        barred = self.outcome_columns(table)
        return tuple(name for name in self._asked_columns(table) if name not in barred)

    def outcome_in(self, table: Table) -> str | None:
        """The outcome, if it is one of this table's columns."""
        from autok_gui.insight.outcome_columns import can_be_outcome, likely_outcome, with_copies

        if self.outcome is not None:
            present = self.outcome in table.cells.columns
            return self.outcome if present and can_be_outcome(table, self.outcome) else None
        if (name := likely_outcome(table)) is None:
            return None
        # A guess gives way to the columns that the user named, and never takes the last one.
        asked = set(self._asked_columns(table))
        barred = with_copies(table, name, asked) & asked
        return None if barred and (self.prepare.columns is not None or barred == asked) else name

    def outcome_columns(self, table: Table) -> set[str]:
        """The outcome, and its copies among the columns that would be used."""
        from autok_gui.insight.outcome_columns import with_copies

        name = self.outcome_in(table)
        return with_copies(table, name, self._asked_columns(table)) if name else set()

    def _asked_columns(self, table: Table) -> list[str]:
        asked = table.default_columns() if self.prepare.columns is None else self.prepare.columns
        # While other units are on their way, the table on show may lack some.
        present = {column.name for column in table.columns} - {self.compare_with}
        return [name for name in asked if name in present]

    def with_outcome(self, name: str | None) -> Settings:
        return replace(self.with_prepare(), outcome=name)

    def preparation(self, units: Units) -> PrepareOptions:
        options = replace(
            self.prepare, columns=self.columns(units.table), alike=units.alike, scale=self.scale
        )
        if self.fit.method == EvenSizes.key:  # a row placed afterwards would tip the balance
            return replace(options, set_aside_extremes=False)
        sets_aside = options.set_aside_extremes and not units.extremes_are_real
        return replace(options, even_total=None, set_aside_extremes=sets_aside)

    def with_even_total(self, name: str | None) -> Settings:
        """The cards then show each group's share of it."""
        return replace(self.with_prepare(even_total=name), amount=name or self.amount)

    def fits_like(self, other: Settings, table: Table) -> bool:
        return self.asks_like(other) and self._fit_inputs(table) == other._fit_inputs(table)

    def asks_like(self, other: Settings) -> bool:
        """Whether the two would fit the same prepared rows alike."""
        return self.fit == other.fit and (self.goal is other.goal or self.fit.method != AUTOMATIC)

    def _fit_inputs(self, table: Table) -> object:
        return self.reshape, replace(self.prepare, columns=self.columns(table))

    def with_prepare(self, **changes: Any) -> Settings:
        fit = _without_lengths(self.fit)
        return replace(self, prepare=replace(self.prepare, **changes), fit=fit)

    def with_units(self, **changes: Any) -> Settings:
        """Change which things are grouped; the names are those of `UnitOptions`."""
        reshape = replace(self.reshape, units=replace(self.reshape.units, **changes))
        return replace(self.with_prepare(), reshape=reshape)

    def with_columns(self, added: Iterable[str], dropped: Collection[str]) -> Settings:
        """For units that gain and lose built columns: the new ones are used."""
        ticked = self.prepare.columns
        if ticked is not None:
            ticked = tuple(name for name in (*ticked, *added) if name not in dropped)
        rules = tuple(rule for rule in self.reshape.units.keep if rule.column not in dropped)
        settings = self.with_prepare(columns=ticked).with_units(keep=rules)
        if self.reshape.divisor in dropped:
            settings = settings.comparing(RowsAs.AUTO)
        return replace(settings, compare_with=None) if self.compare_with in dropped else settings

    def for_another(self, source: Table) -> Settings:
        """For a file read anew, whose rows may have shifted and whose columns may be others."""
        asked, names = self.reshape.units, {None, EACH_ROW, *source.cells.columns}
        named = [asked.per, asked.date, asked.amount, self.reshape.divisor]
        named += [rule.column for rule in asked.keep] + [each.column for each in asked.extras]
        if not names.issuperset(named):
            return self.regrouped(UnitOptions(swap=asked.swap))
        return self if asked.picked is None else self.with_units(picked=None)

    def regrouped(self, units: UnitOptions) -> Settings:
        """For other things than now, which have other columns."""
        return replace(
            self.with_prepare(columns=None, weight=None, even_total=None),
            reshape=ReshapeOptions(units),
            choice=Choice(),
            compare_with=None,
            amount=None,
            outcome=None if self.outcome else self.outcome,
        )

    def comparing(self, rows_as: RowsAs, divisor: str | None = None) -> Settings:
        reshape = replace(self.reshape, rows_as=rows_as, divisor=divisor)
        return replace(self.with_prepare(), reshape=reshape, choice=Choice())

    def with_fit(self, **changes: Any) -> Settings:
        fit = self.fit.changed(**changes)
        if fit[DISTANCE] != self.fit[DISTANCE]:
            fit = _without_lengths(self.fit).changed(**changes)
        pin_is_lost = self.choice.k is not None and not fit.k_min <= self.choice.k <= fit.k_max
        choice = Choice() if pin_is_lost or fit.method != self.fit.method else self.choice
        return replace(self, fit=fit, choice=choice)

    def with_goal(self, goal: Goal) -> Settings:
        return replace(self.with_fit(method=AUTOMATIC), goal=goal, choice=Choice())

    def published(self) -> Settings:
        """The settings of the published L_total experiment."""
        fit = FitOptions.of(
            KMeans.key,
            seed=self.fit.seed,
            k_max=10,
            start=Start.RANDOM,
            restarts=10,
            max_iterations=10,
        )
        return replace(self.with_prepare(scale=Scale.NONE), fit=fit, choice=Choice(alpha=0.5))


def _without_lengths(fit: FitOptions) -> FitOptions:
    """They mean something else on other columns, or by another distance."""
    lengths = [name for name, each in all_parameters().items() if each.is_distance]
    return fit.changed(**dict.fromkeys(lengths))
