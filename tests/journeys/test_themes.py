"""Themes in the window."""

import polars as pl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from tests.embedding.tiny_model import write_tiny_model
from tests.themes.comments import comments


@pytest.fixture
def reader(user, tmp_path):
    pl.DataFrame({"Comment": comments()[0]}).write_csv(tmp_path / "comments.csv")
    user.open(tmp_path / "comments.csv")
    return user


def test_a_typical_comment_is_picked_from_the_keyboard_and_undone(reader):
    assert reader.workspace.headline.title.text() == "6 themes in 300 comments"
    text, tick = next(iter(reader.workspace.cards.comments.ticks.items()))
    row = reader.analysis.table.cells["Comment"].index_of(text)
    assert reader.analysis.clustering.labels[row] == reader.workspace.cards.current_label
    reader.qtbot.keyClick(tick, Qt.Key.Key_Space)
    reader.settle()
    assert reader.analysis.settings.quotes == (text,)
    reader.do(reader.commands.undo)
    assert reader.analysis.settings.quotes == ()
    assert not reader.workspace.cards.comments.ticks[text].isChecked()


def test_the_notice_about_the_model_leads_to_its_folder(reader, tmp_path, monkeypatch):
    monkeypatch.setenv("AUTOK_TEXT_MODEL", "none")  # so that it is put back
    write_tiny_model(tmp_path / "model", sorted({*" ".join(comments()[0]).split()}))
    for folder, model in ((tmp_path, ""), (tmp_path / "model", "tiny@1")):
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, at=folder: str(at))
        reader.follow("Choose its folder…")
        assert bool(reader.store.problem) == (not model)
        assert reader.analysis.features.recipe.texts["Comment"].model == model
