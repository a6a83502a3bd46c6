import numpy as np
import polars as pl
import pytest

from autok_gui.reshape.options import Keep
from tests.reshape.made_up import places_by_sex

EVERYONE = Keep("Sex", ("Persons",))


@pytest.mark.parametrize("order", [["Place"], ["Sex"], ["Place", "Sex"]])
def test_the_rows_for_everyone_are_found_in_any_order(reshaped, order):
    assert (reshaped(places_by_sex().sort(order, maintain_order=True))).plan.found == (EVERYONE,)


def test_rounded_figures_and_a_rate_beside_them_do_not_hide_the_sums(reshaped):
    cells = places_by_sex().with_columns(
        (pl.col("Young", "Old") + 5) // 10 * 10, Rate=np.arange(120) % 7.3
    )
    assert (reshaped(cells)).plan.found == (EVERYONE,)


def test_parts_that_add_up_to_nothing_all_stay(reshaped):
    cells = places_by_sex()
    assert (reshaped(cells.filter(pl.col("Sex") != "Persons"))).plan.found == ()
    assert (reshaped(cells.with_columns(pl.col("Young", "Old").shuffle(0)))).plan.found == ()


def test_a_long_table_keeps_a_column_for_each_part(reshaped):
    assert (reshaped(places_by_sex().drop("Old"))).plan.found == ()


def test_ratings_seldom_pass_for_sums(reshaped):
    rng = np.random.default_rng(0)
    for _ in range(20):
        cells = {"Brand": list("ABC") * 10, "Taste": rng.integers(1, 4, 30)}
        assert (reshaped(cells)).plan.found == ()
