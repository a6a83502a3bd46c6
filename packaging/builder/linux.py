"""The Debian package."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from builder import licences
from builder.contents import CARRIED_PACKAGES
from builder.tools import (
    ICONS,
    PACKAGING,
    VERSION,
    BuildError,
    Toolchain,
    apt_install,
    native_python,
    run,
)
from builder.xvfb import virtual_screen

_HERE = PACKAGING / "linux"
_HOME = "usr/lib/autok"
# Only these are stripped: strip corrupts libraries that were patched to go into a wheel.
_WITH_SYMBOLS = (
    "libpython*",
    "lib-dynload/*.so",
    "_polars_runtime*.so",
    "fontTools/**/*.so",
    "pyreadstat/*.so",
    "chardet/_kernel*.so",
)
_DESKTOP_FILES = {
    _HERE / "autok.desktop": "usr/share/applications",
    _HERE / "autok.xml": "usr/share/mime/packages",
    ICONS / "autok.png": "usr/share/icons/hicolor/256x256/apps",
    ICONS / "autok.svg": "usr/share/icons/hicolor/scalable/apps",
}


@contextmanager
def toolchain() -> Iterator[Toolchain]:
    if sys.platform != "linux":
        raise BuildError("The Linux package must be built on Debian or Ubuntu.")
    run([_HERE / "install-qt-libraries"])
    apt_install("binutils", "dpkg-dev")
    if sys.base_prefix == "/usr":
        apt_install("python3-venv", f"libpython3.{sys.version_info.minor}")
    with virtual_screen() as display:
        yield Toolchain(native_python(), environment={"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"})


def strip_symbols(programs: Path) -> None:
    strippable = [path for pattern in _WITH_SYMBOLS for path in programs.rglob(pattern)]
    run(["strip", "--strip-unneeded", *strippable])


def package(programs: Path, work: Path) -> Path:
    tree = work / "debian" / "autok"
    _lay_out(programs, tree)
    architecture = run(["dpkg", "--print-architecture"]).strip()
    control = (_HERE / "control").read_text(encoding="utf-8")
    (tree / "DEBIAN").mkdir()
    (tree / "DEBIAN" / "control").write_text(
        control.format(
            version=VERSION,
            architecture=architecture,
            size=run(["du", "-sk", "--apparent-size", tree]).split()[0],
            libraries=_linked_packages(tree, work),
        ),
        encoding="utf-8",
    )
    run(["chmod", "-R", "u=rwX,go=rX", tree])
    installer = work / f"autok_{VERSION}_{architecture}.deb"
    run(["dpkg-deb", "--root-owner-group", "-Zxz", "-z9", "--build", tree, installer])
    return installer


def _lay_out(programs: Path, tree: Path) -> None:
    shutil.copytree(programs, tree / _HOME, symlinks=True)
    for source, folder in _DESKTOP_FILES.items():
        (tree / folder).mkdir(parents=True)
        shutil.copy(source, tree / folder)
    (tree / "usr/share/doc/autok").mkdir(parents=True)
    shutil.copy(programs / "_internal" / licences.FILE_NAME, tree / "usr/share/doc/autok/copyright")
    (tree / "usr/bin").mkdir()
    for name in ("autok", "autok-cli"):
        (tree / "usr/bin" / name).symlink_to(f"../lib/autok/{name}")


def _linked_packages(tree: Path, work: Path) -> str:
    """Ask dpkg which packages hold the libraries that the app links to and does not carry."""
    binaries = [path for path in sorted((tree / _HOME).rglob("*")) if _is_binary(path)]
    # dpkg-shlibdeps refuses to start outside a source package.
    (work / "debian" / "control").write_text("Source: autok\n", encoding="utf-8")
    options = ["-O", "--ignore-missing-info", f"-l{tree / _HOME / '_internal'}"]
    options += [f"-x{package}" for package in CARRIED_PACKAGES]
    return run(["dpkg-shlibdeps", *options, *binaries], cwd=work).strip().partition("=")[2]


def _is_binary(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"
