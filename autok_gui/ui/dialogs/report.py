"""The report's title, next steps, format and template, and whether it may name rows."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QPlainTextEdit, QWidget

from autok_gui.analysis.describing.cards import group_cards
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.notices import UserError
from autok_gui.report.formats import TEMPLATE_SUFFIXES, ReportFormat
from autok_gui.report.outline import default_title
from autok_gui.ui import preferences
from autok_gui.ui.dialogs.formats import FormatChoice
from autok_gui.ui.files import choose_source
from autok_gui.ui.layouts import Button, column, dialog_buttons, holding, row, scrolled
from autok_gui.ui.text import ElidedLabel, button, label

_SLIDES = ".pptx"


class ReportDialog(QDialog):
    """It closes and does not cancel: what was typed is kept, and Undo takes it back."""

    def __init__(
        self, parent: QWidget, analysis: Analysis, formats: Sequence[ReportFormat]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Save the report"))
        self.title = QLineEdit(analysis.settings.title)
        self.title.setPlaceholderText(default_title(analysis))
        self.title.setAccessibleName(tr("Title"))
        self.notes: dict[int, QPlainTextEdit] = {}
        self.formats = FormatChoice(formats, preferences.text("report", _SLIDES))
        self._design, self.problem = ElidedLabel(role="muted"), label(role="problem", wrap=True)
        self.pick = button(tr("Use your own template…"), self._pick_template, "link")
        self.drop = button(tr("Remove"), lambda: self._use_template(""), "link")
        self.name_rows = QCheckBox(tr("Name example rows"))
        warning = tr(
            "Lists each group’s members and its typical rows. Leave it off if the rows are people "
            "and the readers should not see who they are."
        )
        self.save = button(tr("Save…"), self.accept, "primary")
        column(
            label(tr("Title"), "heading"),
            self.title,
            label(tr("Next steps for each group (optional)"), "heading"),
            (self._note_fields(analysis), 1),
            self.formats,
            row(self.pick, (self._design, 1), self.drop),
            self.problem,
            self.name_rows,
            label(warning, "muted", wrap=True),
            dialog_buttons(self, self.save, way_out=Button.Close),
            on=self,
        )
        self.save.setDefault(True)
        self.resize(560, 620)
        self._use_template(preferences.text("template"))

    def accept(self) -> None:
        preferences.set_text("report", self.formats.suffix)
        super().accept()

    def _pick_template(self) -> None:
        from autok_gui.report.slides.template import check_template

        kinds = f"PowerPoint (*{' *'.join(TEMPLATE_SUFFIXES)})"
        if path := choose_source(self, tr("Choose the template for the slides"), kinds):
            try:
                check_template(path)
            except UserError as error:
                self.problem.setText(str(error))
                self.problem.show()
            else:
                self._use_template(str(path))
                self.formats.choose(_SLIDES)

    def _use_template(self, name: str) -> None:
        """It is the user's and not the table's, so it is kept with the preferences."""
        self.template = Path(name) if name else None
        preferences.set_text("template", name)
        self._design.setText(Path(name).name)
        self.drop.setVisible(bool(name))
        self.problem.hide()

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
