"""Choose the questions, fit points for their answers, and measure how often they place right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.typing_tool.questions import Question, candidates
from autok_gui.arrays import Bools, Floats, Ints, sample_rows
from autok_gui.i18n import percent
from autok_gui.notices import Message, UserError, counted, message
from autok_gui.progress import Progress
from autok_gui.reshape.options import RowsAs
from autok_gui.tables.table import Table

MOST_QUESTIONS = 12
SCORE_DECIMALS = 6  # so that a tie falls the same way in a spreadsheet
_WORTH_ASKING = 0.01  # the accuracy that each further question must add
_FOLDS = 5
_MOST_ROWS, _FEWEST_ROWS = 5_000, 30


@dataclass(frozen=True, eq=False)
class Scoring:
    """A multinomial logistic regression: the group with the most points wins."""

    labels: Ints  # of the groups that it can give
    start: Floats  # each one's points before any answer
    points: tuple[Floats, ...]  # for each question, terms × groups

    def place(self, terms: Sequence[Floats], answered: Sequence[Bools]) -> Ints:
        scores = self.start + sum(t @ p for t, p in zip(terms, self.points, strict=True))
        best = self.labels[scores.round(SCORE_DECIMALS).argmax(axis=1)]
        return np.where(np.sum(answered, axis=0) >= self.fewest_answers, best, UNPLACED)

    @property
    def fewest_answers(self) -> int:
        return (len(self.points) + 1) // 2


@dataclass(frozen=True, eq=False)
class TypingTool:
    questions: tuple[Question, ...]
    scoring: Scoring
    tested: Ints  # by label, the rows that were placed by a tool fitted without them
    right: Ints  # those that it put in their own group

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(question.name for question in self.questions)

    @property
    def accuracy(self) -> float:
        return float(self.right.sum() / self.tested.sum())

    @property
    def summary(self) -> Message:
        return counted(
            "typing_tool",
            "The typing tool asks {n} question. It put {share} of people in their own group, "
            "though it was fitted without them.",
            "The typing tool asks {n} questions. It put {share} of people in their own group, "
            "though it was fitted without them.",
            len(self.questions),
            share=percent(self.accuracy),
        )

    def place(self, table: Table, names: Mapping[str, str]) -> Ints:
        """`names` gives the table's column for each question."""
        read = [question.terms(table, names[question.name]) for question in self.questions]
        return self.scoring.place([terms for terms, _ in read], [given for _, given in read])


def typing_tool(analysis: Analysis, progress: Progress) -> TypingTool:
    """The same groups always give the same tool, so a project need not store it."""
    units = analysis.units
    if units.rolled_up or units.plan.asked.swap or units.rows_as is not RowsAs.VALUES:
        raise UserError(
            message(
                "typing_needs_rows",
                "A typing tool needs one row for each respondent, grouped by the answers as they "
                "stand. These groups were found from reshaped rows.",
            )
        )
    with threadpool_limits(1, "blas"):  # the many small fits only lose by threads
        return analysis.clustering.remember("typing tool", lambda: _fitted(analysis, progress))


def _fitted(analysis: Analysis, progress: Progress) -> TypingTool:
    rows = np.flatnonzero(analysis.clustering.labels >= 0)
    rows = rows[sample_rows(len(rows), _MOST_ROWS)]
    labels = analysis.clustering.labels[rows].astype(np.intp)
    if len(rows) < _FEWEST_ROWS or np.count_nonzero(np.bincount(labels) >= 2 * _FOLDS) < 2:
        raise UserError(
            message(
                "typing_needs_groups",
                "A typing tool needs at least {rows} rows, and two groups of {size} or more.",
                rows=_FEWEST_ROWS,
                size=2 * _FOLDS,
            )
        )
    questions, terms, answered = list(candidates(analysis, rows)), [], []
    for question in questions:
        progress.check()
        values, given = question.terms(analysis.table, question.name)
        terms.append(values[rows])
        answered.append(given[rows])
    if not questions:
        raise UserError(
            message(
                "typing_needs_questions",
                "A typing tool needs numbers, single answers or tick boxes that may be printed. "
                "These groups were found from none.",
            )
        )
    most = min(MOST_QUESTIONS, len(questions))
    right = _held_out(terms, answered, labels, most, progress) == labels
    count = int(np.argmax(right.mean(axis=1) - _WORTH_ASKING * np.arange(most))) + 1
    places = {column.name: at for at, column in enumerate(analysis.table.columns)}
    chosen = sorted(_most_telling(terms, labels, count), key=lambda at: places[questions[at].name])
    return TypingTool(
        tuple(questions[at] for at in chosen),
        _scoring([terms[at] for at in chosen], labels),
        np.bincount(labels, minlength=analysis.k),
        np.bincount(labels[right[count - 1]], minlength=analysis.k),
    )


def _held_out(
    terms: list[Floats], answered: list[Bools], labels: Ints, most: int, progress: Progress
) -> Ints:
    """For 1 to `most` questions, each row's group when it had no say in choosing or fitting."""
    from sklearn.model_selection import KFold

    placed = np.empty((most, len(labels)), np.intp)
    for fold, (train, test) in enumerate(KFold(_FOLDS, shuffle=True, random_state=0).split(labels)):
        ranked = _most_telling([each[train] for each in terms], labels[train], most)
        for last in range(most):
            progress.report(fold / _FOLDS, message("choosing_questions", "Choosing the questions"))
            asked = ranked[: last + 1]
            scoring = _scoring([terms[at][train] for at in asked], labels[train])
            placed[last, test] = scoring.place(
                [terms[at][test] for at in asked], [answered[at][test] for at in asked]
            )
    return placed


def _most_telling(terms: list[Floats], labels: Ints, count: int) -> list[int]:
    """Forward selection: each next question best explains what is left of the groups' indicators.

    scikit-learn's selectors would pick single terms, and refit a model for every candidate.
    """
    left = np.equal.outer(labels, np.unique(labels)).astype(float)
    left -= left.mean(axis=0)
    fresh = {at: each - each.mean(axis=0) for at, each in enumerate(terms)}
    chosen: list[int] = []
    while len(chosen) < count:
        bases = {at: _basis(each) for at, each in fresh.items()}
        chance = left.var(axis=0).sum()  # what any one term explains
        gains = {at: ((b.T @ left) ** 2).sum() - chance * b.shape[1] for at, b in bases.items()}
        chosen.append(max(gains, key=gains.__getitem__))
        taken = bases[chosen[-1]]
        left -= taken @ (taken.T @ left)
        fresh = {at: t - taken @ (taken.T @ t) for at, t in fresh.items() if at not in chosen}
    return chosen


def _basis(terms: Floats) -> Floats:
    directions, sizes, _ = np.linalg.svd(terms, full_matrices=False)
    basis: Floats = directions[:, sizes > 1e-6]
    return basis


def _scoring(terms: Sequence[Floats], labels: Ints) -> Scoring:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(max_iter=1000).fit(np.hstack(terms), labels)
    weights = np.vstack([model.intercept_, model.coef_.T])
    if len(model.classes_) == 2:  # scikit-learn scores only the second
        weights = np.hstack([-weights, weights]) / 2
    ends = np.cumsum([each.shape[1] for each in terms])[:-1]
    return Scoring(model.classes_, weights[0], tuple(np.split(weights[1:], ends)))
