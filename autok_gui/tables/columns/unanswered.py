"""Tell a 0 that means “no answer”, among ratings from 1 to 5, from the lowest step of a scale."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from autok_gui import lexicon
from autok_gui.arrays import Floats
from autok_gui.tables.columns.cells import spread, top_step

_TOPS = (4, 5, 6, 7)  # scales up to 3 or 10 usually do start at 0
_FEWEST_RATINGS, _MOST_COMPARED, _SAMPLE = 3, 200, 5_000
_MOST_ZEROS, _FEWEST_LOW = 0.25, 10
_NEAR = 0.25  # of the distance between the lowest raters and the average one
_CLEARLY_ABOVE = 4.0  # standard errors


def with_zero_for_no_answer(columns: Mapping[str, Floats], titles: Mapping[str, str]) -> list[str]:
    """The ratings whose 0 is no answer. Questions on one scale share their meaning of it."""
    blocks = defaultdict[int, dict[str, Floats]](dict)
    rows = spread(len(next(iter(columns.values()), ())), _SAMPLE)
    for name, values in columns.items():
        top = top_step(sample := values[rows], _TOPS[-1])
        if top in _TOPS and not lexicon.says(titles[name], "tallied"):
            blocks[top][name] = sample
    return [
        name
        for block in blocks.values()
        if len(block) >= _FEWEST_RATINGS
        and _zeros_are_average(np.column_stack(list(block.values())[:_MOST_COMPARED]))
        for name in block
        if (columns[name] == 0).any()
    ]


def _zeros_are_average(ratings: Floats) -> bool:
    """Those who mean 0 answer related questions as low as those who say 1, or lower.

    Those who gave no answer do so like anybody else.
    """
    ratings = ratings[(ratings > 0).mean(axis=1) > 0.5]  # the rest broke off, or are low on all
    if not 0 < (ratings == 0).sum() <= _MOST_ZEROS * ratings.size:
        return False
    centred = np.ma.masked_invalid(ratings).anom(axis=0).filled(0)
    together = centred.T @ centred
    np.fill_diagonal(together, 0)
    above = room = variance = 0.0
    for given, expected in zip(ratings.T, (centred @ together).T, strict=True):
        answers = np.sort(given[given > 0])
        if len(answers) < 2 * _FEWEST_LOW or not (given == 0).any() or not expected.any():
            continue
        expected = expected / expected.std()
        zeros, low = expected[given == 0], expected[(given > 0) & (given <= answers[_FEWEST_LOW])]
        weight = 1 / (1 / len(zeros) + 1 / len(low))
        above += weight * (zeros.mean() - low.mean())
        room += weight * (expected[given > 0].mean() - low.mean())
        variance += weight
    error = np.sqrt(variance)
    return bool(above > _CLEARLY_ABOVE * error and abs(above - room) < _NEAR * room + error)
