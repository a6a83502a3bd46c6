import numpy as np
import pytest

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


@pytest.mark.parametrize(("name", "odd"), [("Income", "ND"), ("Rating", "-"), ("Sales", "n/a")])
def test_the_same_marks_elsewhere_are_missing(read, name, odd):
    assert np.isnan(column_of(read, name, odd)[0])


def test_a_dash_beside_real_zeros_is_missing(read):
    assert np.isnan(column_of(read, "Sales", "-", ("0", "12.5", "7.25", "3.5"))[0])


def test_limits_show_that_nd_is_no_gap(read):
    value, codes = column_of(read, "Result", "ND", ("<0.05", "0.25", "1.75", "3.5"))
    assert value == 0 and {*codes} == {"read_as_zero", "limits_used"}
