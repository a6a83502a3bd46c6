"""The current group's most typical comments, each with a tick that lets reports quote it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from autok_gui.analysis.quotes import quotable_columns, quotes, typical_comments, with_quote
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress
from autok_gui.ui.layouts import FLUSH, column, holding, row
from autok_gui.ui.plots.worked_out import WorkedOutView
from autok_gui.ui.store import Store
from autok_gui.ui.text import label, shortened

_LONGEST = 400  # letters; the Table tab has the rest


class TypicalComments(WorkedOutView[list[list[str]]]):
    """Takes no room in a table without comments."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._typical: list[list[str]] = []
        self._label = OUTLIER
        self.ticks: dict[str, QCheckBox] = {}
        self._content = QWidget()
        self._column = column(self._content, on=self, margins=FLUSH)

    def show_group(self, group: int) -> None:
        self._label, analysis = group, self.store.analysis
        texts: list[str] = []
        if analysis and self.is_current and 0 <= group < len(self._typical):
            texts = [*dict.fromkeys([*self._typical[group], *quotes(analysis)[group]])]
        if texts != [*self.ticks]:
            self._fill(texts)
        for text, tick in self.ticks.items():
            tick.setChecked(text in self.store.settings.quotes)

    def refresh(self, analysis: Analysis) -> None:
        if quotable_columns(analysis):
            super().refresh(analysis)
        self.show_group(self._label)

    def work(self, analysis: Analysis) -> Callable[[Progress], list[list[str]]]:
        return lambda job: [[*typical_comments(analysis, at, job)] for at in range(analysis.k)]

    def show_outcome(self, outcome: list[list[str]]) -> None:
        self._typical = outcome
        self.show_group(self._label)

    def _fill(self, texts: list[str]) -> None:
        self._content.hide()
        self._content.deleteLater()  # later, because one of its ticks may be what led here
        self.ticks = {text: QCheckBox() for text in texts}
        lines = column(gap=6)
        if texts:
            lines.addWidget(label(tr("Typical comments"), "heading"))
            lines.addWidget(
                label(tr("Tick those that slides and reports may quote."), "muted", wrap=True)
            )
        for text, tick in self.ticks.items():
            words = label(shortened(text, _LONGEST), wrap=True)
            words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            tick.setAccessibleName(words.text())
            tick.clicked.connect(self._pick)
            line = row(tick, (words, 1))
            line.setAlignment(tick, Qt.AlignmentFlag.AlignTop)
            lines.addLayout(line)
        self._content = holding(lines, margins=FLUSH)
        self._column.addWidget(self._content)

    def _pick(self) -> None:
        settings = self.store.settings
        for text, tick in self.ticks.items():
            if tick.isChecked() != (text in settings.quotes):
                settings = with_quote(settings, text, tick.isChecked())
        self.store.change(settings)
