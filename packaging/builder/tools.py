"""Paths, commands and cached environments that every system's build shares."""

import hashlib
import os
import runpy
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent.parent
ROOT = PACKAGING.parent
DIST = ROOT / "dist"
CACHE = Path(os.environ.get("AUTOK_BUILD_CACHE") or ROOT / "build").resolve()
ICONS = ROOT / "resources" / "icons"
REQUIREMENTS = PACKAGING / "requirements.txt"
VERSION: str = runpy.run_path(str(ROOT / "autok_gui" / "__init__.py"))["__version__"]

_STARTED = time.monotonic()


class BuildError(Exception):
    """Stops the build with a message for the person who ran it."""


@dataclass(frozen=True)
class Toolchain:
    """A Python with the pinned wheels, and how to start programs of its system."""

    python: Path
    launcher: tuple[str, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    freeze_environment: Mapping[str, str] = field(default_factory=dict)
    """Only for PyInstaller: the frozen app must work without it."""


def step(title: str) -> None:
    minutes, seconds = divmod(round(time.monotonic() - _STARTED), 60)
    print(f"[{minutes}:{seconds:02}] {title}", flush=True)


def run(
    command: Sequence[object],
    environment: Mapping[str, str] | None = None,
    cwd: Path | None = None,
    timeout: float | None = None,
) -> str:
    """Return the command's output, or stop the build with all that it printed."""
    words = [str(word) for word in command]
    # Always through pipes: Python under Wine cannot start if its output is a file.
    done = subprocess.run(
        words,
        env={**os.environ, **(environment or {})},
        cwd=cwd,
        timeout=timeout,
        input="",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise BuildError(
            f"Exit code {done.returncode} from: {' '.join(words)}\n{done.stdout}{done.stderr}"
        )
    return done.stdout


def apt_install(*packages: str) -> None:
    run([PACKAGING / "linux" / "apt-install", *packages])


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def empty_folder(path: Path) -> Path:
    if path.exists():
        shutil.rmtree(path)
    path.mkdir(parents=True)
    return path


def cached(name: str, inputs: Sequence[Path], make: Callable[[Path], None]) -> Path:
    """A folder that `make` fills, made again when one of `inputs` changes."""
    folder = CACHE / "tools" / name
    stamp = folder / "made-from"
    wanted = " ".join([str(folder), sys.version, *map(sha256, inputs)])
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != wanted:
        make(empty_folder(folder))
        stamp.write_text(wanted, encoding="utf-8")
    return folder


def install_wheels(python: Path, *options: object) -> None:
    pinned = ["--require-hashes", "--no-deps", "--only-binary", ":all:", "-r", REQUIREMENTS]
    run([python, "-m", "pip", "install", "--no-compile", *pinned, *options])


def native_python() -> Path:
    """This machine's Python, in an environment that holds the pinned wheels and nothing else."""
    python = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"

    def make(folder: Path) -> None:
        run([sys.executable, "-m", "venv", folder])
        install_wheels(folder / python)

    return cached("python", [REQUIREMENTS], make) / python
