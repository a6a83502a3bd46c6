"""What is grouped and to what end: the few choices that come before any other."""

from functools import partial

from PySide6.QtWidgets import QAbstractButton, QPushButton, QRadioButton, QWidget

from autok_gui.analysis.describing.findings import outcome_column, outcome_columns, outcome_title
from autok_gui.analysis.readings import Offer, questions, readings, unit_choices
from autok_gui.i18n import tr
from autok_gui.reshape.options import RowsAs
from autok_gui.selection.goal import GOAL_HINTS, GOAL_TITLES
from autok_gui.ui.fields import ChoiceField
from autok_gui.ui.layouts import FLUSH, column, form
from autok_gui.ui.opening import Opener
from autok_gui.ui.pickers import Picker
from autok_gui.ui.store import Store
from autok_gui.ui.text import in_lines, label, rich

_MOST_UNITS, _MOST_OTHERS = 3, 2
_TEXT_WIDTH = 200


class AimPanel(QWidget):
    def __init__(self, store: Store, opener: Opener) -> None:
        super().__init__()
        self._store, self._opener = store, opener
        self._offers: dict[QAbstractButton, Offer] = {}
        self._listed: object = None
        self._outcomes: dict[str, str] = {}
        self._heading = label(tr("What to group"), "heading")
        self.units = [QRadioButton() for _ in range(_MOST_UNITS)]
        self._compared = label(role="muted", wrap=True)
        self.others = [QPushButton() for _ in range(_MOST_OTHERS)]
        for each in (*self.units, *self.others):
            each.setProperty("role", "link")
            each.clicked.connect(partial(self._take, each))
        self.outcome = Picker(
            tr("Outcome"),
            lambda name: store.change(store.settings.with_outcome(name)),
            tr(
                "What you want to act on, such as churn. "
                "It is given for each group, and never used to find them."
            ),
        )
        self.goal = ChoiceField(
            GOAL_TITLES, lambda goal: store.change(store.settings.with_goal(goal))
        )
        self.goal.setAccessibleName(tr("Look for"))
        self.goal.explain(GOAL_HINTS.values())
        self._form = form(self.goal, self.outcome)
        top: list[QWidget] = [self._heading, *self.units, self._compared, *self.others]
        column(*top, self._form, on=self, margins=FLUSH, gap=3)
        store.requested.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        store, request = self._store, self._store.request
        units = request.units if request else None
        likely = readings(units, store.settings) if units else []
        titles = [each.title for each in likely if each.label][: _MOST_UNITS - 1]
        choices = unit_choices(units, store.settings) if units and titles else []
        choices = [each for each in choices if each.is_current or each.title in titles]
        asked = questions(units, store.settings) if units else []
        answers = [(a.settings, a.read) for question in asked for a in question.answers]
        others = [o for o in likely if not o.label and (o.settings, o.read) not in answers]
        self._offers = dict(zip(self.units, choices, strict=False))
        self._offers |= dict(zip(self.others, others, strict=False))
        self._heading.setVisible(bool(choices))
        self._compared.setText(units.value_title if units else "")
        self._compared.setVisible(units is not None and units.rows_as is not RowsAs.VALUES)
        for each in (*self.units, *self.others):
            self._show_offer(each)
        self.goal.show_value(store.settings.goal)
        self.goal.setToolTip(rich(tr(GOAL_HINTS[store.settings.goal])))
        self._show_outcome()

    def _show_offer(self, on: QAbstractButton) -> None:
        offer, request = self._offers.get(on), self._store.request
        on.setVisible(offer is not None)
        if offer:
            on.setText(in_lines(str(offer.label or offer.title), on, _TEXT_WIDTH))
            on.setToolTip(rich(str(offer.title)))
            if offer.is_current and request and request.reshaped:
                on.setChecked(True)

    def _show_outcome(self) -> None:
        analysis = self._store.analysis
        if analysis and analysis.units is not self._listed:
            self._listed = units = analysis.units
            self._outcomes = {name: outcome_title(units, name) for name in outcome_columns(units)}
        self._form.setRowVisible(self.outcome, bool(self._outcomes))
        if analysis and not self._store.outdated:
            self.outcome.offer(
                {"": tr("No column"), **self._outcomes}, outcome_column(analysis) or ""
            )

    def _take(self, source: QAbstractButton, _: bool = False) -> None:
        offer, request = self._offers[source], self._store.request
        if not (offer.is_current and request and request.reshaped):
            self._opener.take(offer)
