"""A name is short, whole, true of most of its group and true of no other."""

import numpy as np
import pytest

from autok_gui import i18n
from autok_gui.insight.claims import LONGEST
from autok_gui.insight.naming import suggested_names
from autok_gui.insight.topics import topic_of
from autok_gui.notices import message
from autok_gui.reshape.nouns import noun_of_values
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Meaning, Role
from autok_gui.tables.table import Column
from tests.insight.made_up import HALVES, around, names_of, profile_of

QUARTERS = np.repeat(np.arange(4), 50)
CUSTOMERS, PRODUCTS = (
    noun_of_values(Column(of, Kind.IDENTIFIER, meaning=Meaning(Role.IDENTIFIER, of)))
    for of in ("customer", "product")
)


def test_a_word_that_fits_two_groups_names_neither_alone():
    cells = {"rent": around([9, 9, 1, 1], QUARTERS), "heat": around([9, 1, 9, 1], QUARTERS, seed=1)}
    first, second, *_ = names_of(profile_of(QUARTERS, cells))
    assert first in ("High rent and heat", "High heat and rent")
    assert second in ("High rent, low heat", "Low heat, high rent")


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("language", ["en", "ko"])
def test_names_are_short_distinct_and_true_of_their_own_group_alone(seed, language):
    i18n.set_language(language)
    rng = np.random.default_rng(seed)
    labels = np.repeat(np.arange(5), rng.integers(8, 120, 5))
    headers = ["rent", "MonthlyChargesBeforeDiscount", "How many hours do you sleep on a weekday?"]
    cells = {
        h: around(4 * rng.permutation(5), labels, seed=seed + n) for n, h in enumerate(headers)
    }
    names = suggested_names(profile_of(labels, cells))
    assert len({name.text for name in names}) == 5
    for name in names:
        assert len(name.text) <= LONGEST and "…" not in name.text
        assert name.true_of > 0.5 > name.true_of_rival


@pytest.mark.parametrize(
    ("header", "values", "names"),
    [
        ("chocolate", [1, 0], ("With chocolate", "Without chocolate")),
        ("fruity", [1, 0], ("Fruity", "Not fruity")),
        ("Has credit card", ["Yes", "No"], ("With credit card", "Without credit card")),
        ("Senior citizen", [1, 0], ("Senior citizens", "Not senior citizens")),
        ("Do you ever smoke?", ["Yes", "No"], ("Smoke", "Do not smoke")),
        ("sex", [1, 0], ("Sex 1", "Sex 0")),
        ("Contract", ["Monthly", "Two year"], ("Monthly contract", "Two year contract")),
        ("Number of visits", [9, 2], ("Many visits", "Few visits")),
        ("Children", [2, 0], ("With children", "No children")),
        ("Tenure", [50, 5], ("Long tenure", "Short tenure")),
        ("Age", [60, 25], ("Older", "Younger")),
        ("Year of birth", [1960, 1999], ("Older", "Younger")),
        ("Weekend", [1, 0], ("Weekend", "Not weekend")),
        ("qrz", [9.5, 2.5], ("High “qrz”", "Low “qrz”")),
        ("Like", [4.5, 1.5], ("High “Like”", "Low “Like”")),
        ("saltpercent", [9.5, 2.5], ("High salt", "Low salt")),
        (
            "percbelowaverage",
            [9.5, 2.5],
            ("High percent below average", "Low percent below average"),
        ),
    ],
)
def test_each_kind_of_column_has_its_own_words(header, values, names):
    assert names_of(profile_of(HALVES, {header: np.repeat(values, 100).tolist()})) == names


def test_money_is_preferred_to_a_slightly_larger_effect():
    cells = {"glare": around([0, 6]), "sales": around([10, 14], seed=1)}
    found = profile_of(HALVES, cells, sales={"meaning": Meaning(Role.AMOUNT)})
    assert names_of(found)[1].startswith("High sales")


def test_a_readable_column_is_preferred_to_a_cryptic_one():
    cells = {"qrz": around([0, 6]), "rainfall": around([10, 14], seed=1), "wind": around([5, 5])}
    assert names_of(profile_of(HALVES, cells)) == ("Low rainfall", "High rainfall")


def test_a_kind_that_many_members_lack_is_only_mostly_so():
    cells = {"Country": ["Peru"] * 70 + ["Chile"] * 130}
    assert names_of(profile_of(HALVES, cells)) == ("Mostly Peru", "Chile")


def test_bands_of_age_are_named_by_their_run():
    rng = np.random.default_rng(0)
    cells = {
        f"{age}-{age + 9}": rng.normal(np.where((age >= 50) == HALVES, 14, 8))
        for age in range(0, 90, 10)
    }
    first, second = names_of(profile_of(HALVES, cells))
    assert first.startswith("High from 0 to 49") and second.startswith("High from 50 to 89")


def test_those_who_rate_everything_higher_are_named_for_that():
    items = ("Taste", "Speed", "Staff", "Choice", "Comfort")
    cells = {item: around([3, 4], seed=at) for at, item in enumerate(items)}
    columns = {item: {"meaning": Meaning(Role.ANSWER)} for item in items}
    names = names_of(profile_of(HALVES, cells, **columns))
    assert names == ("Low ratings throughout", "High ratings throughout")


def test_a_group_of_two_is_named_without_a_figure():
    labels = np.repeat([0, 1, 2], [100, 2, 100])
    name = names_of(profile_of(labels, {"salary": around([10, 50, 90], labels)}))[1]
    assert name == "Mid-range salary"


@pytest.mark.parametrize(
    ("titles", "topic"),
    [
        (
            [f"Please rate how much you like the cuisine of {c}." for c in ("South Korea", "Peru")],
            "South Korea",
        ),
        (["In general, how often do you travel by plane?"], "travel by plane"),
        (["What kind of stuffing do you typically have?"], "stuffing"),
        (["귀하는 배송 속도에 대해 얼마나 만족하십니까?"], "배송 속도"),
        (
            ["2. My manager gives me useful feedback on how I do"],
            "manager gives me useful feedback",
        ),
        (["Shots on target"], "Shots on target"),
    ],
)
def test_a_question_is_shortened_from_its_ends(titles, topic):
    assert topic_of(tuple(titles), 0).text == topic


def shop(days, orders, totals):
    cells = {"recency": days, "orders": orders, "total": totals}
    columns = {name: {"wording": message(f"measure.{name}", name)} for name in cells}
    return profile_of(QUARTERS, {n: np.repeat(v, 50) for n, v in cells.items()}, **columns)


def test_customers_get_a_shops_names():
    found = shop([10, 400, 20, 500], [12, 6, 1, 1], [900, 300, 30, 30])
    names = [name.text for name in suggested_names(found, noun=CUSTOMERS)]
    assert names == ["Best customers", "Lapsed regulars", "New customers", "Lapsed one-time buyers"]
    assert "buyers" not in " ".join(name.text for name in suggested_names(found, noun=PRODUCTS))


def test_nobody_has_lapsed_or_is_new_after_a_fortnight():
    found = shop([1, 13, 2, 14], [12, 6, 1, 1], [900, 300, 30, 30])
    names = " ".join(name.text for name in suggested_names(found, noun=CUSTOMERS)).lower()
    assert "lapsed" not in names and "new" not in names


def test_a_ring_is_named_for_its_spread():
    angles = np.linspace(0, 4 * np.pi, 200, endpoint=False)
    found = profile_of(HALVES, {"x": np.cos(angles) * np.where(HALVES, 10, 2)})
    assert names_of(found) == ("Mid-range x", "Wide-ranging x")
