"""The methods on offer, in the order in which they are listed."""

from autok_gui.methods.affinity.method import AffinityPropagation
from autok_gui.methods.base import Method
from autok_gui.methods.dbscan.method import Dbscan
from autok_gui.methods.even.method import EvenSizes
from autok_gui.methods.hdbscan.method import Hdbscan
from autok_gui.methods.hierarchical.method import Hierarchical
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.latent_class.method import LatentClass
from autok_gui.methods.mixture.method import Mixture
from autok_gui.methods.parameters import Parameter, Value
from autok_gui.methods.spectral.method import Spectral

METHODS: dict[str, Method] = {}


def register(method: Method) -> None:
    """Methods may share a parameter, but two different ones cannot have one name."""
    known = all_parameters()
    if any(known.get(each.name, each) is not each for each in method.parameters):
        raise ValueError(f"a parameter of {method.key} has the name of another method's")
    METHODS[method.key] = method


def rivals() -> dict[str, Method]:
    """Those that look for the groups as they are, and so can be compared."""
    return {key: method for key, method in METHODS.items() if not method.is_constrained}


def all_parameters() -> dict[str, Parameter[Value]]:
    return {each.name: each for method in METHODS.values() for each in method.parameters}


for _method in (
    KMeans(),
    Mixture(),
    LatentClass(),
    Spectral(),
    Hdbscan(),
    Dbscan(),
    Hierarchical(),
    AffinityPropagation(),
    EvenSizes(),
):
    register(_method)
