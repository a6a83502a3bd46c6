"""The sheets of figures in an exported workbook."""

import numpy as np
import openpyxl
import polars as pl
import pytest

from autok_gui.cli.main import main


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """Two groups of 40 people, of whom 10 and 30 left, and a group of two."""
    folder, rng = tmp_path_factory.mktemp("figures"), np.random.default_rng(0)
    kind = np.repeat([0, 1, 2], [40, 40, 2])
    left = np.arange(82) % 4 < np.array([1, 3, 0])[kind]
    columns = {name: rng.normal(np.array(means)[kind], 1).round(1) for name, means in
               (("age", [30, 50, 70]), ("height", [160, 180, 150]))}  # fmt: skip
    pl.DataFrame(columns | {"Churn": np.where(left, "Yes", "No")}).write_csv(folder / "in.csv")
    fit = ["--method", "kmeans", "--k", "3", "--keep-extremes", "--outcome", "Churn"]
    assert main(["cluster", str(folder / "in.csv"), *fit, "--out", str(folder / "out.xlsx")]) == 0
    return openpyxl.load_workbook(folder / "out.xlsx")


def test_groups_lead_with_the_outcome_and_its_interval(book):
    head, *lines = book["Groups"].values
    at = head.index("Churn")
    rates = sorted(line[at : at + 3] for line in lines[:2])
    # Wilson's intervals for 10 and 30 of 40.
    assert rates == [
        pytest.approx((0.25, 0.1419, 0.4019), abs=1e-4),
        pytest.approx((0.75, 0.5981, 0.8581), abs=1e-4),
    ]


def test_a_group_of_two_people_gets_no_figures(book):
    *_, smallest = book["Groups"].values
    assert smallest[2] == 2
    assert not any(smallest[4:])
    assert not any(str(heading).startswith("3.") for heading in next(book["Profiles"].values))
    assert {line[1] for line in list(book["Differences"].values)[1:]} == {1, 2}
