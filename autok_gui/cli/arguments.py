"""The two commands, put together from their options."""

import argparse
from typing import NoReturn

from autok_gui import __version__
from autok_gui.cli.options import (
    assigning,
    columns,
    comments,
    exploring,
    fitting,
    measuring,
    outputs,
    preparing,
    reading,
    reshaping,
    revising,
    typing_tool,
)
from autok_gui.i18n import LANGUAGES


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See “{self.prog} --help”.\n")


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = _Parser(prog="autok-cli", description="Find the groups in a table.")
    parser.add_argument("--version", action="version", version=f"AutoK {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    cluster = commands.add_parser("cluster", help="find the groups in a table")
    for stage in (
        reading,
        reshaping,
        columns,
        preparing,
        measuring,
        comments,
        fitting,
        revising,
        exploring,
        outputs,
        typing_tool,
    ):
        stage.add_options(cluster)
    assign = commands.add_parser("assign", help="sort new rows into a project's groups")
    assigning.add_options(assign)
    comments.add_options(assign, with_quotes=False)
    for command in (cluster, assign):
        command.add_argument("--json", action="store_true", help="print one JSON object")
        command.add_argument("--language", choices=LANGUAGES, default="en", help="for all wording")

    options = parser.parse_args(arguments)
    if options.command == "cluster":
        fitting.refuse_clashes(cluster, options)
    return options
