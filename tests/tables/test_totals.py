"""Reports with sections: only the members stay, and each keeps the name of its section."""

import argparse

import numpy as np
import pytest

from autok_gui.cli.options import reading
from autok_gui.tables.read.layout.parents import find_parents

REGIONS = ("North", "South", "East", "West")
COUNTRIES = ("Chile", "Kenya", "Japan", "Norway", "South Africa", "India", "Spain", "Fiji")


def text_of(rows):
    return "".join(",".join("" if c is None else str(c) for c in row) + "\n" for row in rows)


def towns(region, count):
    values = np.random.default_rng([count, *region.encode()]).integers(100, 9000, (count, 3))
    return [(f"{region[0]}{'aeiou'[at % 5]}{'ln'[at // 5]}", *row) for at, row in enumerate(values)]


def summed(name, rows, statistic=np.sum):
    return (name, *statistic([row[-3:] for row in rows], axis=0).round(1))


SECTIONS = {region: towns(region, n) for region, n in zip(REGIONS, (7, 4, 1, 9), strict=True)}
MEMBERS = [(row[0], region) for region, rows in SECTIONS.items() for row in rows]
TOWNS = [row for rows in SECTIONS.values() for row in rows]
HEADER = ("place", "homes", "cars", "pets")


@pytest.mark.parametrize("statistic", [np.sum, np.mean])
@pytest.mark.parametrize("above", [True, False])
def test_parent_rows_without_a_word(read, statistic, above):
    rows = [HEADER]
    for region, members in SECTIONS.items():
        parent = summed(region, members, statistic)
        rows += [parent, *members] if above else [*members, parent]
    assert read(text_of(rows)).cells.select("place", "Section").rows() == MEMBERS
    assert read(text_of(rows), fill_down=False).cells.columns == list(HEADER)


def test_parents_of_parents(read):
    rows = [HEADER, summed("Nation", [*TOWNS[:11], *TOWNS[12:], *TOWNS[:7]])]
    for half, regions in (("Upper", ("North", "South")), ("Lower", ("West", "North"))):
        rows.append(summed(half, [row for region in regions for row in SECTIONS[region]]))
        for region in regions:
            rows += [summed(region, SECTIONS[region]), *SECTIONS[region]]
    table = read(text_of(rows))
    assert table.row_count == 27
    assert table.cells.select("Section", "Section (2)").row(11) == ("Lower", "West")


@pytest.mark.parametrize("word", ["Average", "mean", "평균", "Total", "소계"])
def test_labelled_section_rows(read, word):
    statistic = np.sum if word in ("Total", "소계") else np.mean
    rows = [("region", *HEADER)]
    for region in ("North", "West"):
        rows += [(region, *row) for row in SECTIONS[region]]
        rows.append((f"{region} {word}", *summed(None, SECTIONS[region], statistic)))
    assert read(text_of(rows)).cells.shape == (16, 5)


OUTLINES = {
    "no name of its own": lambda region, rate, rows: [
        (region, None, *rate),
        *((None, *row) for row in rows),
    ],
    "all, last": lambda region, rate, rows: [
        *((region, *row) for row in rows),
        (region, "All towns", *rate),
    ],
    "indented": lambda region, rate, rows: [
        (region, "x", *rate),
        *((f"  {row[0]}", "x", *row[1:]) for row in rows),
    ],
    "heading after a gap": lambda region, rate, rows: [
        (),
        (region,),
        *((row[0], "x", *row[1:]) for row in rows),
    ],
    "mean and SD": lambda region, rate, rows: [
        *((region, *row) for row in rows),
        (None, *summed("Mean", rows, np.mean)),
        (None, *summed("SD", rows, np.std)),
    ],
}


@pytest.mark.parametrize("case", OUTLINES)
def test_rows_known_by_their_place(read, case):
    rows = [("region", *HEADER)]
    for region in ("North", "South", "West"):
        weighted = np.array(summed("", SECTIONS[region], np.mean)[1:]) + 57
        rows += OUTLINES[case](region, weighted.round(1), SECTIONS[region])
    found = read(text_of(rows)).cells
    regions = found["Section" if "Section" in found else "region"].to_list()
    assert regions == [region for _, region in MEMBERS if region != "East"]


def test_the_first_line_of_a_visit_is_no_parent(read):
    """It has no previous page, just as a region's row has no town."""
    values = np.random.default_rng(0).uniform(1, 99, (300, 3)).round(1)
    rows = [(f"v{at // 30}", "home" if at % 30 else None, *row) for at, row in enumerate(values)]
    assert read(text_of([("visit", *HEADER), *rows])).row_count == 300


