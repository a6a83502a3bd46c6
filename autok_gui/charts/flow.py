"""Who moved, as bands from the groups before to the groups now."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.assigning.moves import MoveGrid
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.charts.colours import NO_VALUE
from autok_gui.charts.description import Chart, Key, Look
from autok_gui.i18n import tr


@dataclass(frozen=True, eq=False)
class FlowChart(Chart):
    origins: Sequence[Key]
    destinations: Sequence[Key]
    counts: Ints  # origins × destinations, with no empty row or column


def flow_chart(moved: MoveGrid, analysis: Analysis, caption: str) -> FlowChart:
    counts = np.array(moved.counts)
    rows, columns = np.flatnonzero(counts.any(axis=1)), np.flatnonzero(counts.any(axis=0))

    def key(label: int, text: str) -> Key:
        return Key(Look(analysis.groups[label].colour if label >= 0 else NO_VALUE), text, label)

    return FlowChart(
        tr("Who moved"),
        caption,
        [key(moved.origins[at], moved.row_headings[at]) for at in rows],
        [key(moved.destinations[at], moved.column_headings[at]) for at in columns],
        counts[np.ix_(rows, columns)],
    )
