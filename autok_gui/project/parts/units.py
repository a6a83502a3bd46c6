"""The source table, and how its rows became the things that are grouped."""

from dataclasses import dataclass

from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Settings
from autok_gui.project.parts.table import StoredTable, load_table, store_table
from autok_gui.reshape.units import Units


@dataclass(frozen=True, eq=False)
class StoredUnits:
    source: StoredTable


def store_units(analysis: Analysis) -> StoredUnits:
    return StoredUnits(store_table(analysis.source))


def load_units(stored: StoredUnits, settings: Settings) -> tuple[Units, Settings]:
    return Units.of_rows(load_table(stored.source)), settings
