"""Where the frozen `autok` starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    # A method's child process is this same program, and must stop here.
    multiprocessing.freeze_support()
    from autok_gui.__main__ import main

    sys.exit(main())
