"""The one-click answers to notices, by the notice's code."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from autok_gui.analysis.settings import Settings
from autok_gui.i18n import mark
from autok_gui.methods.options import MOST_GROUPS
from autok_gui.notices import Message
from autok_gui.reshape.options import Keep, RowsAs
from autok_gui.tables.columns.edits import turned_round, without_missing_codes
from autok_gui.tables.table import Table


@dataclass(frozen=True)
class Remedy:
    label: str  # marked for translation
    settings: Callable[[Settings, Message], Settings] = lambda settings, _: settings
    source: Callable[[Table, Message], Table] = lambda source, _: source


def _preparing(label: str, **changes: Any) -> Remedy:
    return Remedy(label, lambda settings, _: settings.with_prepare(**changes))


def _widen(settings: Settings, _: Message) -> Settings:
    return settings.with_fit(k_max=min(2 * settings.fit.k_max, MOST_GROUPS))


def _comparing(label: str, rows_as: RowsAs) -> Remedy:
    return Remedy(label, lambda settings, _: settings.comparing(rows_as))


def _keep_only(settings: Settings, notice: Message) -> Settings:
    wanted = Keep(notice.values["name"], (notice.values["value"],))
    return settings.with_units(keep=(*settings.reshape.units.keep, wanted))


def _also_using(settings: Settings, notice: Message) -> Settings:
    return settings.with_prepare(columns=(*notice.values["used"], notice.values["name"]))


REMEDIES = {
    "recency_offered": Remedy(mark("Use it"), _also_using),
    "only_size": _comparing(mark("Compare shares"), RowsAs.SHARES),
    "sizes_vary": _comparing(mark("Compare shares"), RowsAs.SHARES),
    "levels_kept": _comparing(mark("Compare shapes"), RowsAs.SHAPE),
    "by_shape": _comparing(mark("Compare values"), RowsAs.VALUES),
    "by_log_counts": _comparing(mark("Compare values"), RowsAs.VALUES),
    "by_shares": _comparing(mark("Compare values"), RowsAs.VALUES),
    "currencies_added": Remedy(mark("Keep only those"), _keep_only),
    "rows_kept": Remedy(
        mark("Keep all"),
        lambda settings, _: settings.with_units(keep=(), picked=None, all_rows=True),
    ),
    "top_of_range": Remedy(mark("Widen the range"), _widen),
    "blanks_filled": _preparing(mark("Leave those rows out"), fill_blanks=False),
    "skew_tamed": _preparing(mark("Switch off"), tame_skew=False),
    "extremes_set_aside": _preparing(mark("Switch off"), set_aside_extremes=False),
    "missing_codes": Remedy(
        mark("Keep as numbers"), source=lambda source, _: without_missing_codes(source)
    ),
    "order_inferred": Remedy(
        mark("Turn it round"), source=lambda source, said: turned_round(source, said.values["name"])
    ),
    "idle_columns": _preparing(mark("Count every column alike"), weigh_columns=False),
    "copied_columns": _preparing(mark("Count every column alike"), weigh_columns=False),
    "only_rating_level": _preparing(mark("Compare relative answers"), relative_answers=True),
    "relative_answers": _preparing(mark("Switch off"), relative_answers=False),
    "no_ratings": _preparing(mark("Switch off"), relative_answers=False),
    "survey_weighted": _preparing(mark("Switch off"), weight=None),
    "weight_offered": Remedy(
        mark("Use it"),
        lambda settings, notice: settings.with_prepare(weight=notice.values["column"]),
    ),
}
