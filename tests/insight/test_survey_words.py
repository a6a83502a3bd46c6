"""Cards and names in a survey's own words, and with its weights."""

import numpy as np
import pytest

from autok_gui.insight.facts import facts_about
from autok_gui.insight.wording import amount, sentences
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.kind import Kind
from tests.insight.made_up import HALVES, around, describe, names_of, profile_of

AGREEMENT = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
OFTEN = ("Never", "Rarely", "Sometimes", "Often", "Always")


def answers_of(levels, first=(4, 4, 10, 42, 40), second=(45, 45, 10, 0, 0)):
    return [*np.repeat(levels, first), *np.repeat(levels, second)]


def rated(title, levels=AGREEMENT, scale="agreement", middle=3, **column):
    column = {"kind": Kind.ORDERED, "levels": levels, "scale": scale, "middle": middle, **column}
    return profile_of(HALVES, {"q": answers_of(levels)}, q={"short_name": title, **column})


def test_a_statement_is_agreed_with_in_its_own_words():
    found = rated("Prices are too high.")
    assert describe(found, 0) == "82% agree that prices are too high (41% overall)."
    assert names_of(found) == (
        "Agree that prices are too high",
        "Disagree that prices are too high",
    )
    assert found.columns[0].levels == AGREEMENT


@pytest.mark.parametrize("title", ["I am shy", "A1", "Low prices"])
def test_what_cannot_follow_that_is_quoted(title):
    assert describe(rated(title), 0) == f"82% agree with “{title}” (41% overall)."


def test_other_scales_have_their_own_verbs_or_quote_their_answers():
    delivery = rated("delivery", scale="satisfaction", question="How satisfied are you with")
    assert describe(delivery, 0) == "82% are satisfied with delivery (41% overall)."
    assert describe(rated("How often do you cook?", OFTEN, "frequency", None), 0) == (
        "How often do you cook? 82% chose “Often” or “Always” (41% overall)."
    )
    ranks = rated("Tea", tuple("12345"), "rank", None)
    assert describe(ranks, 1) == "90% rank Tea in their top 2 (49% overall)."
    assert names_of(ranks) == ("Cool on Tea", "Prefer Tea")
    assert names_of(delivery) == ("Satisfied with delivery", "Dissatisfied with delivery")


def test_each_option_of_a_list_is_described_on_its_own():
    apps = ["Mail, Chat"] * 90 + ["Mail"] * 100 + ["Chat"] * 10
    column = {"kind": Kind.CHOICES, "levels": ("Mail", "Chat"), "separator": ","}
    found = profile_of(HALVES, {"apps": apps}, apps={**column, "label": "Which apps do you use?"})
    assert describe(found, 0) == "90% use Chat (50% overall)."
    assert describe(found, 1) == "Only 10% use Chat (50% overall)."
    assert {each.source for each in found.columns} == {"apps"}


def test_an_option_is_given_under_its_question():
    column = {"kind": Kind.OPTION, "question": "Where do you shop? Tick all that apply."}
    found = profile_of(HALVES, {"Mall": ["Mall"] * 70 + [None] * 130}, Mall=column)
    assert describe(found, 0) == "Where do you shop? 70% chose “Mall” (35% overall)."
    assert names_of(found) == ("Chose mall", "Did not choose mall")


def test_a_card_does_not_give_nearly_the_same_fact_three_times():
    height = around([160, 180], spread=4)
    cells = {f"height {n}": height + around([0, 0], spread=0.5, seed=n) for n in (1, 2, 3)}
    found = profile_of(HALVES, cells | {"age": around([30, 40], spread=5, seed=4)})
    told = [fact.column.name.split()[0] for fact in facts_about(found, 0)]
    assert told == ["height", "age", "height"]
    assert len(sentences(profile_of(HALVES, cells), 0)) == 2


def test_weights_count_as_repeated_rows_would():
    times = np.random.default_rng(0).integers(4, size=200)
    cells = {"x": around([0, 2]).round(1), "plan": answers_of(OFTEN)}
    weighted = profile_of(HALVES, cells | {"wt": times}, weight="wt")
    repeated = profile_of(HALVES.repeat(times), {n: np.repeat(v, times) for n, v in cells.items()})
    (x, plan), (same_x, same_plan) = (
        sorted(each.columns, key=lambda column: column.name, reverse=True)
        for each in (weighted, repeated)
    )
    assert [*x.values, x.overall, *x.lean] == pytest.approx(
        [*same_x.values, same_x.overall, *same_x.lean]
    )
    assert x.quantiles == pytest.approx(same_x.quantiles, abs=0.15)
    assert dict(zip(plan.levels, plan.shares[0], strict=True)) == pytest.approx(
        dict(zip(same_plan.levels, same_plan.shares[0], strict=True))
    )


def test_durations_are_written_as_times():
    column = {"unit": "s", "notations": (Notation.DURATION,)}
    (found,) = profile_of(HALVES, {"t": around([5467, 2480], spread=60)}, t=column).columns
    assert [amount(found, value) for value in found.values] == ["1:31:07", "41:20 min"]


def test_two_slight_answers_of_one_kind_share_their_words():
    column = {"kind": Kind.ORDERED, "levels": AGREEMENT, "scale": "favourability", "middle": 3}
    column["question"] = "How do you view"
    tea = np.array(answers_of(AGREEMENT, (5, 5, 10, 40, 40), (30, 30, 10, 20, 10)))
    shuffled = np.argsort(HALVES + np.random.default_rng(0).random(200))
    found = profile_of(HALVES, {"tea": tea, "cake": tea[shuffled]}, tea=column, cake=column)
    assert names_of(found)[0] == "Favourable to cake and tea"


def test_a_question_that_asks_for_a_number_gives_its_topic():
    hours = np.repeat([9.0, 5.0], 100) + np.tile([-0.5, 0.5], 100)
    found = profile_of(HALVES, {"How long do you sleep?": hours})
    assert names_of(found)[0] == "High on sleep"
