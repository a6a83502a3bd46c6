"""A run of k-means as frames to play: rows pick a centre, then the centres move."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.insight.projection import Projection, principal_components
from autok_gui.methods.criterion import centre_spread
from autok_gui.methods.kmeans.steps import kmeans_steps
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import squared_lengths
from autok_gui.progress import Progress


class Move(Enum):
    START = auto()
    PICK = auto()
    SHIFT = auto()


@dataclass(frozen=True, eq=False)
class PlaybackFrame:
    move: Move
    iteration: int
    labels: Ints  # -1 at the start, before any row has picked
    paths: Floats  # places so far × centres × 2
    changed: int  # rows that have just picked another centre
    l1: float
    l2: float


@dataclass(frozen=True, eq=False)
class Playback:
    places: Floats  # of the watched rows, in two dimensions
    frames: tuple[PlaybackFrame, ...]
    converged: bool


def playback(points: Floats, k: int, options: FitOptions, progress: Progress) -> Playback:
    run = kmeans_steps(points, k, options, progress)
    watched = points[run.rows]
    width = points.shape[1]
    as_it_is = Projection(np.zeros(width), np.eye(width, 2), np.ones(2))
    projection = principal_components(watched) if width > 2 else as_it_is
    paths = np.array([projection.apply(step.centres) for step in run.steps])
    labels: Ints = np.full(len(watched), -1)
    frames = [PlaybackFrame(Move.START, 0, labels, paths[:1], 0, np.nan, np.nan)]
    for done, step in enumerate(run.steps):
        progress.check()
        so_far, l2 = paths[: done + 1], centre_spread(step.centres)
        if done:
            l1 = float(squared_lengths(watched - step.centres[labels]).sum())
            frames.append(PlaybackFrame(Move.SHIFT, done, labels, so_far, 0, l1, l2))
        changed, labels = int(np.count_nonzero(step.labels != labels)), step.labels
        frames.append(PlaybackFrame(Move.PICK, done + 1, labels, so_far, changed, step.inertia, l2))
    places = projection.apply(watched)
    if width == 1:  # spread the rows, which would otherwise hide each other
        places[:, 1] = np.ptp(places) * np.random.default_rng(0).uniform(-0.15, 0.15, len(places))
    return Playback(places, tuple(frames), run.converged)
