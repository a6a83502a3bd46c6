"""How even the groups came out, and what that cost."""

import math

import numpy as np

from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats
from autok_gui.i18n import number, percent
from autok_gui.notices import Message, message
from autok_gui.reshape.statements import verbatim

_UNEVEN = 1.1  # the largest group over the smallest


def about_evenness(analysis: Analysis) -> tuple[Message, ...]:
    """The sizes, then the cost. Nothing for another method, or once groups are split or merged."""
    if not analysis.method.is_constrained or analysis.edits:
        return ()
    from autok_gui.methods.even.fit import Handicaps

    partition, loads = analysis.partition, analysis.features.loads
    model, name = partition.model, analysis.settings.prepare.even_total
    assert isinstance(model, Handicaps)
    is_total = loads is not None and name is not None

    def span(sizes: Floats) -> Message:
        ends = sizes.min(), sizes.max()
        low, high = (_share(end / sizes.sum()) if is_total else number(end) for end in ends)
        if low == high:
            return verbatim(low)
        return message("even.span", "{low} to {high}", low=verbatim(low), high=verbatim(high))

    held = np.bincount(partition.labels, loads) * 1.0
    things = analysis.units.noun.plural
    told = [
        message("even.sizes", "Each group has {span} {things}.", span=span(held), things=things)
    ]
    if is_total and name:
        column = analysis.units.listed.title(name)
        told = [
            message(
                "even.totals",
                "Each group has {span} of “{column}”.",
                span=span(held),
                column=column,
            )
        ]
    further = math.sqrt(partition.l1 / model.free_l1) - 1 if model.free_l1 else 0
    told.append(
        message(
            "even.cost",
            "The cost of evenness: members lie {share} further from the middle of their group than "
            "in free groups, which would have {span} each.",
            share=percent(max(0, round(further, 3))),
            span=span(model.free_sizes),
        )
    )
    if held.max() - (not is_total) > _UNEVEN * held.min():
        told.append(
            message(
                "even.missed",
                "The groups are not quite even, since neither one row nor rows that are exactly "
                "alike can be shared between groups.",
            )
        )
    return tuple(told)


def _share(share: float) -> str:
    return f"{number(100 * share)}%"
