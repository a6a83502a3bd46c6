import numpy as np
import polars as pl
import pytest

from autok_gui.tables.columns.edits import read_like
from autok_gui.tables.kind import Kind


def column_of(read, name, odd, usual=("1.5", "2.25", "0.75", "3.5")):
    cells = [*usual, odd, odd] * 3
    table = read(f"Sample;{name}\n" + "".join(f"S{at:02};{c}\n" for at, c in enumerate(cells)))
    assert table.column(name).kind is Kind.NUMBER
    return table.numbers(name)[len(usual)], [notice.code for notice in table.notices]


@pytest.mark.parametrize(
    ("name", "odd"),
    [
        *(("Result", each) for each in ("<LOD", "< LOQ", "BDL", "Not detected", "불검출")),
        ("Cd", "ND"),
        ("Nitrate (mg/L)", "n.d."),
        ("online_spend", "-"),
        ("매출액", "-"),
    ],
)
def test_marks_for_nothing_are_zero_and_a_notice_says_so(read, name, odd):
    assert column_of(read, name, odd) == (0, ["read_as_zero"])


@pytest.mark.parametrize(
    ("name", "odd"), [("Income", "ND"), ("Lead time", "ND"), ("Sales rank", "-"), ("Sales", "n/a")]
)
def test_the_same_marks_elsewhere_are_missing(read, name, odd):
    assert np.isnan(column_of(read, name, odd)[0])


def test_a_dash_beside_real_zeros_is_missing(read):
    assert np.isnan(column_of(read, "Sales", "-", ("0", "12.5", "7.25", "3.5"))[0])


def test_limits_show_that_nd_is_no_gap(read):
    value, codes = column_of(read, "Result", "ND", ("<0.05", "0.25", "1.75", "3.5"))
    assert value == 0 and {*codes} == {"read_as_zero", "limits_used"}


def test_new_rows_read_a_dash_as_the_original_did(read):
    lines = [f"S{at:02},{'-' if at < 3 else at + 0.5}\n" for at in range(60)]
    original, new = (read("Shop,Sales\n" + "".join(lines[:count])) for count in (60, 12))
    assert new.numbers("Sales")[0] == 0
    alike = read_like(new, "Sales", original, "Sales")
    assert np.isnan(alike.numbers("Sales")[0]) and not alike.notices


def pivot(summary):
    lines = ["Row Labels,Tea,Pots,Gifts,Grand Total"]
    for at in range(12):
        cells = [10.5 * at + 3 + place if (at + place) % 3 else None for place in range(3)]
        total = summary([cell for cell in cells if cell])
        lines.append(",".join([f"Shop {chr(65 + at)}", *(str(c or "") for c in cells), str(total)]))
    return "\n".join(lines)


def test_the_blanks_of_a_pivot_table_of_sums_are_zero_and_its_total_only_describes(read):
    table = read(pivot(sum))
    assert table.numbers("Tea")[0] == 0 and table.column("Tea").missing == 0
    assert table.default_columns() == ("Tea", "Pots", "Gifts")


def test_those_of_a_pivot_table_of_averages_are_not(read):
    assert np.isnan(read(pivot(np.mean)).numbers("Tea")[0])


def baskets(names, gaps, total=None, money=""):
    """300 shoppers of three kinds, each of whom skips another two of the departments."""
    rng = np.random.default_rng(0)
    spent = rng.lognormal(4, 0.4, (300, len(names))).round(2)
    skipped = (np.arange(300)[:, None] + np.arange(len(names))) % 3 == 0
    blank = {"skipped": skipped, "random": rng.random(spent.shape) < 0.3}
    blank |= {"few": rng.random(spent.shape) < 0.03, "whole rows": skipped[:, [0] * len(names)]}
    spent[blank[gaps]] = 0
    columns = {"Shopper": [f"S{at:03}" for at in range(300)], "Age": rng.integers(18, 80, 300)}
    columns |= {total: spent.sum(axis=1).round(2)} if total else {}
    for name, values in zip(names, spent.T, strict=True):
        columns[name] = [f"{money}{value}" if value else None for value in values]
    return pl.DataFrame(columns).write_csv()


DEPARTMENTS = ("Wine", "Meat", "Baby", "Fruit")
SPENDING = tuple(f"{name}_spend" for name in DEPARTMENTS)


@pytest.mark.parametrize(
    ("names", "options"),
    [(SPENDING, {}), (DEPARTMENTS, {"money": "$"}), (DEPARTMENTS, {"total": "Total 2024"})],
)
def test_blanks_among_sums_are_zero(read, names, options):
    table = read(baskets(names, "skipped", **options))
    assert table.numbers(names[0])[0] == 0
    assert {*table.default_columns()} >= {*names}
    assert "blanks_are_zero" in [notice.code for notice in table.notices]


def test_that_holds_for_the_first_column_too(read):
    cells = pl.read_csv(baskets(SPENDING, "skipped").encode()).select(*SPENDING, "Shopper")
    assert read(cells.write_csv()).column(SPENDING[0]).missing == 0


@pytest.mark.parametrize(
    ("names", "gaps", "options"),
    [
        (SPENDING, "random", {}),
        (SPENDING, "whole rows", {}),
        (DEPARTMENTS, "few", {"total": "Total"}),
        (("Glucose", "Ferritin", "Albumin", "Urea"), "skipped", {}),
        (tuple(f"{name} price" for name in DEPARTMENTS), "skipped", {"money": "$"}),
    ],
)
def test_gaps_stay_missing(read, names, gaps, options):
    table = read(baskets(names, gaps, **options))
    assert table.column(names[0]).missing and not (table.numbers(names[0]) == 0).any()


@pytest.mark.parametrize("kind", ["tallies", "ratings", "skipped together"])
def test_counts_that_are_blank_for_none_are_zero(read, kind):
    rng = np.random.default_rng(0)
    counts = rng.poisson([0.6, 1, 1.5, 2], (300, 4))
    if kind == "ratings":
        counts = rng.choice(6, counts.shape, p=[0.2, 0.4, 0.2, 0.1, 0.08, 0.02])
    elif kind == "skipped together":
        counts = (counts + 1) * (rng.random((300, 1)) > 0.3)
    cells = pl.DataFrame(counts, ["Yoga", "Swim", "Gym", "Tennis"]).select(
        pl.all().replace(0, None)
    )
    table = read(cells.insert_column(0, pl.Series("Age", rng.integers(18, 80, 300))).write_csv())
    assert (table.column("Swim").missing == 0) == (kind == "tallies")
