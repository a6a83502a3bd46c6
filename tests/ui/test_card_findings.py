"""Worth, rules and the survey weight on the cards, and cards that are too tall."""

import pytest
from PySide6.QtCore import Qt

from autok_gui.analysis.describing.cards import full_cards
from autok_gui.analysis.settings import Settings
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project
from autok_gui.ui.panels.cards import CardsView


@pytest.fixture(scope="module")
def customers(analysed):
    return analysed("customers", Settings().with_fit(method="kmeans", k_max=6))


@pytest.fixture
def view(store, qtbot, settle, customers):
    store.show(customers)
    made = CardsView(store)
    qtbot.addWidget(made)
    made.resize(300, 660)
    made.show()
    settle(store)
    return made


def pick(picker, name):
    picker.setCurrentIndex(picker.findData(name))


def test_cards_give_their_worth_and_rule(view):
    for card in view.list.card_model.cards:
        assert card.worth.endswith("% of spend") and card.brief_rule.startswith("Rule: ")


def test_another_amount_needs_no_refit_and_can_be_undone(view, store, customers):
    pick(view.measures.amount, "income")
    assert store.analysis.features is customers.features
    assert view.list.current.worth.endswith("% of income")
    pick(view.measures.amount, "")
    assert view.list.current.worth == ""
    store.undo()
    assert view.measures.amount.currentData() == "income"


def test_a_survey_weight_moves_the_shares_and_is_saved(view, store, settle, tmp_path):
    pick(view.measures.weight, "age")
    settle(store)
    analysis, card = store.analysis, view.list.current
    ages, members = analysis.table.cells["age"].cast(float), analysis.clustering.rows_of(card.label)
    assert "age" not in analysis.features.recipe.columns
    assert card.share == pytest.approx(ages.gather(members).sum() / ages.sum())
    assert card.amount.endswith("% weighted")
    save_project(analysis, tmp_path / "p.autok", Progress())
    reopened = open_project(tmp_path / "p.autok", Progress())
    assert full_cards(reopened, Progress()) == view.list.card_model.cards


def test_a_long_name_wraps_and_a_tall_card_folds(view, store, qtbot):
    cards, first = view.list, view.list.card_model.index(0)
    name = "Young people who buy little but who come back again and again"
    store.rename(cards.current.label, name)
    store.annotate(cards.current.label, "They like our offers. " * 30)
    folded = cards.layout_of(first)
    assert folded.texts[0].text == name
    assert folded.height <= cards.viewport().height() / 2
    qtbot.keyClick(cards, Qt.Key.Key_Right)
    whole = cards.layout_of(first)
    assert whole.texts[-1].text == cards.current.note
    qtbot.mouseClick(cards.viewport(), Qt.MouseButton.LeftButton, pos=whole.fold_link.area.center())
    assert cards.layout_of(first).height == folded.height and store.selection is None
