"""Money, bars, rules and the survey weight on the cards."""

import pytest

from autok_gui.analysis.describing.cards import full_cards
from autok_gui.analysis.describing.findings import rules_so_far
from autok_gui.analysis.settings import Settings
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project
from autok_gui.ui.panels.amounts import Amounts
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


@pytest.fixture
def amounts(view, store, qtbot):
    made = Amounts(store)
    qtbot.addWidget(made)
    made.show()
    return made


def pick(picker, name):
    picker.setCurrentIndex(picker.values.index(name))


def test_the_bars_follow_the_current_card_and_the_rule_waits_to_be_asked_for(view, store, settle):
    view.list.setCurrentRow(1)
    assert view.bars.card is view.list.cards[1] and view.bars.height() > 60
    assert rules_so_far(store.analysis) is None
    view.more.click()
    settle(store)
    rule = full_cards(store.analysis, Progress())[1].rule
    assert rule and rule in view.examples.words.text()


def test_another_amount_needs_no_refit_and_can_be_undone(view, amounts, store, customers):
    pick(amounts.amount, "income")
    assert store.analysis.features is customers.features
    assert view.list.current.summary.endswith("% of income")
    pick(amounts.amount, "")
    assert view.list.current.money is None
    store.undo()
    assert amounts.amount.value == "income"


def test_a_survey_weight_moves_the_shares_and_is_saved(view, amounts, store, settle, tmp_path):
    pick(amounts.weight, "age")
    settle(store)
    analysis, card = store.analysis, view.list.current
    ages, members = analysis.table.cells["age"].cast(float), analysis.clustering.rows_of(card.label)
    assert "age" not in analysis.features.recipe.columns
    assert card.share == pytest.approx(ages.gather(members).sum() / ages.sum())
    assert card.weighted
    save_project(analysis, tmp_path / "p.autok", Progress())
    reopened = open_project(tmp_path / "p.autok", Progress())
    assert full_cards(reopened, Progress()) == full_cards(analysis, Progress())
