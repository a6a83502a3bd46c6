"""Notice that a column of new rows is in other units than the original's, such as thousands."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.notices import Message, message

_ROWS = 20_000
_QUANTILES = (0.1, 0.3, 0.5, 0.7, 0.9)
_FEW = 8  # up to here the new rows may simply be unusual ones
_FAR_FOR_FEW = 20  # times beyond the original's range; cents and thousands are further still
_FAR = 1.5  # times the nearest group's median; pounds for kilograms, the closest mix-up, is 2.2
_ENOUGH_FOR_QUANTILES = 20
_RESCALED = 3  # in a long-tailed column, a good month can double every value


@dataclass(frozen=True)
class Mismatch:
    column: str  # as the new table calls it
    now: float  # the medians, zeros aside
    before: float


def mismatch(column: str, original: Floats, labels: Ints, new: Floats) -> Mismatch | None:
    """`labels` has the group of each original value: new rows may all belong to one of them."""
    rows = sample_rows(len(original), _ROWS)
    original, labels = original[rows], labels[rows]
    whole, new = _sized(original), _sized(new[sample_rows(len(new), _ROWS)])
    if not (len(whole) and len(new)):
        return None
    groups = [_sized(original[labels == label]) for label in np.unique(labels)]
    references = [whole, *(group for group in groups if len(group))]
    if np.isin(new, whole).mean() > 0.9 and len(np.unique(new)) > len(new) / 2:
        return None  # the original's own rows, however oddly they were picked
    if _lies_beyond(new, references) or _is_rescaled(new, references):
        return Mismatch(column, float(np.median(new)), float(np.median(whole)))
    return None


def move_together(columns: Sequence[tuple[Floats, Floats]]) -> bool:
    """Whether each pair of original and new values differs by much the same factor."""
    sized = [
        [np.abs(_sized(each[sample_rows(len(each), _ROWS)])) for each in pair] for pair in columns
    ]
    factors = [np.median(new) / np.median(old) for old, new in sized if len(old) and len(new)]
    return not factors or bool(max(factors) < _FAR_FOR_FEW * min(factors))


def refusal(mismatches: Sequence[Mismatch]) -> Message:
    return message(
        "units_look_off",
        "The new rows seem to be in other units: {columns}. Convert them, or confirm that they "
        "are right.",
        columns=_worded(mismatches),
    )


def confirmed(mismatches: Sequence[Mismatch]) -> Message:
    return message(
        "units_confirmed",
        "The rows were placed as they are, though their units look different: {columns}.",
        columns=_worded(mismatches),
    )


def _worded(mismatches: Sequence[Mismatch]) -> tuple[Message, ...]:
    named = [
        message(
            "column_off",
            "“{column}” is typically {now} here but {before} in the original",
            **vars(each),
        )
        for each in mismatches[:3]
    ]
    others = len(mismatches) - len(named)
    return (*named, message("more_columns", "{n} more", n=others)) if others else tuple(named)


def _sized(values: Floats) -> Floats:
    """Zero is zero in any unit, so it says nothing."""
    kept: Floats = values[np.isfinite(values) & (values != 0)]
    return kept


def _lies_beyond(new: Floats, references: list[Floats]) -> bool:
    """Whether nearly all new values are where the original has next to none, and well away."""
    whole, middle = references[0], float(np.median(new))
    if len(new) <= _FEW:
        low, high = np.quantile(np.abs(whole), [0.002, 0.998])
        sizes = np.abs(new)
        # Where values come close to zero, a tiny one is nothing unusual.
        tiny = (
            np.quantile(whole, 0.01) > np.median(np.abs(whole)) / 100
            and sizes.max() * _FAR_FOR_FEW < low
        )
        return bool(tiny or sizes.min() > _FAR_FOR_FEW * high)
    low, high = np.quantile(whole, [0.002, 0.998])
    if max((new < low).mean(), (new > high).mean()) < 0.8:
        return False
    medians = [float(np.median(each)) for each in references]
    return all(not 1 / _FAR < middle / median < _FAR for median in medians)


def _is_rescaled(new: Floats, references: list[Floats]) -> bool:
    """Whether one factor would turn new values that match no group into a match.

    This finds what overlaps the original's range, as a long-tailed column does in any unit.
    """
    if len(new) < _ENOUGH_FOR_QUANTILES:
        return False
    known = [_log_quantiles(each) for each in references]
    gaps = [_log_quantiles(new) - each for each in known]
    if min(np.abs(gap).mean() for gap in gaps) < np.log(_RESCALED):
        return False
    # Rows picked for their high or low values are shifted too, but are far less spread out.
    return any(
        np.abs(gap - gap.mean()).mean() < min(np.abs(gap.mean()) / 4, np.ptp(quantiles) / 8)
        for gap, quantiles, values in zip(gaps, known, references, strict=True)
        if len(values) >= _ENOUGH_FOR_QUANTILES
    )


def _log_quantiles(values: Floats) -> Floats:
    return np.quantile(np.log(np.abs(values)), _QUANTILES)
