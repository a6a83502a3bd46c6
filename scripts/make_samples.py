"""Write the samples that are drawn at random or come with scikit-learn."""

from pathlib import Path

import numpy as np
import polars as pl
from sklearn import datasets

FOLDER = Path(__file__).resolve().parent.parent / "resources" / "samples"


def write_points(name: str, points: np.ndarray) -> None:
    pl.DataFrame(points.round(4), ["x", "y"]).write_csv(FOLDER / f"{name}.csv")


def write_survey() -> None:
    """Four kinds of grocery shopper, as Google Forms would export their answers."""
    rng, rows = np.random.default_rng(1), 600
    # Bargain hunters, keen cooks, the short of time, and the green-minded.
    persona = rng.choice(4, rows, p=[0.32, 0.26, 0.24, 0.18])

    def rated(scale: list[str], usual: list[float]) -> np.ndarray:
        steps = rng.normal(np.array(usual)[persona], 0.7).round().clip(1, len(scale)).astype(int)
        return np.where(rng.random(rows) < 0.02, "Don't know", np.array(scale)[steps - 1])

    def drawn(answers: list[str], chances: list[list[int]]) -> list[str]:
        shares = np.array(chances) / np.sum(chances, axis=1, keepdims=True)
        return [str(rng.choice(answers, p=shares[each])) for each in persona]

    opinions = {
        "Prices are too high": [4.7, 2.6, 3.0, 2.4],
        "I switch shops for a bargain": [4.5, 2.0, 1.7, 2.0],
        "I enjoy cooking": [2.8, 4.8, 1.6, 3.4],
        "Quality matters more than price": [1.8, 4.6, 3.2, 4.0],
        "Shopping takes too long": [2.4, 1.8, 4.7, 2.6],
        "I avoid plastic packaging": [2.0, 2.7, 1.9, 4.8],
    }
    habits = {
        "Use coupons": [4.4, 1.9, 1.8, 2.0],
        "Try a new recipe": [2.3, 4.5, 1.5, 3.0],
        "Buy ready meals": [2.5, 1.4, 4.5, 1.8],
        "Buy organic food": [1.4, 3.0, 2.2, 4.6],
    }
    agreement = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
    frequency = ["Never", "Rarely", "Sometimes", "Often", "Always"]
    shops = np.array(["Supermarket", "Discount store", "Market", "Online"])
    visits = np.array([[6, 9, 2, 1], [7, 1, 8, 2], [6, 2, 1, 9], [5, 1, 7, 3]])[persona] / 10
    minutes = np.cumsum(rng.integers(1, 60, rows)) * np.timedelta64(1, "m")
    answered = pl.Series((np.datetime64("2026-03-02T09:00") + minutes).astype("datetime64[ms]"))
    survey = {
        "Timestamp": answered.dt.to_string("%Y/%m/%d %H:%M:%S"),
        **{f"How far do you agree? [{q}]": rated(agreement, at) for q, at in opinions.items()},
        **{f"How often do you do this? [{q}]": rated(frequency, at) for q, at in habits.items()},
        "Where do you shop?": [", ".join(shops[rng.random(4) < chances]) for chances in visits],
        "Age": drawn(
            ["18-29", "30-44", "45-59", "60+"],
            [[2, 2, 3, 4], [1, 3, 4, 3], [4, 5, 2, 1], [5, 3, 2, 1]],
        ),
        "Gender": drawn(["Woman", "Man", "Prefer not to say"], [[26, 23, 1]] * 4),
        "Household income": drawn(
            ["Under $30,000", "$30,000 - $59,999", "$60,000 - $99,999", "$100,000 or more"],
            [[6, 4, 1, 1], [1, 3, 4, 3], [1, 2, 4, 5], [2, 3, 3, 2]],
        ),
    }
    pl.DataFrame(survey).write_csv(FOLDER / "survey.csv")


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

    write_survey()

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
