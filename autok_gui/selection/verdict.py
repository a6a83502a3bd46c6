"""The one judge of all methods: are there groups at all, and are those at one k clear or weak?"""

from collections.abc import Mapping

import numpy as np

from autok_gui.arrays import Ints
from autok_gui.methods.results import Verdict
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.selection.evidence.graph import NO_LINKS, conductances, inner_bottleneck
from autok_gui.selection.evidence.lookalikes import chance_signals
from autok_gui.selection.evidence.signals import Evidence, count_dips, count_gaps
from autok_gui.selection.evidence.validity import measure_validity, table_signals
from autok_gui.selection.network import load_network

FEWEST_ROWS = 10  # fewer can fall into any pattern by chance
# Set on generated tables and shape sets, so that under 1 in 100 partitions that cut through a real
# group pass for clear.
CLEAR_UNCERTAINTY = 0.03
CLEAR_CONNECTIVITY = 0.5
CLEAR_CONDUCTANCE = 0.005
THINNER = 8  # cuts through two moons give 20 or more, and real gaps under 1


def beats_chance(sample: FitSample, labels: Ints, k: int) -> bool:
    return support_over_chance(sample, labels, k) > 0


def support_over_chance(sample: FitSample, labels: Ints, k: int) -> float:
    """In log-odds. The bar is set by the best that all of Automatic's methods find in single
    populations, so trying them all gives chance no extra tries."""
    if len(sample) < FEWEST_ROWS:
        return -np.inf
    own = measure_validity(sample, labels.astype(np.intp), k).signals
    signals = own | table_signals(sample) | sample.shared(chance_signals)
    return float(load_network("judge").scores(signals)[0])


def grade(
    evidence: Mapping[int, Evidence], sample: FitSample, labels: Mapping[int, Ints], best: int
) -> dict[int, Verdict]:
    """For each k of a sweep whose groups at `best` beat chance. `labels` are the sample's."""
    verdicts = {}
    for k, each in evidence.items():
        sample.progress.check()
        # No straight line shows the gap around a ring, but hardly any link crosses it.
        leak = conductances(sample, labels[k], k).sum(axis=1).max()
        apart = leak < CLEAR_CONDUCTANCE or gaps_all_round(each)
        apart = apart and each.connectivity.max() < CLEAR_CONNECTIVITY
        # Cutting real groups into many pieces keeps their gaps, but makes the whole a split.
        needed = (k - 1) / 2 if k > best + 1 else 1
        if apart and not _cuts_a_thread(sample, labels[k], k, leak):
            verdicts[k] = Verdict.CLEAR
        elif k == best or count_dips(each) >= needed:
            verdicts[k] = Verdict.WEAK
        else:
            verdicts[k] = Verdict.NONE
    return verdicts


def _cuts_a_thread(sample: FitSample, labels: Ints, k: int, leak: float) -> bool:
    """Few links cross a cut through a thin shape too, but then a group is far thinner inside."""
    return leak > NO_LINKS and leak > THINNER * inner_bottleneck(sample, labels.astype(np.intp), k)


def gaps_all_round(evidence: Evidence) -> bool:
    sure = evidence.gaussians.uncertainty < CLEAR_UNCERTAINTY
    return sure and count_gaps(evidence) == evidence.k - 1
