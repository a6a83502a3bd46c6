"""The workbook that places a new respondent from a few answers."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from autok_gui.atomic import real_path
from autok_gui.cli.options.outputs import check_target
from autok_gui.cli.options.reading import sources
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress

if TYPE_CHECKING:
    from autok_gui.analysis.result import Analysis
    from autok_gui.analysis.typing_tool.tool import TypingTool


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument_group("typing tool").add_argument(
        "--typing-tool",
        type=Path,
        metavar="FILE.xlsx",
        help="write a workbook that places a new respondent from a few answers",
    )


def check_targets(options: argparse.Namespace) -> None:
    check_target(options.typing_tool, (".xlsx",), sources(options))
    tool, table = options.typing_tool, options.out
    if tool and table and real_path(tool) == real_path(table):
        raise UserError(
            message(
                "typing_tool_is_table",
                "The typing tool and the labelled table need different names.",
            )
        )


def write(options: argparse.Namespace, analysis: Analysis, progress: Progress) -> TypingTool | None:
    if options.typing_tool is None:
        return None
    from autok_gui.analysis.typing_tool.workbook import write_typing_tool

    return write_typing_tool(analysis, options.typing_tool, progress)


def facts(tool: TypingTool | None) -> dict[str, object]:
    return {"typing": {"columns": tool.columns, "accuracy": tool.accuracy}} if tool else {}


def in_words(tool: TypingTool | None) -> str:
    return f"\n\n{tool.summary}" if tool else ""
