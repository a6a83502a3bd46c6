"""An upgrade as a user would make it, with a project saved beforehand."""

import csv
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from builder import wine
from builder.tools import ROOT, BuildError, apt_install, run, step
from builder.xvfb import virtual_screen

_TABLE = ROOT / "resources" / "samples" / "penguins.csv"
_PROJECT = "before-upgrade"
_TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class _Computer:
    install: Callable[[Path], object]
    command: Callable[[str], list[str]]  # starts the installed program of this name
    environment: Mapping[str, str]


def try_upgrade(old: Path, new: Path) -> None:
    system = _debian if new.suffix == ".deb" else _windows
    with tempfile.TemporaryDirectory() as name, system(Path(name)) as computer:
        folder = Path(name)

        def cli(*arguments: str) -> str:
            command = [*computer.command("autok-cli"), *arguments]
            return run(command, computer.environment, folder, _TIMEOUT_SECONDS).strip()

        shutil.copy(_TABLE, folder / "table.csv")
        computer.install(old)
        cli("cluster", "table.csv", "--save", f"{_PROJECT}.autok", "--out", "before.csv")
        step(f"Saved a project with {cli('--version')}")
        computer.install(new)
        version = cli("--version").split()[-1]
        if version not in new.name:
            raise BuildError(f"After {new.name}, the installed version is {version}.")
        cli("assign", f"{_PROJECT}.autok", "table.csv", "--out", "after.csv")
        if _groups(folder / "before.csv") != _groups(folder / "after.csv"):
            raise BuildError("The project no longer puts its own rows in the same groups.")
        step(f"With {version}, it puts every row in the same group")
        _open_in_window(computer, folder)
        step("The window opens it")


@contextmanager
def _debian(folder: Path) -> Iterator[_Computer]:
    root = folder / "root"
    (root / "var/lib/dpkg").mkdir(parents=True)
    # The libraries that it depends on are this computer's, which the empty root does not list.
    dpkg = ["dpkg", f"--root={root}", "--log=/dev/null", "--force-depends,not-root,bad-path"]
    home = {f"XDG_{kind}_HOME": str(folder / "home") for kind in ("CACHE", "CONFIG", "DATA")}
    with virtual_screen() as display:
        yield _Computer(
            lambda installer: run([*dpkg, "--install", installer]),
            lambda name: [str(root / "usr/bin" / name)],
            {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", **home},
        )


@contextmanager
def _windows(folder: Path) -> Iterator[_Computer]:
    programs = folder / "AutoK"
    in_wine = f"Z:{programs}".replace("/", "\\")
    with wine.toolchain() as toolchain:
        environment = toolchain.environment
        yield _Computer(
            lambda installer: run(["wine", installer, "/S", f"/D={in_wine}"], environment),
            lambda name: ["wine", str(programs / f"{name}.exe")],
            environment,
        )
        run(["wine", programs / "uninstall.exe", "/S", f"_?={in_wine}"], environment)


def _open_in_window(computer: _Computer, folder: Path) -> None:
    """The window takes a project's name as its title only once it has read it."""
    apt_install("xdotool")
    command = [*computer.command("autok"), f"{_PROJECT}.autok"]
    environment = {**os.environ, **computer.environment}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)  # as in `run`, for Wine
    with subprocess.Popen(command, env=environment, cwd=folder, **pipes) as window:
        try:
            search = ["xdotool", "search", "--sync", "--name", _PROJECT]
            run(search, computer.environment, timeout=_TIMEOUT_SECONDS)
        finally:
            window.terminate()


def _groups(export: Path) -> list[str]:
    with export.open(encoding="utf-8-sig", newline="") as file:
        return [row["Cluster"] for row in csv.DictReader(file)]
