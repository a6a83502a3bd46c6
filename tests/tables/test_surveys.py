import numpy as np
import polars as pl
import pytest

from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.tables.columns import edits
from autok_gui.tables.columns.describe import describe_table, parse_columns
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table

ROWS = 200
AGREEMENT = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
rng = np.random.default_rng(0)
SIDE = rng.integers(2, size=ROWS)


def pick(*answers):
    return [answers[at] for at in rng.integers(len(answers), size=ROWS)]


def by_side(one, other):
    """A category that follows SIDE nine times in ten."""
    return np.where(SIDE ^ (rng.random(ROWS) < 0.1), one, other).tolist()


def lists(options, separator):
    return [separator.join(o for o in options if rng.random() < 0.45) for _ in range(ROWS)]


def ticks(text):
    return [text if rng.random() < 0.4 else None for _ in range(ROWS)]


def measure():
    return rng.normal(50, 9, ROWS).round(1)


@pytest.fixture
def table_of(read):
    return lambda columns: read(pl.DataFrame(columns).write_csv(), header_rows=1)


def reasons(table):
    return {column.name: column.set_aside.code for column in table.columns if column.set_aside}


def test_answers_count_their_position_and_dont_know_is_missing(table_of):
    table = table_of({"q": ["agree", "Don't know", None, "Neutral ", *pick(*AGREEMENT)], "r": 1})
    column = table.column("q")
    assert (column.kind, column.levels, column.missing) == (Kind.ORDERED, AGREEMENT, 2)
    np.testing.assert_array_equal(table.numbers("q")[:4], [4, np.nan, np.nan, 3])
    assert column.mean == pytest.approx(np.nanmean(table.numbers("q")))
    assert table.notices == ()


def test_a_question_that_lacks_some_answers_has_its_blocks_scale(table_of):
    table = table_of({"a": pick(*AGREEMENT), "b": pick(*AGREEMENT[2:]), "c": pick(*AGREEMENT[3:])})
    assert {column.levels for column in table.columns} == {AGREEMENT}


def test_an_answer_off_the_scale_is_reported(table_of):
    table = table_of({"q": ["Agre", *pick(*AGREEMENT)], "r": 1})
    assert "“Agre”" in str(table.notices[0])


def test_numbers_beside_many_dont_knows_stay_numbers(table_of):
    table = table_of({"q": pick("1", "2", "3", "Don't know"), "r": measure()})
    assert table.column("q").kind == Kind.NUMBER


def test_a_range_among_numbers_is_not_lost(table_of):
    table = table_of({"q": pick(*"0011223", "4-6"), "r": measure()})
    assert table.column("q").levels == ("0", "1", "2", "3", "4-6")


@pytest.mark.parametrize(
    ("options", "separator"),
    [
        (("Market", "Online", "Mall", "Corner shop"), ", "),
        (("Blogs (news, travel)", "Radio", "Friends, family or colleagues", "TV"), ", "),
        (("Tea", "Milk, whole", "Rice"), ";"),
        (("시장", "온라인", "대형마트", "편의점"), "|"),
        (("1", "2", "3", "10"), ","),
        (("1", "2", "3", "4"), " "),
    ],
)
def test_a_list_in_a_cell_is_multiple_choice(table_of, options, separator):
    cells = lists(options, separator)
    table = table_of({"q": [separator.join(options[1:]), *cells], "x": [1.5, *measure()]})
    column = table.column("q")
    assert (column.kind, set(column.levels)) == (Kind.CHOICES, set(options))
    assert table.choices("q")[0].tolist() == [level != options[0] for level in column.levels]


def test_pairs_of_codes_are_no_decimals_and_decimals_no_pairs(table_of):
    pairs = pick("1", "3", "1,2", "1,3", "2,3", "2,4", "3,4", "1,4")
    decimals = [f"{value / 10:.1f}".replace(".", ",") for value in measure()]
    table = table_of({"pairs": pairs, "decimals": decimals})
    assert [column.kind for column in table.columns] == [Kind.CHOICES, Kind.NUMBER]


