"""How a partition sits on the sample's neighbour graph and on its density hierarchy.

These follow a group of any shape, and so judge every method alike.
"""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.methods.hdbscan.method import DENSITY_NEIGHBOURS
from autok_gui.methods.hdbscan.tree import grow_tree
from autok_gui.methods.sampled.neighbours import find_neighbours, usual_count
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.methods.spectral.graph import USUAL_VECTORS, find_spectrum, link_rows

NO_LINKS = 1e-4  # the floor of a conductance or an eigenvalue, before its logarithm
CLOSEST = 3  # neighbours that stay on a thin thread


@dataclass(frozen=True, eq=False)
class Links:
    """Each link of the graph, once."""

    first: Ints
    second: Ints
    weights: Floats
    degrees: Floats
    log_radii: Floats  # of each row's neighbourhood: high where rows are sparse


def links_of(sample: FitSample) -> Links:
    count = usual_count(len(sample))
    graph = sample.shared(link_rows, count).tocoo()
    once = graph.row < graph.col
    radii = _log_distances(sample)[:, count // 2 :].mean(axis=1)
    return Links(graph.row[once], graph.col[once], graph.data[once], graph.sum(axis=1), radii)


def intrinsic_dimension(sample: FitSample) -> float:
    """By Levina and Bickel's (2004) estimate."""
    logs = _log_distances(sample)
    return 1 / max(float((logs[:, -1:] - logs).mean()), 0.03)


def _log_distances(sample: FitSample) -> Floats:
    distances = sample.shared(find_neighbours, usual_count(len(sample))).distances
    return np.asarray(np.log(distances + 1e-12))


def conductances(sample: FitSample, labels: Ints, k: int) -> Floats:
    """k × k: the share of one group's link weight that leads to another. The diagonal is 0."""
    links = sample.shared(links_of)
    cells = labels[links.first].astype(np.intp) * k + labels[links.second]
    between = np.bincount(cells, links.weights, k * k).reshape(k, k)
    between = between + between.T
    shares: Floats = between / (between.sum(axis=1, keepdims=True) + 1e-12) * (1 - np.eye(k))
    return shares


def neighbour_signals(sample: FitSample, labels: Ints, k: int) -> dict[str, float]:
    """Those that need no weighted graph and no spectrum."""
    strangers = _strangers(sample, labels)
    return {
        "cut_links": _log(strangers.mean()),
        "cut_closest": _log(strangers[:, :CLOSEST].mean()),
        "outvoted": np.sqrt((strangers.mean(axis=1) > 0.5).mean()),
        **_density_splits(sample, labels, k),
    }


def _strangers(sample: FitSample, labels: Ints) -> Bools:
    near = sample.shared(find_neighbours, usual_count(len(sample))).rows
    strangers: Bools = labels[near] != labels[:, None]
    return strangers


def graph_signals(sample: FitSample, labels: Ints, k: int) -> dict[str, float]:
    links, count = sample.shared(links_of), usual_count(len(sample))
    leaks = conductances(sample, labels, k).sum(axis=1)
    volumes = np.bincount(labels, links.degrees, k) / links.degrees.sum()
    values = sample.shared(find_spectrum, count, USUAL_VECTORS).values
    own, following = values[np.minimum([k - 1, k], len(values) - 1)]
    bottleneck = inner_bottleneck(sample, labels, k)
    by_chance = 1 - volumes @ volumes + 1e-9
    return {
        "cut_of_chance": _strangers(sample, labels).mean() / by_chance,
        "mean_conductance": _log(leaks.mean()),
        "worst_conductance": _log(leaks.max()),
        "modularity": by_chance - volumes @ leaks,
        "eigenvalue": _log(own),
        "eigengap": _log(following) - _log(own),
        "bottleneck": _log(bottleneck),
        "bottleneck_over_cut": _log(bottleneck) - _log(leaks.max()),
        **_border_density(links, labels, k, sample.shared(intrinsic_dimension)),
    }


def inner_bottleneck(sample: FitSample, labels: Ints, k: int) -> float:
    """Roughly the lowest Fiedler value of any one group: near 0 if a group is in two pieces.

    It is a Rayleigh-Ritz estimate, from the whole graph's first eigenvectors.
    """
    links = sample.shared(links_of)
    spectrum = sample.shared(find_spectrum, usual_count(len(sample)), USUAL_VECTORS)
    vectors, cut = spectrum.vectors, labels[links.first] != labels[links.second]
    steps = vectors[links.first[cut]] - vectors[links.second[cut]]
    energy = np.diag(spectrum.values + NO_LINKS / 10) - (steps.T * links.weights[cut]) @ steps
    members = (labels == np.arange(k)[:, None]) * links.degrees
    sums = members @ vectors
    spread = np.eye(len(energy)) - (sums.T / (members.sum(axis=1) + 1e-12)) @ sums
    sizes, turns = np.linalg.eigh(energy)
    whitener = turns / np.sqrt(np.maximum(sizes, NO_LINKS / 10))
    return 1 / max(float(np.linalg.eigvalsh(whitener.T @ spread @ whitener)[-1]), 0.5)


def _border_density(links: Links, labels: Ints, k: int, dimension: float) -> dict[str, float]:
    """How much sparser than a group's usual row the densest spot of its border is."""
    cut = labels[links.first] != labels[links.second]
    first, second = links.first[cut], links.second[cut]
    passes = np.maximum(links.log_radii[first], links.log_radii[second])
    sizes = np.maximum(np.bincount(labels, minlength=k), 1)
    usual = np.bincount(labels, links.log_radii, k) / sizes
    saddles = np.full(k, np.inf)
    np.minimum.at(saddles, labels[first], passes)
    np.minimum.at(saddles, labels[second], passes)
    drops = np.tanh((saddles - usual) * dimension / 3)
    along = passes - np.maximum(usual[labels[first]], usual[labels[second]])
    return {
        "least_drop": drops.min(),
        "mean_drop": drops.mean(),
        "border_sparseness": np.tanh(along.mean() * dimension / 2) if cut.any() else 1.0,
        "density_contrast": np.log1p(usual.std() * dimension),
    }


def _density_splits(sample: FitSample, labels: Ints, k: int) -> dict[str, float]:
    """Whether the groups part the peaks that the density hierarchy parts most surely."""
    tree = sample.shared(grow_tree, DENSITY_NEIGHBOURS.default)
    strengths = tree.strengths * sample.shared(intrinsic_dimension)
    parted = labels[tree.peaks[:, 0]] != labels[tree.peaks[:, 1]]
    followed = np.append(strengths[parted], np.zeros(k))[: k - 1]
    return {
        "split_missed": np.log1p(strengths[~parted].max(initial=0)),
        "weakest_split": np.log1p(followed[-1]),
        "mean_split": np.log1p(followed).mean(),
        "splits_followed": (followed**2).sum() / ((strengths**2).sum() + 1),
    }


def _log(share: float) -> float:
    return float(np.log(share + NO_LINKS))
