"""The answers that Automatic chooses among, all on one sample, and the signals of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.hdbscan.method import Hdbscan
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.latent_class.fit import discrete_dimensions
from autok_gui.methods.latent_class.method import LatentClass
from autok_gui.methods.mixture.method import Covariance, Mixture
from autok_gui.methods.options import FitOptions
from autok_gui.methods.sampled.base import SampledMethod
from autok_gui.methods.sampled.models import SweepModel
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.methods.spectral.method import Spectral
from autok_gui.notices import message
from autok_gui.selection.evidence.portrait import Portrait, portray, table_signals
from autok_gui.selection.evidence.rivals import Overlaps, rival_signals
from autok_gui.selection.recommend import Ranking, cuts_along_gaps

# Beyond these, a method is tried only around k-means' own k: with so many groups, that is reliable.
MOST_COMPONENTS = 10
MOST_SHAPES = 20
ROWS_FOR_GROUP = 6  # with fewer on average, there is no telling methods apart
LEAST_DISCRETE = 0.25  # of the dimensions; otherwise latent classes add nothing to mixtures
FAR_BEHIND = 12.0  # in points of k-means' score for a k


@dataclass(frozen=True, eq=False)
class Entrant:
    """A method with fixed settings."""

    name: str
    method: SampledMethod
    values: dict[str, str]
    most_groups: int

    def options(self, like: FitOptions) -> FitOptions:
        asked = FitOptions(self.method.key, like.seed, like.k_min, like.k_max, self.values)
        return self.method.own_options(asked)


ENTRANTS = (
    Entrant("shared", Mixture(), {"covariance": Covariance.SHARED}, MOST_COMPONENTS),
    Entrant("own", Mixture(), {"covariance": Covariance.OWN}, MOST_COMPONENTS),
    Entrant("whitened", Mixture(), {"covariance": Covariance.WHITENED}, MOST_COMPONENTS),
    Entrant("classes", LatentClass(), {}, MOST_COMPONENTS),
    Entrant("spectral", Spectral(), {}, MOST_SHAPES),
    Entrant("hdbscan", Hdbscan(), {}, MOST_SHAPES),
)


@dataclass(frozen=True, eq=False)
class Candidate:
    entrant: Entrant | None  # None for k-means
    portrait: Portrait
    model: SweepModel | None = None

    @property
    def k(self) -> int:
        return self.portrait.k

    @property
    def method(self) -> str:
        return self.entrant.method.key if self.entrant else KMeans.key


@dataclass(frozen=True, eq=False)
class Pool:
    agreement: Floats  # the adjusted Rand index of each pair
    signals: dict[str, Floats]  # a value for each candidate


def gather_candidates(
    sample: FitSample, ranking: Ranking, options: FitOptions, wanted_k: int | None
) -> list[Candidate]:
    """`sample.kmeans` holds the sweep that `ranking` is of."""
    ks = sorted(sample.kmeans)
    singled_out = {ranking.best, wanted_k}
    if cuts_along_gaps(ranking.evidence[ranking.top]):
        singled_out.add(ranking.top)
    most = max(ks[0] + 1, len(sample) // ROWS_FOR_GROUP)

    def tried(usual: int) -> list[int]:
        limit = min(usual + ks[0] - 2, most)
        return [k for k in ks if k <= limit or k in singled_out or abs(k - ranking.best) == 1]

    portraits = _Portraits(sample)
    found = [Candidate(None, portraits.of(sample.kmeans[k], k)) for k in tried(MOST_SHAPES)]
    activity = message("trying_methods", "Checking whether another method fits better")
    for done, entrant in enumerate(_entrants_for(sample)):
        sample.progress.report(done / len(ENTRANTS), activity)
        models = entrant.method.models(sample, tried(entrant.most_groups), entrant.options(options))
        found += [
            Candidate(entrant, portraits.of(labels, k), models[k])
            for k, labels in labels_of(models, sample)
        ]
    return found


def compare(sample: FitSample, candidates: Sequence[Candidate], ranking: Ranking) -> Pool:
    portraits = [each.portrait for each in candidates]
    overlaps = Overlaps([(each.labels, each.k) for each in portraits])
    agreement = overlaps.adjusted_rand_indices()
    ks, names = np.array([each.k for each in candidates]), portraits[0].signals
    first = int(abs(ks - ranking.best).argmin())  # k-means comes first in the pool
    behind = {k: max(ranking.scores.values()) - score for k, score in ranking.scores.items()}
    signals = {
        **{name: np.array([each.signals[name] for each in portraits]) for name in names},
        **rival_signals(sample, portraits, overlaps, agreement),
        "kmeans_lead": np.log1p([min(behind.get(k, FAR_BEHIND), FAR_BEHIND) for k in ks]),
        "kmeans_elbow": np.array([ranking.elbows.get(k, 0.0) for k in ks]),
        "at_kmeans_k": (ks == ranking.best) * 1.0,
        "beyond_kmeans_k": np.log(ks / ranking.best),
        "agreement_with_kmeans": agreement[first],
        # Methods that give the same labels share the credit, so that those are ranked alike.
        **{
            f"found_by_{entrant.name if entrant else KMeans.key}": (
                (agreement * [each.entrant is entrant for each in candidates]).max(axis=1) ** 4
            )
            for entrant in (None, *ENTRANTS)
        },
        **{name: np.full(len(ks), value) for name, value in table_signals(sample).items()},
    }
    return Pool(agreement, signals)


def _entrants_for(sample: FitSample) -> list[Entrant]:
    discrete = discrete_dimensions(sample.dataset).mean() >= LEAST_DISCRETE
    # Whitening makes the gap in any flag look like groups.
    return [each for each in ENTRANTS if each.name != ("whitened" if discrete else "classes")]


def labels_of(models: dict[int, SweepModel], sample: FitSample) -> Iterator[tuple[int, Ints]]:
    """By k, for the models that leave no group of the sample empty."""
    if models:
        encoded = models[min(models)].encode(sample.dataset)
        for k, model in models.items():
            labels = model.decode(encoded)
            if np.bincount(labels, minlength=k).all():
                yield k, labels


class _Portraits:
    """Methods often agree exactly, and then one portrait serves."""

    def __init__(self, sample: FitSample) -> None:
        self._sample = sample
        self._known: dict[bytes, Portrait] = {}

    def of(self, labels: Ints, k: int) -> Portrait:
        self._sample.progress.check()
        firsts = np.unique(labels, return_index=True)[1]
        key = firsts[labels].tobytes()
        if key not in self._known:
            self._known[key] = portray(self._sample, labels.astype(np.intp), k)
        return self._known[key]
