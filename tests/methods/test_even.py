import json

import numpy as np
import polars as pl
import pytest
from scipy.optimize import linear_sum_assignment

from autok_gui.cli.main import main
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import squared_distances
from autok_gui.progress import Progress
from autok_gui.selection.fitting import fit


def towns(count):
    """A city, a town and a village."""
    rng = np.random.default_rng(0)
    places = np.array([[0, 0], [6, 1], [2, 8]])[rng.choice(3, count, p=[0.7, 0.2, 0.1])]
    return rng.normal(places)


@pytest.mark.parametrize("count", [31, 90, 400])
def test_sizes_differ_by_at_most_one(count):
    for each in fit(Dataset.of(towns(count)), FitOptions("even", k_max=6), Progress()).partitions:
        assert np.ptp(each.sizes) <= 1


def test_no_even_sharing_out_among_those_centres_is_tighter():
    points = towns(90)
    (found,) = fit(Dataset.of(points), FitOptions("even", k_min=3, k_max=3), Progress()).partitions
    costs = squared_distances(points, found.model.centres)
    seats = costs.repeat(30, axis=1)
    best = seats[linear_sum_assignment(seats)].sum()
    assert costs[np.arange(90), found.labels].sum() == pytest.approx(best)


def test_totals_are_even_with_the_largest_account_and_a_project_gives_them_back(tmp_path, capsys):
    sales = np.random.default_rng(1).lognormal(5, 1, 400).round()
    points = towns(400)
    sales[0], points[0] = sales.sum() / 8, (900, 900)
    shops = pl.DataFrame({"East": points[:, 0], "North": points[:, 1], "Sales": sales})
    shops.write_csv(table := tmp_path / "t.csv")
    asked = ["--columns", "East,North", "--even-total", "Sales", "--k", 4, "--k-max", 4, "--json"]
    files = ["--out", tmp_path / "a.csv", "--save", tmp_path / "p.autok"]
    assert main(list(map(str, ["cluster", table, *asked, *files]))) == 0
    told = " ".join(each["text"] for each in json.loads(capsys.readouterr().out)["notices"])
    assert "The cost of evenness" in told and "not quite even" not in told
    first = pl.read_csv(tmp_path / "a.csv")
    totals = first.group_by("Cluster").agg(pl.sum("Sales"))["Sales"].to_numpy()
    assert totals / sales.sum() == pytest.approx([0.25] * 4, abs=0.012)

    again = ["assign", tmp_path / "p.autok", table, "--out", tmp_path / "b.csv"]
    assert main(list(map(str, again))) == 0
    assert pl.read_csv(tmp_path / "b.csv")["Cluster"].equals(first["Cluster"])


def test_rows_that_are_alike_stay_together_and_that_is_said(tmp_path, capsys):
    pl.DataFrame({"Mark": [1.5] * 40 + [4.5, 7.5] * 10}).write_csv(tmp_path / "t.csv")
    assert main(["cluster", str(tmp_path / "t.csv"), "--method", "even", "--k", "2"]) == 0
    assert "not quite even" in capsys.readouterr().out
