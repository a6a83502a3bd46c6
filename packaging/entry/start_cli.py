"""Where the frozen `autok-cli` starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    # A method's child process is this same program, and must stop here.
    multiprocessing.freeze_support()
    from autok_gui.cli.main import main

    sys.exit(main())
