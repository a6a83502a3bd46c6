"""Read files and their sheets, and decide which are stacked, which joined and which left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress
from autok_gui.reshape.combining.joining import joined, with_joins, without_columns, without_joins
from autok_gui.reshape.combining.links import Link, best_link, link_by
from autok_gui.reshape.combining.parts import (
    column_like,
    event_date,
    is_named_for_period,
    likeness,
    order_number,
    quoted,
)
from autok_gui.reshape.combining.stacking import ALIKE, misfit, stacked
from autok_gui.tables.meaning import Role
from autok_gui.tables.options import AddedFile, AmbiguousFile, ReadOptions
from autok_gui.tables.read.reader import read_sheets, read_table
from autok_gui.tables.table import Join, Table

_SAME_SHEETS = 0.8  # of the columns; nobody asked for these sheets together
_FEW_IN_BOTH = 0.2


@dataclass(frozen=True, eq=False)
class Part:
    table: Table
    asked: bool  # a file's main table, as against a sheet that came along


def read_files(
    paths: Sequence[Path],
    options: ReadOptions,
    progress: Progress,
    added: Sequence[AddedFile] = (),
    like: Table | None = None,
) -> Table:
    """New rows for a project are put together `like` its table, and no key is guessed for them."""
    if options.most_rows:
        return _preview(paths[0], options, len(paths) + len(added) > 1, progress)
    alone = options.sheet is not None or bool(like and like.options.sheet and not like.joins)
    books, left_out = _read_all(paths, options, alone, progress)
    lead = books[0][0]
    parts = _stacks(books, progress)
    if like and like.joins:
        table, parts = _replayed(like, parts, added, progress)
        added = ()
    else:
        table, parts = parts[0].table, parts[1:]
    if not like:
        table, parts = _with_related(table, parts)
    left_out += [_misfit(table, part.table) for part in parts if part.asked]
    if left_out and table is lead:
        raise UserError(left_out[0])
    if table is not lead:
        sheets = [part.table for part in parts if not part.asked]
        months = [s for s in sheets if is_named_for_period(s) and s in books[0] and len(paths) == 1]
        left_out += [_misfit(table, each) for each in months]
        table = _as_one(table, books, options, [s.name for s in sheets if s not in months])
        table = replace(table, notices=(*left_out, *table.notices))
    if len(paths) == 1 and (table is lead or len(books[0]) > 1):
        table = replace(table, name=paths[0].name)
    return with_files(table, added, progress)


def _preview(path: Path, options: ReadOptions, has_more: bool, progress: Progress) -> Table:
    """The first rows of several tables need not have any key in common."""
    table = read_table(path, options, progress)
    has_more |= len(table.outline.sheets) > 1 and options.sheet is None
    return replace(table, outline=replace(table.outline, complete=False)) if has_more else table


def with_files(table: Table, added: Sequence[AddedFile], progress: Progress) -> Table:
    for each in added:
        table = with_tables(table, read_added(each.path, progress), progress, each)
    return table


def read_added(path: Path, progress: Progress) -> list[Table]:
    """The file's main table, then its other sheets."""
    books, _ = _read_all([path], ReadOptions(), False, progress)
    return [_unchosen(part.table) for part in _stacks(books, progress)]


def with_tables(table: Table, others: Sequence[Table], progress: Progress, how: AddedFile) -> Table:
    """`table` and what `read_added` gave. Raises UserError if nothing in that fits."""
    base = without_joins(table)
    if how.may_stack and not how.key and not misfit(base, others[0]):
        whole = with_joins(stacked([base, others[0]], progress), table.joins, {})
    else:
        link = find_link(table, others, how)
        if link is None:
            raise UserError(_misfit(table, others[0]) if how.may_stack else _no_key(others[0]))
        rest = (Part(each, False) for each in others if each is not link.theirs.table)
        whole, _ = _with_related(joined(link, asked=True) or table, list(rest))
    return replace(whole, options=table.options, outline=table.outline)


def find_link(table: Table, others: Sequence[Table], how: AddedFile) -> Link | None:
    own = without_joins(table).cells
    others = [each for each in others if not each.cells.equals(own)]
    if not how.key:
        found = filter(None, (best_link(table, each, asked=True) for each in others))
        return max(found, key=lambda each: each[0], default=(0, None))[1]
    for other in others:
        if all(column_like(other, name) for name in how.own_key):
            link = link_by(table, _named(table, how.key), other, _named(other, how.own_key))
            if link.ours.share_in(link.theirs):
                return link
    for other in others[:1]:
        _named(other, how.own_key)
    raise UserError(
        message(
            "nothing_matches",
            "No value of {columns} is found under {others} in “{sheet}”. Choose other columns.",
            columns=quoted(how.key),
            others=quoted(how.own_key),
            sheet=how.path.name,
        )
    )


