"""What can be asked for as the method: Automatic, or one by name. Light to import."""

from autok_gui.i18n import mark
from autok_gui.methods.base import Method
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.options import AUTOMATIC, FitOptions
from autok_gui.methods.registry import METHODS


class Automatic:
    key, title = AUTOMATIC, mark("Automatic")
    use = mark("Tries several methods and keeps the best. Start here.")
    parameters = ()
    sweeps = True


def on_offer() -> dict[str, Automatic | Method]:
    return {AUTOMATIC: Automatic(), **METHODS}


def first_fit(asked: FitOptions) -> FitOptions:
    """What is fitted first. Automatic starts from the k-means sweep with its default settings."""
    if asked.method == AUTOMATIC:
        return FitOptions(KMeans.key, asked.seed, asked.k_min, asked.k_max)
    return asked
