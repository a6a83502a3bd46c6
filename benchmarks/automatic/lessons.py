"""One table's pool, with the signals of each candidate and how right it is."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import FitOptions
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.selection.evidence.lookalikes import chance_signals
from autok_gui.selection.evidence.rivals import Overlaps
from autok_gui.selection.pool import compare, gather_candidates
from autok_gui.selection.sampled_sweep import sample_sweep
from benchmarks.automatic.cases import CROWDS, Source
from benchmarks.generator import NOISE

# The signals come in this order: a candidate's own, its rivals', the table's, the chance test's.
FIRST_OF_RIVALS, FIRST_OF_TABLE, FIRST_OF_CHANCE = "agreement_at_k", "rows", "gain_over_shuffled"


@dataclass(frozen=True, eq=False)
class Lesson:
    source: Source
    signals: dict[str, Floats]  # the table's own are repeated for each candidate
    agreement: Floats
    ks: Ints
    by_kmeans: Bools
    ari: Floats  # with the closest reference
    right_k: Bools

    @property
    def kmeans_answer(self) -> int:
        return int((self.by_kmeans * self.signals["at_kmeans_k"]).argmax())

    @property
    def ranker_signals(self) -> dict[str, Floats]:
        names = list(self.signals)
        return {name: self.signals[name] for name in names[: names.index(FIRST_OF_CHANCE)]}

    def judge_signals(self, candidates: Ints) -> dict[str, Floats]:
        """The judge sees nothing of the rest of the pool."""
        names = list(self.signals)
        del names[names.index(FIRST_OF_RIVALS) : names.index(FIRST_OF_TABLE)]
        return {name: self.signals[name][candidates] for name in names}


def lesson_from(source: Source, cache: Path | None) -> Lesson | None:
    """None for a table that AutoK refuses."""
    kept = cache / f"{source.name}.npz" if cache else None
    if kept and kept.exists():
        arrays = dict(np.load(kept))
    else:
        try:
            with threadpool_limits(1):
                arrays = _measure(source)
        except UserError:
            return None
        if kept:
            np.savez(kept, allow_pickle=False, **arrays)
    signals = dict(zip(arrays.pop("names").tolist(), arrays.pop("signals"), strict=True))
    return Lesson(source, signals, **arrays)


def _measure(source: Source) -> dict[str, Floats | Ints | Bools]:
    drawn, progress = source.draw(), Progress()
    features = drawn.features()
    # Only the labelled sets get a wider range, so that some ranges hold too few groups.
    wide = source.whole and max(drawn.ks) > 12
    k_max = min(60 if wide else 20, drawn.cells.height // 3)
    options = FitOptions(KMeans.key, k_max=max(k_max, 2))
    partitions = fit_kmeans(features.points, options, progress).partitions
    found = sample_sweep(features.dataset, partitions, options.seed, progress)
    found.sample.kmeans = found.labels
    candidates = gather_candidates(found.sample, found.ranking, options, None)
    pool = compare(found.sample, candidates, found.ranking)
    signals = pool.signals | {
        name: np.full(len(candidates), value)
        for name, value in chance_signals(found.sample).items()
    }
    ari = np.zeros(len(candidates))
    for truth in [] if source.kind == CROWDS else drawn.references[:, features.rows[found.rows]]:
        known = truth != NOISE
        labellings = [(truth[known], truth.max() + 1)]
        labellings += [(each.validity.labels[known], each.k) for each in candidates]
        ari = np.maximum(ari, Overlaps(labellings).adjusted_rand_indices()[0, 1:])
    ks = np.array([each.k for each in candidates])
    return {
        "names": np.array(list(signals)),
        "signals": np.array(list(signals.values())),
        "agreement": pool.agreement.astype(np.float32),
        "ks": ks,
        "by_kmeans": np.array([each.configuration is None for each in candidates]),
        "ari": ari,
        "right_k": np.isin(ks, list(drawn.ks)),
    }
