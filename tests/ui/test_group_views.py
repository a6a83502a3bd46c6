import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QColorDialog, QLineEdit

from autok_gui.analysis.describing import quality
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.insight.scores import Score
from autok_gui.progress import Progress
from autok_gui.ui.panels.cards import CardsView
from autok_gui.ui.panels.heat_table import FIRST_GROUP
from autok_gui.ui.panels.profiles import ProfilesView
from autok_gui.ui.panels.quality import QualityView

NO_GROUPS = Settings().with_fit(method="dbscan", eps=1e-6, min_points=9)


@pytest.fixture(scope="module")
def penguins(analysed):
    return analysed("penguins", Settings().with_fit(k_max=5)).choosing(Choice(k=3))


@pytest.fixture
def shown(store, qtbot, settle):
    def show(kind, analysis):
        store.show(analysis)
        view = kind(store)
        qtbot.addWidget(view)
        view.resize(300 if kind is CardsView else 760, 700)
        view.show()
        settle(store)
        return view

    return show


def click_card(qtbot, view, row, at=None):
    area = view.list.visualRect(view.list.model().index(row, 0))
    place = area.topLeft() + at if at else area.center()
    qtbot.mouseClick(view.list.viewport(), Qt.MouseButton.LeftButton, pos=place)


def type_name(qtbot, view, name):
    qtbot.keyClick(view.list, Qt.Key.Key_F2)
    editor = view.findChild(QLineEdit)
    qtbot.keyClicks(editor, name)
    return editor


def test_a_click_selects_a_groups_rows_and_another_lets_go(shown, penguins, store, qtbot):
    view = shown(CardsView, penguins)
    click_card(qtbot, view, 1)
    label = penguins.groups_in_order[1].label
    assert store.selection.tolist() == penguins.clustering.rows_of(label).tolist()
    qtbot.keyClick(view.list, Qt.Key.Key_Space)
    assert store.selection is None


def test_a_selection_elsewhere_marks_its_card_and_lists_that_groups_rows(
    shown, penguins, store, settle
):
    view, last = shown(CardsView, penguins), penguins.groups_in_order[-1]
    store.select(penguins.clustering.rows_of(last.label)[:4])
    assert view.list.selected == {last.label: 4}
    view.more.click()
    settle(store)
    view.examples.typical.itemClicked.emit(view.examples.typical.item(0))
    best = penguins.clustering.typicality(Progress()).central[last.label][0]
    assert store.selection.tolist() == [penguins.features.rows[best]]


def test_renaming_from_the_keyboard(shown, penguins, store, qtbot):
    view = shown(CardsView, penguins)
    qtbot.keyClick(view.list, Qt.Key.Key_Down)
    qtbot.keyClick(type_name(qtbot, view, "<b>Big & bold"), Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: view.list.current.name == "<b>Big & bold")
    assert store.analysis.groups_in_order[1].own_name == "<b>Big & bold"
    assert store.selection is None


def test_a_suggested_name_that_was_not_changed_stays_a_suggestion(shown, penguins, store, qtbot):
    view = shown(CardsView, penguins)
    qtbot.keyClick(type_name(qtbot, view, ""), Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: view.list.state() != view.list.State.EditingState)
    assert store.analysis.marks == ()


def test_a_name_being_typed_never_lands_on_another_group(shown, penguins, store, qtbot, settle):
    view = shown(CardsView, penguins)
    type_name(qtbot, view, "Half typed")
    store.choose_k(5)
    settle(store)
    assert store.analysis.marks == ()
    assert len(view.list.cards) == 5


def test_a_click_on_the_number_recolours(shown, penguins, store, qtbot, monkeypatch):
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#123456"))
    view = shown(CardsView, penguins)
    click_card(qtbot, view, 2, QPoint(20, 20))
    assert store.analysis.groups_in_order[2].colour == "#123456"
    assert view.list.current.colour == "#123456"


def test_outliers_have_a_card_that_selects_but_cannot_be_renamed(shown, analysed, store, qtbot):
    view = shown(CardsView, analysed("iris", NO_GROUPS))
    click_card(qtbot, view, 0)
    assert view.list.current.name == "Outliers"
    assert len(store.selection) == 150
    assert not view.edit.isEnabled()


def test_heat_map_shows_real_averages_and_keeps_the_chosen_column(shown, penguins, store, settle):
    view = shown(ProfilesView, penguins)
    model = view.table.heat_model
    names = [column.name for column in model.columns]
    members = penguins.clustering.rows_of(penguins.groups_in_order[0].label)
    mean = np.nanmean(penguins.table.numbers("flipper_length_mm")[members])
    assert model.index(names.index("flipper_length_mm"), FIRST_GROUP).data() == f"{mean:.0f}"
    view.table.choose_row(names.index("island"))
    store.choose_k(4)
    settle(store)
    assert model.columnCount() == FIRST_GROUP + 4
    assert view.plot.chart.title == "island"


def test_heat_map_saves_as_a_picture(shown, penguins, tmp_path, settle):
    view = shown(ProfilesView, penguins)
    view.picture.save(tmp_path / "heat.png")
    settle(view.store)
    picture = QImage(str(tmp_path / "heat.png"))
    down = {picture.pixelColor(picture.width() - 40, y).name() for y in range(picture.height())}
    assert picture.width() >= 1900
    assert penguins.groups_in_order[-1].colour in down and len(down) > 5


def test_a_score_has_one_value_and_a_click_goes_to_its_k(shown, penguins, store):
    view = shown(QualityView, penguins)
    tile, mean = view.tiles[Score.SILHOUETTE], penguins.clustering.silhouette(Progress()).mean
    assert tile.value.text() == f"{mean:.2f}"
    assert f"{mean:.2f}" in view.silhouette_note.text()
    assert tile.finding.text() == "Prefers 2 groups"
    tile.click()
    assert store.analysis.k == 2
    assert tile.finding.text() == "Agrees with 2"


def test_stability_waits_for_the_tab(analysed, store, settle, qtbot, monkeypatch):
    calls, real = [], quality.stability
    monkeypatch.setattr(quality, "stability", lambda *given: calls.append(1) or real(*given))
    view = QualityView(store)
    qtbot.addWidget(view)
    store.show(analysed("four_blobs", Settings().with_fit(k_max=5)))
    settle(store)
    assert not calls
    view.show()
    settle(store)
    assert [view.groups.topLevelItem(i).text(2) for i in range(4)] == ["1.00 steady"] * 4


@pytest.mark.parametrize("method", ["dbscan", "hierarchical", "affinity"])
def test_clear_groups_are_stable_under_every_method(shown, analysed, method):
    view = shown(QualityView, analysed("twenty_points", Settings().with_fit(method=method)))
    assert view.why.text()
    assert view.groups.topLevelItem(0).text(2).endswith(" steady")


def test_tabs_say_so_when_there_are_no_groups(shown, analysed):
    analysis = analysed("iris", NO_GROUPS)
    assert shown(ProfilesView, analysis).empty.text() == "There are no groups to compare."
    assert "two groups or more" in shown(QualityView, analysis).silhouette_note.text()


def test_heat_map_survives_a_table_with_fewer_columns_and_groups(
    shown, penguins, analysed, store, settle
):
    view = shown(ProfilesView, penguins)
    store.show(analysed("twenty_points").choosing(Choice(k=2)))
    settle(store)
    model = view.table.heat_model
    assert (model.rowCount(), model.columnCount()) == (2, FIRST_GROUP + 2)
