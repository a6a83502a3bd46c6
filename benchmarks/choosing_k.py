"""How often AutoK and the usual rules find a reference k, all on the same fits.

python -m benchmarks.choosing_k [FOLDER] [--tables N] [--first-seed N]

FOLDER holds CSV files, gzipped or not, with the columns x1, x2... and one or more columns of
labels whose names start with "reference", where 0 is noise. Without it, tables are generated.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import adjusted_rand_score

from autok_gui.arrays import Floats, sample_rows
from autok_gui.features.options import PrepareOptions
from autok_gui.features.prepare import prepare
from autok_gui.insight.scores import Score, score_table
from autok_gui.methods.criterion import lowest_k
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import FitOptions
from autok_gui.methods.results import Fitted, Partition, Verdict
from autok_gui.progress import Progress
from autok_gui.selection.automatic import decide
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table
from benchmarks.common import print_table
from benchmarks.generator import NOISE, Case, generate

# Below this ARI at a reference k, k-means cannot find the groups, whatever k it is given.
WITHIN_REACH = 0.6
SCORED_ROWS = 5000


@dataclass(frozen=True)
class Swept:
    points: Floats
    partitions: tuple[Partition, ...]
    ks: set[int]  # the references'
    ari: dict[int, float]  # by k, with the closest reference

    @property
    def within_reach(self) -> bool:
        return any(self.ari.get(k, 0) >= WITHIN_REACH for k in self.ks)


def sweep(case: Case) -> Swept:
    cells = pl.DataFrame(case.values.astype(float), orient="row").fill_nan(None)
    table = Table(case.family, cells, tuple(Column(name, Kind.NUMBER) for name in cells.columns))
    features = prepare(table, PrepareOptions(), Progress())
    partitions = fit_kmeans(features.points, FitOptions(k_max=case.k_max), Progress()).partitions
    ari = dict.fromkeys((partition.k for partition in partitions), -1.0)
    for reference in case.references:
        truth = reference[features.rows]
        rows = np.flatnonzero(truth != NOISE)
        rows = rows[sample_rows(len(rows), SCORED_ROWS)]
        for each in partitions:
            ari[each.k] = max(ari[each.k], adjusted_rand_score(truth[rows], each.labels[rows]))
    return Swept(features.points, partitions, case.ks, ari)


def read_cases(folder: Path) -> Iterator[Case]:
    for path in sorted(folder.glob("*.csv*")):
        cells = pl.read_csv(path, infer_schema_length=None)
        references = cells.select("^reference.*$").to_numpy().T - 1
        yield Case(path.name, cells.select(r"^x\d+$").to_numpy(), tuple(references))


def usual_choices(swept: Swept) -> dict[str, int | None]:
    preferred = score_table(swept.points, swept.partitions, Progress()).preferred
    l1 = np.array([partition.l1 for partition in swept.partitions])
    below_chord = np.linspace(l1[0], l1[-1], len(l1)) - l1
    return {
        "α = 0.5": lowest_k(swept.partitions, 0.5),
        "Knee of L1": swept.partitions[int(below_chord.argmax())].k,
        "Silhouette": preferred[Score.SILHOUETTE],
        "Calinski-Harabasz": preferred[Score.CALINSKI_HARABASZ],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--tables", type=int, default=320)
    parser.add_argument("--first-seed", type=int, default=100_000, help="tuning starts at 0")
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.tables)
    results, verdicts = defaultdict(list), defaultdict(Counter)
    for case in read_cases(given.folder) if given.folder else map(generate, seeds):
        swept = sweep(case)
        fitted = Fitted(FitOptions(KMeans.key), swept.partitions)
        _, (judged,) = decide(Dataset.of(swept.points), fitted, fitted.options, None, Progress())
        found = judged.recommendation
        if case.ks == {1}:
            kind = "One population"
        elif given.folder or swept.within_reach:
            kind = "Groups"
            for rule, k in ({"AutoK": found.k} | usual_choices(swept)).items():
                results[rule].append((k in case.ks, swept.ari.get(k, 0)))
        else:
            kind = "Groups that k-means cannot find"
        verdicts[kind][found.verdicts[found.k]] += 1
    print_table(
        ["Rule", "Right k", "Mean ARI"],
        (
            [rule, f"{sum(hit for hit, _ in rows)} of {len(rows)}", f"{np.mean(rows, 0)[1]:.3f}"]
            for rule, rows in results.items()
        ),
    )
    print()
    print_table(
        ["Tables", *Verdict],
        ([kind, *(seen[v] for v in Verdict)] for kind, seen in verdicts.items()),
    )


if __name__ == "__main__":
    main()