def test_a_statistics_office_table(read):
    """Names stand once, on subtotals; every place has three rows; one city lists its wards."""

    def lines(first, second, values):
        values = np.array(values) * 37
        men = values // 3
        parts = {"Everyone": values, "Men": men, "Women": values - men}
        return [
            (*((first, second) if who == "Everyone" else (None, None)), who, *numbers)
            for who, numbers in parts.items()
        ]

    north, west = SECTIONS["North"], SECTIONS["West"]
    rows = [("province", "district", "who", *HEADER[1:])]
    rows += lines("Nation", "Subtotal", summed("", north + west)[1:])
    for name, members in (("North", north), ("West", west)):
        rows += lines(name, "Subtotal", summed("", members)[1:])
        for at, (town, *values) in enumerate(members):
            rows += (
                lines(None, "City", summed("", west[2:5])[1:]) if (name, at) == ("West", 2) else []
            )
            rows += lines(None, town, values)
    table = read(text_of(rows))
    wanted = [(town, region) for town, region in MEMBERS if region in ("North", "West")]
    assert table.cells.select("district", "province").rows() == [
        place for place in wanted for _ in range(3)
    ]


def test_names_written_once_in_a_pivot_table(read):
    rows = [("region", *HEADER)]
    for region, members in SECTIONS.items():
        rows += [(None if at else region, *row) for at, row in enumerate(members)]
        rows.append((f"{region} Total", *summed(None, members)))
    assert read(text_of(rows)).cells.select("place", "region").rows() == MEMBERS
    assert read(text_of(rows), fill_down=False).cells["region"].count() == 4


@pytest.mark.parametrize("first", [lambda at: f"name{at}", lambda at: at * 7 % 13 + 0.5])
@pytest.mark.parametrize("share", [0.2, 0.5, 0.8])
def test_a_first_column_with_gaps_is_not_filled(read, first, share):
    filled = np.random.default_rng(3).random(200) < share
    filled[0] = True
    rows = [(first(at) if filled[at] else None, *row) for at, row in enumerate((TOWNS * 10)[:200])]
    assert read(text_of([("x", *HEADER), *rows])).cells["x"].count() == filled.sum()


BLOCKS = {
    "heading": [(), ("SUMMARY",), ("Coast", 1, 2, 3), ("Hills", 4, 5, 6)],
    "heading without a gap": [("Regions",), ("Coast", 1, 2, 3), ("Hills", 4, 5, 6)],
    "world": [(), ("Coast", 1, 2, 3), ("Hills", 4, 5, 6), ("World", 7, 8, 9)],
    "same sums": [(), *(summed(region, rows) for region, rows in SECTIONS.items())],
}


@pytest.mark.parametrize("case", BLOCKS)
def test_a_summary_block_is_left_out(read, case):
    assert read(text_of([HEADER, *TOWNS, *BLOCKS[case]])).row_count == len(TOWNS)


def test_a_last_section_before_the_total_is_kept(read):
    rows = [HEADER, *TOWNS[:16], (), *TOWNS[16:], summed("Total", TOWNS)]
    assert read(text_of(rows)).row_count == len(TOWNS)


def test_regions_among_countries_are_left_out_only_beside_world(read):
    names = sorted([*COUNTRIES, "Africa", "Euro area", "High income", "South Asia", "World"])
    rows = [(name, *row[1:]) for name, row in zip(names, TOWNS, strict=False)]
    assert read(text_of([HEADER, *rows])).cells["place"].to_list() == sorted(COUNTRIES)
    desks = ("World", "Europe", "Sport", "Arts", "Books", "Travel", "Food")
    rows = [(name, *row[1:]) for name, row in zip(desks * 3, TOWNS, strict=True)]
    assert read(text_of([HEADER, *rows])).row_count == len(TOWNS)


def ordinary_tables(random, shape):
    count, width = shape
    yield random.integers(1, 6, shape)
    yield random.poisson(random.uniform(0.3, 20, width), shape)
    yield random.lognormal(5, 1.5, shape).round()
    yield np.sort(random.lognormal(6, 2, shape), axis=0)[::-1].round()
    yield random.normal(np.array([[20], [50], [80]])[np.arange(count) % 3], 0.5, shape).round(1)
    prices = np.sort(random.choice([19.99, 5.5, 120.45], (count, 1)), axis=0)
    yield (random.integers(1, 6, (count, 1)) * prices * np.linspace(1, 2, width)).round(2)


@pytest.mark.parametrize("count", [8, 20, 60, 400])
def test_ordinary_rows_are_not_taken_for_parents(count):
    random = np.random.default_rng(count)
    for width in (1, 2, 3, 5, 12) * 3:
        for values in ordinary_tables(random, (count, width)):
            assert find_parents(values.astype(float)) == ([], [])


@pytest.mark.parametrize("answer", ["Not at all", "Average", "All of the time", "Total"])
def test_an_answer_is_no_summary_though_its_row_holds_the_median(read, answer):
    rows = [((answer, "Yes", "No")[at % 3], (2, 1, 3, 4, 0)[at % 5]) for at in range(31)]
    assert read(text_of([("opinion", "children"), *rows])).row_count == len(rows)


