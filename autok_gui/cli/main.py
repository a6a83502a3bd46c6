"""Start autok-cli, and turn what the user can put right into exit code 2."""

import atexit
import gc
import multiprocessing
import sys
from argparse import Namespace

from autok_gui.cli.arguments import parse
from autok_gui.i18n import set_language
from autok_gui.notices import UserError, out_of_memory
from autok_gui.plain_text import guard_terminal

BAD_INPUT = 2
INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # at the usual 700, a wide table spends a tenth of its time


def main(arguments: list[str] | None = None) -> int:
    multiprocessing.freeze_support()
    guard_terminal()
    options = parse(arguments)
    set_language(options.language)

    try:
        answer = _run(options)
    except (UserError, MemoryError) as error:
        print(error if isinstance(error, UserError) else out_of_memory(), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    sys.stdout.write(answer + "\n")  # in one piece, since `head` may close the pipe after a line
    return 0


def _run(options: Namespace) -> str:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # a last collection would take 0.2 s, and free nothing of use
    # Imported late, so that --help and a mistyped option answer at once.
    if options.command == "cluster":
        from autok_gui.cli.cluster import cluster

        return cluster(options)
    from autok_gui.cli.assign import assign_rows

    return assign_rows(options)
