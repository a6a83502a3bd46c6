"""Signs that a row with few values is a comment, a heading or a footnote."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Bools, Ints
from autok_gui.tables.read.grid import CellClass, classify, is_blank
from autok_gui.tables.read.layout.evidence import Evidence, Sign
from autok_gui.tables.read.layout.header import Body
from autok_gui.tables.read.layout.labels import are_codes, unlike, without_remark

_SENTENCE = re.compile(r"^(?:\S+ ){5}|: ")
_TAIL_ROWS = 60
_MOST_CELLS = 200_000  # that are looked at
_COMMON = 0.2  # a share of the rows, from which a mark or a lack of values means nothing


def weigh_notes(evidence: Evidence, cells: pl.DataFrame, rows: Ints, body: Body) -> None:
    """`rows` are those of `cells` that are weighed."""
    suspects = _suspects(cells, rows, body)
    part = cells[rows[suspects]]
    classes = classify(part)
    filled = (classes != CellClass.BLANK).sum(axis=1)
    has_values = (classes[:, body.values] >= CellClass.NUMBER).any(axis=1)
    lone = (filled == 1) & (body.filled > 1)
    empty = ~has_values if body.values.any() else lone
    thin = empty | (filled <= body.filled / 2)

    in_foot = np.logical_and.accumulate(thin[::-1])[::-1] & (suspects >= len(rows) - _TAIL_ROWS)
    after_gap = (suspects > 0) & (rows[suspects] - rows[suspects - 1] > 1)
    after_gap &= np.mean(np.diff(rows[-_TAIL_ROWS:], prepend=0) > 1) < 0.3  # not double-spaced
    apart = np.logical_or.accumulate(after_gap & in_foot)
    evidence.add(Sign.APART, suspects[apart])

    # A row with several cells is a record with gaps, unless it is marked, apart or split prose.
    is_prose = empty & in_foot & (classes[:, body.values] == CellClass.TEXT).any(axis=1)
    is_prose &= filled != body.filled  # a word for each column, as in a row of samples' tissues
    looks = _looks(part, classes, body, thin | (filled < body.filled))
    marked = looks.pop(Sign.NOTE_MARK)
    may_be_note = (lone & empty) | apart | is_prose | marked
    evidence.add(Sign.NOTE_MARK, suspects[marked])
    evidence.add(Sign.NO_VALUES, suspects[may_be_note])
    evidence.add(Sign.AT_EDGE, suspects[may_be_note & in_foot & ~apart])
    for sign, shown in looks.items():
        evidence.add(sign, suspects[shown & may_be_note])

    # Headings open the table, and each of its blocks.
    starts = np.flatnonzero(np.diff(rows[:-1], prepend=-2) > 1)
    headings = suspects[lone & empty & ~np.roll(lone, -1)]
    if 1 < len(starts) < len(rows) / 3 and np.isin(starts, headings).all():
        evidence.add(Sign.HEADS_SECTION, starts)
    styled = np.intersect1d(headings, suspects[looks[Sign.PROSE]])
    if len(styled) > 1 and styled[0] == 0:
        evidence.add(Sign.HEADS_SECTION, styled)
    below_note = np.logical_or.accumulate(evidence.left_out[suspects] & in_foot)
    evidence.add(Sign.AFTER_SUMMARY, suspects[below_note & empty])


def heading_text(note: list[str]) -> str:
    """The name of the section that a note's cells head; "" for a comment, rule or source."""
    return "" if len(note) != 1 or re.match(_note_mark(), note[0]) else note[0].rstrip(": ")


@cache
def _note_mark() -> str:
    return (
        r"^(?:[#*※†©]|//|:?[-=_]{3}|\(?\d+\) |\(?\d[\d,]* (?:rows?|records?)\b|(?i:page) \d"
        rf"|{lexicon.pattern('footer')}|{lexicon.pattern('footnote')}\d*\s*[:)：])"
    )


def _suspects(cells: pl.DataFrame, rows: Ints, body: Body) -> Ints:
    """The last rows, and any that start as a comment does or are blank in the fullest columns."""
    first = cells.to_series(int(body.used.argmax()))
    suspect = first.str.contains(r"^\s*(?:#|//|:?[-=_]{3})").fill_null(False)
    if body.filled > 1:
        fullest = sorted(cells.drop(first.name), key=pl.Series.null_count)[:2]
        blank = is_blank(fullest[0]) & fullest[-1].is_null()
        suspect |= blank & (body.values.any() or blank.sum() < _COMMON * len(rows))
    found = np.flatnonzero(suspect.to_numpy()[rows])[: _MOST_CELLS // cells.width]
    return np.union1d(found, np.arange(max(len(rows) - _TAIL_ROWS, 0), len(rows)))


def _looks(part: pl.DataFrame, classes: Ints, body: Body, sparse: Bools) -> dict[Sign, Bools]:
    """How the first cell of each `sparse` row compares with the usual cells of its column."""
    signs = Sign.NOTE_MARK, Sign.UNLIKE, Sign.PROSE, Sign.AMONG_CODES
    looks = {sign: np.zeros(part.height, bool) for sign in signs}
    place = (classes != CellClass.BLANK).argmax(axis=1)
    with_values = (body.classes[:, body.values] >= CellClass.NUMBER).sum(axis=1) > 0
    for at in np.unique(place[sparse]).tolist():
        own = sparse & (place == at)
        text = [(cell or "").strip() for cell in part.to_series(at).filter(own).to_list()]
        sample = body.sample.to_series(at).filter(with_values | ~with_values.any())
        usual = [cell.strip() for cell in sample.to_list() if cell is not None]
        is_text = classes[own, at] == CellClass.TEXT
        odd = unlike(text, usual)
        prose = _is_rare([*map(without_remark, text)], usual, _is_prose)
        marked = _is_rare(text, usual, re.compile(_note_mark()).match)
        looks[Sign.NOTE_MARK][own] = marked & (classes[own, at] < CellClass.NUMBER)
        looks[Sign.UNLIKE][own] = np.where(is_text, odd, at > body.used.argmax())
        looks[Sign.PROSE][own] = prose & is_text
        looks[Sign.AMONG_CODES][own] = odd & is_text & (body.values[at] or are_codes(usual))
    return looks


def _is_prose(text: str) -> bool:
    """A sentence, or a heading such as EUROPE or Europe:, but not USA."""
    cases = "".join("A" if letter.isupper() else " " for letter in text) if text.isupper() else ""
    return "AAAA" in cases or text.endswith(":") or bool(_SENTENCE.search(text))


def _is_rare(text: list[str], usual: list[str], trait: Callable[[str], object]) -> Bools:
    """Which of `text` have a trait that few of the `usual` cells have."""
    shown = np.array([bool(trait(cell)) for cell in text], bool)
    is_rare = shown.any() and len([*filter(trait, usual)]) <= _COMMON * len(usual)
    return shown if is_rare else np.zeros_like(shown)
