"""What the user is told about the rows of a file: which were left out, and which gave the names."""

from dataclasses import replace

from autok_gui.arrays import Ints
from autok_gui.notices import Message, counted, message
from autok_gui.tables.options import DoubtfulRows, Role
from autok_gui.tables.read.layout.roles import RowRoles

_LISTED_ROWS = 5


def row_notices(roles: RowRoles) -> list[Message]:
    data, grid = roles.rows(Role.DATA), roles.grid
    found = []
    if len(hidden := data[roles.hidden()]):
        found.append(
            counted(
                "hidden_rows",
                "Row {rows} is hidden or filtered out in the workbook, and is used.",
                "{n} rows are hidden or filtered out in the workbook, and are used (rows {rows}).",
                len(hidden),
                rows=_listed(hidden),
            )
        )
    found += grid.notices
    for role in [role for role in Role if role not in (Role.DATA, Role.HEADER)]:
        rows = roles.rows(role)
        if role == Role.BLANK:
            rows = rows[(rows > data[0]) & (rows < data[-1])]
        if len(rows):
            found.append(_left_out(role, len(rows), _listed(rows), _quoted(roles, rows[0])))
    header = roles.rows(Role.HEADER)
    if len(header) > 1:
        found.append(
            message(
                "joined_header",
                "The column names were put together from rows {first} to {last} of the file.",
                first=int(header[0]) + 1,
                last=int(header[-1]) + 1,
            )
        )
    if not grid.options.header_rows:
        found.append(
            message("no_header", "The table has no row of names, so its columns are numbered.")
        )
    return found


def doubtful_rows(roles: RowRoles) -> DoubtfulRows | None:
    options, rows = roles.grid.options, roles.doubtful()
    if not 0 < len(rows) < len(roles.rows(Role.DATA)) / 2:
        return None
    text = _quoted(roles, rows[0], cells=2)
    question = counted(
        "doubtful_rows",
        "“{text}” may be a total or a note. Leave it out?",
        "{n} rows such as “{text}” may be totals or notes. Leave them out?",
        len(rows),
        text=text,
    )
    title = counted(
        "without_doubtful_rows",
        "Without the row “{text}”",
        "Without {n} rows such as “{text}”",
        len(rows),
        text=text,
    )
    leave_out = tuple(sorted({*options.leave_out, *rows.tolist()}))
    return DoubtfulRows(question, title, replace(options, leave_out=leave_out))


def _listed(rows: Ints) -> str:
    listed = ", ".join(str(row + 1) for row in rows[:_LISTED_ROWS])
    return listed + ("…" if len(rows) > _LISTED_ROWS else "")


def _quoted(roles: RowRoles, row: int, cells: int | None = None) -> str:
    if row in roles.grid.appearance.hidden_rows:
        return "…"
    text = " ".join(roles.shown_text(row)[:cells])
    return text if len(text) <= 50 else text[:49] + "…"


def _left_out(role: Role, n: int, rows: str, text: str) -> Message:
    notices = {
        Role.BLANK: counted(
            "blank_rows",
            "Row {rows} of the file is blank and was skipped.",
            "{n} blank rows were skipped (rows {rows} of the file).",
            n,
        ),
        Role.TITLE: counted(
            "title_rows",
            "Row {rows} of the file is above the table and was left out: “{text}”.",
            "{n} rows above the table were left out (rows {rows} of the file), "
            "starting with “{text}”.",
            n,
        ),
        Role.REPEATED_HEADER: counted(
            "repeated_headers",
            "Row {rows} of the file repeats the heading and was left out.",
            "{n} rows that repeat the heading were left out (rows {rows} of the file).",
            n,
        ),
        Role.TOTAL: counted(
            "total_rows",
            "Row {rows} of the file is a total or summary and was left out: “{text}”.",
            "{n} total or summary rows were left out (rows {rows} of the file), "
            "starting with “{text}”.",
            n,
        ),
        Role.NOTE: counted(
            "note_rows",
            "Row {rows} of the file is a note and was left out: “{text}”.",
            "{n} rows of notes were left out (rows {rows} of the file), starting with “{text}”.",
            n,
        ),
        Role.OTHER_TABLE: counted(
            "other_table",
            "Row {rows} of the file belongs to another table and was left out: “{text}”.",
            "{n} rows of another table were left out (rows {rows} of the file), "
            "starting with “{text}”.",
            n,
        ),
        Role.HIDDEN: counted(
            "hidden_rows_left_out",
            "Row {rows} is hidden in the workbook and was left out.",
            "{n} rows that are hidden in the workbook were left out (rows {rows}).",
            n,
        ),
        Role.CHOSEN: counted(
            "chosen_rows",
            "You left out row {rows} of the file.",
            "You left out {n} rows (rows {rows} of the file).",
            n,
        ),
    }
    return replace(notices[role], values={"n": n, "rows": rows, "text": text})
