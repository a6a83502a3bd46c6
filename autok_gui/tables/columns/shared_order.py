"""Order a scale in any language, from its codes or from how a block's answers go together."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints
from autok_gui.notices import Message, message
from autok_gui.tables.columns.answers import answer_counts, in_order
from autok_gui.tables.columns.cells import sampled, spread
from autok_gui.tables.columns.scales import Order
from autok_gui.tables.columns.vocabulary import (
    answer_key,
    is_no_answer,
    vocabulary_for,
    without_number,
)
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table

INFERRED = "inferred"  # the scale's name: what it rates, and which end is high, are unknown
_SAMPLE, _MOST_COMPARED = 5_000, 30
_FEWEST_QUESTIONS = 3
_STEPS, _MOST_SEARCHED = range(3, 12), 8
_SIGNAL = 3  # times the association that chance gives
_LOPSIDED = 2  # among brands, no way to score the answers is this much better than another
_TOO_CLOSE = 0.8  # a squared correlation above this is one fact repeated, as in “No internet”
_IN_LINE, _CODES_IN_LINE = 0.9, 0.65  # the share of triples whose outer two are furthest apart
_WORD = re.compile(r"[^\W\d_]{2}|[^\x00-\x7f]")


def with_inferred_scales(columns: list[Column], cells: Mapping[str, pl.Series]) -> list[Column]:
    worded = [c for c in columns if c.kind is Kind.CATEGORY and not c.set_aside]
    if len(worded) < _FEWEST_QUESTIONS:
        return columns
    sample = Table("", pl.DataFrame(sampled(cells[c.name], _SAMPLE) for c in worded), (*worded,))
    ordered = {}
    for answers, block in _blocks(sample):
        if levels := _levels(sample, block, answers):
            for column in block:
                held = cells[column.name]
                counts = answer_counts(column, held)
                ordered[column.name] = in_order(column, Order(levels, INFERRED), counts, len(held))
    return [ordered.get(column.name, column) for column in columns]


def order_notices(table: Table) -> Iterator[Message]:
    firsts = {c.levels: c for c in reversed(table.columns) if c.scale == INFERRED}
    for levels, column in reversed(firsts.items()):
        yield message(
            "order_inferred",
            "The answers to “{column}” and the questions like it were put in this order, from low "
            "to high: {order}.",
            column=column.title,
            order=" < ".join(levels),
            name=column.name,
        )


def _blocks(sample: Table) -> Iterator[tuple[list[str], list[Column]]]:
    """The questions that offer the same few answers. In some, nobody gave one of them."""
    offered = {}
    for column in sample.columns:
        if sample.cells[column.name].n_unique() <= 4 * _STEPS.stop:
            labels = sample.categories(column.name)[1]
            offered[column] = {answer_key(a): a for a in labels if not is_no_answer(a)}
    while offered:
        # A set that one question alone has holds a typo or a write-in.
        sets = [frozenset(each) for each in offered.values()]
        fullest = max(sets, key=lambda keys: (sets.count(keys) > 1, len(keys)))
        answers = sorted(next(each for each in offered.values() if each.keys() == fullest).values())
        block = [
            column
            for column, own in offered.items()
            if own.keys() == fullest
            or (len(own.keys() - fullest) <= 1 and len(own.keys() & fullest) > max(2, len(own) / 2))
        ]
        offered = {column: own for column, own in offered.items() if column not in block}
        if len(block) >= _FEWEST_QUESTIONS and len(answers) in _STEPS:
            yield answers, block


def _levels(sample: Table, block: Sequence[Column], answers: list[str]) -> tuple[str, ...] | None:
    numbers = _numbers(block[0], answers)
    are_asked = all("?" in column.full_title or column.question for column in block)
    is_telling = numbers or are_asked or len(answers) > _STEPS.start
    if not is_telling or sum(bool(_WORD.search(answer)) for answer in answers) < 2:
        return None
    places = {answer_key(answer): at for at, answer in enumerate(answers)}
    compared = [sample.categories(block[at].name) for at in spread(len(block), _MOST_COMPARED)]
    codes = np.column_stack(
        [np.array([*(places.get(answer_key(a), -1) for a in own), -1])[c] for c, own in compared]
    )
    strengths, scores, chance = _associations(codes, len(answers))
    coded = np.argsort(numbers).tolist() if numbers else None
    if strengths.max() < (_SIGNAL - 1) * chance:  # the answers neither show an order nor deny one
        order = coded if block[0].value_labels and block[0].measure != "nominal" else None
    elif _LOPSIDED * strengths.min() < strengths.max() < _TOO_CLOSE:
        points = scores * np.sqrt(strengths)
        apart = np.linalg.norm(points[:, None] - points, axis=2)
        is_coded = coded and _in_line(apart, coded) >= _CODES_IN_LINE
        order = coded if is_coded else _seriated(apart, codes, answers)
    else:
        order = None
    return tuple(answers[at] for at in order) if order else None


def _numbers(column: Column, answers: Sequence[str]) -> list[float]:
    """The file's code for each answer, or the number that it is written with."""
    coded = {label.strip(): code for code, label in column.value_labels}
    codes = [coded.get(answer, str(without_number(answer)[0])) for answer in answers]
    are_numbers = all(re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", code) for code in codes)
    return [*map(float, codes)] if are_numbers and len({*codes}) == len(codes) else []


def _associations(codes: Ints, steps: int) -> tuple[Floats, Floats, float]:
    """Correspondence analysis of every pair of questions, with one scoring of the answers for all.

    Gives each scoring's mean squared correlation beyond chance, steps × scorings, and that chance.
    """
    rows, questions = codes.shape
    given, known = codes[:, :, None] == np.arange(steps), codes[:, :, None] >= 0
    centred = (given - given.sum(axis=0) / np.maximum(known.sum(axis=0), 1)) * known
    flat = centred.reshape(-1, steps)
    variances, axes = np.linalg.eigh(flat.T @ flat / len(flat))
    whitening = axes[:, 1:] / np.sqrt(variances[1:].clip(1e-9))  # the first is their constant sum
    whitened = (centred @ whitening).reshape(rows, -1)
    pairs = (whitened.T @ whitened / rows).reshape(questions, steps - 1, questions, steps - 1)
    pairs[np.arange(questions), :, np.arange(questions)] = 0
    pooled = np.einsum("iajb,icjb->ac", pairs, pairs) / (questions * (questions - 1))
    strengths, scorings = np.linalg.eigh(pooled)
    chance = float((steps - 1) / known.sum(axis=0).mean())
    return (strengths - chance).clip(0), whitening @ scorings, chance


def _seriated(apart: Floats, codes: Ints, answers: Sequence[str]) -> list[int] | None:
    """The shortest path through the answers, from a known “not” or towards where people lean."""
    if len(apart) > _MOST_SEARCHED:
        return None
    paths = np.array([*permutations(range(len(apart)))])
    path = paths[apart[paths[:, :-1], paths[:, 1:]].sum(axis=1).round(9).argmin()]
    leans_high = np.argsort(path)[codes[codes >= 0]].mean() >= (len(path) - 1) / 2
    words = vocabulary_for(answers)
    first, last = (words.negations.occur_in(words.plain(answers[at])) for at in path[[0, -1]])
    order: list[int] = (path if (leans_high if first == last else first) else path[::-1]).tolist()
    return order if _in_line(apart, order) >= _IN_LINE else None


def _in_line(apart: Floats, order: Sequence[int]) -> float:
    """Robinson's condition: on a scale, answers differ more the more steps lie between them."""
    triples = combinations(order, 3)
    return float(np.mean([apart[a, c] > max(apart[a, b], apart[b, c]) for a, b, c in triples]))
