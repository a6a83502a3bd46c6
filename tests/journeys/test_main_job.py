import threading

import polars as pl
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from autok_gui.analysis import pipeline
from autok_gui.assets import RESOURCES
from autok_gui.cli.main import main
from autok_gui.methods.criterion import lowest_k
from autok_gui.ui import preferences
from autok_gui.ui.faults import FaultDialog

SAMPLES = RESOURCES / "samples"
BLOBS, PENGUINS = SAMPLES / "four_blobs.csv", SAMPLES / "penguins.csv"
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def held(monkeypatch):
    """While `held.hold` is set, a finished sweep keeps its worker busy until it is cancelled."""
    real_fit = pipeline.fit

    class Held:
        hold = True
        reached = threading.Event()

    def fit(points, options, progress, on_point):
        fitted = real_fit(points, options, progress, on_point)
        Held.reached.set()
        while Held.hold:
            progress.check()
            threading.Event().wait(0.005)
        return fitted

    monkeypatch.setattr(pipeline, "fit", fit)
    return Held


def column_at(user, name):
    columns = user.workspace.sidebar.columns
    row = [line.text for line in columns.model.lines].index(name)
    area = columns.view.visualRect(columns.model.index(row))
    return columns.view.viewport(), area.topLeft() + QPoint(12, 10)


def test_a_dropped_file_gives_the_answer_with_no_further_click(user):
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(str(BLOBS))])
    user.window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, dragged, LEFT, Qt.KeyboardModifier(0))
    )
    user.qtbot.waitUntil(lambda: user.store.settled, timeout=60_000)
    assert user.workspace.headline.title.text() == "4 clear groups in 400 rows"
    assert "AutoK" in user.window.windowTitle()
    assert preferences.recent_files() == [BLOBS]


def test_pasted_cells(user):
    QApplication.clipboard().setText(BLOBS.read_text().replace(",", "\t"))
    user.do(user.commands.paste)
    assert (user.analysis.table.row_count, user.analysis.k) == (400, 4)


@pytest.mark.parametrize("k", [None, 6])
def test_window_and_command_line_export_the_same(user, tmp_path, k):
    user.open_sample("customers")
    if k:
        user.do(user.commands.more)
    user.do(user.commands.export, tmp_path / "window.csv")
    options = ["--k", str(k), "--method", user.analysis.fitted.options.method] if k else []
    main(["cluster", str(SAMPLES / "customers.csv"), "--out", str(tmp_path / "cli.csv"), *options])
    assert (tmp_path / "window.csv").read_bytes() == (tmp_path / "cli.csv").read_bytes()


def test_the_curve_grows_before_there_is_a_result(user, held):
    user.open(BLOBS, wait=False)
    user.qtbot.waitUntil(lambda: len(user.store.live_curve) == 19, timeout=60_000)
    assert user.analysis is None
    curve = user.workspace.choice.curve
    user.qtbot.waitUntil(lambda: curve.chart is not None and len(curve.chart.lines[0].x) == 19)
    held.hold = False
    user.settle()
    assert user.analysis.k == 4


def test_dragging_alpha_never_refits_and_is_one_undo_step(user):
    user.open_sample("four_blobs")
    fitted, slider, seen = user.analysis.fitted, user.workspace.choice.slider, []
    user.qtbot.mousePress(slider, LEFT, pos=QPoint(0, 10))
    for x in range(10, slider.width(), 25):
        user.qtbot.mouseMove(slider, QPoint(x, 10))
        assert not user.store.busy and user.analysis.fitted is fitted
        assert user.analysis.k == lowest_k(user.analysis.curve, user.analysis.alpha)
        seen.append(user.analysis.k)
    user.qtbot.mouseRelease(slider, LEFT)
    assert seen == sorted(seen) and seen[0] == 2 and seen[-1] > 10
    assert not user.workspace.choice.auto.isChecked()
    user.do(user.commands.undo)
    assert user.analysis.k == 4 and user.workspace.choice.auto.isChecked()
    user.do(user.commands.redo)
    assert user.analysis.k == seen[-1]


