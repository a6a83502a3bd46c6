"""Rewrite carelessly quoted lines as strict CSV, so that no row is lost or merged."""

import re
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from autok_gui.tables.options import SEPARATORS, SPACES

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_LONE_RETURN = re.compile(r"\r(?!\n)")
_QUOTED_LINE = re.compile(r'(?<![^\r\n])"((?:[^"\r\n]|"")*+)"(?![^\r\n])')
_DIGITS = re.compile(r"[-+ ]*[0-9][0-9., ]*")
_LONGEST_CELL_LINES = 2_000


def split_lines(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, only CR and LF end one."""
    return _LINE.findall(text)


def has_quoted_lines(text: str) -> bool:
    """Excel puts each whole line in quotes when it saves a file that it read as one column."""
    lines = text[:20_000].splitlines()[:5]
    return (
        all(map(_QUOTED_LINE.fullmatch, lines))
        and any(all(mark in line for line in lines) for mark in SEPARATORS)
        and any(map(str.isalpha, "".join(lines[:1])))
    )


def unquote_lines(text: str) -> str:
    return _QUOTED_LINE.sub(lambda line: line[1].replace('""', '"'), text)


@dataclass(frozen=True)
class Dialect:
    separator: str
    width: int = 0  # the usual number of cells in a row

    def strict(self, text: str, last: bool) -> tuple[str, str]:
        """Strict CSV, and any closing lines whose quoted cell may go on in the next block."""
        if self._is_strict(text):
            return text, ""
        lines, done, at = split_lines(text), [], 0
        while at < len(lines):
            line = lines[at].rstrip("\r\n")
            taken = 1
            if self.separator == SPACES or ('"' in line and not self._strict_line.fullmatch(line)):
                if self._opens_quote(line):
                    if not last and at + _LONGEST_CELL_LINES > len(lines):
                        break
                    taken = self._record_length(lines[at : at + _LONGEST_CELL_LINES])
                line = self._joined(self.split("".join(lines[at : at + taken]).rstrip("\r\n")))
            done.append(line + "\n")
            at += taken
        return "".join(done), "".join(lines[at:])

    def split(self, record: str) -> list[str]:
        """A quote counts only if it opens a cell and its partner closes that cell."""
        if self.separator == SPACES:
            found = re.findall(r'"((?:[^"]|"")*+)"(?!\S)|(\S+)', record)
        elif '"' not in record:
            return record.split(self.separator)
        else:
            mark = re.escape(self.separator)
            cell = rf' *"((?:[^"]|"")*+)" *(?={mark})|([^{mark}]*)'
            found = re.findall(rf"(?:{cell}){mark}", record + self.separator)
        cells = [quoted.replace('""', '"') or bare for quoted, bare in found]
        if len(cells) < self.width == record.count(self.separator) + 1 and "\n" not in record:
            # Two ditto or inch marks, not a pair of quotes.
            bare_cells = record.split(self.separator)
            return bare_cells if '"' in bare_cells else cells
        return cells

    def _is_strict(self, text: str) -> bool:
        if self.separator == SPACES or _LONE_RETURN.search(text):
            return False
        if '"' not in text:
            return True
        lines = rf"\A(?:{self._strict_line.pattern}(?:\r?\n|\z))*\z"
        return bool(pl.Series([text]).str.contains(lines)[0])  # polars lets go of the GIL

    @cached_property
    def _strict_line(self) -> re.Pattern[str]:
        mark = rf"\x{ord(self.separator):02x}"
        cell = rf'(?:"(?:(?:[^"\n{mark}]|"")(?:[^"\n]|"")*)?"|[^"\n{mark}]*)'
        return re.compile(rf"{cell}(?:{mark}{cell})*")

    def _closed_cell(self) -> str:
        mark = re.escape(self.separator)
        return rf'(?: *"(?:[^"]|"")*+" *|(?! *")[^{mark}\r\n]*+)'

    def _opens_quote(self, record: str) -> bool:
        start = rf"(?:{self._closed_cell()}{re.escape(self.separator)})*+"
        return self.separator != SPACES and bool(re.fullmatch(rf'{start} *"(?:[^"]|"")*+', record))

    def _record_length(self, lines: list[str]) -> int:
        """How many lines a record that opens a quote takes: 1 if the quote is a stray."""
        count, record = 1, lines[0]
        while count < len(lines) and self._opens_quote(record):
            record += lines[count]
            count += 1
            if '"' not in lines[count - 1]:
                ahead = next((n for n in range(count, len(lines)) if '"' in lines[n]), None)
                if ahead is None:
                    return 1
                record, count = "".join(lines[: ahead + 1]), ahead + 1
        cell = self._closed_cell()
        whole = rf"{cell}(?:{re.escape(self.separator)}{cell})*+"
        if not re.fullmatch(whole, record.rstrip("\r\n")):
            return 1
        return 1 if self._are_rows(lines[:count]) else count

    def _are_rows(self, lines: list[str]) -> bool:
        """Whether these are whole rows between two stray quotes, and not the lines of one cell."""
        rows = [self.split(line.rstrip("\r\n")) for line in lines if line.strip()]
        whole = [row for row in rows if len(row) == self.width > 1]
        if len(whole) < 0.8 * len(rows):
            return False
        columns = zip(*whole, strict=True)
        return len(whole) > 3 or any(all(map(_DIGITS.fullmatch, cells)) for cells in columns)

    def _joined(self, cells: list[str]) -> str:
        return self.separator.join('"' + c.replace('"', '""') + '"' if c else "" for c in cells)