def _named(table: Table, names: Sequence[str]) -> list[str]:
    if lacking := [name for name in names if not column_like(table, name)]:
        raise UserError(
            message(
                "no_such_key",
                "“{sheet}” has no column “{column}” to match rows by. It has {columns}.",
                sheet=table.name,
                column=lacking[0],
                columns=quoted(table.cells.columns, 30),
            )
        )
    return [column_like(table, name) or name for name in names]


def _read_all(
    paths: Sequence[Path], options: ReadOptions, alone: bool, progress: Progress
) -> tuple[list[list[Table]], list[Message]]:
    """The sheets of each file that can be read, and why the others cannot."""

    def sheets_of(path: Path, options: ReadOptions) -> list[Table]:
        book = list(islice(read_sheets(path, options, progress), 1 if alone else None))
        named = [replace(each, name=each.options.sheet or each.name) for each in book]
        if len(paths) > 1:
            return [book[0], *(replace(t, name=f"{path.stem} › {t.name}") for t in named[1:])]
        return named if len(book) > 1 else book

    read: dict[int, list[Table]] = {}
    errors: dict[int, UserError] = {}
    for at, path in enumerate(paths):
        own = replace(options, leave_out=(), put_back=()) if at else options
        try:
            read[at] = sheets_of(path, own)
        except UserError as error:
            errors[at] = error
    marks = {book[0].options.decimal for book in read.values()} - {None}
    for at, problem in list(errors.items()):
        if isinstance(problem, AmbiguousFile) and len(marks) == 1:
            read[at] = sheets_of(paths[at], replace(options, decimal=min(marks, key=str)))
            del errors[at]
        elif isinstance(problem, AmbiguousFile) or len(paths) == 1:
            raise problem
    left_out = [_left_out(paths[at].name, error.message) for at, error in errors.items()]
    if not read:
        raise UserError(left_out[0])
    return [read[at] for at in sorted(read)], left_out


def _stacks(books: Sequence[Sequence[Table]], progress: Progress) -> list[Part]:
    """The one that most files belong to comes first."""
    groups: list[list[Part]] = []
    for book in books:
        for table in book:
            part = Part(table, table is book[0])
            fitting = (group for group in groups if _goes_under(group, part, book))
            if group := next(fitting, None):
                group.append(part)
            else:
                groups.append([part])
    groups.sort(key=lambda group: -sum(part.asked for part in group))
    order = {t: (at, _place(t)) for at, book in enumerate(books) for t in book}
    return [
        Part(
            stacked(sorted((part.table for part in group), key=order.__getitem__), progress),
            any(part.asked for part in group),
        )
        for group in groups
    ]


def _place(sheet: Table) -> int:
    sheets = sheet.outline.sheets
    return sheets.index(sheet.options.sheet) if sheet.options.sheet in sheets else 0


def _goes_under(group: Sequence[Part], part: Part, book: Sequence[Table]) -> bool:
    first, table = group[0].table, part.table
    if misfit(first, table):
        return False
    beside = [each.table for each in group if each.table in book]
    if not beside:
        return True
    is_same = likeness(first.cells.columns, table.cells.columns) >= _SAME_SHEETS
    return is_same and _continues(beside[0], table)


def _continues(sheet: Table, other: Table) -> bool:
    """Months or branches do. A cleaned copy, a budget and a summary only have the same columns."""
    periods = is_named_for_period(sheet), is_named_for_period(other)
    if any(periods):
        return all(periods)
    naming = order_number(sheet) or next((c for c in sheet.columns if c.names_rows), None)
    date = event_date(sheet)
    for column in filter(None, (naming, date) if date else ()):
        if name := column_like(other, column.name):
            link = link_by(sheet, [column.name], other, [name])
            if max(link.shares) < _FEW_IN_BOTH:
                return True
    return False


def _with_related(table: Table, parts: Sequence[Part]) -> tuple[Table, list[Part]]:
    """Joined to every part that it leads to, the surest first; and the parts that remain."""
    remaining = list(parts)
    while found := next(_joins(table, remaining), None):
        table = found[0]
        remaining.remove(found[1])
    return table, remaining


