"""Find the questions of a survey that only some people were asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, groupby

import numpy as np

from autok_gui.arrays import Bools
from autok_gui.notices import Message, counted, message
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.kind import ANSWERS, Kind
from autok_gui.tables.table import Column, Routing, Table

_SAMPLE = 5_000
_FEWEST_QUESTIONS = 3
_REACH = 6  # neighbouring questions on one side that may vouch for a skip
_MOST_GATE_ANSWERS = 8
_LEAK = 0.05  # those who were routed past a question still answer it this often, by mistake
_EVIDENCE = 10  # answers that would be expected of them, had they been asked
_SAME_PEOPLE = 0.9  # a gate that accounts for this much of a skip is its cause
_FEWEST_OPTIONS = 8  # with fewer, ticking none is no surprise
_SHARED = 0.8  # of those who answered the main questions; a smaller base is a side branch


@dataclass(frozen=True, eq=False)
class _Question:
    columns: tuple[Column, ...]
    filled: Bools  # in the sample
    answered: Bools  # the same, but a row of noughts ticks nothing

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def is_complete(self) -> bool:
        """Whether its blanks are too few to show a skip."""
        return bool(np.count_nonzero(~self.answered) < _EVIDENCE)


@dataclass(frozen=True, eq=False)
class _Gate:
    """A question with few answers, some of which may lead past later questions."""

    at: int
    name: str
    answers: list[str]
    given: Bools  # answers × rows


def with_routing(table: Table) -> Table:
    """With the base of each such question, and without the side branches among the used ones."""
    columns = [c for c in table.columns if c.describes and c.kind is not Kind.DATE]
    asking = sum(map(_is_question, columns))
    if asking < max(_FEWEST_QUESTIONS, len(columns) / 2):
        return table
    sample = Table(table.name, table.cells[spread(table.row_count, _SAMPLE)], table.columns)
    questions = [_question(sample, block) for block in _blocks(columns)]
    if all(question.is_complete for question in questions):
        return table
    gates = list(_gates(sample, questions))
    routed = {
        name: routing
        for at, question in enumerate(questions)
        if (routing := _routing(sample, questions, at, gates))
        for name in question.names
    }
    if not routed:
        return table
    changed = (replace(c, routing=routed.get(c.name)) for c in table.columns)
    return _without_side_branches(replace(table, columns=tuple(changed)))


def about_base(table: Table, name: str) -> Message | None:
    routing, base = table.column(name).routing, table.base(name)
    if routing is None or base == table.row_count:
        return None
    if routing.gate in table.cells.columns:
        return message(
            "base.gate",
            "Base: the {base} of {rows} people whose answer to “{gate}” led to it.",
            base=base,
            rows=table.row_count,
            gate=table.title(routing.gate),
        )
    return message(
        "base",
        "Base: {base} of {rows} people. The others were not asked, or skipped this part.",
        base=base,
        rows=table.row_count,
    )


def routing_notices(table: Table) -> Iterator[Message]:
    branches = [c for c in table.columns if c.set_aside and c.set_aside.code == "side_branch"]
    if blocks := _blocks(branches):
        yield counted(
            "side_branches",
            "Only some people were asked “{question}”, so it describes the groups but does not "
            "shape them. Its shares are of those who were asked.",
            "Only some people were asked {n} questions, such as “{question}”, so these describe "
            "the groups but do not shape them. Their shares are of those who were asked.",
            len(blocks),
            question=branches[0].question or branches[0].title,
        )
    elif any(column.routing for column in table.columns):
        yield message(
            "routed", "Not everybody was asked every question. Shares are of those who were."
        )


def _is_question(column: Column) -> bool:
    is_rating = {"rating", "short_scale"} & {*column.meaning.evidence}
    is_answer = column.kind in ANSWERS or column.question or column.value_labels
    is_asked = "?" in column.full_title or column.meaning.names("rating_question")
    return bool(is_answer or is_rating or is_asked)


def _blocks(columns: Sequence[Column]) -> list[tuple[Column, ...]]:
    """The options of one question belong together."""
    runs = groupby(columns, lambda c: (c.kind is Kind.OPTION and c.question) or (c.name,))
    return [tuple(run) for _, run in runs]


def _question(sample: Table, columns: tuple[Column, ...]) -> _Question:
    if columns[0].kind is not Kind.OPTION and not columns[0].missing:
        everybody = np.ones(sample.row_count, bool)
        return _Question(columns, everybody, everybody)
    filled = np.any([sample.filled(column.name) for column in columns], axis=0)
    if columns[0].kind is not Kind.OPTION:
        return _Question(columns, filled, filled)
    return _Question(columns, filled, np.any([sample.numbers(c.name) for c in columns], axis=0))


def _gates(sample: Table, questions: Sequence[_Question]) -> Iterator[_Gate]:
    for at, question in enumerate(questions):
        name, kind = question.names[0], question.columns[0].kind
        if kind in (Kind.OPTION, Kind.CHOICES):
            continue
        cells = [(cell or "").strip() for cell in sample.answers(name).to_list()]
        if 2 <= len(answers := sorted({*cells} - {""})) <= _MOST_GATE_ANSWERS:
            yield _Gate(at, name, answers, np.array(answers)[:, None] == np.array(cells))


def _routing(
    sample: Table,
    questions: Sequence[_Question],
    at: int,
    gates: Sequence[_Gate],
) -> Routing | None:
    """The reading that accounts for most of those with no answer to the question at `at`."""
    question = questions[at]
    if question.is_complete:
        return None
    found: list[tuple[float, Routing]] = []

    def weigh(skipping: Bools, routing: Routing) -> None:
        if _never_answer(skipping, question.answered):
            count = np.count_nonzero(skipping & ~question.answered)
            found.append((count / (_SAME_PEOPLE if routing.gate else 1), routing))

    rate = question.answered.mean()
    for gate in (each for each in reversed(gates) if each.at < at):
        answering = np.count_nonzero(gate.given & question.answered, axis=1)
        skips = answering <= _LEAK * rate * np.count_nonzero(gate.given, axis=1)
        if skips.any() and not skips.all():
            skipped = tuple(compress(gate.answers, skips))
            weigh(~gate.given[~skips].any(axis=0), Routing(question.names, gate.name, skipped))
    for side in (questions[at + 1 :][:_REACH], questions[:at][::-1][:_REACH]):
        skipping, names = np.ones(sample.row_count, bool), question.names
        for neighbour in side:
            skipping, names = skipping & ~neighbour.filled, (*names, *neighbour.names)
            weigh(skipping, Routing(names))
    if len(question.columns) >= _FEWEST_OPTIONS and len(questions) > _FEWEST_QUESTIONS:
        halves = (question.names[start::2] for start in (0, 1))
        one, other = (np.any([*map(sample.filled, half)], axis=0) for half in halves)
        if _never_answer(~one, other):
            weigh(~question.filled, Routing(question.names))
    return max(found, key=lambda each: each[0])[1] if found else None


def _never_answer(skipping: Bools, answered: Bools) -> bool:
    """Whether these rows leave the question blank far too often for that to be their choice."""
    others = answered[~skipping]
    if np.count_nonzero(others) < _EVIDENCE:
        return False
    expected = others.mean() * np.count_nonzero(skipping)
    return bool(expected >= _EVIDENCE and answered[skipping].sum() <= _LEAK * expected)


def _without_side_branches(table: Table) -> Table:
    """The main questions are the third with the widest base. Whoever answered them gets a group."""
    blocks = _blocks([column for column in table.columns if column.set_aside is None])
    bases = sorted((table.base(block[0].name) for block in blocks), reverse=True)
    main = bases[: max(_FEWEST_QUESTIONS, len(bases) // 3)]
    least = _SHARED * main[-1] if main else 0
    branch = message("side_branch", "Only some people were asked it, so it only describes.")
    screens = message("screens", "It only decides who is asked other questions.")
    gates = {
        column.routing.gate for column in table.columns if column.routing and not column.set_aside
    }

    def changed(column: Column) -> Column:
        base = table.base(column.name)
        if column.kind is Kind.OPTION:
            column = replace(column, missing=table.row_count - base)
        if column.set_aside:
            return column
        if base < least:
            return replace(column, set_aside=branch)
        is_gate = column.name in gates and column.kind is Kind.CATEGORY
        if is_gate and len(table.categories(column.name)[1]) == 2 and len(blocks) > len(main):
            return replace(column, set_aside=screens)
        return column

    return replace(table, columns=tuple(map(changed, table.columns)))
