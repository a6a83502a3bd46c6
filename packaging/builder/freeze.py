"""Turn the checkout into a folder of programs that need no Python."""

import sys
from pathlib import Path

from builder.tools import PACKAGING, Toolchain, run


def freeze(toolchain: Toolchain, work: Path) -> Path:
    """Return the folder that holds `autok` and `autok-cli`."""
    pyinstaller = [*toolchain.launcher, toolchain.python, "-m", "PyInstaller"]
    options = ["--noconfirm", "--log-level", "WARN", "--workpath", "work", "--distpath", "frozen"]
    run(
        [*pyinstaller, *options, PACKAGING / "autok.spec"],
        {**toolchain.environment, **toolchain.freeze_environment},
        cwd=work,
    )
    if sys.platform == "darwin":
        return work / "frozen" / "AutoK.app" / "Contents" / "MacOS"
    return work / "frozen" / "autok"
