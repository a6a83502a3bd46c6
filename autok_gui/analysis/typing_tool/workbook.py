"""The typing tool as a workbook, whose plain formulas score answers as `Scoring.place` does."""

import io
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import xlsxwriter
from xlsxwriter.utility import quote_sheetname, xl_col_to_name, xl_range_abs

from autok_gui.analysis.result import Analysis
from autok_gui.analysis.typing_tool.questions import Closed, Numeric
from autok_gui.analysis.typing_tool.tool import SCORE_DECIMALS, TypingTool, typing_tool
from autok_gui.arrays import Floats
from autok_gui.atomic import replacing
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.tables.options import RESULT_COLUMNS
from autok_gui.tables.table import Column, as_text

FORM_ROWS = 500
_CLUSTER, _GROUP_NAME, _, _, _NOTE, _, _ = RESULT_COLUMNS
_ROW = "\0"  # stands for the row's number in a formula
_FIRST_GROUP = 2  # the column, on the sheet of points
_TICKS = {"0": 0, "no": 0, "false": 0, "1": 1, "yes": 1, "true": 1, "x": 1}


@dataclass(frozen=True)
class _Formulas:
    """For one answer's cell."""

    understood: str  # 1 or 0
    answered: str  # the same, but an empty tick box is an answer
    points: list[str]  # for each group


def write_typing_tool(analysis: Analysis, target: Path, progress: Progress) -> TypingTool:
    tool, content = typing_tool(analysis, progress), io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        _Writer(book, analysis, tool, analysis.names(progress)).write()
    with replacing(target) as draft:
        draft.write_bytes(content.getvalue())
    return tool


