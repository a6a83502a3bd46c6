"""What the user can decide about reading a file. Light enough to import at start-up."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from autok_gui.notices import Message, UserError

RESULT_COLUMNS = (
    "Cluster",
    "Group name",
    "Typicality",
    "Point type",
    "Note",
    "Probability",
    "Previous cluster",
)
SEPARATORS = ("\t", ";", "|", ",")
SPACES = " "  # as a separator: any run of spaces


@dataclass(frozen=True)
class ReadOptions:
    """None means "find out". Rows are those of the file or sheet, counted from 0."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None  # "." or ","; decides values such as 2,345
    first_row: int | None = None  # where the table starts, header included
    header_rows: int | None = None
    leave_out: tuple[int, ...] = ()
    put_back: tuple[int, ...] = ()
    skip_hidden_rows: bool = False
    fill_down: bool = True  # carry a name that is written once to the rows that it heads
    most_rows: int | None = None  # stop after about this many, for a quick preview


@dataclass(frozen=True)
class AddedFile:
    """A further file to join. Its key is found out unless it is given."""

    path: Path
    key: tuple[str, ...] = ()  # columns of the table so far
    own_key: tuple[str, ...] = ()
    may_stack: bool = False  # if it has the same columns


class Role(StrEnum):
    """What a row of the file was taken for."""

    DATA = "data"
    HEADER = "header"
    BLANK = "blank"
    TITLE = "title"
    REPEATED_HEADER = "repeated_header"
    TOTAL = "total"
    NOTE = "note"
    OTHER_TABLE = "other_table"
    HIDDEN = "hidden"
    CHOSEN = "chosen"  # left out by the user


@dataclass(frozen=True)
class SourceRow:
    number: int
    role: Role
    cells: tuple[str, ...]


@dataclass(frozen=True)
class DoubtfulRows:
    """Rows that were kept, though they may be no data."""

    question: Message
    title: Message  # of the reading without them
    options: ReadOptions  # that reading


@dataclass(frozen=True)
class Outline:
    """What a preview shows of a file: its first, last and left-out rows."""

    options: ReadOptions = ReadOptions()
    sheets: tuple[str, ...] = ()
    rows: tuple[SourceRow, ...] = ()
    complete: bool = True  # False if reading stopped at `most_rows`
    has_hidden_rows: bool = False
    doubtful: DoubtfulRows | None = None


class UnreadableTable(UserError):
    """The file opened but gave no table. `outline` helps the user to find options that do."""

    outline = Outline()


@dataclass(frozen=True)
class Reading:
    """One way to read an ambiguous file, with cells as written and the numbers they become."""

    label: Message
    options: ReadOptions
    examples: tuple[tuple[str, float], ...]


class AmbiguousFile(UnreadableTable):
    """Nothing in the file decides between `readings`, so the user must."""

    def __init__(self, message: Message, column: str, readings: tuple[Reading, ...]) -> None:
        super().__init__(message)
        self.column = column
        self.readings = readings
