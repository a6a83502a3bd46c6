"""Which answers of a pool to believe."""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints

# In adjusted Rand index, like the next. A right k is worth a little beside the right rows.
RIGHT_K = 0.08
CLEARLY_BETTER = 0.02  # less is a handful of rows on the borders, and not worth a new method
# The next four cost nothing on sets that were left out, and settle close calls for the user.
FINER = 0.03  # for each unit of log k: the coarsest gap hides the most
RELIABLE_ARI = 0.7  # below this no answer is reliable, and a few groups serve better than many
FEW_GROUPS = 5
PRICE_OF_MANY = 0.6  # for each unit of log k past that, and of worth short of sure
LEAST_BELIEF = 0.01  # in a k, for it to be offered


@dataclass(frozen=True, eq=False)
class Posterior:
    """Each array has a value for each candidate."""

    ks: Ints
    agreement: Floats  # the adjusted Rand index of each pair
    beliefs: Floats  # the probability of being the best answer

    @classmethod
    def of(cls, ks: Ints, agreement: Floats, scores: Floats) -> "Posterior":
        odds = np.exp(scores - scores.max())
        return cls(ks, agreement, odds / odds.sum())

    def expected_ari(self, ks: Ints, agreement: Floats) -> Floats:
        """The expected agreement with the best answer, of any partitions of the same sample.

        Choosing by it (minimum Bayes risk) lets several like answers outvote one odd one.
        """
        expected: Floats = (agreement + RIGHT_K * (ks[:, None] == self.ks)) @ self.beliefs
        return expected

    def best(self, allowed: Bools, preferred: Bools) -> int:
        """A preferred candidate stays unless another is clearly better."""
        expected = np.where(allowed, self.expected_ari(self.ks, self.agreement), -np.inf)
        price = PRICE_OF_MANY * max(0, RELIABLE_ARI - expected.max())
        expected += FINER * np.log(self.ks) - price * np.log(np.maximum(self.ks / FEW_GROUPS, 1))
        return int((expected + CLEARLY_BETTER * preferred).argmax())

    def other_ks(self, k: int) -> list[int]:
        """The likeliest first. There is always one, if the pool has another k."""
        totals = np.bincount(self.ks, self.beliefs)
        others = sorted(set(self.ks.tolist()) - {k}, key=lambda each: (-totals[each], each))
        return others[:1] + [each for each in others[1:] if totals[each] >= LEAST_BELIEF]
