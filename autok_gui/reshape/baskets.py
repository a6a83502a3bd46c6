"""How alike products are in the company that they keep.

A product is described by its positive pointwise mutual information with the others (Bullinaria
and Levy, 2007), and two products are compared by the cosine of those descriptions.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints
from autok_gui.reshape.keys import NO_UNIT, distinct_values

_MOST_PARTNERS = 2_000  # the best sellers; pairs of rarer products are too few to tell anything
_PRIOR = 2.0  # baskets added to the seen and the expected, so that one chance meeting says little
_MOST_LANDMARKS = 40


def basket_codes(cells: pl.Series, days: Floats | None) -> Ints:
    """A customer has a basket on each day, and a till may number its receipts anew each day."""
    codes = distinct_values(cells).codes
    if days is None:
        return codes
    day = np.unique(days, return_inverse=True)[1]
    pairs = np.unique(codes.astype(np.int64) * (day.max() + 1) + day, return_inverse=True)[1]
    return np.where(codes == NO_UNIT, NO_UNIT, pairs)


class Baskets:
    """From each line's basket and product. Nothing here has a cell for each pair of the two."""

    def __init__(self, baskets: Ints, products: Ints, count: int) -> None:
        from scipy import sparse

        known = (baskets != NO_UNIT) & (products != NO_UNIT)
        places, shape = (baskets[known], products[known]), (baskets.max(initial=0) + 1, count)
        held = sparse.csr_array((np.ones(known.sum(), np.float32), places), shape).sign()
        self.count = int(np.count_nonzero(held.sum(axis=1)))
        held = held[np.flatnonzero(held.sum(axis=1) > 1)]
        self.shared: Floats = held.sum(axis=0)  # for each product, its baskets that hold another
        partners = np.argsort(-self.shared, kind="stable")[:_MOST_PARTNERS]
        # A pair in a large basket says less, and one order of everything must not drown the rest.
        weights = np.minimum(1, 10 / held.sum(axis=1))[:, None]
        pairs = (held.T @ held[:, partners].multiply(weights).tocsr()).tocoo()
        pairs.data = np.where(pairs.row == partners[pairs.col], 0.0, pairs.data)
        expected = pairs.sum(axis=1)[pairs.row] * pairs.sum(axis=0)[pairs.col]
        expected /= max(pairs.data.sum(), 1)
        pairs.data = np.log((pairs.data + _PRIOR) / (expected + _PRIOR)).clip(0)
        lengths = np.sqrt(np.bincount(pairs.row, pairs.data**2, count))
        pairs.data /= np.maximum(lengths, 1e-12)[pairs.row]
        self._company = pairs.tocsr()

    def landmarks(self) -> list[int]:
        """Well-known products, each as unlike the earlier ones as can be."""
        chosen, covered = list[int](), np.zeros(len(self.shared))
        while len(chosen) < _MOST_LANDMARKS:
            merit = np.sqrt(self.shared) * (1 - covered)
            merit[chosen] = 0
            if merit.max() <= 0:
                break
            chosen.append(int(merit.argmax()))
            covered = np.maximum(covered, self._cosines(chosen[-1:])[:, 0])
        return chosen

    def likeness(self, landmarks: Sequence[int]) -> Floats:
        """Products × landmarks, from 0 to 1. NaN for a product that goes with none of them."""
        cosines = self._cosines(landmarks)
        # Being itself must not set a landmark apart from its family.
        own = np.array(landmarks, int), np.arange(len(landmarks))
        cosines[own] = 0
        cosines[own] = cosines.max(axis=0, initial=0)
        # A rare product is faintly like everything, so only the mix is kept.
        lengths = np.linalg.norm(cosines, axis=1, keepdims=True)
        mix: Floats = cosines / np.where(lengths > 0, lengths, np.nan)
        return mix

    def _cosines(self, products: Sequence[int]) -> Floats:
        cosines: Floats = self._company @ self._company[list(products)].toarray().T
        return cosines
