"""What the groups are measured by: the amount that they share, and the survey weight."""

from dataclasses import replace

from autok_gui.analysis.describing.findings import amount_column, amount_shares
from autok_gui.analysis.result import Analysis
from autok_gui.features.survey_weight import may_be_weighted
from autok_gui.i18n import tr
from autok_gui.insight.amounts import amount_columns
from autok_gui.ui.layouts import form
from autok_gui.ui.pickers import Picker, column_titles
from autok_gui.ui.store import Store
from autok_gui.ui.text import label
from autok_gui.ui.view import AnalysisView


class Amounts(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.amount = Picker(
            tr("Share of"),
            lambda name: store.change(replace(store.settings, amount=name)),
            tr("Each card gives its group's share of this amount, such as sales."),
        )
        self.weight = Picker(
            tr("Survey weight"),
            lambda name: store.change(store.settings.with_prepare(weight=name or None)),
            tr("The column that says how many people each row stands for, in shares and profiles."),
        )
        self.even_total = Picker(
            tr("Equal in"),
            lambda name: store.change(store.settings.with_even_total(name or None)),
            tr("What even groups have the same of: members, or a total such as sales."),
        )
        self.problem = label(
            tr("Its total is not above 0, so it cannot be shared out."), "problem", wrap=True
        )
        self._form = form(self.amount, self.weight, self.even_total, on=self)
        self._form.insertRow(1, self.problem)

    def refresh(self, analysis: Analysis) -> None:
        amount, weight = amount_column(analysis), analysis.settings.prepare.weight
        for picker, table, name in (
            (self.amount, analysis.units.listed, amount),
            (self.weight, analysis.table, weight),
        ):
            titles = column_titles(table, amount_columns(table))
            picker.offer({"": tr("No column"), **titles}, name or "")
        listed, total = analysis.units.listed, analysis.settings.prepare.even_total
        totals = column_titles(listed, amount_columns(listed))
        self.even_total.offer({"": tr("Number of members"), **totals}, total or "")
        self._form.setRowVisible(self.even_total, analysis.method.is_constrained)
        survey = bool(weight or analysis.features.recipe.ratings) or may_be_weighted(analysis.table)
        self._form.setRowVisible(self.amount, self.amount.count() > 1)
        self._form.setRowVisible(self.weight, survey and self.weight.count() > 1)
        self._form.setRowVisible(
            self.problem, amount is not None and amount_shares(analysis) is None
        )
