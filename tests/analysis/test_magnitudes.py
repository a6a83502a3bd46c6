import json

import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.assigning.magnitudes import mismatch
from autok_gui.cli.main import main
from autok_gui.progress import Progress
from autok_gui.project.archive import save_project

MEDIANS = np.array([40, 900, 20_000])


def spending(rng, count, spread):
    labels = rng.integers(3, size=count)
    return MEDIANS[labels] * rng.lognormal(0, spread, count), labels


@pytest.mark.parametrize("spread", [0.2, 1.0])
@pytest.mark.parametrize("count", [1, 3, 12, 40, 400])
def test_a_few_rows_or_one_group_raise_no_alarm(spread, count):
    rng = np.random.default_rng(count)
    original, labels = spending(rng, 2_000, spread)
    new, groups = spending(rng, 2_000, spread)
    for chosen in (new, 1.2 * new, *(new[groups == group] for group in range(3))):
        assert mismatch("spend", original, labels, chosen[:count]) is None


@pytest.mark.parametrize("factor", [0.001, 1 / 12, 100])
def test_a_rescaled_column_is_found_though_it_overlaps_the_original(factor):
    rng = np.random.default_rng(0)
    original, labels = spending(rng, 2_000, 1.0)
    assert mismatch("spend", original, labels, factor * spending(rng, 300, 1.0)[0])


def test_pounds_for_kilograms_are_found():
    rng = np.random.default_rng(0)
    kilograms = rng.normal(70, 9, 1_030)
    assert mismatch("weight", kilograms[30:], np.zeros(1_000, int), 2.2 * kilograms[:30])


def test_income_in_thousands_is_refused_until_confirmed(analysed, tmp_path, capsys):
    analysis = analysed("customers")
    project, new, out = tmp_path / "p.autok", tmp_path / "new.csv", tmp_path / "out.csv"
    save_project(analysis, project, Progress())
    income = pl.Series("income", analysis.table.numbers("income") / 1000, nan_to_null=True)
    analysis.table.cells.with_columns(income).head(300).write_csv(new)
    command = ["assign", str(project), str(new), "--out", str(out), "--json"]

    assert main(command) == 2
    said = capsys.readouterr().err
    assert "“income”" in said and "“spend”" not in said and "--accept-units" in said
    assert not out.exists()
    assert main([*command, "--accept-units"]) == 0
    assert json.loads(capsys.readouterr().out)["notices"][0]["code"] == "units_confirmed"
