import gc
import os
from copy import deepcopy

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["AUTOK_TEXT_MODEL"] = "none"  # the same results with or without a model installed

from autok_gui import i18n
from autok_gui.analysis.settings import Settings
from autok_gui.assets import RESOURCES
from autok_gui.progress import Progress
from autok_gui.tables.options import ReadOptions

SAMPLES = RESOURCES / "samples"


@pytest.fixture(autouse=True)
def english():
    yield
    i18n.set_language("en")


@pytest.fixture(scope="session")
def analysed():
    """analysed("penguins") or analysed(path, settings) gives a finished Analysis.

    Each is worked out once. Tests get copies, since an Analysis remembers what it was asked.
    """
    from autok_gui.analysis.pipeline import analyse
    from autok_gui.tables.read.reader import read_table

    known = {}

    def run(source, settings=None):
        path = SAMPLES / f"{source}.csv" if isinstance(source, str) else source
        key = path.name, path.read_bytes(), repr(settings), os.environ["AUTOK_TEXT_MODEL"]
        if key not in known:
            table = read_table(path, ReadOptions(), Progress())
            known[key] = analyse(table, settings or Settings(), Progress())
        return deepcopy(known[key])

    return run


@pytest.fixture
def home(qapp, tmp_path, monkeypatch):
    """Keeps preferences, logs and recovery files out of the real user's folders."""
    from PySide6.QtCore import QSettings

    from autok_gui.ui import preferences

    folder = tmp_path / "home"
    qapp.setOrganizationName("AutoK")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    monkeypatch.setattr(preferences, "data_folder", lambda: folder)
    # As in the app, garbage is collected on the GUI thread only: a worker must not free widgets.
    gc.disable()
    yield folder
    gc.collect(1)
    gc.enable()


@pytest.fixture
def store(home):
    """An empty Store: `store.show(analysed("iris"))` fills it."""
    from autok_gui.ui.store import Store

    made = Store()
    crashes = []
    made.jobs.crashed.connect(crashes.append)
    yield made
    made.jobs.shut_down()
    assert not crashes


@pytest.fixture
def settle(qtbot):
    """settle(store) waits until no background work is left."""

    def wait(store):
        qtbot.waitUntil(lambda: store.jobs.idle, timeout=120_000)

    return wait
