"""Write the samples that are drawn at random or come with scikit-learn."""

from pathlib import Path

import numpy as np
import polars as pl
from sklearn import datasets

FOLDER = Path(__file__).resolve().parent.parent / "resources" / "samples"


def write_points(name: str, points: np.ndarray) -> None:
    pl.DataFrame(points.round(4), ["x", "y"]).write_csv(FOLDER / f"{name}.csv")


def main() -> None:
    rng = np.random.default_rng(0)
    centres = [(3, 0), (0, 3), (6, 3), (3, 6)]
    write_points("four_blobs", np.vstack([rng.normal(at, 0.5, (100, 2)) for at in centres]))
    write_points("twenty_points", np.vstack([rng.normal(at, 1, (10, 2)) for at in (3, 7)]))
    write_points("moons", datasets.make_moons(1000, noise=0.07, random_state=0)[0])
    write_points("circles", datasets.make_circles(1000, factor=0.5, noise=0.05, random_state=0)[0])
    corners = [[1, 1], [-1, -1], [1, -1]]
    blobs, _ = datasets.make_blobs(300, centers=corners, cluster_std=0.5, random_state=0)
    write_points("three_blobs", blobs)

    iris = datasets.load_iris()
    flowers = pl.DataFrame(iris.data, iris.feature_names)
    flowers.with_columns(species=iris.target_names[iris.target]).write_csv(FOLDER / "iris.csv")

    digits = datasets.load_digits()
    words = np.array(
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    )
    pictures = pl.DataFrame(digits.data.astype(int), digits.feature_names)
    pictures.insert_column(0, pl.Series("digit", words[digits.target]))
    pictures.write_csv(FOLDER / "digits.csv")
    pictures.head(20).write_csv(FOLDER / "twenty_digits.csv")


if __name__ == "__main__":
    main()
