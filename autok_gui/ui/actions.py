"""The commands, their menus and shortcuts, and when each is enabled."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from autok_gui.analysis.samples import SAMPLES
from autok_gui.i18n import LANGUAGES, tr
from autok_gui.ui import preferences
from autok_gui.ui.launch import Launcher
from autok_gui.ui.revising import Reviser
from autok_gui.ui.shell import Shell
from autok_gui.ui.tabs import TAB_NAMES
from autok_gui.ui.text import menu_text, rich
from autok_gui.ui.text_model import choose_text_model

Key = QKeySequence.StandardKey


class Actions(QObject):
    def __init__(self, window: Shell, set_preference: Callable[[str, str], None]) -> None:
        super().__init__(window)
        self._set_preference = set_preference
        self._window, self._store = window, window.store
        self._launch = Launcher(window)
        self._conditions: dict[QAction, Callable[[], bool]] = {}
        self._menus: list[QMenu] = []
        self._file_menu(self._menu(tr("&File")))
        self._edit_menu(self._menu(tr("&Edit")))
        self._samples_menu(self._menu(tr("&Samples")))
        self._groups_menu(self._menu(tr("&Groups")))
        self._view_menu(self._menu(tr("&View")))
        self._help_menu(self._menu(tr("&Help")))
        for signal in (
            self._store.changed,
            self._store.requested,
            self._store.selected,
            window.saver.lane.busy_changed,
            window.opener.lane.busy_changed,
        ):
            signal.connect(self._enable)
        self._enable()

    def dismantle(self) -> None:
        self._window.menuBar().clear()
        self._conditions.clear()
        for part in (*self._menus, self):
            part.deleteLater()

    def _file_menu(self, menu: QMenu) -> None:
        opener, saver, hand_over = self._window.opener, self._window.saver, self._window.hand_over
        add = partial(self._add, menu)
        self.open = add(tr("&Open…"), opener.choose, Key.Open)
        self._recent = menu.addMenu(tr("Open &recent"))
        self._recent.setToolTipsVisible(True)
        self._recent.aboutToShow.connect(self._list_recent)
        self.add_file = add(tr("Add a &file…"), opener.add_file, "Ctrl+Shift+F", self._has_table)
        self.change_reading = add(
            tr("Change how the file is rea&d…"),
            opener.change_reading,
            when=lambda: opener.can_change_reading,
        )
        add(tr("Te&xt model…"), partial(choose_text_model, self._window, self._store))
        menu.addSeparator()
        self.save = add(tr("&Save project"), saver.save, Key.Save, self._can_write)
        self.save_as = add(tr("Save project &as…"), saver.save_as, "Ctrl+Shift+S", self._can_write)
        self.export = add(tr("&Export table…"), hand_over.export, "Ctrl+E", self._can_write)
        self.report = add(tr("Save re&port…"), hand_over.report, "Ctrl+R", self._can_write)
        self.typing_tool = add(
            tr("Export a &typing tool…"), hand_over.typing_tool, when=self._can_write
        )
        self.save_picture = add(
            tr("Save p&icture…"), self._launch.save_picture, "Ctrl+Shift+E", self._has_result
        )
        self.name_rows = add(
            tr("&Name people in pictures"), self._allow_names, when=self._has_result
        )
        self.name_rows.setCheckable(True)
        menu.addSeparator()
        add(tr("&Quit"), self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit_menu(self, menu: QMenu) -> None:
        store, add = self._store, partial(self._add, menu)
        self.undo = add(tr("&Undo"), store.undo, Key.Undo, self._can_undo)
        self.redo = add(tr("&Redo"), store.redo, Key.Redo, lambda: store.history.can_redo)
        self.redo.setShortcuts(
            list({*self.redo.shortcuts(), *map(QKeySequence, ("Ctrl+Y", "Ctrl+Shift+Z"))})
        )
        menu.addSeparator()
        self.paste = add(tr("&Paste a table"), self._window.opener.paste, Key.Paste)
        self.copy_picture = add(
            tr("&Copy picture"), self._launch.copy_picture, "Ctrl+Shift+C", self._has_result
        )
        self.find_row = add(tr("&Find a row…"), self._find, Key.Find, self._has_result)
        self.keep_selected = add(
            tr("&Keep only the selected rows"), store.keep_selected, when=self._has_selection
        )
        self.deselect = add(
            tr("C&lear selection"), lambda: store.select(None), "Ctrl+Shift+A", self._has_result
        )
        menu.addSeparator()
        self.cancel = add(tr("Ca&ncel"), self._cancel, Key.Cancel, self._is_busy)

    def _samples_menu(self, menu: QMenu) -> None:
        menu.setToolTipsVisible(True)
        for sample in SAMPLES:
            open_it = partial(self._window.opener.open_sample, sample)
            self._add(menu, tr(sample.title), open_it).setToolTip(tr(sample.about))

    def _groups_menu(self, menu: QMenu) -> None:
        launch, add = self._launch, partial(self._add, menu)
        self.fewer = add(tr("&Fewer groups"), lambda: self._step(-1), "Ctrl+[", self._has_curve)
        self.more = add(tr("&More groups"), lambda: self._step(1), "Ctrl+]", self._has_curve)
        auto = partial(self._store.choose_alpha, None)
        self.auto = add(tr("&Recommended number"), auto, "Ctrl+0", self._has_curve)
        menu.addSeparator()
        self.rename = add(tr("Re&name group"), self._rename, "F2", self._is_settled)
        self.recolour = add(tr("Change co&lour…"), self._recolour, when=self._is_settled)
        reviser = Reviser(self._store, lambda: self._window.build_workspace().cards.current_label)
        self.split = add(tr("&Split group in two"), reviser.split, "Ctrl+D", reviser.can_split)
        self.merge = menu.addMenu(tr("Mer&ge group with"))
        self.merge.aboutToShow.connect(partial(reviser.list_partners, self.merge))
        self._conditions[self.merge.menuAction()] = reviser.can_merge
        menu.addSeparator()
        self.assign = add(tr("&Assign new rows…"), launch.assign, "Ctrl+Shift+O", self._is_settled)
        self.periods = add(
            tr("Compare &two periods…"), launch.periods, "Ctrl+Shift+P", launch.has_periods
        )
        self.compare = add(
            tr("&Compare methods…"), launch.compare, "Ctrl+Shift+M", self._is_settled
        )
        self.known = add(
            tr("Compare with &known groups…"), launch.known_groups, "Ctrl+K", self._is_settled
        )
        self.watch = add(tr("&Watch k-means…"), launch.watch, "Ctrl+Shift+W", self._is_settled)
        self.gallery = add(tr("&Picture gallery…"), launch.gallery, "Ctrl+G", launch.has_pictures)

    def _view_menu(self, menu: QMenu) -> None:
        for position, name in enumerate(map(tr, TAB_NAMES)):
            show = partial(self._show_tab, position)
            self._add(menu, name, show, f"Ctrl+{position + 1}", partial(self._has_tab, position))
        menu.addSeparator()
        follow = {"": tr("Same as the system")}
        themes = {**follow, "light": tr("Light"), "dark": tr("Dark")}
        self._preference_menu(menu.addMenu(tr("&Theme")), "theme", themes)
        # Both languages, so that it can be found from either.
        self._preference_menu(menu.addMenu("&Language / 언어"), "language", {**follow, **LANGUAGES})

    def _help_menu(self, menu: QMenu) -> None:
        self.help = self._add(menu, tr("&Guide"), self._launch.guide, "F1")
        self.about = self._add(menu, tr("&About AutoK"), self._launch.about)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)

    def _preference_menu(self, menu: QMenu, key: str, choices: Mapping[str, str]) -> None:
        group = QActionGroup(menu)
        for value, name in choices.items():
            action = self._add(menu, name, partial(self._set_preference, key, value))
            action.setCheckable(True)
            action.setChecked(preferences.text(key) == value)
            group.addAction(action)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in preferences.recent_files():
            action = self._add(
                self._recent, menu_text(path.name), partial(self._window.opener.open, path)
            )
            action.setToolTip(rich(str(path)))
        if self._recent.isEmpty():
            self._recent.addAction(tr("Nothing yet")).setEnabled(False)

    def _menu(self, title: str) -> QMenu:
        self._menus.append(self._window.menuBar().addMenu(title))
        return self._menus[-1]

    def _add(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[], object],
        keys: Key | str = "",
        when: Callable[[], bool] | None = None,
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: run())
        if when:
            self._conditions[action] = when
        return action

    def _enable(self) -> None:
        for action, condition in self._conditions.items():
            action.setEnabled(condition())
        self.name_rows.setChecked(self._store.names_in_pictures)

    def _allow_names(self) -> None:
        self._store.names_in_pictures = self.name_rows.isChecked()

    def _has_table(self) -> bool:
        return self._store.request is not None

    def _has_result(self) -> bool:
        return self._store.analysis is not None

    def _has_selection(self) -> bool:
        rows = self._store.selection
        return self._store.settled and rows is not None and len(rows) > 1

    def _has_curve(self) -> bool:
        analysis = self._store.analysis
        return bool(analysis and analysis.curve) and not self._store.outdated

    def _has_tab(self, position: int) -> bool:
        workspace = self._window.workspace
        return self._has_result() and bool(workspace and workspace.tabs.isTabVisible(position))

    def _is_settled(self) -> bool:
        return self._store.settled

    def _can_write(self) -> bool:
        return self._store.settled and not self._window.saver.lane.busy

    def _can_undo(self) -> bool:
        history = self._store.history
        return history.can_undo or (history.current is not None and self._store.outdated)

    def _is_busy(self) -> bool:
        return self._store.busy or self._window.opener.lane.busy or self._window.saver.lane.busy

    def _cancel(self) -> None:
        self._window.opener.lane.cancel()
        self._window.saver.lane.cancel()
        if self._store.busy:
            self._store.cancel()

    def _step(self, by: int) -> None:
        analysis = self._store.analysis
        further = [k for k in analysis.clusterings if (k - analysis.k) * by > 0] if analysis else []
        if further:  # some methods have no fit at every k
            self._store.choose_k(min(further) if by > 0 else max(further))

    def _find(self) -> None:
        self._window.build_workspace().finder.start()

    def _rename(self) -> None:
        self._window.build_workspace().cards.rename_current()

    def _recolour(self) -> None:
        self._window.build_workspace().cards.recolour_current()

    def _show_tab(self, position: int) -> None:
        tabs = self._window.build_workspace().tabs
        tabs.setCurrentIndex(position)
        tabs.setFocus()
