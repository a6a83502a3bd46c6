"""Comments are private: only those that the user has picked leave the window."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Settings
from autok_gui.arrays import Ints
from autok_gui.meaning.comments import NO_ANSWER, comment_columns, comments_in
from autok_gui.progress import Progress

MOST_TYPICAL = 12
_TELLING_LETTERS = 25  # a shorter comment is typical only if few are longer


def quotable_columns(analysis: Analysis) -> tuple[str, ...]:
    """Those that the themes were found in, or else the table's first column of comments."""
    return tuple(analysis.features.recipe.texts) or tuple(comment_columns(analysis.table)[:1])


def comment_of(analysis: Analysis, row: int) -> str:
    """The longest, if it has several."""
    read = (comments_in(analysis.table, name) for name in quotable_columns(analysis))
    texts = (each.texts[each.codes[row]] for each in read if each.codes[row] != NO_ANSWER)
    return max(texts, key=len, default="")


def typical_comments(analysis: Analysis, label: int, progress: Progress) -> dict[str, int]:
    """Different comments of the group, the most typical first, each with a row that holds it."""
    rows, values = analysis.features.rows, analysis.clustering.typicality(progress).values
    members = np.flatnonzero(analysis.partition.labels == label)
    in_order = rows[members[np.argsort(-values[members], kind="stable")]]
    found: dict[str, int] = {}
    for row in in_order.tolist() if quotable_columns(analysis) else ():
        if text := comment_of(analysis, row):
            found.setdefault(text, row)
        if len(found) == 3 * MOST_TYPICAL:
            break
    texts = sorted(found, key=lambda text: len(text.encode()) < _TELLING_LETTERS)
    return {text: found[text] for text in texts[:MOST_TYPICAL]}


def quotes(analysis: Analysis) -> tuple[tuple[str, ...], ...]:
    """By label. A picked comment follows its row from one grouping to the next."""
    labels, found = analysis.clustering.labels, [list[str]() for _ in range(analysis.k)]
    for text in analysis.settings.quotes:
        held = (labels[rows] for rows in _rows_holding(analysis, text))
        if (label := next((int(each.max()) for each in held if len(each)), -1)) >= 0:
            found[label].append(text)
    return tuple(map(tuple, found))


def _rows_holding(analysis: Analysis, text: str) -> Iterator[Ints]:
    for name in quotable_columns(analysis):
        comments = comments_in(analysis.table, name)
        at = bisect_left(comments.texts, text)
        if comments.texts[at : at + 1] == (text,):
            yield np.flatnonzero(comments.codes == at)


def with_quote(settings: Settings, text: str, picked: bool = True) -> Settings:
    others = tuple(each for each in settings.quotes if each != text)
    return replace(settings, quotes=(*others, text) if picked else others)
