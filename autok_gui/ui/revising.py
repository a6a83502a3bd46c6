"""The commands that split the current group, or merge it with another."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from autok_gui.ui.store import Store
from autok_gui.ui.text import menu_text, shortened

if TYPE_CHECKING:
    from autok_gui.analysis.result import Analysis

_LONGEST_NAME = 50


class Reviser:
    def __init__(self, store: Store, current_group: Callable[[], int | None]) -> None:
        self._store, self._current_group = store, current_group

    def can_split(self) -> bool:
        return self._store.settled and not self._store.outdated

    def can_merge(self) -> bool:
        return self.can_split() and self._store.analysis is not None and self._store.analysis.k > 2

    def split(self) -> None:
        from autok_gui.analysis.revising import split_group

        if (label := self._current_group()) is not None and self.can_split():
            self._store.revise(lambda shown, job: split_group(shown, label, job))

    def list_partners(self, menu: QMenu) -> None:
        """Fill `menu` with the groups that the current one can be merged with."""
        menu.clear()
        analysis, label = self._store.analysis, self._current_group()
        if analysis is None or label is None or not self.can_merge():
            return
        names = analysis.names_so_far()
        for group in analysis.groups_in_order:
            text = menu_text(shortened(f"{group.number}  {names[group.label]}", _LONGEST_NAME))
            action = menu.addAction(text, partial(self._merge, analysis, label, group.label))
            action.setEnabled(group.label != label)

    def _merge(self, listed: Analysis, one: int, other: int) -> None:
        from autok_gui.analysis.revising import merge_groups

        if self._store.analysis is listed:
            self._store.revise(lambda shown, job: merge_groups(shown, one, other, job))