@pytest.mark.parametrize(
    "cells",
    [
        pick("Paris, France", "Lyon, France", "Rome, Italy", "Milan, Italy", "Bern, Switzerland"),
        pick("Yes, often", "Yes, once", "No"),
        [f"{a}/{b}" for a, b in zip(pick("Red", "Blue"), pick("S", "M", "L"), strict=True)],
    ],
)
def test_other_cells_with_separators_are_no_lists(table_of, cells):
    assert table_of({"q": cells, "x": measure()}).column("q").kind != Kind.CHOICES


def test_a_column_for_each_option(table_of):
    bought = {f"Bought: {each}": ticks(each) for each in ("Tea", "Rice", "Milk")}
    owns = {f"Q5_{number}": pick(0, 1) for number in (1, 2, 3)}
    table = table_of({"Age": rng.integers(18, 80, ROWS), **bought, **owns})
    assert [column.question for column in table.columns[1:]] == ["Bought"] * 3 + ["Q5"] * 3
    assert table.default_columns() == (*bought, *owns)
    assert table.numbers("Bought: Tea").tolist() == [bool(cell) for cell in bought["Bought: Tea"]]


def test_constants_of_unfinished_rows_are_no_options(table_of):
    blank = [None] * 20
    columns = {"a": ["US"] * 180 + blank, "b": ["EN"] * 180 + blank, "x": measure()}
    assert reasons(table_of(columns)) == {"a": "constant", "b": "constant"}


def test_a_block_loses_its_stem_and_a_ranking_is_known(table_of):
    films, places = ("Alien", "Heat", "Up"), np.argsort(rng.random((3, ROWS)), axis=0) + 1
    seen = {f"Which of these films have you seen? [{film}]": ticks(film) for film in films}
    ranked = {f"Please rank the films - {f}": row for f, row in zip(films, places, strict=True)}
    rated = {f"다음 항목에 얼마나 만족하십니까? [{item}]": pick(1, 2, 3) for item in ("맛", "가격")}
    plain = {"Average monthly spend on food": measure(), "Average monthly spend on rent": measure()}
    table = table_of(seen | ranked | rated | plain)
    assert [column.title for column in table.columns] == [
        *(f"{word}: {film}" for word in ("Seen", "Rank") for film in films), "맛", "가격", *plain
    ]  # fmt: skip
    assert {table.column(name).scale for name in ranked} == {"rank"}


@pytest.mark.parametrize(
    "answers", [lambda: pick(*AGREEMENT), lambda: pick(1, 2, 3, 4, 5), lambda: by_side("a", "b")]
)
def test_questions_are_used_and_background_describes(table_of, answers):
    questions = {f"Statement {letter}": answers() for letter in "abcdef"}
    people = {
        "Age": rng.integers(18, 80, ROWS),
        "What is your gender?": pick("Woman", "Man"),
        "Household income (before tax)": pick("Under $20k", "$20k-$50k", "$50k+"),
        "귀하의 연령대는 어떻게 되십니까?": pick("20대", "30대", "40대"),
    }
    table = table_of(questions | people)
    assert reasons(table) == dict.fromkeys(people, "background")
    assert all(column.describes for column in table.columns)


def test_age_and_income_are_used_where_nothing_is_asked(table_of):
    table = table_of(
        {"Age": measure(), "Income": measure(), "Rating": pick("Poor", "Fair", "Good")}
    )
    assert reasons(table) == {"Rating": "describes_only"}


def test_a_few_numbers_do_not_displace_many_flags_unless_those_are_unrelated(table_of):
    numbers = {"tenure_days": measure(), "charges": measure()}
    related = {name: by_side(0, 1) for name in ("tv", "phone", "backup", "support", "music")}
    assert reasons(table_of(numbers | related)) == {}
    unrelated = {name: pick(0, 1) for name in related}
    assert reasons(table_of(numbers | unrelated)) == dict.fromkeys(related, "flag")


