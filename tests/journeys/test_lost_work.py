import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLabel

from autok_gui.assets import RESOURCES
from autok_gui.notices import out_of_memory
from autok_gui.progress import Progress
from autok_gui.project import archive

Drop = Qt.DropAction


@pytest.mark.parametrize("onto", ["the window", "a text field"])
def test_a_file_dropped_with_shift_is_copied(user, onto):
    user.open_sample("iris")
    field = user.workspace.choice.alpha
    target, at = user.window, QPoint(5, 5)
    if onto == "a text field":
        target, at = user.window.windowHandle(), field.mapTo(user.window, field.rect().center())
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(RESOURCES / "samples" / "penguins.csv")])
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        event = kind(at, Drop.CopyAction | Drop.MoveAction, files, *held)
        assert event.proposedAction() == Drop.MoveAction
        QApplication.sendEvent(target, event)
        assert event.isAccepted() and event.dropAction() == Drop.CopyAction
    user.qtbot.waitUntil(lambda: user.analysis.source.name == "penguins.csv", timeout=60_000)


@pytest.mark.parametrize(
    ("answer", "kept"), [("Save under another name…", "First"), ("Replace it", "Second")]
)
def test_a_project_changed_in_another_window_is_asked_about(user, tmp_path, answer, kept):
    path = tmp_path / "shared.autok"
    user.open_sample("iris")
    user.do(user.commands.save, path)
    user.start()
    user.open(path)
    first = user.windows[0]
    for name in ("Earlier", "First"):
        first.store.rename(0, name)
        first.commands.save.trigger()
        user.qtbot.waitUntil(lambda: first.store.jobs.idle, timeout=60_000)
    assert not user.questions

    user.store.rename(0, "Second")
    user.answers.append(answer)
    user.do(user.commands.save, tmp_path / "other.autok")
    assert "shared.autok" in user.questions[0]
    assert archive.open_project(path, Progress()).groups[0].own_name == kept


def test_choices_are_offered_at_each_start_until_they_are_saved(user, tmp_path):
    user.open_sample("iris")
    user.store.choose_k(5)
    for _ in range(2):
        assert user.window.close() and not user.questions
        user.start()
        assert any("iris.csv" in each.text() for each in user.window.banner.findChildren(QLabel))
        user.click(user.window.banner.recover)
        assert user.analysis.k == 5
    user.do(user.commands.save, tmp_path / "kept.autok")
    user.window.close()
    user.start()
    assert not user.window.banner.isVisible()


@pytest.mark.parametrize("named", [False, True])
def test_nothing_is_kept_of_no_work_or_of_work_given_up(user, home, named):
    user.open_sample("iris")
    if named:
        user.store.rename(0, "Mine")
    assert user.window.close()
    assert not list((home / "recovery").iterdir())


def test_two_windows_never_offer_the_same_copy(user):
    user.open_sample("iris")
    user.store.choose_k(5)
    user.window.close()
    user.start()
    assert user.window.banner.recover.isVisible()
    user.start()
    assert not user.window.banner.isVisible()


def test_opening_a_table_over_recovered_work_asks_first(user):
    user.open_sample("iris")
    user.store.choose_k(5)
    user.window.close()
    user.start()
    user.click(user.window.banner.recover)
    user.answers.append("Cancel")
    user.open_sample("penguins")
    assert user.questions and user.analysis.k == 5


def test_closing_asks_if_the_choices_cannot_be_kept(user, monkeypatch):
    def fail(*_):
        raise out_of_memory()

    user.open_sample("iris")
    user.store.choose_k(5)
    monkeypatch.setattr(archive, "save_project", fail)
    user.answers.append("Cancel")
    assert not user.window.close() and user.questions
