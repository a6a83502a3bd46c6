"""Where a table is split at a date: its later period, placed in the earlier one's groups."""

from dataclasses import replace

from autok_gui.analysis.assigning.assign import Assignment, assign
from autok_gui.analysis.result import Analysis
from autok_gui.progress import Progress


def later_assignment(analysis: Analysis, progress: Progress) -> Assignment | None:
    if analysis.units.plan.asked.split_at is None:
        return None
    names = {name: name for name in analysis.units.records.cells.columns}
    placed = analysis.clustering.remember(
        "later", lambda: assign(analysis, analysis.source, names, progress)
    )
    return replace(placed, analysis=analysis)  # the groups may have been renamed since
