"""The choices that come first: each from the keyboard, undone, and kept in a project."""

import numpy as np
import polars as pl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from autok_gui.selection.goal import Goal
from autok_gui.tables.columns.dates import DAY_FIRST


@pytest.fixture
def members(user, tmp_path):
    """One crowd, in which a third never call, and the short-lived tend to leave."""
    rng = np.random.default_rng(0)
    tenure, fee, visits = rng.uniform(1, 60, (3, 600)).round(1)
    has_phone = rng.random(600) > 0.35
    columns = {"tenure": tenure, "fee": fee, "visits": visits}
    for name in ("day minutes", "night minutes", "calls"):
        columns[name] = (has_phone * rng.normal(200, 15, 600)).round()
    columns["Churn"] = np.where(rng.random(600) > tenure / 40, "Yes", "No")
    pl.DataFrame(columns).write_csv(tmp_path / "members.csv")
    user.open(tmp_path / "members.csv")
    return user.workspace.sidebar.aim


def press(user, widget, key):
    user.qtbot.keyClick(widget, key)
    user.settle()


def reopen(user, tmp_path):
    user.do(user.commands.save, tmp_path / "saved.autok")
    user.start()
    user.open(tmp_path / "saved.autok")
    return user.workspace.sidebar.aim


def test_the_goal_and_the_obvious_split(user, members, tmp_path):
    assert user.analysis.goal is Goal.SEGMENTS
    assert "in 100 stay together" in user.workspace.headline.detail.text()
    assert "teady" in user.workspace.cards.about.text()
    user.follow("Show that split")
    assert (user.analysis.goal, user.analysis.k) == (Goal.NATURAL, 2)
    user.do(user.commands.undo)
    assert members.goal.currentText() == "Whichever says most"
    press(user, members.goal, Qt.Key.Key_End)
    assert user.analysis.goal is Goal.NATURAL
    assert reopen(user, tmp_path).goal.currentText() == "Natural groups"


def test_the_outcome_leads_the_cards(user, members, tmp_path):
    assert members.outcome.value == "Churn"
    assert all(card.summary.endswith("churn") for card in user.workspace.cards.list.cards)
    press(user, members.outcome, Qt.Key.Key_Home)
    assert user.workspace.cards.list.current.outcome is None
    user.do(user.commands.undo)
    members.outcome.setCurrentIndex(members.outcome.values.index("fee"))
    user.settle()
    assert "fee" not in user.analysis.features.recipe.columns
    assert reopen(user, tmp_path).outcome.value == "fee"
    user.window.set_preference("language", "ko")
    user.settle()
    assert user.workspace.sidebar.aim.outcome.accessibleName() == "결과 지표"
    assert user.workspace.cards.bars.card.bars[0].title.lower() == "fee"


def test_another_thing_to_group_is_one_key_away(user, tmp_path):
    user.open_sample("order_lines")
    first, radios = user.analysis, user.workspace.sidebar.aim.units
    assert [each.text() for each in radios if each.isChecked()] == ["customers"]
    other = next(each for each in radios if each.isVisible() and not each.isChecked())
    press(user, other, Qt.Key.Key_Space)
    assert user.analysis.units.per != first.units.per and other.isChecked()
    user.do(user.commands.undo)
    assert user.analysis is first and not other.isChecked()
    user.do(user.commands.redo)
    per = user.analysis.units.per
    reopen(user, tmp_path)
    assert user.analysis.units.per == per


def test_a_guess_that_changes_the_answer_is_a_question_until_it_is_answered(user, tmp_path):
    rng = np.random.default_rng(0)
    days = [f"{day:02}/{month:02}/2024" for day, month in rng.integers(1, 13, (400, 2))]
    buyers = [f"C{each}" for each in rng.integers(100, 180, 400)]
    lines = {"Customer": buyers, "Order date": days, "Amount": rng.uniform(5, 90, 400).round(2)}
    pl.DataFrame(lines).write_csv(tmp_path / "orders.csv")
    user.open(tmp_path / "orders.csv")

    def answers():
        buttons = user.workspace.notices.findChildren(QPushButton)
        return {b.text(): b for b in buttons if b.isVisible() and b.text().startswith("The ")}

    for text in ("The day", "The month"):
        press(user, answers()[text], Qt.Key.Key_Space)
        written = user.analysis.source.column("Order date").date_format
        assert written.startswith(DAY_FIRST) == (text == "The day") and not answers()
        user.do(user.commands.undo)
    press(user, answers()["The day"], Qt.Key.Key_Space)
    reopen(user, tmp_path)
    assert not answers()


def test_a_picture_names_people_only_when_asked_and_only_for_that_file(user, tmp_path):
    user.open_sample("order_lines")
    user.do(user.commands.save_picture, tmp_path / "safe.svg")
    user.do(user.commands.name_rows)
    user.do(user.commands.save_picture, tmp_path / "named.svg")
    table = user.analysis.table
    names = [table.row_name(row) for row in range(table.row_count)]
    safe, named = ((tmp_path / f"{each}.svg").read_text("utf-8") for each in ("safe", "named"))
    assert any(f">{name}<" in named for name in names)
    assert not any(f">{name}<" in safe for name in names)
    user.open_sample("iris")
    assert not user.commands.name_rows.isChecked()
