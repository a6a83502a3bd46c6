"""The Over time tab: each group's typical line, and the selected row's own."""

from collections.abc import Callable
from functools import partial

from autok_gui.analysis.describing.lines import every_series
from autok_gui.analysis.redaction import has_public_names
from autok_gui.analysis.result import Analysis
from autok_gui.charts.colouring import group_keys
from autok_gui.charts.description import LineChart
from autok_gui.charts.shapes import shape_chart
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.reshape.plan import Series
from autok_gui.ui import layouts
from autok_gui.ui.panels.row import single_row
from autok_gui.ui.pickers import Picker
from autok_gui.ui.plots.lines import LinePlot
from autok_gui.ui.plots.picture import ChartPicture, Describe, for_others, withheld
from autok_gui.ui.plots.worked_out import WorkedOutView
from autok_gui.ui.store import Store
from autok_gui.ui.text import label


class ShapesView(WorkedOutView[LineChart | None]):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._number: int | None = None  # of the group shown alone, which outlives a change of k
        self.which = Picker(tr("Show"), self._choose)
        self.measure = Picker(tr("Over time"), lambda _: self.refresh_now())
        self.plot = LinePlot(tr("Over time"), store.jobs)
        self.picture = self.plot.picture = ChartPicture(self.plot, store.jobs, self._for_paper)
        self.caption = label(role="muted", wrap=True)

        top = layouts.row((layouts.named(self.which), 1), self.measure, None)
        bottom = layouts.row((self.caption, 1), self.picture.link())
        layouts.column(top, (self.plot, 1), bottom, on=self, margins=(8, 5, 8, 3), gap=2)

    def forget(self) -> None:
        self._number = None

    def refresh(self, analysis: Analysis) -> None:
        pairs = zip(analysis.groups_in_order, group_keys(analysis), strict=True)
        names: dict[int | None, str] = {None: tr("All groups")}
        names |= {group.number: key.text for group, key in pairs}
        self.which.offer(names, self._number if self._number in names else None)
        measures = {each: each.measure for each in every_series(analysis)}
        chosen = self.measure.value
        self.measure.offer(measures, chosen if chosen in measures else next(iter(measures), None))
        self.measure.setVisible(len(measures) > 1)
        super().refresh(analysis)

    def show_selection(self) -> None:
        self.refresh_now()

    def choices(self, analysis: Analysis) -> tuple[int | None, int | None, Series | None]:
        """The label of the group to show alone, the row to add, and the measure."""
        label = next((g.label for g in analysis.groups if g.number == self._number), None)
        return label, single_row(self.store), self.measure.value

    def work(self, analysis: Analysis) -> Callable[[Progress], LineChart | None]:
        return partial(_chart, *self.choices(analysis), analysis, True)

    def show_outcome(self, outcome: LineChart | None) -> None:
        self.plot.show_chart(outcome)
        self.caption.setText(outcome.caption if outcome else "")

    def _for_paper(self) -> Describe | None:
        if (analysis := self.store.analysis) is None:
            return None
        return for_others(self.store, partial(_chart, *self.choices(analysis)))

    def _choose(self, number: int | None) -> None:
        self._number = number
        self.refresh_now()


def _chart(
    label: int | None,
    row: int | None,
    series: Series | None,
    analysis: Analysis,
    names: bool,
    progress: Progress,
) -> LineChart | None:
    row = row if names or has_public_names(analysis.units) else None
    return shape_chart(analysis, progress, label, row, withheld(analysis, names), series)
