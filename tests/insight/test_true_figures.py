"""Every figure on a card is true of the rows that it names, and none of them names a person."""

import re

import numpy as np
import pytest

from autok_gui.i18n import tr
from autok_gui.insight.facts import facts_about
from autok_gui.insight.profiling import table as profiling
from autok_gui.insight.wording import amount, sentences
from autok_gui.plain_text import one_line
from autok_gui.tables.kind import Kind
from tests.insight.made_up import HALVES, around, describe, names_of, profile_of

NUMBER = r"(-?[\d,]*\.?\d+)"


def awkward_groups(seed):
    """Labels with unplaced rows, extreme rows, and columns with blanks, typos and strays."""
    rng = np.random.default_rng(seed)
    rows = int(rng.choice([60, 400, 3000]))
    groups = rng.choice(3, rows, p=[0.6, 0.3, 0.1])
    aside = rng.choice(rows, 3, replace=False)
    spend = rng.lognormal(2 * groups, 0.4)
    spend[aside[: seed % 3]] *= 1000
    spend[rng.random(rows) < rng.choice([0, 0.05, 0.4])] = np.nan
    kinds = np.array(["ash", "elm", "oak"], object)[groups]
    kinds[aside] = "fir"
    kinds[rng.random(rows) < rng.choice([0, 0.2])] = None
    cells = {
        "spend": spend,
        "age": rng.normal(np.array([30, 70, 50])[groups], 2),
        "fee": np.where(groups == 1, 1234.56, rng.normal(100, 9, rows)),
        "kind": kinds.tolist(),
    }
    names = rng.permutation(list(cells))[:3]
    labels = np.where(rng.random(rows) < rng.choice([0, 0.1]), -2, groups)
    return labels, {str(name): cells[name] for name in names}, aside


def figures(pattern, sentence):
    found = re.search(pattern.replace("#", NUMBER), sentence)
    return found and [float(each.replace(",", "")) for each in found.groups()]


def check_share(said, share):
    assert said == pytest.approx(100 * share, abs=0.51)
    assert (said == 100) == (share == 1)


@pytest.mark.parametrize("seed", range(40))
def test_every_figure_is_true_of_the_rows_that_it_names(seed, monkeypatch):
    monkeypatch.setattr(profiling, "SAMPLE_CELLS", 0)
    monkeypatch.setattr(profiling, "FEWEST_SAMPLED", 600)
    labels, cells, aside = awkward_groups(seed)
    found = profile_of(labels, cells, aside=aside)
    assert facts_about(found, 0)
    for label in range(3):
        for fact, sentence in zip(facts_about(found, label), sentences(found, label), strict=False):
            column = np.array(cells[fact.column.name])
            own = column[labels == label]
            others = column[labels >= 0] if "across the groups" in sentence else column
            if level := re.search("“(.*)”", sentence):
                share, overall = figures(r"#% are .* \(#%", sentence)
                check_share(share, np.mean(own == level[1]))
                check_share(overall, np.mean(others == level[1]))
                continue
            if filled := figures("the #% with a value", sentence):
                check_share(filled[0], np.mean(~np.isnan(own)))
                own = own[~np.isnan(own)]
            centre = np.nanmedian if "median" in sentence else np.nanmean
            if span := figures("mostly # to #", sentence):
                assert np.mean((own >= span[0]) & (own <= span[1])) > 0.5
            elif commonest := figures("mostly #", sentence):
                assert np.mean(own == commonest[0]) > 0.5
            else:
                assert figures(r": \D*#", sentence) == pytest.approx([centre(own)], rel=0.01)
            if times := figures("# times", sentence):
                assert times[0] == pytest.approx(centre(own) / centre(others), rel=0.05)
            if overall := figures("# (?:overall|across)", sentence):
                assert overall[0] == pytest.approx(centre(others), rel=0.01)


def test_a_percentage_is_not_rounded_to_the_whole():
    rate = np.r_[np.full(99, 1.0), 0.97, np.linspace(0, 0.5, 100)]
    (column,) = profile_of(HALVES, {"rate": rate}, rate={"percent": True}).columns
    assert amount(column, column.values[0]) == ">99.9%"


@pytest.mark.parametrize("control", "\u202e\u202b\u2067\u200f\u061c")
def test_a_direction_control_in_a_cell_does_not_reach_the_sentence(control):
    found = profile_of(HALVES, {f"plan{control}": [f"go{control}ld"] * 100 + ["basic"] * 100})
    assert describe(found, 0) == "Plan: 100% are “gold” (50% overall)."
    assert tr("{value} overall", value=f"a{control}b") == "ab overall"
    assert one_line(f"a{control}b") == "ab"


def test_right_to_left_text_is_fenced_off_from_the_digits_after_it():
    assert tr("{column}: {level}", column="זהב", level=12) == "\u200eזהב\u200e: 12"


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("Patient", ["Ngozi Okafor", "Tadeusz Wrona"]),
        ("patient_name", ["okafor", "wrona"]),
        ("Seen", ["Mary Okafor", "Wrona, John"]),
        ("Seen", ["Dr Okafor", "Dr. Wrona"]),
        ("담당", ["김민수", "박지영"]),
        ("환자명", ["홍길동", "남궁민"]),
        ("Login", ["a@example.org", "b@example.org"]),
        ("Tax", ["900-12-1000", "900-34-1001"]),
        ("Comments", ["Her husband left last May", "None"]),
        ("Q9", [f"I told my doctor about it {n} times and nothing was done" for n in range(8)]),
    ],
)
def test_people_and_their_remarks_describe_no_group_even_when_they_repeat(header, values):
    cells = {header: [values[0]] * 100 + (values[1:] * 100)[:100], "x": around([0, 9])}
    found = profile_of(HALVES, cells)
    assert [column.name for column in found.columns] == ["x"]
    assert names_of(found) == ("Low x", "High x")


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("Patient", ["Inpatient", "Outpatient"]),
        ("Region name", ["New England", "South Atlantic"]),
        ("Customer type", ["Home Office", "Small Business"]),
        ("How long have you been a customer?", ["Not Long", "Many Years"]),
        ("지역", ["김포시", "이천시"]),
    ],
)
def test_ordinary_categories_still_describe(header, values):
    assert profile_of(HALVES, {header: np.repeat(values, 100).tolist()}).columns


@pytest.mark.parametrize("column", [{"hidden": True}, {"kind": Kind.TEXT}])
def test_hidden_columns_and_free_text_describe_no_group(column):
    assert not profile_of(HALVES, {"bonus": around([0, 9])}, bonus=column).columns
