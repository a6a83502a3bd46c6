"""The answers that Automatic chooses among, all on one sample, and the signals of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.hdbscan.method import Hdbscan
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.latent_class.fit import discrete_dimensions
from autok_gui.methods.latent_class.method import LatentClass
from autok_gui.methods.mixture.method import Mixture
from autok_gui.methods.mixture.parameters import Covariance
from autok_gui.methods.options import FitOptions
from autok_gui.methods.sampled.base import SampledMethod
from autok_gui.methods.sampled.models import SweepModel
from autok_gui.methods.sampled.sample import FitSample, quick_kmeans
from autok_gui.methods.spectral.fit import fit_spectral
from autok_gui.methods.spectral.method import Spectral
from autok_gui.notices import message
from autok_gui.selection.evidence.rivals import Overlaps, rival_signals
from autok_gui.selection.evidence.validity import Validity, measure_validity, table_signals
from autok_gui.selection.recommend import Ranking, cuts_along_gaps

# Beyond these, a method is tried only around k-means' own k: with so many groups, that is reliable.
MOST_COMPONENTS = 10
MOST_SHAPES = 20
MOST_RESTARTED = 7
SAME_START = 0.85  # in adjusted Rand index
ROWS_FOR_GROUP = 6  # with fewer on average, there is no telling methods apart
LEAST_DISCRETE = 0.25  # of the dimensions; otherwise latent classes add nothing to mixtures
FAR_BEHIND = 12.0  # in points of k-means' score for a k


@dataclass(frozen=True, eq=False)
class Configuration:
    """A method with fixed settings."""

    name: str
    method: SampledMethod
    values: dict[str, str]
    most_groups: int

    def options(self, like: FitOptions) -> FitOptions:
        asked = FitOptions(self.method.key, like.seed, like.k_min, like.k_max, self.values)
        return self.method.own_options(asked)


CONFIGURATIONS = (
    Configuration("shared", Mixture(), {"covariance": Covariance.SHARED}, MOST_COMPONENTS),
    Configuration("own", Mixture(), {"covariance": Covariance.OWN}, MOST_COMPONENTS),
    Configuration("whitened", Mixture(), {"covariance": Covariance.WHITENED}, MOST_COMPONENTS),
    Configuration("classes", LatentClass(), {}, MOST_COMPONENTS),
    Configuration("spectral", Spectral(), {}, MOST_SHAPES),
    Configuration("hdbscan", Hdbscan(), {}, MOST_SHAPES),
)


@dataclass(frozen=True, eq=False)
class Candidate:
    configuration: Configuration | None  # None for k-means
    validity: Validity
    model: SweepModel | None = None

    @property
    def k(self) -> int:
        return self.validity.k

    @property
    def method(self) -> str:
        return self.configuration.method.key if self.configuration else KMeans.key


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

    validities = _ValidityCache(sample)
    found = [Candidate(None, validities.of(sample.kmeans[k], k)) for k in tried(MOST_SHAPES)]
    sample.other_starts = _other_starts(sample, tried(MOST_RESTARTED))
    activity = message("trying_methods", "Checking whether another method fits better")
    for done, configuration in enumerate(_configurations_for(sample)):
        sample.progress.report(done / len(CONFIGURATIONS), activity)
        models = configuration.method.models(
            sample, tried(configuration.most_groups), configuration.options(options)
        )
        found += [
            Candidate(configuration, validities.of(labels, k), models[k])
            for k, labels in labels_of(models, sample)
        ]
    return found


def _other_starts(sample: FitSample, ks: Sequence[int]) -> dict[int, list[Ints]]:
    """EM seldom gets far from its start, and k-means cuts across long or crowded groups."""
    ks = [k for k in ks if k <= MOST_RESTARTED]
    spectral = dict(labels_of(fit_spectral(sample, ks, None), sample)) if ks else {}
    evened = sample.points / np.sqrt(sample.points.std(axis=0) + 1e-12)
    starts = {}
    for k in ks:
        own = sample.kmeans[k]
        found = [own, spectral.get(k, own), quick_kmeans(evened, k, sample.seed, sample.progress)]
        agreement = Overlaps([(each, k) for each in found]).adjusted_rand_indices()
        starts[k] = [
            each
            for at, each in enumerate(found)
            if at and agreement[at, :at].max() < SAME_START and np.bincount(each, None, k).all()
        ]
    return starts


def compare(sample: FitSample, candidates: Sequence[Candidate], ranking: Ranking) -> Pool:
    validities = [each.validity for each in candidates]
    overlaps = Overlaps([(each.labels, each.k) for each in validities])
    agreement = overlaps.adjusted_rand_indices()
    ks, names = np.array([each.k for each in candidates]), validities[0].signals
    first = int(abs(ks - ranking.best).argmin())  # k-means comes first in the pool
    behind = {k: max(ranking.scores.values()) - score for k, score in ranking.scores.items()}
    signals = {
        **{name: np.array([each.signals[name] for each in validities]) for name in names},
        **rival_signals(sample, validities, overlaps, agreement),
        "kmeans_lead": np.log1p([min(behind.get(k, FAR_BEHIND), FAR_BEHIND) for k in ks]),
        "kmeans_elbow": np.array([ranking.elbows.get(k, 0.0) for k in ks]),
        "at_kmeans_k": (ks == ranking.best) * 1.0,
        "beyond_kmeans_k": np.log(ks / ranking.best),
        "agreement_with_kmeans": agreement[first],
        # Methods that give the same labels share the credit, so that those are ranked alike.
        **{
            f"found_by_{configuration.name if configuration else KMeans.key}": (
                (agreement * [each.configuration is configuration for each in candidates]).max(
                    axis=1
                )
                ** 4
            )
            for configuration in (None, *CONFIGURATIONS)
        },
        **{name: np.full(len(ks), value) for name, value in table_signals(sample).items()},
    }
    return Pool(agreement, signals)


def _configurations_for(sample: FitSample) -> list[Configuration]:
    discrete = discrete_dimensions(sample.dataset).mean() >= LEAST_DISCRETE
    # Whitening makes the gap in any flag look like groups.
    return [each for each in CONFIGURATIONS if each.name != ("whitened" if discrete else "classes")]


def labels_of(models: dict[int, SweepModel], sample: FitSample) -> Iterator[tuple[int, Ints]]:
    """By k, for the models that leave no group of the sample empty."""
    if models:
        encoded = models[min(models)].encode(sample.dataset)
        for k, model in models.items():
            labels = model.decode(encoded)
            if np.bincount(labels, minlength=k).all():
                yield k, labels


class _ValidityCache:
    """Methods often agree exactly, and then one validity serves."""

    def __init__(self, sample: FitSample) -> None:
        self._sample = sample
        self._known: dict[bytes, Validity] = {}

    def of(self, labels: Ints, k: int) -> Validity:
        self._sample.progress.check()
        firsts = np.unique(labels, return_index=True)[1]
        key = firsts[labels].tobytes()
        if key not in self._known:
            self._known[key] = measure_validity(self._sample, labels.astype(np.intp), k)
        return self._known[key]
