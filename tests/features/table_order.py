import numpy as np


def points_of(features):
    """With the rows and the columns in the table's order."""
    places = [features.recipe.columns.index(name) for name in features.sources]
    return features.points[np.argsort(features.rows)][:, np.argsort(places, kind="stable")]
