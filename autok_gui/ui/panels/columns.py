"""The column list: which columns are used, which only describe, and how each is read."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from autok_gui.analysis.describing.column_roles import column_reasons, column_roles, with_role
from autok_gui.analysis.describing.terms import KIND_NAMES, ROLE_NAMES
from autok_gui.i18n import tr
from autok_gui.notices import UserError
from autok_gui.tables.columns import edits
from autok_gui.tables.columns.missing_codes import codes_as_text
from autok_gui.tables.kind import ColumnRole, Kind
from autok_gui.tables.table import Table
from autok_gui.ui import layouts
from autok_gui.ui.dialogs.answer_order import AnswerOrderDialog
from autok_gui.ui.dialogs.missing_answers import MissingAnswersDialog
from autok_gui.ui.dialogs.typed_line import TypedLineDialog
from autok_gui.ui.panels.column_model import ColumnModel
from autok_gui.ui.panels.column_view import ColumnView
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label

_FEWEST_TO_FILTER = 11  # fewer are all in view


class ColumnList(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._shown: tuple[object, ...] = ()
        self._ticking = False  # lines stay put meanwhile, so that none slips from under the pointer
        self.filter = QLineEdit(placeholderText=tr("Find columns"), clearButtonEnabled=True)
        self.filter.setAccessibleName(tr("Find columns"))
        self.model = ColumnModel()
        self.view = ColumnView(self.model)
        self.reset = button(tr("Suggested"), lambda: self._tick_only(None), "link")
        self.reset.setToolTip(tr("Tick the columns that AutoK would choose"))
        self.untick = button(tr("None"), lambda: self._tick_only(()), "link")
        self.untick.setToolTip(tr("Untick every column, to pick just a few"))
        self.why = label(role="muted", wrap=True)
        top = layouts.row((label(tr("Columns"), "heading"), 1), self.reset, self.untick, gap=0)
        parts = top, self.filter, (self.view, 1), self.why
        layouts.column(*parts, on=self, margins=layouts.FLUSH, gap=3)
        self.why.hide()
        self.setFocusProxy(self.view)

        self.filter.textChanged.connect(self._rearrange)
        self.filter.returnPressed.connect(self._select_found)
        self.view.tick_asked.connect(self._tick)
        self.view.menu_asked.connect(self._offer_menu)
        self.view.rename_asked.connect(self._ask_title)
        self.view.folded.connect(self._rearrange)
        self.view.left.connect(self._rearrange)
        self.view.selectionModel().currentChanged.connect(self._explain)
        store.opened.connect(self._forget)
        store.requested.connect(self._refresh)
        self._refresh()

    def set_role(self, names: Sequence[str], role: ColumnRole | None) -> None:
        self._edit(lambda table: table, names, role)

    def set_kind(self, names: Sequence[str], kind: Kind) -> None:
        """Numbers and answers are then used, and other kinds no longer."""
        measures = kind in (Kind.NUMBER, Kind.ORDERED, Kind.CHOICES, Kind.OPTION)
        columns = map(self._table.column, names)
        retyped = [c.name for c in columns if c.kind != kind or (c.routing and kind is Kind.OPTION)]
        if retyped:
            role = ColumnRole.USED if measures else None
            self._edit(lambda table: edits.with_kind(table, retyped, kind), retyped, role)

    @property
    def _table(self) -> Table:
        assert self._store.request is not None
        return self._store.request.table

    def _edit(
        self,
        edit: Callable[[Table], Table],
        names: Sequence[str] = (),
        role: ColumnRole | None = None,
    ) -> None:
        """Apply `edit`, and give `names` the role. Every other column keeps its own."""
        before, settings = self._table, self._store.settings
        try:
            table = edit(before)
        except UserError as error:
            self._store.complain(error)
            return
        if settings.columns(table) != settings.columns(before):
            settings = settings.with_prepare(columns=settings.columns(before))
        table, settings = with_role(table, settings, set(names), role)
        if table.columns == before.columns:
            self._store.change(settings)
        else:
            self._store.edit_columns(table, settings)

    def _tick(self, used: bool) -> None:
        self._ticking = True
        self.set_role(self.view.chosen(), ColumnRole.USED if used else None)

    def _tick_only(self, names: tuple[str, ...] | None) -> None:
        self._store.change(self._store.settings.with_prepare(columns=names))

    def _explain(self) -> None:
        at = self.view.currentIndex().row()
        self.why.setText(self.model.lines[at].reason if at >= 0 else "")
        self.why.setVisible(bool(self.why.text()))

    def _forget(self) -> None:
        self.model.folded.clear()
        self.view.selectionModel().clear()
        self.view.scrollToTop()
        self.filter.clear()

    def _select_found(self) -> None:
        self.view.setFocus()
        self.view.setCurrentIndex(self.model.index(1))  # the first under its heading
        self.view.selectAll()

    def _offer_menu(self, at: QPoint) -> None:
        names = self.view.chosen()
        if not names:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        columns = [self._table.column(name) for name in names]
        all_roles = column_roles(self._table, self._store.settings)
        roles, kinds = {all_roles[name] for name in names}, {column.kind for column in columns}
        one_role, one_kind = QActionGroup(menu), QActionGroup(menu)
        for role, text in ROLE_NAMES.items():
            action = menu.addAction(tr(text), partial(self.set_role, names, role))
            one_role.addAction(action).setCheckable(True)
            action.setChecked(roles == {role})
            action.setEnabled(
                role != ColumnRole.DESCRIBES or bool(kinds - {Kind.IDENTIFIER, Kind.TEXT})
            )
        menu.addSeparator()
        for kind, text in KIND_NAMES.items():
            if kind == Kind.ORDERED:
                action = menu.addAction(tr(text) + "…", partial(self._ask_order, names))
            else:
                action = menu.addAction(tr(text), partial(self.set_kind, names, kind))
            one_kind.addAction(action).setCheckable(True)
            action.setChecked(kinds == {kind})
        menu.addSeparator()
        asking = {
            Kind.NUMBER: self._ask_codes,
            Kind.CATEGORY: self._ask_missing_answers,
            Kind.ORDERED: self._ask_order,  # where an unticked answer is missing
        }
        missing = menu.addAction(tr("Missing values…"), lambda: asking[columns[0].kind](names))
        missing.setEnabled(len(kinds) == 1 and columns[0].kind in asking)
        menu.addAction(tr("Rename…") + "\tF2", self._ask_title).setEnabled(len(names) == 1)
        menu.popup(at)

    def _ask_order(self, names: Sequence[str]) -> None:
        try:
            dialog = AnswerOrderDialog(self, self._table, names, self._order)
        except UserError as error:
            self._store.complain(error)
        else:
            dialog.open()

    def _order(self, names: Sequence[str], levels: Sequence[str]) -> None:
        fresh = [name for name in names if self._table.column(name).kind != Kind.ORDERED]
        self._edit(lambda table: edits.with_order(table, names, levels), fresh, ColumnRole.USED)

    def _ask_codes(self, names: Sequence[str]) -> None:
        codes = {code for name in names for code in self._table.column(name).missing_codes}

        def set_codes(text: str) -> None:
            typed = dict.fromkeys(names, edits.typed_codes(text))
            self._edit(lambda table: edits.with_missing_codes(table, typed))

        question = tr("Numbers that mean “no value”, such as -99, 999. Leave it empty for none.")
        written = ", ".join(codes_as_text(codes))
        TypedLineDialog(self, tr("Missing values"), question, written, set_codes).open()

    def _ask_missing_answers(self, names: Sequence[str]) -> None:
        def take(answers: Sequence[str]) -> None:
            self._edit(lambda table: edits.with_missing_answers(table, names, answers))

        try:
            MissingAnswersDialog(self, edits.missing_answers(self._table, names), take).open()
        except UserError as error:
            self._store.complain(error)

    def _ask_title(self) -> None:
        if len(names := self.view.chosen()) != 1:
            return
        column = self._table.column(names[0])

        def rename(text: str) -> None:
            renamed = edits.with_title(self._table, column.name, text)
            self._edit(lambda _: renamed)

        question = tr(
            "What to call “{column}” in the results. Exports keep the name in the file.",
            column=column.full_title,
        )
        TypedLineDialog(self, tr("Rename column"), question, column.title, rename).open()

    def _rearrange(self) -> None:
        self._ticking = False
        self._refresh()

    def _refresh(self) -> None:
        request, analysis = self._store.request, self._store.analysis
        if request is None:
            return
        table, settings = request.table, request.settings
        recipe = analysis.features.recipe if analysis and not self._store.outdated else None
        same_table = bool(self._shown) and self._shown[0] is table
        self._ticking &= same_table
        view = (self.filter.text(), frozenset(self.model.folded), self._ticking)
        state = (table, settings.prepare.columns, settings.compare_with, id(recipe), view)
        if state == self._shown:
            return
        self._shown = state
        self.filter.setVisible(len(table.columns) >= _FEWEST_TO_FILTER)
        wanted = "" if self.filter.isHidden() else self.filter.text()
        self.model.show_roles(column_roles(table, settings))
        if not self._ticking:
            reasons = column_reasons(table, settings, recipe)
            self.view.show_lines(self.model.arranged(table, reasons, wanted))
        self.reset.setEnabled(settings.prepare.columns is not None)
        self._explain()
        self.view.viewport().update()
