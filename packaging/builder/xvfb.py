"""A screen for trying windows on Linux, so that none appears on the builder's own."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from builder.tools import BuildError, apt_install


@contextmanager
def virtual_screen() -> Iterator[str]:
    """Yield the value for DISPLAY."""
    apt_install("xvfb")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    # It complains about each taken display number on its way to a free one.
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                raise BuildError("Xvfb did not start.")
            yield f":{number}"
        finally:
            server.terminate()
