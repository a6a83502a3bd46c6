"""Order lines whose amounts are in several currencies, which a column names."""

from collections.abc import Iterator

import numpy as np

from autok_gui.meaning.readings.evidence.amounts import currency_column
from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.proposal import Exclusion
from autok_gui.notices import message
from autok_gui.reshape.options import Keep
from autok_gui.reshape.plan import RollUp, Step
from autok_gui.reshape.statements import listed

_FAR_APART = 3  # dollars, euros and pounds are within this of each other; yen and won are not
_ENOUGH_LINES, _FAR_APART_FOR_FEW = 20, 50


def exclusions(glance: Glance, step: Step | None) -> Iterator[Exclusion]:
    amount = step.roles.amount if isinstance(step, RollUp) else None
    name = currency_column(glance) if amount else None
    if not (name and amount) or glance.meaning(amount).names("converted"):
        return
    codes, labels = glance.table.categories(name)
    codes, sizes = codes[glance.rows], np.abs(glance.numbers(amount))
    counts = np.bincount(codes[(codes >= 0) & (sizes > 0)], minlength=len(labels))
    usual = {c: np.median(sizes[(codes == c) & (sizes > 0)]) for c in np.flatnonzero(counts)}
    if len(usual) < 2:
        return
    commonest, column = counts.argmax(), glance.table.title(name)
    far_off = [
        labels[code]
        for code, size in usual.items()
        if abs(np.log(size / usual[commonest]))
        > np.log(_FAR_APART if counts[code] >= _ENOUGH_LINES else _FAR_APART_FOR_FEW)
    ]
    others = far_off or [labels[code] for code in usual if code != commonest]
    reason = message(
        "rows_kept.currency",
        "The lines where {column} is {others} are left out, because their amounts cannot be added "
        "to those in {value}. To use them all, add a column of converted amounts, such as "
        "“Amount (USD)”.",
        column=column,
        value=labels[commonest],
        others=listed([*others]),
    )
    warning = message(
        "currencies_added",
        "“{column}” names several currencies, and their amounts were added up as they are. "
        "You may want only one of them, such as “{value}”.",
        column=column,
        name=name,
        value=labels[commonest],
    )
    # Blanks stay, since some exports name the currency only on an order's first line.
    rule = Keep(name, tuple(others), without=True)
    yield Exclusion(0.9 if far_off else 0.45, rule, reason, warning)
    if 0 < len(far_off) < len(usual) - 1:
        near = tuple(labels[code] for code in usual if code != commonest)
        yield Exclusion(0.45, Keep(name, near, without=True), reason, warning)
