"""The tables to learn from: generated ones, and labelled ones both whole and cut in many ways."""

import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
import polars as pl
from numpy.random import Generator

from autok_gui.arrays import Ints, sample_rows
from autok_gui.features.matrix import Features
from autok_gui.features.options import PrepareOptions
from autok_gui.features.prepare import prepare
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table
from benchmarks.automatic import drawings, offices
from benchmarks.automatic.crowds import crowd, short_crowd
from benchmarks.automatic.specimens import specimens, with_near_copies
from benchmarks.generator import FAMILIES, NOISE
from benchmarks.generator_parts import Drawn, between

GENERATED = "generated"
SPECIMENS = "specimens"  # generated too, but as hard as real tables
CROWDS = "crowds"
MOST_ROWS = 2500  # of a generated table; the sample that Automatic takes is about as long
GROUPED: dict[str, Callable[[Generator], Drawn]] = {
    **{name: draw for name, draw in FAMILIES.items() if name != "single"},
    **{
        draw.__name__: draw
        for draw in (
            *(drawings.concentric, drawings.stripes, drawings.spirals, drawings.classic),
            *(drawings.touching, drawings.lattice, offices.patients),
            *(offices.personas, offices.ticks, offices.classes, offices.measures_and_categories),
            *(offices.customers, offices.months, offices.small_group, offices.body_sizes),
            *(offices.wide, offices.handwriting, offices.few_columns, offices.faint, offices.kinds),
        )
    },
    **{f"scene-{turn}": drawings.scene for turn in range(4)},  # they vary the most
    **{f"cluttered-{turn}": drawings.cluttered for turn in range(2)},
    **{f"head-counts-{turn}": offices.head_counts for turn in range(2)},
    **{f"shoppers-{turn}": offices.shoppers for turn in range(2)},
}
OVERLAPPING: dict[str, Callable[[Generator], Drawn]] = {
    **{f"specimens-{turn}": specimens for turn in range(100)},
    **{f"near-copies-{turn}": with_near_copies for turn in range(25)},
}
UNGROUPED: dict[str, Callable[[Generator], Drawn]] = {
    **{f"crowd-{turn}": crowd for turn in range(36)},
    **{f"short-crowd-{turn}": short_crowd for turn in range(14)},
}
# Sets that are drawn from the same source, and must be left out together.
SAME_FAMILY = {"complex": "cluto", "ring": "target"}


@dataclass(frozen=True)
class Labelled:
    cells: pl.DataFrame
    references: Ints  # references × rows, with NOISE for none

    @property
    def ks(self) -> set[int]:
        return {len(np.unique(each[each != NOISE])) for each in self.references}

    def features(self) -> Features:
        kinds = {True: Kind.NUMBER, False: Kind.CATEGORY}
        columns = tuple(Column(each.name, kinds[each.dtype.is_numeric()]) for each in self.cells)
        options = PrepareOptions(tuple(self.cells.columns))
        return prepare(Table("drawn", self.cells, columns), options, Progress())


@dataclass(frozen=True)
class Source:
    name: str
    kind: str  # GENERATED, SPECIMENS, CROWDS or the name of the set's folder
    family: str
    whole: bool  # a labelled set as it stands
    draw: Callable[[], Labelled]


def sources(folders: list[Path], rounds: int) -> Iterator[Source]:
    """Each round has one table of every generated family, and one cut of each real table."""
    paths = [path for folder in folders for path in sorted(folder.glob("*.csv*"))]
    for turn in range(rounds):
        for path in paths:
            # Sets in two or three columns vary less from cut to cut.
            if turn % 3 == 0 or _read(path).cells.width > 3:
                name = f"{path.parent.name}-{path.name.split('.')[0]}-{turn}"
                draw = partial(_cut, path, name) if turn else partial(_read, path)
                yield Source(name, path.parent.name, _family(path), turn == 0, draw)
        for kind, drawers in ((GENERATED, GROUPED), (SPECIMENS, OVERLAPPING), (CROWDS, UNGROUPED)):
            for family, drawer in drawers.items():
                name = f"{family}-{turn}"
                yield Source(name, kind, family, False, partial(_generate, drawer, name))


def _family(path: Path) -> str:
    """sipu_s1 and sipu_s2 are one family, as are uci_wine, wine and wine27."""
    stem = re.sub(r"^(fcps|graves|other|sipu|uci|wut)_", "", path.name)
    word = re.findall("[a-z]+", stem)[0]
    return SAME_FAMILY.get(word, word)


def generator_for(name: str) -> Generator:
    return np.random.default_rng(zlib.crc32(name.encode()))


def _generate(drawer: Callable[[Generator], Drawn], name: str) -> Labelled:
    values, labels = drawer(generator_for(name))
    rows = sample_rows(len(values), MOST_ROWS)
    cells = pl.DataFrame(values[rows].astype(float), orient="row").fill_nan(None)
    worded = [each.name for each in cells if (each >= offices.FIRST_LEVEL).all()]
    cells = cells.with_columns(pl.col(worded).cast(pl.Int64).cast(pl.String))
    return Labelled(cells, np.atleast_2d(labels)[:, rows])


@cache
def _read(path: Path) -> Labelled:
    cells = pl.read_csv(path, infer_schema_length=None)
    references = cells.select("^reference.*$").to_numpy().T - 1
    return Labelled(cells.select(r"^x\d+$").cast({pl.Int64: pl.Float64}), references)


def _cut(path: Path, name: str) -> Labelled:
    """Some of the classes, in uneven numbers, on some of the columns or at another angle."""
    whole, rng = _read(path), generator_for(name)
    labels = whole.references[rng.integers(len(whole.references))]
    classes = rng.permutation(np.unique(labels[labels != NOISE]))
    if rng.random() < 0.7:
        classes = classes[: rng.integers(2, min(len(classes), 12) + 1)]
    chances = np.zeros(labels.max() + 2)
    chances[classes] = rng.uniform(0.25 if rng.random() < 0.4 else 0.95, 1, len(classes))
    chances[NOISE] = chances.max()
    rows = np.flatnonzero(rng.random(len(labels)) < chances[labels] / chances.max())
    cells, flat = whole.cells, whole.cells.width <= 3
    most = MOST_ROWS if flat else between(rng, 40 * len(classes), 200 * len(classes))
    rows = np.sort(rng.permutation(rows)[:most])
    if flat:
        turn = np.linalg.qr(rng.normal(size=(cells.width, cells.width))).Q
        cells = pl.DataFrame((cells.to_numpy() - cells.mean().to_numpy()) @ turn, orient="row")
    elif rng.random() < 0.6:
        kept = rng.integers(max(3, cells.width // 3), cells.width + 1)
        cells = cells[:, np.sort(rng.permutation(cells.width)[:kept]).tolist()]
    cells = cells[rows].select(each for each in cells[rows] if each.drop_nulls().n_unique() > 1)
    references = whole.references[:, rows]
    split = [len(np.unique(each[each != NOISE])) > 1 for each in references]
    return Labelled(cells, references[split])
