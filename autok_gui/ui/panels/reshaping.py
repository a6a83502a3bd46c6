"""What each dot is, and how dots are compared."""

from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QDialog, QFormLayout, QHBoxLayout, QWidget

from autok_gui.i18n import mark, tr
from autok_gui.reshape.build import split_rules
from autok_gui.reshape.detection import unit_columns
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.nouns import ROWS, names_place, noun_for
from autok_gui.reshape.options import EACH_ROW, RowsAs, UnitOptions
from autok_gui.reshape.plan import RollUp
from autok_gui.reshape.units import Units
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table
from autok_gui.ui.dialogs.keep_rows import KeepRowsDialog
from autok_gui.ui.dialogs.measures import MeasuresDialog
from autok_gui.ui.pickers import Picker
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label, menu_text, rich

_COMPARISONS = {
    RowsAs.VALUES: mark("values"),
    RowsAs.SHARES: mark("shares"),
    RowsAs.SHAPE: mark("shape"),
    RowsAs.RATIO: mark("ratio to a column"),
}


class ReshapingPanel(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._unit_columns: WeakKeyDictionary[Table, list[str]] = WeakKeyDictionary()
        self._awaits_divisor = False
        self.per = Picker(tr("Each dot is"), self._group_by)
        self.rows_as = Picker(tr("Compare rows by"), self._compare_by)
        self.divisor = Picker(tr("Divide by"), self._divide_by)
        self.keep = button("", self._ask_rows, "link")
        self.measures = button(tr("Measures…"), self._ask_measures, "link")
        self.swap = button("", self._swap, "link")
        self.keep_selected = button("", store.keep_selected, "link")
        for part, tip in (
            (self.per, tr("What is grouped: the rows, or what several rows belong to.")),
            (
                self.rows_as,
                tr(
                    "Values: the numbers as they are.\nShares: each row’s mix, whatever its "
                    "size.\nShape: its ups and downs over time."
                ),
            ),
            (self.keep, tr("Group only some of the rows")),
            (self.measures, tr("Choose what is worked out from each one’s rows")),
            (self.swap, tr("Swap rows and columns, if the things to group run across the top")),
        ):
            part.setToolTip(rich(tip))

        links = QHBoxLayout()
        links.setSpacing(0)
        for link in (self.keep, self.measures, self.swap):
            links.addWidget(link)
        links.addStretch()
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(3)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for picker in (self.per, self.rows_as, self.divisor):
            self._form.addRow(label(picker.accessibleName()), picker)
        self._form.addRow(links)
        self._form.addRow(self.keep_selected)
        store.requested.connect(self._refresh)
        store.selected.connect(self._offer_selection)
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
        self._offer_selection()
        rows_as = RowsAs.RATIO if self._awaits_divisor else asked.rows_as
        self._form.setRowVisible(self.divisor, rows_as is RowsAs.RATIO)
        if units is None or request is None:
            return
        per = (units.per or EACH_ROW) if request.reshaped else asked.units.per
        self.per.offer(self._unit_texts(units), per)
        comparisons = {each: tr(text) for each, text in _COMPARISONS.items()}
        self.rows_as.offer(comparisons, units.rows_as if rows_as is RowsAs.AUTO else rows_as)
        numbers = (c for c in units.listed.columns if c.kind is Kind.NUMBER and not c.hidden)
        self.divisor.offer({column.name: column.title for column in numbers}, asked.divisor)

    def _unit_texts(self, units: Units) -> dict[str, str]:
        records = units.records
        if records not in self._unit_columns:
            self._unit_columns[records] = unit_columns(Glance(records))
        texts = {EACH_ROW: str(ROWS.one)}
        for name in dict.fromkeys([*self._unit_columns[records], *filter(None, [units.per])]):
            title = records.title(name)
            one = str(noun_for(title).one)
            is_unclear = one in texts.values() or names_place(title)
            texts[name] = f"{one} ({title})" if is_unclear else one
        return texts

    def _offer_selection(self) -> None:
        store = self._store
        can_keep = store.selection is not None and not store.outdated
        self._form.setRowVisible(self.keep_selected, can_keep)
        if store.selection is not None:
            text = tr("Keep only the {n} selected", n=len(store.selection))
            self.keep_selected.setText(menu_text(text))

    def _group_by(self, per: str) -> None:
        if units := self._units:
            settings = self._store.settings
            asked = settings.reshape.units
            rules, _ = split_rules(units.records, asked.keep)
            regrouped = UnitOptions(asked.swap, tuple(rules), per, picked=asked.picked)
            self._store.change(settings.regrouped(regrouped))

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
            self._open(MeasuresDialog(self, self._store, units.records, step))

    def _open(self, dialog: QDialog) -> None:
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