def test_clicking_a_band_or_a_point_and_typing_alpha(user):
    user.open_sample("four_blobs")
    choice, first_band = user.workspace.choice, user.analysis.bands[0]
    user.click(choice.slider, choice.slider.band_area(first_band).center().toPoint())
    assert (user.analysis.k, user.analysis.pinned) == (2, False)

    bandless = min(user.analysis.clusterings.keys() - {band.k for band in user.analysis.bands})
    point = choice.curve.getViewBox().mapViewToScene(QPointF(bandless, 0))
    user.click(choice.curve.viewport(), choice.curve.mapFromScene(point))
    assert user.analysis.k == bandless and "pinned by hand" in choice.caption.text()

    user.type(choice.alpha, "0,99")
    assert user.analysis.alpha == 0.99 and user.analysis.k > 4
    user.type(choice.alpha, "7")
    assert user.analysis.alpha == 0.99 and choice.alpha.text() == "0.99"
    user.click(choice.auto, QPoint(8, choice.auto.height() // 2))
    assert user.analysis.k == 4


def test_another_answer_is_one_click_away(user):
    user.open_sample("penguins")
    found, headline = user.analysis, user.workspace.headline
    user.click(headline.alternatives[0])
    assert user.analysis.answer in found.decision.alternatives
    user.click(headline.back)
    assert user.analysis.answer == found.answer


def test_the_map_keeps_its_size_along_the_slider(user):
    user.open_sample("penguins")
    heights = set()
    for k in (7, user.analysis.k, 3, 4):
        user.store.choose_k(k)
        user.settle()
        heights.add(user.workspace.headline.height())
    assert len(heights) == 1


def test_the_published_preset(user):
    user.open_sample("four_blobs")
    settings = user.workspace.sidebar.settings
    user.click(user.workspace.sidebar.more)
    user.click(settings.advanced)
    user.click(settings.published)
    assert (user.analysis.k, user.analysis.alpha, len(user.analysis.curve)) == (4, 0.5, 9)
    assert settings.fields["max_iterations"].value() == 10


def test_one_column_then_none_keeps_the_earlier_result(user):
    user.open_sample("four_blobs")
    user.click(*column_at(user, "y"))
    one_column = user.analysis
    assert (one_column.features.recipe.columns, one_column.k) == (("x",), 3)
    user.click(*column_at(user, "x"))
    assert user.analysis is one_column
    assert user.workspace.headline.title.text() == "Tick the columns to find groups in"
    user.do(user.commands.undo)
    assert user.store.settings == one_column.settings and not user.window.banner.isVisible()


@pytest.mark.parametrize(
    "content", [b"", b"\x00\x01\x02" * 50, b"note\nall the same\nall the same\n"]
)
def test_a_bad_file_gets_a_message_and_the_result_stays(user, tmp_path, content):
    user.open_sample("four_blobs")
    before = user.analysis
    (tmp_path / "bad.csv").write_bytes(content)
    user.open(tmp_path / "bad.csv")
    assert user.analysis is before
    assert user.window.banner.text.isVisible() and user.window.banner.text.text()


def test_cancel_goes_back_to_the_earlier_result(user, held):
    held.hold = False
    user.open(BLOBS)
    before, held.hold = user.analysis, True
    user.open(PENGUINS, wait=False)
    user.qtbot.waitUntil(lambda: bool(user.store.live_curve), timeout=60_000)
    assert not user.commands.export.isEnabled()
    user.do(user.commands.cancel)
    assert user.analysis is before and user.store.request.table is before.table


def test_a_cancelled_first_run_can_be_tried_again(user, held):
    user.open(BLOBS, wait=False)
    user.qtbot.waitUntil(held.reached.is_set, timeout=60_000)
    user.do(user.commands.cancel)
    assert user.analysis is None
    held.hold = False
    user.click(user.window.banner.retry)
    assert user.analysis.k == 4


def test_reopening_mid_run_never_shows_the_first_file(user, held):
    shown = []
    user.store.changed.connect(lambda: shown.append(user.analysis.table.name))
    user.open(BLOBS, wait=False)
    user.qtbot.waitUntil(held.reached.is_set, timeout=60_000)
    user.open(PENGUINS, wait=False)
    user.qtbot.waitUntil(lambda: user.store.request.table.name == PENGUINS.name, timeout=60_000)
    held.hold = False
    user.settle()
    assert set(shown) == {PENGUINS.name}


def test_closing_mid_run(user, held):
    user.open(BLOBS, wait=False)
    user.qtbot.waitUntil(held.reached.is_set, timeout=60_000)
    assert user.window.close()
    user.settle()
    assert user.analysis is None


def test_a_target_that_cannot_be_written(user, tmp_path):
    user.open_sample("four_blobs")
    user.do(user.commands.export, tmp_path / "gone" / "out.xlsx")
    assert "does not exist" in user.window.banner.text.text()


def test_the_source_is_not_replaced_without_a_question(user, tmp_path):
    source = tmp_path / "mine.csv"
    source.write_bytes(BLOBS.read_bytes())
    user.open(source)
    user.answers += ["Keep the original", "Replace it"]
    user.do(user.commands.export, source)
    assert source.read_bytes() == BLOBS.read_bytes()
    user.do(user.commands.export, source)
    assert "Cluster" in pl.read_csv(source).columns


def test_an_unexpected_error_is_logged_and_can_be_copied(user, monkeypatch, caplog):
    monkeypatch.setattr(pipeline, "fit", lambda *_: 1 / 0)
    user.open(BLOBS)
    user.window.findChild(FaultDialog).copy()
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert "ZeroDivisionError" in caplog.text
    user.crashes.clear()


def test_a_choice_at_the_top_of_the_range_offers_to_widen_it(user):
    user.open_sample("four_blobs")
    user.type(user.workspace.choice.most, "4")
    user.follow("Widen the range")
    assert user.analysis.curve[-1].k == 8


@pytest.mark.parametrize(("suffix", "start"), [(".png", b"\x89PNG"), (".svg", b"<?xml")])
def test_saving_and_copying_a_plot(user, tmp_path, suffix, start):
    user.open_sample("four_blobs")
    user.do(user.commands.save_picture, tmp_path / f"map{suffix}")
    assert (tmp_path / f"map{suffix}").read_bytes().startswith(start)
    user.do(user.commands.copy_picture)
    assert QApplication.clipboard().image().width() >= 1900
