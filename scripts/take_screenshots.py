"""Take the pictures for the guide, in each language, and the one for the README.

python -m scripts.take_screenshots
"""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from autok_gui.analysis.samples import SAMPLES
from autok_gui.assets import RESOURCES
from autok_gui.i18n import LANGUAGES, tr
from autok_gui.ui import app
from autok_gui.ui.self_test import keep_apart
from autok_gui.ui.waiting import settle
from autok_gui.ui.window import MainWindow

GUIDE_PIXELS = 1480  # twice the width of the guide's page


def save(widget: QWidget, target: Path, most_pixels: int = GUIDE_PIXELS) -> None:
    picture = widget.grab().toImage()
    width = min(most_pixels, picture.width())
    picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation).save(str(target))


def open_sample(window: MainWindow, key: str) -> None:
    window.opener.open_sample(next(sample for sample in SAMPLES if sample.key == key))
    settle(window)


def take(window: MainWindow, language: str) -> None:
    folder = RESOURCES / "help" / language
    window.set_preference("language", language)
    open_sample(window, "customers")
    workspace = window.build_workspace()
    save(window, folder / "window.png")
    save(workspace.headline, folder / "verdict.png")
    save(workspace.choice, folder / "alpha.png")
    if language == "en":
        save(window, RESOURCES.parent / "docs" / "window.png", 2000)
    for key, name, tab in (
        ("order_lines", "orders", "Map"),
        ("survey", "survey", "Answers"),
        ("monthly_sales", "shapes", "Over time"),
    ):
        open_sample(window, key)
        titles = [workspace.tabs.tabText(at) for at in range(workspace.tabs.count())]
        workspace.tabs.setCurrentIndex(titles.index(tr(tab)))
        settle(window)
        save(window, folder / f"{name}.png")
    open_sample(window, "moons")
    window.commands.compare.trigger()
    settle(window)
    [dialog] = (each for each in window.findChildren(QDialog) if each.isVisible())
    save(dialog, folder / "methods.png")


def main() -> None:
    os.environ.update(QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="2")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HOME"] = folder  # or an earlier run's unsaved work would be on offer
        keep_apart(Path(folder))
        _, window = app.create()
        window.resize(1366, 800)
        window.set_preference("theme", "light")
        for language in LANGUAGES:
            take(window, language)
        window.close()


if __name__ == "__main__":
    main()
