"""Nearest-neighbour connectivity, after Handl and Knowles (2005).

Do rows link up across a border as freely as they do inside its two groups?
Each row is linked to its nearest rows. Links follow a ring or a thread round its bends, where a
straight line between two centres would cross empty space and find a valley.
"""

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.partition import blocks, group_sums, squared_distances
from autok_gui.selection.evidence.moments import Moments, shortest_links
from autok_gui.selection.evidence.sketch import Sketch

FEWEST_ROWS = 1500
ROWS_FOR_GROUP = 40
MOST_ROWS = 3000


def nearest_neighbours(sample: Sketch, most_groups: int) -> Ints:
    """For each of the sketch's first rows, its nearest few among them."""
    count = int(np.clip(ROWS_FOR_GROUP * most_groups, FEWEST_ROWS, MOST_ROWS))
    points = sample.points[:count].astype(np.float32)
    each = min(max(3, int(np.log2(len(points))) - 1), len(points) - 1)
    links = np.empty((len(points), each), np.intp)
    for rows in blocks(len(points), len(points)):
        distances = squared_distances(points[rows], points)
        np.fill_diagonal(distances[:, rows], np.inf)
        links[rows] = distances.argpartition(each - 1, axis=1)[:, :each]
    return links


def border_connectivity(sample: Sketch, groups: Moments, links: Ints) -> Floats:
    """For the k − 1 busiest borders that join all groups: 0 if no link crosses, and 1 if as many
    cross it as cross the middle of one of its groups."""
    (count, each), k = links.shape, len(groups.means)
    labels = groups.labels[:count]
    reach = (sample.points[:count] - groups.means[labels]) @ groups.means.T
    facing = reach > reach[np.arange(count), labels][:, None]  # is in the half towards each group
    # A link that leaves its group is turned back on its own row, where it crosses nothing.
    inside = np.where(labels[links.T] == labels, links.T, np.arange(count))
    halving = (facing[inside] != facing).view(np.uint8).sum(axis=0, dtype=np.uint8)
    middle = group_sums(halving.astype(float), labels, k)
    across = np.bincount((labels[:, None] * k + labels[links]).ravel(), minlength=k * k)
    across = across.reshape(k, k)
    ratios = (across + across.T) / (np.minimum(middle, middle.T) + each)
    first, second = shortest_links(-ratios).T
    connectivity: Floats = np.minimum(ratios[first, second], 1)
    return connectivity
