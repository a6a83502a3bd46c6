import inspect
import re
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from autok_gui import lexicon
from autok_gui.meaning import context, profile, roles
from autok_gui.progress import Progress
from autok_gui.project.parts.table import load_table, store_table
from autok_gui.tables.columns.edits import with_kind
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.build import table_from_columns
from autok_gui.tables.read.grid import NamedColumns
from autok_gui.tables.read.reader import read_pasted

ROWS = 120
rng = np.random.default_rng(0)
AGREEMENT = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")


def whole(low, high):
    return rng.integers(low, high, ROWS)


def money():
    return rng.gamma(2, 40, ROWS).round(2)


def pick(*cells):
    return rng.choice(cells, ROWS).tolist()


def days():
    return [f"2024-03-{day:02}" for day in whole(1, 29)]


def table_of(columns):
    return read_pasted(pl.DataFrame(columns).write_csv(), ReadOptions(), Progress())


ROLES = [
    ("Debt/Revenue", money(), "money", ""),
    ("Sales to assets ratio", money(), "measurement", ""),
    ("Gender", whole(0, 2), "code", ""),
    ("Refunded", whole(0, 2), "flag", ""),
    ("v", pick("김민수", "박서연", "최지훈"), "person_name", "person"),
    ("v", pick("정규직", "이천시", "김포시"), "category", ""),
    ("MONTH_ID", whole(1, 13), "calendar_part", "month"),
    ("Week 2", whole(1, 13), "measurement", ""),
    ("Calls last month", whole(1, 13), "measurement", ""),
    ("Teachers (number)", whole(10, 90), "measurement", ""),
    ("Staff", whole(3, 25), "measurement", ""),
    ("Languages", whole(1, 4), "measurement", ""),
    ("Payment method", whole(1, 4), "code", ""),
    ("Education", whole(1, 5), "code", ""),
    ("Education", whole(6, 19), "measurement", ""),
    ("ORDERNUMBER", whole(10_100, 10_140), "identifier", "order"),
    ("v", np.arange(ROWS) // 4 + 1, "identifier", ""),
    (
        "Store manager",
        pick("Rhodri Pugh", "Bao Truong", *(f"Ilse Van{c}" for c in "abcdef")),
        "person_name",
        "employee",
    ),
    ("v", pick("Anna Quill", "Peter Rusk", "Maria Stroud"), "person_name", "person"),
    ("Customer type", pick("New", "Returning"), "category", ""),
    ("Customer city", pick("Victoria", "George", "Leeds"), "identifier", "city"),
    ("v", [f"p{n}@example.org" for n in whole(0, 30)], "contact", ""),
    ("Order date", days(), "event_date", "day"),
    ("Ship date", days(), "side_date", "day"),
    ("생년월일", days(), "life_date", "day"),
    ("Sales", money(), "amount", ""),
    ("Sales target", money(), "target", ""),
    ("Sales tax", money(), "surcharge", ""),
    ("Discount amount", money(), "discount", ""),
    ("Refund amount", money(), "refund", ""),
    ("Average sale", money(), "money", ""),
    ("Unit price", money(), "price", ""),
    ("Total price", money(), "amount", ""),
    ("Goals", whole(0, 30), "measurement", ""),
    ("Total cholesterol", money(), "measurement", ""),
    ("수량", whole(1, 9), "quantity", ""),
    ("연봉", whole(3000, 9000), "pay", ""),
    ("Churn", pick("Yes", "No"), "outcome", ""),
    ("Response", money(), "measurement", ""),
    ("Flag", pick("Attrited Customer", "Existing Customer"), "outcome", ""),
    (
        "Deposit",
        [f"{a}억 {b},200만원" for a, b in zip(whole(1, 4), whole(1, 4), strict=True)],
        "measurement",
        "",
    ),
]


@pytest.mark.parametrize(("name", "cells", "role", "of"), ROLES)
def test_each_column_has_one_meaning(name, cells, role, of):
    meaning = table_of({"p": money(), name: cells}).column(name).meaning
    assert (meaning.role, meaning.of) == (role, of)
    assert meaning.sure > 0.5


def test_every_clue_is_one_that_can_be_found():
    finders = context, profile, roles._meaning, roles.wording_facts
    source = "".join(map(inspect.getsource, finders))
    rules = " ".join(rule for each in roles._RULES.values() for rule in each)
    assert lexicon.known(re.findall(r"@(\w+)", rules))
    facts = set(re.findall(r"(?<![@\w])\w+", rules)) - set(Kind)
    assert {fact for fact in facts if f'"{fact}"' not in source} == set()


def test_a_project_without_meanings_gets_them_and_changes_nothing_else():
    table = table_of({"Customer": whole(1000, 1900), "Day": days(), "Sales": money()})
    stored = store_table(table)
    older = replace(stored, columns=tuple(replace(c, meaning=None) for c in stored.columns))
    for was, now in zip(table.columns, load_table(older).columns, strict=True):
        assert now.meaning.role == was.meaning.role
        assert replace(now, meaning=was.meaning) == was
    assert load_table(stored).columns == table.columns


def test_a_things_name_is_better_than_its_number():
    stations = [f"Stop {chr(65 + n % 26)}{chr(97 + n // 26)}" for n in np.arange(ROWS) % 90]
    table = table_of({"Station ID": np.arange(ROWS) + 150, "Station": stations, "x": money()})
    assert table.row_name(40) == stations[40]


def test_the_users_kind_outranks_all_evidence():
    table = table_of({"Order ID": whole(1, 10**5), "Sales": whole(1, 9)})
    assert (
        with_kind(table, ["Order ID"], Kind.NUMBER).column("Order ID").meaning.role == "measurement"
    )
    assert with_kind(table, ["Sales"], Kind.CATEGORY).column("Sales").meaning.role == "code"


@pytest.mark.parametrize("scales", [1, 3])
def test_worded_scales_do_not_make_a_staff_table_a_survey(scales):
    figures = {"Age": whole(20, 65), "Tenure": whole(0, 30), "Salary": whole(30_000, 90_000)}
    rated = {name: pick(*AGREEMENT) for name in ("Engaged", "Valued", "Heard")[:scales]}
    assert {*figures} <= {*table_of(figures | rated).default_columns()}


def test_a_weight_may_sum_to_the_population():
    answers = {f"Q{n}": pick(*AGREEMENT) for n in range(4)}
    table = table_of(answers | {"weight": rng.gamma(2, 9000, ROWS)})
    assert table.default_columns() == tuple(answers)
    assert table.column("weight").meaning.role == "survey_weight"


def test_a_declared_weight_is_not_grouped_on():
    cells = pl.DataFrame({"a": money(), "b": money(), "n": whole(1, 40)})
    source = NamedColumns(cells, facts={"n": {"declared_weight": True}})
    assert table_from_columns("t", source, ReadOptions(), Progress()).default_columns() == (
        "a",
        "b",
    )


def test_amounts_in_several_currencies_give_way_to_the_converted_ones():
    currency, dollars = pick("USD", "JPY", "INR"), money()
    local = dollars * [{"USD": 1, "JPY": 150, "INR": 83}[each] for each in currency]
    table = table_of(
        {"Pay": local.round(), "Currency": currency, "Pay in USD": dollars, "x": money()}
    )
    assert table.default_columns() == ("Pay in USD", "x")


def test_numbers_that_repeat_a_label_are_codes():
    number = whole(0, 4)
    labels = [("Leeds", "York", "Hull", "Bath")[n] for n in number]
    assert table_of({"v": number, "w": labels, "a": money(), "b": money()}).default_columns() == (
        "a",
        "b",
    )


def test_qualtrics_is_known_by_its_columns_in_any_language():
    added = {f"Kenttä {chr(97 + n)}": whole(1, 900) for n in range(17)}
    added["Kenttä i"] = [f"R_{n}xK0abcdefg" for n in range(ROWS)]
    assert table_of(added | {"a": whole(1, 6), "b": whole(1, 6)}).default_columns() == ("a", "b")
