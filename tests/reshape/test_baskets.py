import json

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import adjusted_rand_score

from autok_gui.analysis.readings import readings
from autok_gui.analysis.settings import Settings
from autok_gui.cli.main import main
from autok_gui.notices import UserError
from autok_gui.reshape.options import RowsAs

FAMILIES = [
    ["bread", "butter", "jam", "honey", "tea", "milk"],
    ["beer", "crisps", "nuts", "cola", "olives", "wine"],
    ["soap", "bleach", "sponges", "mops", "gloves", "polish"],
]
FAMILY = {product: at for at, family in enumerate(FAMILIES) for product in family}


def baskets(seed=0, count=500):
    """The first of each family sells best."""
    rng, appeal = np.random.default_rng(seed), np.tile([4, 2, 1, 1, 1, 1], 3)
    for _ in range(count):
        odds = appeal * np.where(np.arange(18) // 6 == rng.integers(3), 10, 1)
        yield rng.choice(list(FAMILY), rng.integers(1, 6), False, odds / odds.sum()).tolist()


def order_lines():
    rows = [
        (
            f"R{at:04}",
            f"2025-{1 + at // 50:02}-{1 + at % 25:02}",
            f"C{at % 47:03}",
            each,
            2.5 + at % 7,
        )
        for at, basket in enumerate(baskets())
        for each in basket
    ]
    return pl.DataFrame(rows, ["Order", "Date", "Customer", "Product", "Amount"], orient="row")


def write(path, form, seed=0):
    if form == "across":
        path.write_text("\n".join(map(",".join, baskets(seed))))
    elif form == "listed":
        lists = ["; ".join(each) for each in baskets(seed)]
        pl.DataFrame({"Receipt": range(7000, 7500), "Items": lists}).write_csv(path)
    else:
        order_lines().drop(["Order"] if form == "visits" else []).write_csv(path)
    return path


@pytest.fixture
def run(capsys, tmp_path):
    def run(*arguments):
        out = ["--json", "--units-only", "--out", tmp_path / "out.csv"]
        assert main(list(map(str, [*arguments, *out]))) == 0
        return json.loads(capsys.readouterr().out), pl.read_csv(tmp_path / "out.csv")

    return run


def families(run, path, *options):
    quick = ["--method", "kmeans", "--k", 3, "--k-max", 3]
    return run("cluster", path, "--rows-as", "together", *quick, *options)


@pytest.mark.parametrize("form", ["orders", "visits", "across", "listed"])
def test_families_are_found_and_named_by_their_best_sellers(run, tmp_path, form):
    facts, listed = families(run, write(tmp_path / "t.csv", form))
    assert adjusted_rand_score([FAMILY[each] for each in listed["Product"]], listed["Cluster"]) == 1
    assert {each["name"].split(",")[0] for each in facts["groups"]} == {"Bread", "Beer", "Soap"}
    assert facts["rows_as"] == "together"


def test_a_project_places_next_months_products_and_a_new_one(run, tmp_path):
    _, before = families(run, write(tmp_path / "t.csv", "across"), "--save", tmp_path / "p.autok")
    later = write(tmp_path / "next.csv", "across", seed=1)
    later.write_text(later.read_text().replace("olives", "cider"))
    _, after = run("assign", tmp_path / "p.autok", later)
    was, now = (dict(each.select("Product", "Cluster").rows()) for each in (before, after))
    assert now == was | {"olives": None, "cider": was["beer"]}


def test_it_is_offered_beside_customers_and_products_keep_their_own_reading(reshaped):
    units = reshaped(order_lines())
    assert units.per == "Customer"
    assert "products bought together" in [str(e.label) for e in readings(units, Settings())[:2]]
    assert reshaped(order_lines(), per="Product").rows_as is RowsAs.VALUES


def test_it_is_the_default_only_where_there_is_nothing_else(reshaped):
    assert reshaped(order_lines().select("Order", "Product")).rows_as is RowsAs.TOGETHER
    ranked = [np.random.default_rng(at).permutation(list(FAMILY))[:4] for at in range(200)]
    choices = pl.DataFrame(np.array(ranked), ["First", "Second", "Third", "Fourth"], orient="row")
    assert reshaped(choices).one_to_one


def test_orders_of_one_product_each_are_no_baskets(reshaped):
    lines = order_lines().unique("Order", maintain_order=True).drop("Customer", "Date")
    with pytest.raises(UserError, match="no baskets"):
        reshaped(lines, reading="together")
