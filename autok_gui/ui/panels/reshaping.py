"""What each dot is, and how dots are compared."""

from PySide6.QtWidgets import QDialog, QWidget

from autok_gui.analysis.readings import unit_choices
from autok_gui.i18n import mark, tr
from autok_gui.reshape.options import RowsAs, UnitOptions
from autok_gui.reshape.plan import RollUp
from autok_gui.reshape.units import Units
from autok_gui.tables.kind import Kind
from autok_gui.ui.dialogs.keep_rows import KeepRowsDialog
from autok_gui.ui.dialogs.measures import MeasuresDialog
from autok_gui.ui.layouts import form, row
from autok_gui.ui.pickers import Picker
from autok_gui.ui.store import Store
from autok_gui.ui.text import button

_COMPARISONS = {
    RowsAs.VALUES: mark("values"),
    RowsAs.SHARES: mark("shares"),
    RowsAs.SHAPE: mark("shape"),
    RowsAs.LOG_COUNTS: mark("log counts per million"),
    RowsAs.RATIO: mark("ratio to a column"),
}


class ReshapingPanel(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store

        self._awaits_divisor = False
        self.per = Picker(
            tr("What to group"),
            self._group_by,
            tr("What is grouped: the rows, or what several rows belong to."),
        )
        self.rows_as = Picker(
            tr("Compare rows by"),
            self._compare_by,
            tr(
                "Values: the numbers as they are.\nShares: each row’s mix, whatever its "
                "size.\nShape: its ups and downs over time."
            ),
        )
        self.divisor = Picker(tr("Divide by"), self._divide_by)
        self.keep = button("", self._ask_rows, "link")
        self.measures = button(tr("Measures…"), self._ask_measures, "link")
        self.swap = button("", self._swap, "link")
        self.keep.setToolTip(tr("Group only some of the rows"))
        self.measures.setToolTip(tr("Choose what is worked out from each one’s rows"))
        self.swap.setToolTip(tr("Swap rows and columns, if the things to group run across the top"))
        self._form = form(self.per, self.rows_as, self.divisor, on=self)
        self._form.addRow(row(self.keep, self.measures, self.swap, None, gap=0))
        store.requested.connect(self._refresh)
        store.opened.connect(self._forget)
        self._refresh()

    @property
    def _units(self) -> Units | None:
        return self._store.request.units if self._store.request else None

    def _refresh(self) -> None:
        units, request, asked = self._units, self._store.request, self._store.settings.reshape
        # Until the first units arrive there is nothing to choose among, but a swap can be undone.
        is_known = units is not None and units.plan.asked.swap == asked.units.swap
        for part in (self.per, self.rows_as, self.divisor, self.keep):
            part.setEnabled(is_known)
        rules = len(asked.units.keep) + (asked.units.picked is not None)
        self.keep.setText(tr("Keep rows ({n})…", n=rules) if rules else tr("Keep rows…"))
        self.swap.setText(tr("Swap back") if asked.units.swap else tr("Swap"))
        is_rolled_up = units is not None and isinstance(units.plan.step, RollUp)
        self.measures.setVisible(is_rolled_up)
        self.swap.setVisible(not is_rolled_up or asked.units.swap)

        rows_as = RowsAs.RATIO if self._awaits_divisor else asked.rows_as
        self._form.setRowVisible(self.rows_as, not units or units.rows_as is not RowsAs.TOGETHER)
        self._form.setRowVisible(self.divisor, rows_as is RowsAs.RATIO)
        if units is None or request is None:
            return
        if request.reshaped:
            choices = dict(enumerate(unit_choices(units, request.settings)))
            current = next((at for at, each in choices.items() if each.is_current), None)
            self.per.offer({at: str(each.label) for at, each in choices.items()}, current)
        comparisons = {each: tr(text) for each, text in _COMPARISONS.items()}
        self.rows_as.offer(comparisons, units.rows_as if rows_as is RowsAs.AUTO else rows_as)
        numbers = (c for c in units.listed.columns if c.kind is Kind.NUMBER and not c.hidden)
        self.divisor.offer({each.name: each.title for each in numbers}, asked.divisor)

    def _forget(self) -> None:
        self._awaits_divisor = False

    def _group_by(self, position: int) -> None:
        if units := self._units:
            self._store.change(unit_choices(units, self._store.settings)[position].settings)

    def _compare_by(self, rows_as: RowsAs) -> None:
        self._awaits_divisor = rows_as is RowsAs.RATIO
        if not self._awaits_divisor:
            self._store.change(self._store.settings.comparing(rows_as))
        self._refresh()

    def _divide_by(self, name: str) -> None:
        self._awaits_divisor = False
        self._store.change(self._store.settings.comparing(RowsAs.RATIO, name))

    def _swap(self) -> None:
        settings = self._store.settings
        self._store.change(settings.regrouped(UnitOptions(swap=not settings.reshape.units.swap)))

    def _ask_rows(self) -> None:
        if units := self._units:
            self._open(KeepRowsDialog(self, self._store, units))

    def _ask_measures(self) -> None:
        if (units := self._units) and isinstance(step := units.plan.step, RollUp):
            self._open(MeasuresDialog(self, self._store, units, step))

    def _open(self, dialog: QDialog) -> None:
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
