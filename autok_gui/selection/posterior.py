"""How likely each candidate is to be the best answer, and what to show and offer given that."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.selection.network import Network

Signals = Mapping[str, Floats]

# These are in adjusted Rand index (ARI).
RIGHT_K = 0.08  # a right k is worth a little beside the right rows
CLEARLY_BETTER = 0.01  # less is a handful of rows on the borders, and not worth a new method
# The next five cost nothing on sets that were left out, and settle close calls for the user.
FINER = 0.03  # for each unit of log k: the coarsest gap hides the most
RELIABLE_ARI = 0.8  # below this no answer is reliable, and a few groups serve better than many
FEW_GROUPS = 5
PRICE_OF_MANY = 0.6  # for each unit of log k past that, and of ARI short of reliable
IN_DOUBT = 0.25  # for agreeing with the usual answer, times the ARI by which the best falls short
ALIKE = 0.85  # an answer that agrees this well with one of the same k adds nothing to it
OFFER_TEMPERATURE = 1.5
RANKER_WRONG = 0.25  # at most; all that is known then is that few groups are likelier than many
LEAST_GAIN = 0.002  # for a second or third offer


@dataclass(frozen=True, eq=False)
class Posterior:
    """Each array has a value for each candidate."""

    ks: Ints
    agreement: Floats  # the ARI of each pair
    beliefs: Floats  # the probability of being the best answer
    usual: Floats | float = 0.0  # the ARI with k-means' own answer, where that is a safe one

    @classmethod
    def of(cls, ks: Ints, agreement: Floats, signals: Signals, ranker: Network) -> "Posterior":
        scores = ranker.scores(signals)
        odds = np.exp(scores - scores.max())
        # In two or three columns, groups are as likely to be rings as to be round.
        usual = signals["agreement_with_kmeans"] * (signals["dimensions"] > np.log(3.5))
        return cls(ks, agreement, odds / odds.sum(), usual)

    def expected_ari(self, ks: Ints, agreement: Floats) -> Floats:
        """With the best answer, for any partitions of the same sample.

        Choosing by it (minimum Bayes risk) lets several like answers outvote one odd one.
        """
        expected: Floats = (agreement + RIGHT_K * (ks[:, None] == self.ks)) @ self.beliefs
        return expected

    def best(self, allowed: Bools, simpler: Bools) -> int:
        """A simpler candidate stays unless another is clearly better."""
        expected = np.where(allowed, self.expected_ari(self.ks, self.agreement), -np.inf)
        price = PRICE_OF_MANY * max(0, RELIABLE_ARI - expected.max())
        expected += IN_DOUBT * max(0, 1 - expected.max()) * self.usual
        expected += FINER * np.log(self.ks) - price * np.log(np.maximum(self.ks / FEW_GROUPS, 1))
        return int((expected + CLEARLY_BETTER * simpler).argmax())

    def next_offer(self, chosen: list[int], allowed: Bools, simpler: Bools) -> int | None:
        """The candidate that most raises the expected ARI of the best of the `chosen`."""
        alike = (self.agreement[chosen] >= ALIKE) & (self.ks[chosen, None] == self.ks)
        allowed = allowed & ~alike.any(axis=0)
        # Offers are for when the ranker is wrong, and a near miss is then little help.
        beliefs, few = self.beliefs ** (1 / OFFER_TEMPERATURE), 1.0 / self.ks**2
        wrong = min(RANKER_WRONG, 2 * (1 - self.agreement[chosen[0]] @ self.beliefs))
        beliefs = (1 - wrong) * beliefs / beliefs.sum() + wrong * few / few.sum()
        closeness = self.agreement.clip(0) ** 4
        gains = np.maximum(closeness - closeness[chosen].max(axis=0), 0) @ beliefs
        best = int(np.where(allowed, gains * (1 + 0.1 * simpler), -1).argmax())
        return best if allowed[best] and (len(chosen) == 1 or gains[best] >= LEAST_GAIN) else None
