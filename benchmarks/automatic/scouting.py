"""Fit the scout to foresee when the full search would give natural groups.

python -m benchmarks.automatic.scouting FOLDER... --everyday FOLDER... [--cache FOLDER] [--write]

The first folders hold labelled sets, as for `benchmarks.automatic`. The others hold any tables.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from autok_gui.analysis.pipeline import units_of
from autok_gui.analysis.settings import Settings
from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.features.options import PrepareOptions
from autok_gui.features.prepare import prepare
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import FitOptions
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.selection.automatic import natural_groups
from autok_gui.selection.model_search import ModelSearch
from autok_gui.selection.natural import CONVINCING
from autok_gui.selection.network import WEIGHTS_FOLDER, Network
from autok_gui.selection.sampled_sweep import sample_sweep
from autok_gui.selection.scout import MOST_ROWS, is_always_searched, probe_signals
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table
from autok_gui.tables.table import Table
from benchmarks.automatic.cases import CROWDS, Source, generator_for, sources
from benchmarks.automatic.training import Plan, save, train
from benchmarks.automatic.weights import with_bar
from benchmarks.common import print_table
from benchmarks.generator_parts import between

EVERYDAY = "everyday"
PLAN = Plan(members=4, units=16, steps=500, decay=0.004, noise=0.15)
FOLDS = 5
CLOSE_CALL = 0.05  # in merit below the bar: either answer would do, so these teach nothing
PLAIN = CONVINCING + 0.1
MISSED = 0.01  # the share of tables with plain natural groups that may go unsearched


@dataclass(frozen=True)
class Case:
    name: str
    kind: str
    family: str
    draw: Callable[[], Dataset]


@dataclass(frozen=True)
class Searched:
    case: Case
    signals: dict[str, Floats]
    merit: float  # of the natural groups that the full search finds


def cases(labelled: list[Path], everyday: list[Path], rounds: int) -> Iterator[Case]:
    for each in sources(labelled, rounds):
        yield Case(each.name, each.kind, each.family, partial(_drawn, each))
    for turn in range(rounds // 2 + 1):
        for path in (path for folder in everyday for path in sorted(folder.iterdir())):
            name = f"{EVERYDAY}-{path.name}-{turn}"
            kind = f"{EVERYDAY}, cut" if turn else EVERYDAY
            yield Case(name, kind, path.name, partial(_cut, path, name if turn else None))


def _drawn(source: Source) -> Dataset:
    """Some drawings get a third column, since the scout never sees a flat table."""
    dataset, rng = source.draw().features().dataset, generator_for(source.name)
    if dataset.points.shape[1] != 2 or source.kind == CROWDS or rng.random() < 0.7:
        return dataset
    flat = dataset.points[sample_rows(len(dataset), 2 * MOST_ROWS)]
    third = flat @ rng.normal(size=2) + rng.normal(0, rng.uniform(0.02, 0.4), len(flat))
    return Dataset.of(np.column_stack([flat, third / third.std()]))


@cache
def _read(path: Path) -> tuple[Table, PrepareOptions]:
    units = units_of(read_table(path, ReadOptions(), Progress()), Settings(), Progress())
    return units.table, Settings().preparation(units)


def _cut(path: Path, name: str | None) -> Dataset:
    """Some of the rows and columns, unless it has no name."""
    table, options = _read(path)
    if name is None:
        return prepare(table, options, Progress()).dataset
    rng, columns = generator_for(name), options.columns or ()
    if len(columns) > 3:
        kept = sorted(rng.permutation(len(columns))[: between(rng, 3, len(columns))])
        options = replace(options, columns=tuple(columns[at] for at in kept))
    dataset = prepare(table, options, Progress()).dataset
    return dataset.take(np.sort(rng.permutation(len(dataset))[: between(rng, 60, MOST_ROWS)]))


def searched(case: Case, cache_folder: Path | None) -> Searched | None:
    """None for a table that the scout never judges."""
    kept = cache_folder / case.name if cache_folder else None
    try:
        dataset = case.draw()
        if is_always_searched(dataset):
            return None
        if case.kind == CROWDS:
            merit = 0.0
        else:
            merit = float(kept.read_text()) if kept and kept.exists() else _merit(dataset)
    except UserError:
        return None
    if kept:
        kept.write_text(str(merit))
    sample = FitSample(dataset.take(sample_rows(len(dataset), MOST_ROWS)), 0, Progress())
    return Searched(case, probe_signals(sample), merit)


def _merit(dataset: Dataset) -> float:
    options, progress = FitOptions(KMeans.key), Progress()
    partitions = fit_kmeans(dataset.points, options, progress).partitions
    found = sample_sweep(dataset, partitions, options.seed, progress)
    search = ModelSearch(found.sample, found.labels, found.ranking, options, None)
    natural = natural_groups(found, search, search.winner())
    return 0.0 if natural.is_obvious else natural.merit


def fit_scout(tables: Sequence[Searched]) -> Network:
    """The log-odds for a table are the log of the sum of its probes' odds."""
    tables = [each for each in tables if not 0 < CONVINCING - each.merit < CLOSE_CALL]
    targets = np.array([each.merit >= CONVINCING for each in tables])
    probes = np.array([len(each.signals["rows"]) for each in tables])

    def gradient(chosen: Ints, scores: Floats) -> Floats:
        counts, odds = probes[chosen], np.exp(scores.clip(-30, 30))
        totals = np.add.reduceat(odds, np.cumsum(counts) - counts)
        slopes: Floats = ((totals / (1 + totals) - targets[chosen]) / totals).repeat(counts) * odds
        return slopes

    return train([each.signals for each in tables], gradient, PLAN)


def odds_when_left_out(tables: Sequence[Searched]) -> Floats:
    families = sorted({each.case.family for each in tables})
    np.random.default_rng(0).shuffle(families)
    folds = np.array([families.index(each.case.family) % FOLDS for each in tables])
    scouts = [
        fit_scout([each for each, own in zip(tables, folds, strict=True) if own != fold])
        for fold in range(FOLDS)
    ]
    pairs = zip(tables, folds, strict=True)
    return np.array([np.logaddexp.reduce(scouts[at].scores(each.signals)) for each, at in pairs])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--everyday", nargs="+", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--cache", type=Path, help="keeps what the full search found")
    parser.add_argument("--write", action="store_true", help="replace the weights in resources/")
    given = parser.parse_args()
    if given.cache:
        given.cache.mkdir(parents=True, exist_ok=True)
    with threadpool_limits(1):
        listed = cases(given.folders, given.everyday, given.rounds)
        tables = [found for each in listed if (found := searched(each, given.cache))]
        odds, merits = odds_when_left_out(tables), np.array([each.merit for each in tables])
        kinds = np.array([each.case.kind for each in tables])
        bar = float(np.quantile(odds[merits >= PLAIN], MISSED))
        parts = {
            "Plain natural groups": merits >= PLAIN,
            "Natural groups that only just convince": (merits >= CONVINCING) & (merits < PLAIN),
            "Everyday tables": kinds == EVERYDAY,
            "Single populations": kinds == CROWDS,
        }
        rows = ([name, at.sum(), f"{(odds[at] > bar).mean():.0%}"] for name, at in parts.items())
        print_table(["Left out in turn", "Tables", "Searched"], rows)
        if given.write:
            save(with_bar(fit_scout(tables), bar), WEIGHTS_FOLDER / "scout.json")


if __name__ == "__main__":
    main()
