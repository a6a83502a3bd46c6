"""The table of fit statistics for each k, as poLCA, Mplus and mclust print it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.methods.results import Storable


@dataclass(frozen=True, eq=False)
class Likelihoods(Storable):
    """Each array has a value for each k, rising. A k may have a model here, but no partition."""

    stored_as = "likelihoods"
    stored_fields = ("rows", "ks", "log_likelihoods", "parameters", "entropies", "converged")

    rows: int  # that the models were fitted on
    ks: Ints
    log_likelihoods: Floats
    parameters: Ints
    entropies: Floats  # relative (Ramaswamy et al., 1993): 1 if every row's group is certain
    converged: Bools

    @property
    def bics(self) -> Floats:
        """Schwarz's (1978); lower is better."""
        return np.asarray(np.log(self.rows) * self.parameters - 2 * self.log_likelihoods)

    @property
    def aics(self) -> Floats:
        return 2 * (self.parameters - self.log_likelihoods)

    def ks_by_bic(self, among: Collection[int]) -> list[int]:
        """The best first."""
        return [k for k in self.ks[np.argsort(self.bics, kind="stable")].tolist() if k in among]
