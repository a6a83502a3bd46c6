"""Small tables with known groups, for the tests of what is said about them."""

import numpy as np
import polars as pl

from autok_gui.insight.naming import suggested_names
from autok_gui.insight.profiling.table import profile
from autok_gui.insight.wording import sentences
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table

HALVES = np.repeat([0, 1], 100)


def table_of(cells, **columns):
    frame = pl.DataFrame(cells, nan_to_null=True)
    kinds = {n: Kind.NUMBER if frame[n].dtype.is_numeric() else Kind.CATEGORY for n in cells}
    described = [Column(**{"name": n, "kind": kinds[n], **columns.get(n, {})}) for n in cells]
    return Table("t", frame, tuple(described))


def profile_of(labels, cells, *, used=None, aside=None, weight=None, **columns):
    table, used = table_of(cells, **columns), tuple(cells) if used is None else used
    return profile(table, labels, int(labels.max()) + 1, used, Progress(), aside, weight)


def around(centres, labels=HALVES, spread=1.0, seed=0):
    """Noise that leaves each group's mean exactly at its centre."""
    noise = np.random.default_rng(seed).normal(0, spread, len(labels))
    noise -= (np.bincount(labels, noise) / np.bincount(labels))[labels]
    return np.array(centres)[labels] + noise


def names_of(profile):
    return tuple(name.text for name in suggested_names(profile))


def describe(profile, label):
    return " ".join(sentences(profile, label))