@pytest.mark.parametrize("labels", [("Average", "SD", "N"), ("평균", "표준편차", "응답수")])
def test_a_count_among_the_summary_rows_goes_with_them(read, labels):
    ratings = np.random.default_rng(0).integers(1, 6, (40, 4))
    summaries = [ratings.mean(axis=0).round(2), ratings.std(axis=0, ddof=1).round(2), [40] * 4]
    rows = [(f"R{at:02}", *row) for at, row in enumerate(ratings.tolist())]
    rows += [(label, *map(float, row)) for label, row in zip(labels, summaries, strict=True)]
    assert read(text_of([("who", *"abcd"), *rows])).row_count == 40


PEOPLE = [(f"{first} {last}", *row[1:]) for first, last, row in zip(
    ("Ann", "Ben", "Cy") * 7, ["Aske"] * 7 + ["Hume"] * 7 + ["Gale"] * 7, TOWNS, strict=True
)]  # fmt: skip


@pytest.mark.parametrize(
    "name", ["Gus Coyle", "Gus Coyle (left in March)", "Flo Hume - new, not yet measured"]
)
@pytest.mark.parametrize("place", [0, 10, 21])
def test_a_person_with_no_measurements_is_a_row(read, name, place):
    table = read(text_of([HEADER, *PEOPLE[:place], (f'"{name}"',), *PEOPLE[place:]]))
    assert (table.row_count, table.outline.doubtful) == (22, None)


def test_a_box_of_ten_is_no_subtotal_of_four_and_six(read):
    boxes = [("Four", 190, 112, 361), ("Six", 280, 161, 543), ("Ten", 470, 273, 904)]
    table = read(text_of([HEADER, *TOWNS[:9], *boxes, *TOWNS[9:]]))
    assert (table.row_count, table.outline.doubtful) == (len(TOWNS) + 3, None)


@pytest.mark.parametrize(
    "foot",
    [
        [(), summed("Last 12", TOWNS[-12:]), ("% change", 5, 2, 1), (), summed("So far", TOWNS)],
        [summed("Insgesamt", TOWNS), (), ("Plan", 500, 600, 700)],
    ],
)
def test_sums_and_what_follows_them_are_left_out(read, foot):
    assert read(text_of([HEADER, *TOWNS, *foot])).row_count == len(TOWNS)


def test_a_total_in_alphabetical_order_is_left_out(read):
    rows = [*TOWNS[:15], summed("United States", TOWNS), *TOWNS[15:]]
    assert read(text_of([HEADER, *rows])).row_count == len(TOWNS)


@pytest.mark.parametrize(
    "foot",
    [
        [("Total", 150, 8800, 120)],
        [(), ("Dee Hume",)],
        [(), ("Coast 1", 1, 2, 3), ("Hills 2", 4, 5, 6)],
    ],
)
def test_on_weak_evidence_rows_are_kept_and_the_user_is_asked(read, foot):
    text, doubtful = text_of([HEADER, *PEOPLE, *foot]), [row for row in foot if row]
    table = read(text)
    assert table.row_count == len(PEOPLE) + len(doubtful)
    assert doubtful[0][0] in str(table.outline.doubtful.question)
    parser = argparse.ArgumentParser()
    reading.add_options(parser)
    given = parser.parse_args(["file", *reading.arguments_for(table.outline.doubtful.options)])
    for options in (table.outline.doubtful.options, reading.read_options(given)):
        without = read(text, **vars(options))
        assert (without.row_count, without.outline.doubtful) == (len(PEOPLE), None)


def test_an_indicator_called_total_is_no_subtotal(read):
    series = ("Spending", "Births", "Life expectancy, total (years)")
    rows = [
        (c, s, TOWNS[at][1 + n]) for at, c in enumerate(COUNTRIES) for n, s in enumerate(series)
    ]
    quoted = [(country, f'"{name}"', value) for country, name, value in rows]
    table = read(text_of([("country", "series", "2019 [YR2019]"), *quoted]))
    assert (table.cells.columns[-1], table.row_count) == ("2019 [YR2019]", len(rows))


def test_a_nation_and_its_regions_above_the_towns_are_left_out(read):
    regions = [summed(region, TOWNS[at::4]) for at, region in enumerate(REGIONS)]
    assert read(text_of([HEADER, summed("Nation", TOWNS), *regions, *TOWNS])).row_count == 21


def test_unions_above_a_list_of_countries_are_left_out(read):
    names = ["European Union - 27 countries", "Euro area", *COUNTRIES]
    rows = [(name, *row[1:]) for name, row in zip(names, TOWNS, strict=False)]
    assert read(text_of([HEADER, *rows])).cells["place"].to_list() == list(COUNTRIES)


def test_last_rows_with_many_blanks_raise_no_question(read):
    rows = [*((at % 2, *row) for at, row in enumerate(TOWNS)), (None, None, 0), (None, "Wun")]
    table = read(text_of([("flag", *HEADER), *rows]))
    assert (table.row_count, table.outline.doubtful) == (len(rows), None)
