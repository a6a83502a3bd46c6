import numpy as np
import polars as pl
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from autok_gui.analysis.settings import Settings
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project
from autok_gui.tables.kind import ColumnRole, Kind
from autok_gui.ui.dialogs.answer_order import AnswerOrderDialog
from autok_gui.ui.dialogs.typed_line import TypedLineDialog
from autok_gui.ui.panels.columns import ColumnList

Key, Held, LEFT = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton.LeftButton
STEM = "How often do you do each of these?"
HABITS = ("Cook", "Bake", "Walk", "Swim", "Read", "Draw")
QUESTIONS = tuple(f"{STEM} [{habit}]" for habit in HABITS)


@pytest.fixture(scope="module")
def survey(analysed, tmp_path_factory):
    rng, rows = np.random.default_rng(0), 90
    steps = np.array(["Never", "Rarely", "Sometimes", "Often", "Always"])
    lean = 2 * rng.integers(2, size=rows)
    columns = {"id": np.arange(rows), "Age": [999] * 5 + [*rng.integers(18, 70, rows - 5)]}
    columns |= {name: steps[lean + rng.integers(3, size=rows)] for name in QUESTIONS}
    columns |= {name: rng.choice(["Gold", "Bronze", "Silver"], rows) for name in ("Air", "Rail")}
    path = tmp_path_factory.mktemp("columns") / "survey.csv"
    pl.DataFrame(columns | {"a<b": rng.choice(["x", "z"], rows)}).write_csv(path)
    return analysed(path, Settings().with_fit(method="kmeans", k_max=3))


@pytest.fixture
def panel(store, survey, qtbot, settle):
    store.show(survey)
    made = ColumnList(store)
    qtbot.addWidget(made)
    made.resize(280, 700)
    with qtbot.waitActive(made):
        made.show()
    yield made
    settle(store)


@pytest.fixture
def click(panel, qtbot):
    def run(text, x, held=Held.NoModifier):
        index = panel.model.index([line.text for line in panel.model.lines].index(text))
        at = panel.view.visualRect(index).topLeft() + QPoint(x, 9)
        qtbot.mouseClick(panel.view.viewport(), LEFT, held, at)

    return run


def texts(panel):
    return [panel.model.text_of(line) for line in panel.model.lines]


def used(store):
    return store.settings.columns(store.request.table)


def choose(panel, qtbot, text):
    qtbot.keyClick(panel.view, Key.Key_Return)
    menu = next(menu for menu in panel.findChildren(QMenu) if menu.isVisible())
    menu.close()
    next(action for action in menu.actions() if action.text() == text).trigger()


def test_columns_are_listed_by_role_with_their_reasons(panel):
    assert texts(panel) == [
        "Used (6)", STEM, *HABITS, "Describe only (4)", "Age", "Air", "Rail", "a<b",
        "Set aside (1)", "id",
    ]  # fmt: skip
    assert all(line.reason for line in panel.model.lines[9:] if line.columns)


def test_a_ticked_line_stays_put_until_the_pointer_leaves(panel, store, click):
    click("Age", 12)
    assert (used(store)[0], texts(panel)[0], texts(panel)[9]) == ("Age", "Used (7)", "Age")
    panel.view.left.emit()
    assert texts(panel)[1] == "Age"


def test_a_range_and_a_block_are_ticked_at_once(panel, store, click, qtbot):
    click("Cook", 80)
    click("Walk", 80, Held.ShiftModifier)
    qtbot.keyClick(panel.view, Key.Key_Space)
    assert used(store) == QUESTIONS[3:]
    click(STEM, 12)
    assert used(store) == QUESTIONS


def test_what_the_filter_finds_is_retyped_together(panel, store, qtbot):
    qtbot.keyClicks(panel.filter, "ai")
    assert texts(panel) == ["Describe only (4)", "Air", "Rail"]
    qtbot.keyClick(panel.filter, Key.Key_Return)
    choose(panel, qtbot, "Text")
    assert {store.request.table.column(name).kind for name in ("Air", "Rail")} == {Kind.TEXT}


def test_a_heading_folds_its_columns(panel, click):
    click("Used", 12)
    assert texts(panel)[:2] == ["Used (6)", "Describe only (4)"]


def test_a_column_that_is_set_aside_describes_no_group(panel, store, settle):
    panel.set_role(["Age"], ColumnRole.SET_ASIDE)
    settle(store)
    assert "Age" not in [
        each.name for each in store.analysis.clustering.profile(Progress()).columns
    ]
    assert used(store) == QUESTIONS


def test_answers_are_ordered_from_the_keyboard_for_both_questions(panel, store, click, qtbot):
    click("Air", 80)
    choose(panel, qtbot, "Ordered…")
    dialog = panel.findChild(AnswerOrderDialog)
    assert dialog.levels() == ["Bronze", "Gold", "Silver"]
    qtbot.keyClick(dialog.answers, Key.Key_Down)
    dialog.shift(1)
    dialog.accept()
    table = store.request.table
    assert table.column("Air").levels == table.column("Rail").levels == ("Bronze", "Silver", "Gold")
    assert used(store) == (*QUESTIONS, "Air", "Rail")


def test_a_rename_is_undone_and_saved(panel, store, survey, click, qtbot, settle, tmp_path):
    click("Cook", 80)
    qtbot.keyClick(panel.view, Key.Key_F2)
    dialog = panel.findChild(TypedLineDialog)
    dialog.line.setText("Bake")
    dialog.accept()
    assert "Another column" in dialog.problem.text()
    dialog.line.setText("Cooking")
    dialog.accept()
    settle(store)
    assert store.analysis.fitted is survey.fitted
    save_project(store.analysis, tmp_path / "p.autok", Progress())
    assert open_project(tmp_path / "p.autok", Progress()).table.title(QUESTIONS[0]) == "Cooking"
    store.undo()
    assert texts(panel)[2] == "Cook"


def test_missing_codes_can_be_cleared(panel, store, click, qtbot):
    click("Age", 80)
    choose(panel, qtbot, "Missing values…")
    dialog = panel.findChild(TypedLineDialog)
    assert dialog.line.text() == "999"
    dialog.line.clear()
    dialog.accept()
    assert store.request.table.numbers("Age")[0] == 999
