"""Every method's answers on one sample, scored by the ranker."""

from collections.abc import Mapping

import numpy as np

from autok_gui.arrays import Bools, Ints
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.options import FitOptions
from autok_gui.methods.results import Fitted
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.methods.sampled.sweep import partitions_of
from autok_gui.selection.evidence.rivals import Overlaps
from autok_gui.selection.evidence.signals import count_gaps
from autok_gui.selection.network import load_network
from autok_gui.selection.pool import Candidate, Configuration, compare, gather_candidates, labels_of
from autok_gui.selection.posterior import ALIKE, Posterior
from autok_gui.selection.recommend import MOST_PARTS, Ranking, cuts_along_gaps


class ModelSearch:
    """`kmeans` holds the sample's labels at each k of the sweep that `ranking` is of."""

    def __init__(
        self,
        sample: FitSample,
        kmeans: Mapping[int, Ints],
        ranking: Ranking,
        options: FitOptions,
        wanted_k: int | None,
    ) -> None:
        sample.kmeans = kmeans
        self._sample, self._ranking, self._options = sample, ranking, options
        self._candidates = gather_candidates(sample, ranking, options, wanted_k)
        pool = compare(sample, self._candidates, ranking)
        ks = np.array([each.k for each in self._candidates])
        self.posterior = Posterior.of(ks, pool.agreement, pool.signals, load_network("ranker"))

    def winner(self, k: int | None = None) -> Candidate:
        ks, ranking = self.posterior.ks, self._ranking
        best = self._candidates[self.posterior.best(ks == k if k else ks > 0, self._by([None]))]
        # Where the range holds too few groups, every fine answer is wrong, and the top least so.
        top = ranking.evidence[ranking.top]
        if not k and top.k / 3 <= best.k < count_gaps(top) and cuts_along_gaps(top):
            return self.winner(top.k)
        return best

    def plain_split(self, k: int | None = None) -> Candidate:
        """For one crowd: the likeliest of k-means' splits into a few parts."""
        ks, banded = self.posterior.ks, list(self._ranking.scores)
        few = [k] if k else [each for each in banded if each <= MOST_PARTS] or [ks.min()]
        allowed = self._by([None]) & np.isin(ks, few)
        return self._candidates[self.posterior.best(allowed, allowed)]

    def confidence(self, candidate: Candidate) -> float:
        """Its expected adjusted Rand index with the best answer."""
        posterior = self.posterior
        return float(posterior.agreement[self._candidates.index(candidate)] @ posterior.beliefs)

    def alternatives(self, shown: Candidate, most: int, any_method: bool) -> list[Candidate]:
        """Unless `any_method`, only k-means and the method that is shown."""
        chosen = [self._candidates.index(shown)]
        # The ranker can be wrong, so the answer that it overruled stays one click away.
        plain = int(np.argmax(self._by([None]) & (self.posterior.ks == self._ranking.best)))
        if self.posterior.agreement[chosen[0], plain] < ALIKE:
            chosen.append(plain)
        while len(chosen) <= most:
            used = [None, *(self._candidates[at].configuration for at in chosen)]
            allowed = self._by(used) | any_method
            if (offer := self.posterior.next_offer(chosen, allowed, self._by(used))) is None:
                break
            chosen.append(offer)
        return [self._candidates[at] for at in chosen[1:]]

    def ks_by_expected_ari(self, labels: Mapping[int, Ints]) -> list[int]:
        """For any sweep of the same sample, the best first."""
        own = [(each, k) for k, each in labels.items()]
        pooled = [(each.validity.labels, each.k) for each in self._candidates]
        agreement = Overlaps(own + pooled).adjusted_rand_indices()[: len(own), len(own) :]
        ks = np.array(list(labels))
        order = np.argsort(-self.posterior.expected_ari(ks, agreement), kind="stable")
        return [int(k) for k in ks[order]]

    def fit_all_rows(self, configuration: Configuration, dataset: Dataset) -> Fitted:
        """At every k of the sweep, keeping the very models that were scored."""
        sample, method = self._sample, configuration.method
        options = configuration.options(self._options)
        models = {
            c.k: c.model for c in self._candidates if c.configuration is configuration and c.model
        }
        if untried := [k for k in sample.kmeans if k not in models]:
            more = method.models(sample, untried, options)
            models |= {k: more[k] for k, _ in labels_of(more, sample)}
        partitions = partitions_of(models, dataset, sample.progress)
        return Fitted(method.chosen_values(sample, options), partitions)

    def _by(self, configurations: list[Configuration | None]) -> Bools:
        return np.array([each.configuration in configurations for each in self._candidates])
