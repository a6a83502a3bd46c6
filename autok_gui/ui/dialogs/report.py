"""The report's title, a note on each group, its format, and whether it may name rows."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QPlainTextEdit, QWidget

from autok_gui.analysis.describing.cards import group_cards
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.report.formats import ReportFormat
from autok_gui.report.outline import default_title
from autok_gui.ui.dialogs.formats import FormatChoice
from autok_gui.ui.layouts import Button, column, dialog_buttons, holding, scrolled
from autok_gui.ui.text import ElidedLabel, button, label


class ReportDialog(QDialog):
    """It closes and does not cancel: what was typed is kept, and Undo takes it back."""

    def __init__(
        self, parent: QWidget, analysis: Analysis, formats: Sequence[ReportFormat], last: str
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Save the report"))
        self.title = QLineEdit(analysis.settings.title)
        self.title.setPlaceholderText(default_title(analysis))
        self.title.setAccessibleName(tr("Title"))
        self.notes: dict[int, QPlainTextEdit] = {}
        self.formats = FormatChoice(formats, last)
        self.name_rows = QCheckBox(tr("Name example rows"))
        warning = tr(
            "Lists each group’s members and its typical rows. Leave it off if the rows are people "
            "and the readers should not see who they are."
        )
        self.save = button(tr("Save…"), self.accept, "primary")
        column(
            label(tr("Title"), "heading"),
            self.title,
            label(tr("Your note on each group (optional)"), "heading"),
            (self._note_fields(analysis), 1),
            self.formats,
            self.name_rows,
            label(warning, "muted", wrap=True),
            dialog_buttons(self, self.save, way_out=Button.Close),
            on=self,
        )
        self.save.setDefault(True)
        self.resize(560, 620)

    def _note_fields(self, analysis: Analysis) -> QWidget:
        parts: list[QWidget] = []
        for card in group_cards(analysis):
            name = f"{card.badge}. {card.name}"
            self.notes[card.label] = field = QPlainTextEdit(analysis.groups[card.label].note)
            field.setAccessibleName(name)
            field.setTabChangesFocus(True)
            field.setFixedHeight(2 * field.fontMetrics().lineSpacing() + 12)
            parts += [ElidedLabel(name), field]
        return scrolled(holding(column(*parts, None)))
