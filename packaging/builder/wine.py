"""A Windows Python under Wine, for building the Windows app on Linux."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from builder.tools import (
    PACKAGING,
    REQUIREMENTS,
    BuildError,
    Toolchain,
    apt_install,
    cached,
    install_wheels,
    native_python,
    run,
)
from builder.xvfb import virtual_screen

_CONDA_PACKAGES = PACKAGING / "windows" / "conda-packages.txt"
_RANDOM_SOURCE = PACKAGING / "windows" / "bcryptprimitives.c"
_MINGW = "x86_64-w64-mingw32"
# Windows lacks the Visual C++ libraries, so Wine's own must not hide one missing from the app.
_OVERRIDES = (
    "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b;"
    "concrt140,msvcp140,msvcp140_1,msvcp140_2,vcomp140,vcruntime140,vcruntime140_1=n"
)


@contextmanager
def toolchain() -> Iterator[Toolchain]:
    if not shutil.which("micromamba"):
        raise BuildError(
            "Building for Windows on Linux needs micromamba, to get a Windows Python from "
            "conda-forge. Install micromamba, put it on the PATH and run this again."
        )
    apt_install("fonts-dejavu-core", "gcc-mingw-w64-x86-64-win32", "nsis", "wine", "wine64")
    if sys.base_prefix == "/usr":
        apt_install("python3-venv")
    inputs = [REQUIREMENTS, _CONDA_PACKAGES, _RANDOM_SOURCE, Path(__file__)]
    folder = cached("wine", inputs, _make)
    home = folder / "python"
    libraries = {"WINEPATH": f"Z:{home};Z:{home}/Library/bin".replace("/", "\\")}
    with _session(folder) as environment:
        yield Toolchain(home / "python.exe", ("wine",), environment, libraries)


@contextmanager
def _session(folder: Path) -> Iterator[dict[str, str]]:
    """Keep Wine's services running, or each command would start them and wait for their end."""
    prefix = folder / "prefix"
    prefix.mkdir(exist_ok=True)
    with virtual_screen() as display:
        environment = {
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _OVERRIDES,
            "WINEPREFIX": str(prefix),
        }
        settings = [f"{name}={value}" for name, value in environment.items()]
        try:
            # Not through pipes, which the services would inherit and hold open.
            for command in (["wineserver", "--persistent"], ["wineboot"]):
                subprocess.run(["env", *settings, *command], stderr=subprocess.DEVNULL, check=True)
            yield environment
        finally:
            run(["wineserver", "--kill"], environment)
            run(["wineserver", "--wait"], environment)


def _make(folder: Path) -> None:
    home = folder / "python"
    _install_python(home)
    wheels = home / "Lib" / "site-packages"
    for_windows = ["--platform", "win_amd64", "--python-version", "3.11", "--target", wheels]
    install_wheels(native_python(), *for_windows)
    with _session(folder) as environment:
        run(["wine", "winecfg", "-v", "win10"], environment)
    _add_what_wine_lacks(home, folder / "prefix" / "drive_c" / "windows" / "system32")


def _install_python(home: Path) -> None:
    lines = _CONDA_PACKAGES.read_text(encoding="utf-8").splitlines()
    pinned = dict(line.split() for line in lines if not line.startswith("#"))
    channel = ["--channel", "conda-forge", "--override-channels", "--platform", "win-64"]
    run(["micromamba", "create", "--yes", "--no-deps", "--prefix", home, *channel, *pinned])
    for package, checksum in pinned.items():
        record = home / "conda-meta" / f"{package.replace('=', '-')}.json"
        # micromamba has checked the download against the checksum that it records here.
        if json.loads(record.read_bytes())["sha256"] != checksum:
            raise BuildError(f"{package} does not have the checksum in {_CONDA_PACKAGES.name}.")
    # Beside Lib, this folder confuses Wine, which ignores case.
    shutil.rmtree(home / "lib", ignore_errors=True)


def _add_what_wine_lacks(home: Path, system: Path) -> None:
    """Stand in for parts of Windows 10 that numpy, polars and Qt need. None is shipped."""
    shutil.copy(home / "ucrtbase.dll", system)
    compile_library = [f"{_MINGW}-gcc", "-shared", "-o"]
    run([*compile_library, system / "bcryptprimitives.dll", _RANDOM_SOURCE, "-ladvapi32"])

    # Windows' ICU has plain names where conda-forge's adds a version to each.
    for name in ("icuuc78.dll", "icudt78.dll"):
        shutil.copy(home / "Library" / "bin" / name, system)
    imports = run([f"{_MINGW}-objdump", "-p", home / "Lib/site-packages/PySide6/Qt6Core.dll"])
    table = imports.partition("DLL Name: icuuc.dll")[2].partition("\n\n")[0]
    names = re.findall(r"^\s+[0-9a-f]+\s+\d+\s+(\w+)$", table, re.MULTILINE)
    forwards = home.parent / "icuuc.def"
    forwards.write_text("EXPORTS\n" + "".join(f"{name} = icuuc78.{name}_78\n" for name in names))
    run([*compile_library, system / "icuuc.dll", forwards])
