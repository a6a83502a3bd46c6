import openpyxl
import pptx
from PySide6.QtCore import Qt

from autok_gui.progress import Progress
from autok_gui.project.archive import open_project


def notes(analysis):
    return [group.note for group in analysis.groups_in_order if group.note]


def test_title_and_notes_reach_the_slides_and_the_project_and_undo_as_one(user, tmp_path):
    user.open_sample("penguins")
    label = user.analysis.groups_in_order[0].label

    def write(dialog):
        assert not dialog.name_rows.isChecked()
        user.qtbot.keyClicks(dialog.title, "Birds & <more>")
        user.qtbot.keyClicks(dialog.notes[label], "Feed first")
        dialog.formats.choose(".pptx")
        dialog.name_rows.setChecked(True)

    user.before_saving = write
    user.do(user.commands.report, tmp_path / "birds")
    slides = pptx.Presentation(tmp_path / "birds.pptx").slides
    assert slides[0].shapes.title.text == "Birds & <more>"
    assert any("Feed first" in s.text for each in slides for s in each.shapes if s.has_text_frame)

    user.do(user.commands.undo)
    assert (user.analysis.settings.title, notes(user.analysis)) == ("", [])
    user.do(user.commands.redo)
    user.do(user.commands.save, tmp_path / "birds.autok")
    saved = open_project(tmp_path / "birds.autok", Progress())
    assert (saved.settings.title, notes(saved)) == ("Birds & <more>", ["Feed first"])

    def look(dialog):
        assert (dialog.title.text(), dialog.formats.suffix) == ("Birds & <more>", ".pptx")
        assert not dialog.name_rows.isChecked()
        dialog.reject()

    user.before_saving, before = look, user.analysis
    user.do(user.commands.report)
    assert user.analysis is before


def test_a_note_is_kept_on_closing_and_follows_its_group_through_a_refit(user):
    user.open_sample("three_blobs")
    user.store.change(user.store.settings.with_fit(method="kmeans", k_min=3, k_max=3))
    user.settle()
    group = user.analysis.groups_in_order[1]
    rows = user.analysis.clustering.rows_of(group.label)

    def write(dialog):
        dialog.notes[group.label].setPlainText("Mine")
        dialog.reject()

    user.before_saving = write
    user.do(user.commands.report)
    user.store.rename(group.label, "Named")
    user.store.change(user.store.settings.with_fit(seed=7))
    user.settle()
    now = user.analysis.groups[user.analysis.clustering.labels[rows[0]]]
    assert (now.note, now.own_name, notes(user.analysis)) == ("Mine", "Named", ["Mine"])


def test_asking_for_a_sheet_for_each_group_makes_the_export_a_workbook(user, tmp_path):
    user.open_sample("three_blobs")
    user.before_saving = lambda dialog: dialog.sheet_per_group.click()
    user.do(user.commands.export, tmp_path / "blobs")
    sheets = openpyxl.load_workbook(tmp_path / "blobs.xlsx").worksheets[-3:]
    assert [s.max_row - 1 for s in sheets] == [g.size for g in user.analysis.groups_in_order]


def test_slides_start_from_a_template_that_is_checked_and_remembered(user, tmp_path):
    ours = pptx.Presentation()
    ours.slide_width, ours.slide_height = 10_000_000, 6_000_000
    ours.save(tmp_path / "ours.pptx")
    (tmp_path / "broken.pptx").write_text("no slides")
    user.open_sample("three_blobs")

    def pick(dialog):
        user.qtbot.keyClick(dialog.pick, Qt.Key.Key_Space)
        assert "broken.pptx" in dialog.problem.text() and dialog.template is None
        user.qtbot.keyClick(dialog.pick, Qt.Key.Key_Space)
        assert not dialog.problem.isVisible()

    user.before_saving = pick
    user.do(user.commands.report, *(tmp_path / f"{n}.pptx" for n in ("broken", "ours", "first")))
    user.before_saving = lambda dialog: None
    user.do(user.commands.report, tmp_path / "second.pptx")
    user.before_saving = lambda dialog: dialog.drop.click()
    user.do(user.commands.report, tmp_path / "third.pptx")
    decks = (pptx.Presentation(tmp_path / f"{n}.pptx") for n in ("first", "second", "third"))
    assert [deck.slide_width == 10_000_000 for deck in decks] == [True, True, False]
