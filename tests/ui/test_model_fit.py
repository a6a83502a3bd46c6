from PySide6.QtWidgets import QApplication

from autok_gui.analysis.settings import Settings
from autok_gui.methods.options import FitOptions
from autok_gui.ui.dialogs.model_fit import ModelFitDialog
from autok_gui.ui.panels.quality import QualityView


def test_a_mixtures_table_opens_from_quality_and_can_be_copied(store, analysed, qtbot, settle):
    view = QualityView(store)
    qtbot.addWidget(view)
    view.show()
    store.show(analysed("iris", Settings(fit=FitOptions("mixture", k_max=3))))
    view.model_fit.click()
    shown = view.findChild(ModelFitDialog).view
    shown.copy.click()
    lines = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert [line[0].rstrip("*") for line in lines] == ["k", "1", "2", "3"]

    store.show(analysed("iris", Settings(fit=FitOptions("kmeans", k_max=3))))
    assert not (view.model_fit.isVisible() or shown.copy.isEnabled() or shown.tabs.count())
    settle(store)