def _joins(table: Table, parts: Sequence[Part]) -> Iterator[tuple[Table, Part]]:
    held = [without_joins(table), *(join.table for join in table.joins)]
    links = []
    for part in parts:
        names = part.table.cells.columns
        is_new = all(likeness(each.cells.columns, names) < ALIKE for each in held)
        is_result = any(c.meaning.role is Role.EARLIER_RESULT for c in part.table.columns)
        is_wanted = is_new and (part.asked or not is_result)
        if is_wanted and (found := best_link(table, part.table, part.asked)):
            links.append((*found, part))
    for _, link, part in sorted(links, key=lambda each: -each[0]):
        # Among dropped files, one that cannot be looked up is likelier a month gone wrong.
        if link.ours.is_list or link.theirs.is_list:
            whole = joined(link, part.asked)
            if whole:
                yield whole, part


def _replayed(
    like: Table, parts: Sequence[Part], added: Sequence[AddedFile], progress: Progress
) -> tuple[Table, list[Part]]:
    """A new version of a joined table takes its place. Otherwise the project's copy serves."""
    given = {each: read_added(each.path, progress) for each in added}
    rest = [*parts, *(Part(t, t is book[0]) for book in given.values() for t in book)]

    def nearest(table: Table, key: Sequence[str] = ()) -> Part | None:
        keyed = (p for p in rest if all(column_like(p.table, name) for name in key))
        names = table.cells.columns
        return max(keyed, key=lambda p: likeness(p.table.cells.columns, names), default=None)

    base = nearest(without_joins(like))
    assert base
    rest.remove(base)
    joins, saved = [], []
    for join in like.joins:
        names = join.table.cells.columns
        for how, book in given.items():
            if how.key and likeness(book[0].cells.columns, names) >= ALIKE:
                join = replace(join, key=how.key, own_key=tuple(_named(book[0], how.own_key)))
        held = {own for own, name in join.names.items() if column_like(base.table, name)}
        new = nearest(join.table, join.own_key)
        if new and likeness(new.table.cells.columns, names) >= ALIKE:
            rest.remove(new)
            own_key = tuple(_named(new.table, join.own_key))
            join = replace(join, table=_unchosen(new.table), own_key=own_key)
        elif len(held) < len(join.names):
            saved.append(join.table.name)
        if len(held) < len(join.names):  # what the new rows say themselves is not looked up
            joins.append(replace(join, table=without_columns(join.table, held)))
    table = with_joins(base.table, joins, {})
    said = tuple(_about_replay(joins, saved, table))
    return (replace(table, notices=(*said, *table.notices)) if said else table), rest


def _about_replay(joins: Sequence[Join], saved: Sequence[str], table: Table) -> Iterator[Message]:
    made = {join.table for join in table.joins}
    for join in joins:
        if join.table not in made:
            yield message(
                "join_skipped",
                "The new rows lack {columns}, so the columns of “{sheet}” were not added.",
                columns=quoted(join.key),
                sheet=join.table.name,
            )
        elif join.table.name in saved:
            yield message(
                "join_saved",
                "“{sheet}” was not among the new files, so the project’s copy of it is used.",
                sheet=join.table.name,
            )


def _unchosen(table: Table) -> Table:
    """Without the notice that only one sheet was read."""
    return replace(table, notices=tuple(n for n in table.notices if n.code != "sheet_chosen"))


def _as_one(
    table: Table, books: Sequence[Sequence[Table]], options: ReadOptions, unused: Sequence[str]
) -> Table:
    """What was found out about one file must not be imposed on all when they are read again."""
    lead, table = books[0][0], _unchosen(table)
    doubtful = lead.outline.doubtful
    if doubtful:
        doubtful = replace(doubtful, options=replace(options, leave_out=doubtful.options.leave_out))
    shown = replace(lead.outline.options, sheet=options.sheet)
    notices, read = table.notices, {each.options.sheet for each in books[0]}
    if unused := [
        *unused,
        *(s for s in lead.outline.sheets if s not in read and not options.sheet),
    ]:
        said = message(
            "sheets_unused", "These sheets were not used: {sheets}.", sheets=quoted(unused)
        )
        notices = (said, *notices)
    outline = replace(lead.outline, options=shown, doubtful=doubtful)
    return replace(table, options=options, outline=outline, notices=notices)


def _misfit(table: Table, other: Table) -> Message:
    reason = misfit(without_joins(table), other) or message("misfit.other", "it is another table")
    why = message(
        "neither_fits",
        "It cannot go under the other rows, because {reason}, and no column matches it to them.",
        reason=reason,
    )
    return _left_out(other.name, why)


def _left_out(name: str, why: Message) -> Message:
    return message("file_left_out", "“{sheet}” is left out. {why}", sheet=name, why=why)


def _no_key(other: Table) -> Message:
    return message(
        "no_key",
        "No column of “{sheet}” seems to name the same things as a column of your table. "
        "Say which two columns match.",
        sheet=other.name,
    )
