import subprocess
import sys

# In a fresh process, since this one has already loaded polars.
SCRIPT = """
import sys, threading
from PySide6.QtCore import QCoreApplication
from autok_gui.ui.jobs import Jobs

loaders = []
def watch(event, details):
    if event == "import" and details[0].startswith("polars"):
        loaders.append(threading.get_ident())
sys.addaudithook(watch)

app = QCoreApplication()
jobs = Jobs()
lane = jobs.lane(app)
lane.run(lambda _: (__import__("polars"), print(loaders[0] != threading.get_ident())), print)
lane.wait()
"""


def test_polars_is_not_loaded_by_a_worker_whose_end_would_crash_it_on_windows():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.stdout.split() == ["True"], done.stderr


def test_the_window_and_its_self_test_start_without_the_heavy_libraries():
    script = "import sys, autok_gui.ui.app, autok_gui.ui.self_test; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    loaded = set(done.stdout.split())
    assert "PySide6" in loaded, done.stderr
    assert not loaded & {"numpy", "polars", "pyqtgraph", "scipy", "sklearn", "matplotlib"}
