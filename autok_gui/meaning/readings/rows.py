"""The rows as they are: always a candidate, and the one to beat."""

from collections.abc import Iterator, Sequence

from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.evidence.owners import REPEATS, is_buyer, owners
from autok_gui.meaning.readings.evidence.periods import FEWEST_PERIODS, find_series, numbers_among
from autok_gui.meaning.readings.proposal import AS_IT_IS, Comparison, Unit, weigh
from autok_gui.reshape.options import EACH_ROW, ReshapeOptions, UnitOptions
from autok_gui.reshape.plan import RowComparison
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Table


def units(glance: Glance, asked: UnitOptions) -> Iterator[Unit]:
    yield Unit(weigh(AS_IT_IS, (0.24, _lists_things(glance))), EACH_ROW, lambda: None)


def comparisons(table: Table, columns: Sequence[str], _: ReshapeOptions) -> Iterator[Comparison]:
    series = find_series(table, numbers_among(table, columns), FEWEST_PERIODS)
    yield Comparison(AS_IT_IS, RowComparison(series=series))


def _lists_things(glance: Glance) -> bool:
    """Whether the table already has one row for each person or thing."""
    # Beside a customer who comes back, unique names are only what each line was for.
    buyers_return = any(each.is_buyer and each.returns for each in owners(glance)[:1])
    return any(
        not glance.repeats(column.name, REPEATS)
        for column in glance.of_kind(Kind.IDENTIFIER, Kind.TEXT)
        if column.meaning.role in (Role.IDENTIFIER, Role.PERSON_NAME) and not buyers_return
        if column.meaning.of not in ("", "order")
        or column.meaning.names("name")
        or is_buyer(column)
        if column.missing < glance.table.row_count / 2
    )
