"""The macOS app and its disk image."""

import platform
import plistlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from builder.tools import PACKAGING, VERSION, BuildError, Toolchain, native_python, run

IDENTIFIER = "org.autok.AutoK"


def info_plist() -> dict[str, Any]:
    keys: dict[str, Any] = plistlib.loads((PACKAGING / "macos" / "Info.plist").read_bytes())
    return keys


@contextmanager
def toolchain() -> Iterator[Toolchain]:
    if sys.platform != "darwin":
        raise BuildError("The macOS app must be built on a Mac.")
    yield Toolchain(native_python())


def package(programs: Path, work: Path) -> Path:
    app = programs.parent.parent
    volume = work / "volume"
    # ditto keeps the links and attributes that the app's signature covers.
    run(["ditto", app, volume / app.name])
    (volume / "Applications").symlink_to("/Applications")
    image = work / f"AutoK-{VERSION}-{platform.machine()}.dmg"
    run(["hdiutil", "create", "-volname", "AutoK", "-srcfolder", volume, "-format", "ULMO", image])
    return image
