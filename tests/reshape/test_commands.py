"""Each reshaping from the command line, through a saved project, to new rows."""

import json

import polars as pl
import pytest

from autok_gui.assets import RESOURCES
from autok_gui.cli.main import main
from tests.reshape.made_up import places_by_sex

ORDERS, MONTHLY = (RESOURCES / "samples" / f"{key}.csv" for key in ("order_lines", "monthly_sales"))


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """Gives the JSON and the export or, for a refusal, its text."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        code = main([*map(str, arguments), "--json", "--out", "out.csv"])
        said = capsys.readouterr()
        return (
            said.err if code else (json.loads(said.out), pl.read_csv("out.csv", infer_schema=False))
        )

    return command


def cluster(run, source, *options):
    return run("cluster", source, "--method", "kmeans", "--k-max", 4, "--save", "p.autok", *options)


def assign(run, cells, *options):
    cells.write_csv("new.csv")
    return run("assign", "p.autok", "new.csv", *options)


def codes(facts):
    return [notice["code"] for notice in facts["notices"]]


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (ORDERS, ["--measure", "share:Category", "--where-not", "Region", "West"]),
        (ORDERS, ["--between", "Date", "2025-01-01", "", "--between", "Number of orders", 3, ""]),
        (MONTHLY, []),
        (MONTHLY, ["--rows-as", "shares", "--only-rows", "1-40,50"]),
        (MONTHLY, ["--divide-by", "2024-01"]),
        (MONTHLY, ["--swap"]),
    ],
)
def test_the_same_rows_are_reshaped_and_placed_the_same(run, source, options):
    facts, before = cluster(run, source, *options)
    again, after = assign(run, pl.read_csv(source))
    assert again["unit"] == facts["unit"] and after["Cluster"].equals(before["Cluster"])
    assert all(move["from"] == move["to"] for move in again["moves"]) and again["moves"]


def test_each_line_gets_its_customers_group(run):
    facts, export = cluster(run, ORDERS)
    assert (facts["unit"], facts["k"]) == ({"per": "Customer", "count": 300}, 3)
    assert "returns" in codes(facts) and "missing_codes" not in codes(facts)  # quantities of -1
    assert facts["rows"] == len(export) == len(pl.read_csv(ORDERS))
    groups = export.group_by("Customer").agg(pl.col("Cluster").unique())
    assert groups["Cluster"].list.len().max() == 1
    assert export.filter(Customer="Guest")["Cluster"].is_null().all()


@pytest.mark.parametrize(
    ("source", "first"), [(ORDERS, ["--per", "row"]), (MONTHLY, ["--rows-as", "values"])]
)
def test_the_likeliest_other_reading_is_one_command_away_and_back(run, source, first):
    facts, _ = cluster(run, source)
    assert facts["readings"][0]["options"] == first
    other, _ = cluster(run, source, *first)
    assert (other["unit"], other["rows_as"]) != (facts["unit"], facts["rows_as"])
    back, _ = cluster(run, source, *other["readings"][0]["options"])
    assert (back["unit"], back["rows_as"]) == (facts["unit"], facts["rows_as"])


def test_columns_of_the_source_group_its_rows(run):
    facts, _ = cluster(run, ORDERS, "--columns", "Quantity,Unit price")
    assert facts["unit"]["per"] is None


def test_new_order_lines_show_who_moved_and_a_short_span_is_pointed_out(run):
    _, before = cluster(run, ORDERS)
    recent = pl.read_csv(ORDERS).filter(pl.col("Date") > "2025-11-01").rename({"Date": "DATE"})
    newcomer = recent.head(1).with_columns(Customer=pl.lit("C9999"))
    facts, export = assign(run, pl.concat([recent, newcomer]))
    assert codes(facts)[0] == "span_differs"
    assert sum(m["count"] for m in facts["moves"] if m["from"] is None) == 1
    gone = {*before["Customer"]} - {*recent["Customer"], "Guest"}
    assert sum(m["count"] for m in facts["moves"] if m["to"] is None) == len(gone)
    earlier = dict(before.select("Customer", "Cluster").iter_rows())
    assert export["Previous cluster"].to_list() == list(map(earlier.get, export["Customer"]))
    assert "“Unit price”" in assign(run, recent.with_columns(pl.col("Unit price") * 1_300))


def test_later_months_stand_for_the_originals_in_any_unit(run):
    _, before = cluster(run, MONTHLY)
    later = pl.read_csv(MONTHLY).rename(
        lambda name: name.replace("2025", "2026").replace("2024", "2025")
    )
    facts, after = assign(run, later.with_columns(pl.exclude("Shop") / 1_000))
    assert "periods_matched" in codes(facts) and after["Cluster"].equals(before["Cluster"])


def test_groups_of_size_are_said_to_be_so(run):
    assert "only_size" in codes(cluster(run, MONTHLY, "--rows-as", "values")[0])
    _, rows = cluster(run, MONTHLY, "--rows-as", "values", "--k", "3")
    month = pl.col(rows.columns[1]).cast(pl.Float64)
    rising = rows.group_by("Group name").agg(month.mean()).sort(month)["Group name"]
    assert rising.to_list() == ["Low overall", "Mid-range overall", "High overall"]


def test_places_are_grouped_by_their_rows_for_everyone_now_and_next_year(run):
    for name, seed in (("now.csv", 0), ("next.csv", 1)):
        places_by_sex(seed).write_csv(name)
    facts, exported = cluster(run, "now.csv")
    assert (facts["rows"], facts["unit"]["count"], facts["k"]) == (120, 40, 2)
    assert exported.drop_nulls("Cluster")["Sex"].to_list() == ["Persons"] * 40
    _, placed = run("assign", "p.autok", "next.csv")
    assert placed["Cluster"].equals(exported["Cluster"])
    places_by_sex(1).filter(pl.col("Sex") == "Persons").drop("Sex").write_csv("totals.csv")
    assert "--all-rows" in run("assign", "p.autok", "totals.csv")
    assert run("assign", "p.autok", "totals.csv", "--all-rows")[1]["Cluster"].null_count() == 0
    for options, count in ((("--per", "row"), 120), (("--where", "Sex", "Men", "Women"), 80)):
        assert cluster(run, "now.csv", *options)[0]["unit"]["count"] == count
