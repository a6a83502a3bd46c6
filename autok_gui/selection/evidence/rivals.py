"""What the other partitions of the same sample say about each one."""

from collections.abc import Sequence

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.methods.latent_class.fit import discrete_dimensions
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.selection.evidence.graph import conductances
from autok_gui.selection.evidence.signals import LOOK_AHEAD
from autok_gui.selection.evidence.validity import Validity

INSIDE = 0.8  # a group lies inside another that holds this share of its rows
BARELY_LINKED = 0.02  # the conductance of a real gap; the pieces of one ring have more


class Overlaps:
    """How many rows each group of each partition shares with every other."""

    def __init__(self, partitions: Sequence[tuple[Ints, int]]) -> None:
        ks = np.array([k for _, k in partitions])
        self.firsts = np.cumsum(ks) - ks
        members = np.vstack([labels == np.arange(k)[:, None] for labels, k in partitions])
        members = members.astype(np.float32)
        self.counts = (members @ members.T).astype(float)
        self.sizes = np.diag(self.counts)

    def adjusted_rand_indices(self) -> Floats:
        """Hubert and Arabie's (1985), for every pair of partitions."""
        pairs = self.counts * (self.counts - 1)
        together = np.add.reduceat(np.add.reduceat(pairs, self.firsts, 0), self.firsts, 1)
        own, rows = np.diag(together), self.sizes.sum() / len(self.firsts)
        by_chance = np.outer(own, own) / (rows * (rows - 1))
        indices: Floats = (together - by_chance + 1e-9) / (
            (own[:, None] + own) / 2 - by_chance + 1e-9
        )
        return indices


def rival_signals(
    sample: FitSample, validities: Sequence[Validity], overlaps: Overlaps, agreement: Floats
) -> dict[str, Floats]:
    ks = np.array([each.k for each in validities])
    others = ~np.eye(len(ks), dtype=bool)
    same_k, finer = (ks[:, None] == ks) & others, ks > ks[:, None]
    # For each group and partition: the share of the group in its likeliest group there.
    held = np.maximum.reduceat(overlaps.counts, overlaps.firsts, axis=1)
    nested = np.add.reduceat(held, overlaps.firsts, axis=0).T / len(sample)
    unions = overlaps.sizes[:, None] + overlaps.sizes - overlaps.counts
    jaccard = np.maximum.reduceat(overlaps.counts / unions, overlaps.firsts, axis=1)
    near_k = (abs(np.log(ks[:, None] / ks)) < 0.45) & others
    recurrence = _mean_where(jaccard, np.repeat(near_k, ks, axis=0))
    signals = {
        "agreement_at_k": _mean_where(agreement, same_k),
        "best_agreement_at_k": (agreement * same_k).max(axis=1),
        "agreement_with_all": _mean_where(agreement, others),
        "finer_ones_nest": _mean_where(nested, finer & (ks <= 2 * ks[:, None] + 1)),
        "least_recurrence": np.minimum.reduceat(recurrence, overlaps.firsts),
        "mean_recurrence": np.add.reduceat(recurrence, overlaps.firsts) / ks,
        **_hidden_valleys(sample, validities, overlaps),
    }
    for name in validities[0].fits:
        fits = np.array([each.fits[name] for each in validities])
        for reach, rivals in (
            ("at_k", ks == ks[:, None]),
            ("nearby", ks <= ks[:, None] + 1),
            ("far", ks <= LOOK_AHEAD * ks[:, None] + 1),
        ):
            shortfall = np.where(rivals, fits, -np.inf).max(axis=1) - fits
            signals[f"{name}_shortfall_{reach}"] = np.log(shortfall + 0.02)
        coarser = np.where(ks < ks[:, None], fits, -np.inf).max(axis=1)
        signals[f"{name}_over_coarser"] = np.where(
            ks > ks.min(), np.arcsinh(10 * (fits - coarser)), 0
        )
    # Among discrete columns, the likelihood of latent classes is the fairest measure there is.
    discrete = discrete_dimensions(sample.dataset).mean()
    signals["discrete_shortfall"] = discrete * signals["class_fit_shortfall_far"]
    return signals


def _hidden_valleys(
    sample: FitSample, validities: Sequence[Validity], overlaps: Overlaps
) -> dict[str, Floats]:
    """The surest valley that any partition has found inside one of this partition's groups."""
    pairs, certainty, apart = [], [], []
    for each, first in zip(validities, overlaps.firsts, strict=True):
        leaks = conductances(sample, each.labels, each.k)
        pairs.append(each.valleys.pairs + first)
        certainty.append(each.valleys.certainty)
        apart.append(np.maximum(leaks, leaks.T)[*each.valleys.pairs.T] < BARELY_LINKED)
    sides, sureness, gaps = np.vstack(pairs).T, np.concatenate(certainty), np.concatenate(apart)
    inside = overlaps.counts >= INSIDE * overlaps.sizes[:, None]
    hidden = np.logical_or.reduceat(inside[sides[0]] & inside[sides[1]], overlaps.firsts, axis=1)
    return {
        "hidden_valley": np.log1p((hidden.T * sureness).max(axis=1)),
        "hidden_gap": np.log1p((hidden.T * sureness * gaps).max(axis=1)),
    }


def _mean_where(values: Floats, counted: Bools) -> Floats:
    """Along each row. With nothing to count, it leans to a middling 0.5."""
    means: Floats = ((values * counted).sum(axis=1) + 0.05) / (counted.sum(axis=1) + 0.1)
    return means
