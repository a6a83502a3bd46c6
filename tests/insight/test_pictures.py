import numpy as np
import polars as pl
import pytest
from sklearn.datasets import load_digits

from autok_gui.insight.pictures import picture_side, pictures
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table

DIGITS = load_digits()
RANDOM = np.random.default_rng(0).normal(size=(300, 64))


def table_of(values, stem):
    names = [f"{stem}{i}" for i in range(values.shape[1])]
    columns = tuple(Column(name, Kind.NUMBER) for name in names)
    return Table("test", pl.DataFrame(values, names, orient="row"), columns), names


@pytest.mark.parametrize(
    ("values", "stem"),
    [
        (DIGITS.data, "pixel_"),
        (DIGITS.data, "x"),
        (np.column_stack([DIGITS.target, DIGITS.data]), "Column "),
        (np.column_stack([DIGITS.data, DIGITS.target]), "Column "),
    ],
    ids=["named", "unnamed", "label first", "label last"],
)
def test_digits_are_drawn_whole_even_if_some_pixels_are_not_ticked(values, stem):
    table, names = table_of(values, stem)
    assert picture_side(table, names[3:50]) == 8
    assert np.allclose(pictures(table, names[3:50], np.array([5, 9])), DIGITS.images[[5, 9]] / 16)


@pytest.mark.parametrize(
    ("values", "stem"),
    [
        ((RANDOM + RANDOM[:, :1]).round(), "Q"),
        (RANDOM.cumsum(axis=1), "week "),
        (DIGITS.data[:, :60], "pixel"),
        (RANDOM[:, :4], "x"),
    ],
    ids=["survey", "series", "not square", "four columns"],
)
def test_other_numbered_columns_are_not_pictures(values, stem):
    assert picture_side(*table_of(values, stem)) is None


def test_in_a_photograph_high_values_are_bright():
    table, names = table_of(RANDOM, "px")
    assert pictures(table, names, np.array([0])).argmin() == RANDOM[0].argmax()