class _Writer:
    def __init__(
        self, book: Any, analysis: Analysis, tool: TypingTool, names: tuple[str, ...]
    ) -> None:
        self._analysis, self._tool, self._names = analysis, tool, names
        self._groups = [analysis.groups[label] for label in tool.scoring.labels]
        self._form = book.add_worksheet(tr("Respondents"))
        self._about = book.add_worksheet(tr("How to use"))
        self._points = book.add_worksheet(tr("Points"))
        for sheet in book.worksheets():
            sheet.add_write_handler(str, _as_text)
        self._heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top"})
        self._wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        self._result = book.add_format({"bg_color": "#e8f0fa", "align": "left"})
        self._working = book.add_format({"font_color": "#666666", "num_format": "0.0"})
        self._share = book.add_format({"num_format": "0%"})
        self._lines = 0  # on the sheet of points

    def write(self) -> None:
        scoring = self._tool.scoring
        self._add_line(tr("Question"), tr("Answer"), [group.number for group in self._groups])
        self._add_line(_GROUP_NAME, "", [self._names[group.label] for group in self._groups])
        self._add_line(tr("Points to start with"), "", scoring.start.tolist())
        asked = enumerate(zip(self._tool.questions, scoring.points, strict=True), 1)
        self._write_form(
            [
                self._closed(at, each, points)
                if isinstance(each, Closed)
                else self._numeric(at, each, points[0])
                for at, (each, points) in asked
            ]
        )
        self._points.set_row(0, None, self._heading)
        self._points.set_column(0, 1, 36)
        self._points.set_column(_FIRST_GROUP, _FIRST_GROUP + len(self._groups), 18)
        self._write_about()

    def _closed(self, at: int, question: Closed, points: Floats) -> _Formulas:
        first, title = self._lines, _in_full(self._analysis.table.column(question.name))
        for answer, level in self._spellings(question):
            self._add_line(title, answer, (question.coding[level] @ points).tolist())
        offered = self._range(first, 1, first + len(question.levels) - 1, 1)
        rule = {"validate": "list", "source": f"={offered}", "error_type": "warning"}
        self._form.data_validation(1, at, FORM_ROWS, at, rule)
        # MATCH and SUMIF would take ? * and < in an answer for a pattern.
        answers = self._range(first, 1, self._lines - 1, 1)
        matches = f"(LOWER(TRIM({_cell(at)}))=LOWER({answers}))"
        understood = f"SUMPRODUCT({matches}*1)"
        columns = range(_FIRST_GROUP, _FIRST_GROUP + len(self._groups))
        sums = [
            f"SUMPRODUCT({matches}*{self._range(first, c, self._lines - 1, c)})" for c in columns
        ]
        return _Formulas(understood, "1" if question.is_tick else understood, sums)

    def _spellings(self, question: Closed) -> list[tuple[str, int]]:
        """The levels, and then the file's codes and other ways to write them."""
        table, name = self._analysis.table, question.name
        cells, codes = as_text(table.cells[name]), question.codes(table, name)
        written = [(cells[row] or "", int(codes[row])) for row in cells.arg_unique()]
        levels = [(level, at) for at, level in enumerate(question.levels)]
        found: dict[str, tuple[str, int]] = {}
        for text, level in (*levels, *written, *(_TICKS.items() if question.is_tick else ())):
            if level >= 0 and (trimmed := " ".join(filter(None, text.split(" ")))):
                found.setdefault(trimmed.lower(), (trimmed, level))
        return list(found.values())

    def _numeric(self, at: int, question: Numeric, points: Floats) -> _Formulas:
        column, cell, line = self._analysis.table.column(question.name), _cell(at), self._lines
        self._add_line(_in_full(column), tr("For each unit"), (points / question.unit).tolist())
        codes = (*((code, code) for code in column.missing_codes), *column.declared_missing)
        spans = np.clip(codes, -1e300, 1e300).tolist()
        real = "".join(f"*(1-({cell}>={low!r})*({cell}<={high!r}))" for low, high in spans)
        understood = f"ISNUMBER({cell})*1{real}"
        value = f"MEDIAN({question.low!r},{cell},{question.high!r})"
        value = f"ASINH({value}/{float(question.knee)!r})" if question.knee else value
        term = f"IF({understood},{value}-({question.centre!r}),0)"
        columns = range(_FIRST_GROUP, _FIRST_GROUP + len(self._groups))
        sums = [f"{term}*{self._range(line, c, line, c)}" for c in columns]
        return _Formulas(understood, understood, sums)

    def _write_form(self, formulas: list[_Formulas]) -> None:
        form, count, groups = self._form, len(formulas), len(self._groups)
        results = [_CLUSTER, _GROUP_NAME, _NOTE]
        totals = [tr("Points for group {number}", number=group.number) for group in self._groups]
        headings = [tr("Respondent"), *self._tool.columns, *results, *totals]
        form.write_row(0, 0, headings, self._heading)
        for at, column in enumerate(map(self._analysis.table.column, self._tool.columns), 1):
            if _in_full(column) != column.name:
                form.write_comment(0, at, _in_full(column))
        form.set_column(0, len(headings) - 1, 20)
        form.set_column(count + 2, count + 3, 36)
        form.set_row(0, max(_height(heading, 20) for heading in headings))
        form.freeze_panes(1, 1)

        first_total = count + len(results) + 1
        scores = f"{_cell(first_total)}:{_cell(first_total + groups - 1)}"
        is_empty = f"COUNTA({_cell(0)}:{_cell(count)})=0"
        answered = "+".join(each.answered for each in formulas)
        too_few = f"{answered}<{self._tool.scoring.fewest_answers}"
        filled = f'SUMPRODUCT((TRIM({_cell(1)}:{_cell(count)})<>"")*1)'
        unknown = f"{filled}>{'+'.join(each.understood for each in formulas)}"
        notes = _quoted(tr("Too few answers")), _quoted(tr("An answer counts as blank"))
        best = f"MATCH(MAX({scores}),{scores},0)"
        last = _FIRST_GROUP + groups - 1
        line = [
            f'IF(COUNT({scores})=0,"",INDEX({self._range(row, _FIRST_GROUP, row, last)},1,{best}))'
            for row in (0, 1)
        ]
        line.append(f'IF({is_empty},"",IF({too_few},{notes[0]},IF({unknown},{notes[1]},"")))')
        for at in range(groups):
            start = self._range(2, _FIRST_GROUP + at, 2, _FIRST_GROUP + at)
            total = "+".join([start, *(each.points[at] for each in formulas)])
            line.append(f'IF({is_empty},"",IF({too_few},"",ROUND({total},{SCORE_DECIMALS})))')
        for at, formula in enumerate(line, count + 1):
            look = self._result if at < first_total else self._working
            for row in range(1, FORM_ROWS + 1):
                form.write_formula(row, at, "=" + formula.replace(_ROW, str(row + 1)), look, "")

    def _write_about(self) -> None:
        sheet, tool = self._about, self._tool
        steps = (
            tr(
                "On the first sheet, give each respondent a row, and pick or paste the answers. "
                "The group appears beside them. For more rows, copy the last one down."
            ),
            tr(
                "Each answer adds points to each group, and the group with the most wins. A blank "
                "counts as the average answer, or as no tick. Half of the answers are needed."
            ),
            tr(
                "Accuracy is how often these questions give the same group as all the columns "
                "did. It was measured on people who were left out when the questions were chosen "
                "and the points fitted. It is lower for those who skip questions."
            ),
        )
        sheet.set_column(0, 0, 90)
        sheet.set_column(1, 2, 14)
        self._write_paragraphs(0, steps)
        row = len(steps) + 1
        sheet.write_row(row, 0, [tr("Group"), tr("People tested"), tr("Accuracy")], self._heading)
        lines = [(tr("All groups"), tool.tested.sum(), tool.right.sum())] + [
            (f"{g.number}  {self._names[g.label]}", tool.tested[g.label], tool.right[g.label])
            for g in self._analysis.groups_in_order
        ]
        for at, (name, tested, right) in enumerate(lines, row + 1):
            sheet.write_row(at, 0, [name, int(tested)])
            sheet.write(at, 2, right / tested if tested else None, self._share)
        row += len(lines) + 2
        sheet.write(row, 0, tr("The questions"), self._heading)
        columns = map(self._analysis.table.column, tool.columns)
        self._write_paragraphs(row + 1, map(_in_full, columns))

    def _write_paragraphs(self, first: int, texts: Iterable[str]) -> None:
        for row, text in enumerate(texts, first):
            self._about.write(row, 0, text, self._wrapped)
            self._about.set_row(row, _height(text, 90))

    def _add_line(self, question: str, answer: str, figures: list[Any]) -> None:
        self._points.write_row(self._lines, 0, [question, answer, *figures])
        self._lines += 1

    def _range(self, top: int, left: int, bottom: int, right: int) -> str:
        return f"{quote_sheetname(self._points.name)}!{xl_range_abs(top, left, bottom, right)}"


def _as_text(sheet: Any, row: int, column: int, text: str, look: Any = None) -> Any:
    """An answer or a name is never a formula or a link."""
    return sheet.write_string(row, column, text, look)


def _height(text: str, width: int) -> int:
    """In points, since not every spreadsheet fits a row to its wrapped text."""
    return min(400, 15 * math.ceil(1.15 * sum(1 if c.isascii() else 2 for c in text) / width) + 4)


def _cell(column: int) -> str:
    return f"${xl_col_to_name(column)}{_ROW}"


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _in_full(column: Column) -> str:
    title = column.full_title
    return title if column.question in title else f"{column.question} {title}"
