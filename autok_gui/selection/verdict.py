"""Whether there are groups at all, and whether those at one k are clear, weak or a split."""

import math
from collections.abc import Sequence

import numpy as np

from autok_gui.methods.results import Verdict
from autok_gui.selection.evidence.signals import Evidence

# A gap is a valley with at least this z-score and depth.
GAP_CERTAINTY = 3.0
GAP_DEPTH = 0.7
CLEAR_UNCERTAINTY = 0.03
CLEAR_CONNECTIVITY = 0.75
# Set on generated tables, so that about one single population in thirty passes for groups.
ELBOW_WEIGHT = 1.5
UNCERTAINTY_WEIGHT = 5.0
LEAST_SUPPORT = 3.1
SEARCHED_K = 20  # a wider range must not give chance more tries at a valley


def count_gaps(evidence: Evidence) -> int:
    valleys = evidence.valleys
    return int(np.sum((valleys.certainty > GAP_CERTAINTY) & (valleys.depth > GAP_DEPTH)))


def count_dips(evidence: Evidence) -> int:
    """Valleys of any depth that are unlikely to be chance."""
    return int(np.sum(evidence.valleys.certainty > GAP_CERTAINTY))


def has_groups(best: Evidence, evidence: Sequence[Evidence]) -> bool:
    """Groups that overlap too much for a sure valley can still show in a sharp elbow."""
    anywhere = max(
        each.valleys.certainty.max() for each in evidence if each.k <= max(SEARCHED_K, best.k)
    )
    valley = (best.valleys.certainty.max() + anywhere) / 2
    support = (
        valley
        + ELBOW_WEIGHT * best.elbow
        - UNCERTAINTY_WEIGHT * math.sqrt(best.gaussians.uncertainty)
    )
    return bool(support > LEAST_SUPPORT)


def judge(evidence: Evidence, recommended: int) -> Verdict:
    """For one k of a table that has groups."""
    borders = evidence.k - 1
    apart = (
        evidence.gaussians.uncertainty < CLEAR_UNCERTAINTY
        and evidence.connectivity.max() < CLEAR_CONNECTIVITY
    )
    if apart and count_gaps(evidence) == borders:
        return Verdict.CLEAR
    # Cutting real groups into many pieces keeps their gaps, but makes the whole a split.
    needed = borders / 2 if evidence.k > recommended + 1 else 1
    follows_gaps = evidence.k == recommended or count_dips(evidence) >= needed
    return Verdict.WEAK if follows_gaps else Verdict.NONE
