"""Notice groups that only part the people who rate everything high from those who rate it low."""

import numpy as np

from autok_gui.features.matrix import Features
from autok_gui.methods.results import Partition
from autok_gui.notices import Message, message

NEARLY_ALL = 0.85  # of the variation between the groups


def only_rating_level(features: Features, partition: Partition) -> Message | None:
    recipe = features.recipe
    if partition.k < 2 or recipe.relative or not recipe.ratings:
        return None
    offsets = partition.centres - np.average(partition.centres, axis=0, weights=partition.sizes)
    offsets *= np.sqrt(partition.sizes)[:, None]
    # One level for all the scales: liking one topic and disliking another is a real opinion.
    ratings = offsets[:, np.isin(features.sources, [q for block in recipe.ratings for q in block])]
    in_level = ratings.shape[1] * (ratings.mean(axis=1) ** 2).sum()
    if in_level <= NEARLY_ALL * (offsets**2).sum():
        return None
    return message(
        "only_rating_level",
        "These groups differ in little but how high they rate everything. Compare relative "
        "answers to see what each person rates above what.",
    )
