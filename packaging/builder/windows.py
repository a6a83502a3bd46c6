"""The Windows installer, built on Windows or under Wine."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from builder import wine
from builder.tools import PACKAGING, VERSION, BuildError, Toolchain, native_python, run


@contextmanager
def toolchain() -> Iterator[Toolchain]:
    if sys.platform == "win32":
        _install_nsis()
        yield Toolchain(native_python())
    elif sys.platform == "linux":
        with wine.toolchain() as under_wine:
            yield under_wine
    else:
        raise BuildError("The Windows installer must be built on Windows, Debian or Ubuntu.")


def package(programs: Path, work: Path) -> Path:
    installer = work / f"AutoK-{VERSION}-setup.exe"
    removals = work / "removals.nsh"
    removals.write_text(removal_commands(programs), encoding="utf-8-sig")
    size = sum(path.stat().st_size for path in programs.rglob("*") if path.is_file())
    values = {
        "VERSION": VERSION,
        # NSIS for Windows makes only 32-bit installers, and 64-bit Wine cannot run those.
        "TARGET": "x86-unicode" if sys.platform == "win32" else "amd64-unicode",
        "FILES": programs / "*",
        "ICON": work / "autok.ico",
        "BANNER": work / "banner.bmp",
        "REMOVALS": removals,
        "SIZE_KB": size // 1024,
        "INSTALLER": installer,
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    script = PACKAGING / "windows" / "installer.nsi"
    run([_find_nsis(), "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, script])
    return installer


def removal_commands(programs: Path) -> str:
    """Name each installed file, so that whatever a user saved among them is left."""
    lines = []
    for path in sorted(programs.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(programs))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def _find_nsis() -> str | None:
    usual_folder = Path(os.environ.get("PROGRAMFILES(X86)", "")) / "NSIS"
    return shutil.which("makensis") or shutil.which("makensis", path=usual_folder)


def _install_nsis() -> None:
    if _find_nsis():
        return
    if shutil.which("choco"):
        run(["choco", "install", "nsis", "--yes"])
    elif shutil.which("winget"):
        agreed = ["--accept-package-agreements", "--accept-source-agreements"]
        run(["winget", "install", "--exact", "--id", "NSIS.NSIS", "--silent", *agreed])
    if not _find_nsis():
        raise BuildError("NSIS 3 is missing. Install it and run this again.")
