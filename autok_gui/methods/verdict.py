"""Whether the groups at one k are clear, weak, or only a split."""

import math

import numpy as np

from autok_gui.methods.evidence import Evidence
from autok_gui.methods.results import Verdict

# A gap is a valley with at least this z-score and depth.
GAP_CERTAINTY = 3.0
GAP_DEPTH = 0.7
CLEAR_DOUBT = 0.03
CLEAR_BRIDGE = 0.75
# Groups can overlap too much for a valley, and still show in a sharp elbow.
SHARP_ELBOW = 1.0
ELBOW_DOUBT = 0.07


def count_gaps(evidence: Evidence) -> int:
    valleys = evidence.valleys
    return int(np.sum((valleys.certainty > GAP_CERTAINTY) & (valleys.depth > GAP_DEPTH)))


def count_dips(evidence: Evidence) -> int:
    """Valleys of any depth that are unlikely to be chance."""
    return int(np.sum(evidence.valleys.certainty > GAP_CERTAINTY))


def judge(evidence: Evidence) -> Verdict:
    borders, doubt = evidence.k - 1, evidence.bells.doubt
    # More borders give chance more tries.
    dips = evidence.valleys.certainty.max() > 3.2 + math.log(borders) / 4
    if not dips and not (evidence.elbow > SHARP_ELBOW and doubt < ELBOW_DOUBT):
        return Verdict.NONE
    apart = doubt < CLEAR_DOUBT and evidence.bridges.max() < CLEAR_BRIDGE
    return Verdict.CLEAR if apart and count_gaps(evidence) == borders else Verdict.WEAK


def judge_beside(evidence: Evidence, recommended: Evidence) -> Verdict:
    """Cutting real groups into many pieces keeps their gaps, but makes the whole a split."""
    if judge(recommended) is Verdict.NONE:
        return Verdict.NONE
    if evidence.k > recommended.k + 1 and 2 * count_dips(evidence) < evidence.k - 1:
        return Verdict.NONE
    return judge(evidence)