def test_what_a_platform_adds_is_set_aside(table_of):
    added = {"Progress": pick(40, 100), "Duration (in seconds)": measure()}
    assert reasons(table_of(added)) == {}
    added |= {"LocationLatitude": measure(), "UserLanguage": pick("EN", "KO")}
    table = table_of(added | {"Q1": measure()})
    assert reasons(table) == dict.fromkeys(added, "platform")
    assert [column.name for column in table.columns if column.describes] == ["Q1"]


def test_a_files_labels_say_what_its_codes_are():
    scale = (*((str(code), label) for code, label in enumerate(AGREEMENT[::-1], 1)), ("9", "N/A"))
    facts = {
        "q": {"value_labels": scale, "label": "Prices are fair"},
        "city": {"value_labels": (("1", "Seoul"), ("2", "Busan"), ("3", "Daegu"))},
        "hours": {
            "value_labels": (("0", "None"), ("50", "Refused")),
            "declared_missing": ((7, 8),),
        },
    }
    cells = pl.DataFrame(
        {"q": [1, 2, 9, 4] * 9, "city": [1, 2, 3] * 12, "hours": [3, 7, 50, 0] * 9}
    )
    columns = {name: Column(name, Kind.NUMBER, **known) for name, known in facts.items()}
    parsed = parse_columns(cells, columns, Progress())
    table = describe_table(Table("t", cells, ()), columns, parsed, Progress())
    assert [column.kind for column in table.columns] == [Kind.ORDERED, Kind.CATEGORY, Kind.NUMBER]
    assert (table.title("q"), table.column("q").levels) == ("Prices are fair", AGREEMENT)
    np.testing.assert_array_equal(table.numbers("q")[:4], [5, 4, np.nan, 2])
    np.testing.assert_array_equal(table.numbers("hours")[:4], [3, np.nan, np.nan, 0])
    assert table.categories("city")[1] == ("Busan", "Daegu", "Seoul")


def test_the_user_orders_every_question_that_shares_the_answers(table_of):
    medals = ("Bronze", "Silver", "Gold")
    table = table_of({"a": pick(*medals, "Tin"), "b": pick(*medals), "c": pick("x", "y", "z")})
    names = edits.sharing_a_scale(table, "a")
    ordered = edits.with_order(table, names, medals)
    assert [column.levels for column in ordered.columns] == [medals, medals, ()]
    wanted = [medals.index(cell) + 1 if cell in medals else np.nan for cell in table.cells["a"]]
    np.testing.assert_array_equal(ordered.numbers("a"), wanted)


def test_a_new_title_changes_nothing_else(table_of):
    table = table_of({"a": measure(), "b": measure()})
    renamed = edits.with_title(table, "a", " Spend\n")
    assert (renamed.title("a"), renamed.holds_same(table)) == ("Spend", True)
    assert edits.with_title(renamed, "a", "").columns == table.columns
    with pytest.raises(UserError, match="Another column"):
        edits.with_title(renamed, "b", "Spend")


def test_a_few_new_answers_are_read_on_the_original_scale(table_of):
    original = table_of({"q": pick(*AGREEMENT), "shops": lists("ABCD", ", "), "t": ticks("x")})
    new = table_of(
        {"q": ["4 - AGREE", "Meh"], "shops": ["B", None], "t": [None, None], "x": [1, 2]}
    )
    for name in ("q", "shops", "t"):
        new = edits.read_like(new, name, original, name)
    np.testing.assert_array_equal(new.numbers("q"), [4, np.nan])
    assert new.choices("shops").sum(axis=1).tolist() == [1, 0]
    assert new.numbers("t").tolist() == [0, 0]
    assert "“Meh”" in str(new.notices[-1])


def test_a_forms_timestamp_describes_no_group(table_of):
    table = table_of({"Timestamp": pick("2026/03/01 9:00:00"), "q": pick(*AGREEMENT)})
    assert reasons(table) == {"Timestamp": "platform"}
