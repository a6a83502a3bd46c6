"""The k-means sweep beside scikit-learn with ten starts and faiss with its defaults.

python -m benchmarks.sweep [--seed N] [CASE ...]

scikit-learn can need minutes for `million`, `wide`, `short`, `categories` and `many`, so those run
only when they are named.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass

import faiss
import numpy as np
from sklearn.cluster import KMeans

from autok_gui.arrays import Floats
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import nearest, squared_lengths
from autok_gui.progress import Progress
from benchmarks.common import eight_blobs, print_table, timed


@dataclass(frozen=True)
class Case:
    title: str
    make: Callable[[int], Floats]
    k_max: int = 20
    slow: bool = False


def one_hot_categories(seed: int) -> Floats:
    answers = np.random.default_rng(seed).integers(5, size=(2000, 100))
    return np.eye(5)[answers].reshape(len(answers), -1)


CASES = {
    "small": Case("400 × 10", lambda seed: eight_blobs(400, 10, seed)),
    "medium": Case("100,000 × 10", lambda seed: eight_blobs(100_000, 10, seed)),
    "column": Case("100,000 × 1", lambda seed: eight_blobs(100_000, 1, seed)),
    "offset": Case("100,000 × 2, offset by 10⁹", lambda seed: eight_blobs(100_000, 2, seed) + 1e9),
    "repeats": Case("100,000 × 3, whole numbers", lambda seed: eight_blobs(100_000, 3, seed) // 1),
    "million": Case("1,000,000 × 10", lambda seed: eight_blobs(1_000_000, 10, seed), slow=True),
    "wide": Case("100,000 × 200", lambda seed: eight_blobs(100_000, 200, seed), slow=True),
    "short": Case("500 × 5,000", lambda seed: eight_blobs(500, 5000, seed), slow=True),
    "categories": Case("2,000 × 100 categories", one_hot_categories, slow=True),
    "many": Case("30,000 × 10", lambda seed: eight_blobs(30_000, 10, seed), 100, slow=True),
}


def faiss_sweep(points: Floats, ks: range) -> list[Floats]:
    """Like the others, it labels every row at every k."""
    narrow, centres = points.astype(np.float32), []
    for k in ks:
        # The minimum only silences a warning about small tables.
        model = faiss.Kmeans(points.shape[1], k, min_points_per_centroid=1)
        model.train(narrow)
        model.assign(narrow)
        centres.append(model.centroids.astype(float))
    return centres


def l1_of(points: Floats, centres: Floats) -> float:
    return float(squared_lengths(points - centres[nearest(points, centres)]).sum())


def measure(case: Case, seed: int) -> list[str]:
    points, ks = case.make(seed), range(2, case.k_max + 1)
    options = FitOptions(k_max=case.k_max)
    ours, fitted = timed(lambda: fit_kmeans(points, options, Progress()), repeats=3)
    quick, centres = timed(lambda: faiss_sweep(points, ks), repeats=3)
    careful, best = timed(
        lambda: np.array([KMeans(k, n_init=10, random_state=0).fit(points).inertia_ for k in ks])
    )
    ratios = [partition.l1 for partition in fitted.partitions] / best
    return [
        f"{case.title}, k to {case.k_max}",
        f"{ours:.3f} s",
        f"{careful / ours:.0f}×",
        f"{quick / ours:.1f}×",
        f"{ratios.max():.4f}",
        f"{ratios.mean():.4f}",
        f"{([l1_of(points, one) for one in centres] / best).max():.2f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    names = arguments.cases or [name for name, case in CASES.items() if not case.slow]
    header = ["Table", "Sweep", "Speed against scikit-learn", "Speed against faiss"]
    header += ["Worst L1 against scikit-learn", "Mean L1", "faiss's worst L1"]
    print_table(header, (measure(CASES[name], arguments.seed) for name in names))


if __name__ == "__main__":
    main()
