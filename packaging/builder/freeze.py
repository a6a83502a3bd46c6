"""Turn the checkout into a folder of programs that need no Python."""

import sys
from pathlib import Path

from builder.tools import PACKAGING, ROOT, Toolchain, cached, native_python, run


def freeze(toolchain: Toolchain, work: Path) -> Path:
    """Return the folder that holds `autok` and `autok-cli`."""
    pyinstaller = [*toolchain.launcher, toolchain.python, "-m", "PyInstaller"]
    options = ["--noconfirm", "--log-level", "WARN", "--workpath", "work", "--distpath", "frozen"]
    run(
        [*pyinstaller, *options, PACKAGING / "autok.spec", "--", _text_model()],
        # PyInstaller imports ONNX Runtime to see what it loads.
        {**toolchain.environment, **toolchain.freeze_environment, "ORT_DISABLE_TELEMETRY": "1"},
        cwd=work,
    )
    if sys.platform == "darwin":
        return work / "frozen" / "AutoK.app" / "Contents" / "MacOS"
    return work / "frozen" / "autok"


def _text_model() -> Path:
    def make(folder: Path) -> None:
        run([native_python(), "-m", "scripts.text_model", folder / "model"], cwd=ROOT)

    recipe = [*(ROOT / "scripts/text_model").glob("*.py"), ROOT / "autok_gui/embedding/model.py"]
    return cached("text-model", sorted(recipe), make) / "model"
