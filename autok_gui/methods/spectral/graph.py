"""The shared-neighbour graph (Jarvis and Patrick, 1973), and the low end of its spectrum."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.methods.sampled.neighbours import find_neighbours
from autok_gui.methods.sampled.sample import FitSample

if TYPE_CHECKING:
    from scipy import sparse

WEAKEST_LINK = 1e-4  # keeps a row that shares no neighbour in the graph
USUAL_VECTORS = 21  # enough for the usual range of k, so that one spectrum serves all callers
SPARE_VECTORS = 10  # the last of a block converge slowly
ROUNDS = 4
MOST_DEGREE = 120  # of a round's polynomial
GROWTH = 8  # the log of how far one round may lift the first vector over the unwanted ones


@dataclass(frozen=True, eq=False)
class Spectrum:
    """Of the normalised Laplacian, rising. The vectors are those of the random walk."""

    values: Floats
    vectors: Floats  # rows × vectors


def link_rows(sample: FitSample, neighbours: int) -> sparse.csr_array:
    """Symmetric weights: the squared share of their neighbours that two linked rows share."""
    from scipy import sparse

    count, near = len(sample), sample.shared(find_neighbours, neighbours).rows
    starts = np.arange(count + 1) * neighbours
    links = sparse.csr_array((np.ones(near.size), near.flatten(), starts), shape=(count, count))
    circles = links + sparse.eye_array(count)
    shared = (circles @ circles.T).multiply(links) / neighbours
    weights = shared.multiply(shared) + WEAKEST_LINK * links
    return sparse.csr_array(weights + weights.T)


def find_spectrum(sample: FitSample, neighbours: int, wanted: int) -> Spectrum:
    """By Chebyshev-filtered subspace iteration (Zhou, Saad, Tiago and Chelikowsky, 2006).

    Unlike Lanczos solvers, it finds every vector of a graph that is in several pieces, and it
    takes a bounded time.
    """
    from scipy import sparse

    weights, count = sample.shared(link_rows, neighbours), len(sample)
    scales = 1 / np.sqrt(weights.sum(axis=1))
    walk = sparse.csr_array(sparse.diags_array(scales) @ weights @ sparse.diags_array(scales))
    rng = np.random.default_rng(sample.seed)
    block, edge = rng.normal(size=(count, min(count, wanted + SPARE_VECTORS))), 0.5
    for _ in range(ROUNDS):
        # The eigenvalues from −1 to `edge` are mapped to −1..1, where the polynomial stays small.
        doubled = (4 * walk + 2 * (1 - edge) * sparse.eye_array(count)) / (1 + edge)
        degree = min(MOST_DEGREE, int(GROWTH / np.arccosh((3 - edge) / (1 + edge))) + 2)
        before, block = block, doubled @ block / 2
        for _ in range(degree):
            sample.progress.check()
            before, block = block, doubled @ block - before
        block = np.linalg.qr(block).Q
        values, turns = np.linalg.eigh(block.T @ (walk @ block))
        block, edge = block @ turns[:, ::-1], float(np.clip(values[0], -0.5, 0.9999))
    return Spectrum(np.maximum(1 - values[::-1][:wanted], 0), block[:, :wanted] * scales[:, None])
