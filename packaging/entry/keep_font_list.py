"""Runs before either program, so that matplotlib looks through the system's fonts only once."""

import os
import sys


def _keep_font_list() -> None:
    if sys.platform == "win32":
        caches = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        caches = "~/Library/Caches"
    else:
        caches = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    # Not matplotlib's own folder, whose settings belong to the user's other programs.
    os.environ["MPLCONFIGDIR"] = os.path.expanduser(f"{caches}/AutoK/matplotlib")  # noqa: PTH111


_keep_font_list()
