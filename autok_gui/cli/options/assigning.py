"""The options of `assign`."""

import argparse
from pathlib import Path

from autok_gui.cli.options import outputs, reading


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, help="an .autok project")
    reading.add_options(parser)
    parser.add_argument(
        "--map",
        nargs=2,
        action="append",
        default=[],
        metavar=("OLD", "NEW"),
        help="the file's column NEW stands for the project's column OLD",
    )
    parser.add_argument(
        "--accept-units",
        action="store_true",
        help="place the rows even if a column seems to be in other units than the original's",
    )
    parser.add_argument(
        "--match-by",
        metavar="COLUMN|none",
        help="the identifier that finds each row in the original table, to see who moved",
    )
    parser.add_argument(
        "--all-rows", action="store_true", help="also place rows of a kind that was not kept"
    )
    outputs.add_assign_options(parser)
