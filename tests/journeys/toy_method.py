"""A whole method in one file: equal slices along one dimension."""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.methods.base import Method
from autok_gui.methods.parameters import Parameter, Whole
from autok_gui.methods.partition import partition_from
from autok_gui.methods.results import Fitted, Model

ALONG = Parameter("along", "Along", "Which dimension is sliced.", Whole(1, 2), 1)


@dataclass(frozen=True, eq=False)
class Cuts(Model):
    stored_as, stored_fields = "cuts", ("dimension", "places")

    dimension: int
    places: Floats

    def predict(self, dataset, progress):
        return np.searchsorted(self.places, dataset.points[:, self.dimension])

    def membership(self, dataset, progress):
        return np.full(len(dataset), 0.75)


class Slices(Method):
    key, title, use = "slices", "Slices", "Equal parts."
    parameters = (ALONG,)

    def fit(self, dataset, options, context):
        dimension, partitions = options[ALONG] - 1, []
        for k in range(options.k_min, options.k_max + 1):
            cuts = Cuts(dimension, np.quantile(dataset.points[:, dimension], np.arange(1, k) / k))
            labels = cuts.predict(dataset, context.progress)
            partitions.append(partition_from(dataset.points, labels, cuts))
        return Fitted(options, tuple(partitions))

    def describe(self, fitted):
        return f"The rows were sliced along dimension {fitted.options[ALONG]}."

    def stored_types(self):
        return (Cuts,)
