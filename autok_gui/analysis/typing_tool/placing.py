"""Tell a table of only the typing tool's answers from one that merely lacks a column."""

from collections.abc import Iterator, Mapping

from autok_gui.analysis.result import Analysis
from autok_gui.analysis.typing_tool.tool import TypingTool, typing_tool
from autok_gui.arrays import Ints
from autok_gui.i18n import percent
from autok_gui.notices import Message, UserError, counted
from autok_gui.progress import Progress
from autok_gui.tables.table import Table

_FEW = 2  # columns, which may simply go by other names


def tool_for(
    analysis: Analysis, table: Table, names: Mapping[str, str], progress: Progress
) -> TypingTool | None:
    """None where the whole model can place the rows, or is what the user seems to want."""
    used, offered = set(analysis.features.recipe.columns), set(table.cells.columns)
    lacking = {name for name in used if names.get(name) not in offered}
    spare = {column.name for column in table.columns if column.describes} - {*names.values()}
    may_be_renamed = len(lacking) <= min(_FEW, len(spare))
    if may_be_renamed or lacking == used:
        return None
    try:
        tool = typing_tool(analysis, progress)
    except UserError:
        return None
    others = used - {*tool.columns}
    return tool if lacking <= others and 2 * len(lacking) > len(others) else None


def about_placing(tool: TypingTool, labels: Ints) -> Iterator[Message]:
    yield counted(
        "placed_by_typing_tool",
        "The rows were placed by the typing tool’s {n} question alone. It gives the same group as "
        "all the columns would for about {share} of people.",
        "The rows were placed by the typing tool’s {n} questions alone. They give the same group "
        "as all the columns would for about {share} of people.",
        len(tool.questions),
        share=percent(tool.accuracy),
    )
    if unplaced := int((labels < 0).sum()):
        yield counted(
            "too_few_answers",
            "{n} row answers under half of the questions, and is in no group.",
            "{n} rows answer under half of the questions, and are in no group.",
            unplaced,
        )
