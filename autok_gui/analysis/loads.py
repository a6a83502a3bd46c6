"""The column whose total is to be the same in every group."""

from dataclasses import replace

import numpy as np

from autok_gui.features.matrix import Features
from autok_gui.insight.amounts import amount_columns
from autok_gui.notices import UserError, message
from autok_gui.tables.table import Table


def with_loads(features: Features, listed: Table, name: str | None) -> Features:
    """A blank counts as nothing, as do a few small refunds."""
    if name is None:
        return features
    if name in amount_columns(listed):
        loads = np.nan_to_num(listed.numbers(name))[features.rows]
        if loads.sum() > 0 and -loads[loads < 0].sum() <= 0.01 * loads.sum():
            return replace(features, loads=loads.clip(0))
    raise UserError(
        message(
            "bad_load",
            "Groups cannot have equal totals of “{column}”. Choose a column of amounts or counts "
            "that are not negative.",
            column=name,
        )
    )
