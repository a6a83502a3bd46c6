"""autok [FILE]: open the window."""

import argparse
import multiprocessing
import sys
from pathlib import Path

from autok_gui import __version__
from autok_gui.plain_text import guard_terminal


def main() -> int:
    multiprocessing.freeze_support()
    guard_terminal()
    parser = argparse.ArgumentParser(prog="autok", description="Find the groups in a table.")
    parser.add_argument("file", nargs="?", type=Path, help="a table or an .autok project")
    parser.add_argument("--version", action="version", version=f"AutoK {__version__}")
    parser.add_argument(
        "--self-test",
        type=Path,
        metavar="FOLDER",
        help="run the samples through the window, write the results to FOLDER and quit",
    )
    options = parser.parse_args()

    # Imported late: a method's child process starts by importing this module.
    from autok_gui.ui.app import run

    return run(options.file, options.self_test)


if __name__ == "__main__":
    sys.exit(main())
