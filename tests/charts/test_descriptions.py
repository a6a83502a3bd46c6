from dataclasses import replace

import numpy as np
import pytest

from autok_gui.analysis.chart_options import ChartOptions, MapView
from autok_gui.charts.colouring import by_column
from autok_gui.charts.heat_map import heat_chart, heat_order
from autok_gui.charts.map import Focus, map_chart
from autok_gui.charts.name_places import place_names
from autok_gui.charts.profiles import answer_charts, profile_grids
from autok_gui.charts.shapes import shape_chart
from autok_gui.charts.wrapping import wrapped
from autok_gui.insight.projection import discriminants, principal_components
from autok_gui.progress import Progress


def drawn_with(analysis, **options):
    return replace(analysis, settings=replace(analysis.settings, charts=ChartOptions(**options)))


def test_ordered_answers_diverge_from_the_middle_in_scale_order(survey):
    chart = next(each for each in answer_charts(survey, Progress(), 9) if "price" in each.title)
    levels = survey.table.column("The price is too high").levels
    assert [key.text for key in chart.legend.keys] == list(levels) and len(levels) == 5
    neutral = chart.pieces[2::5]
    assert [piece.left + piece.share / 2 for piece in neutral] == pytest.approx([0, 0, 0])


def test_options_stand_side_by_side_and_are_not_stacked(survey):
    chart = next(each for each in answer_charts(survey, Progress(), 9) if "shop" in each.title)
    assert not chart.stacked and set(chart.categories) == {"Market", "Online", "Mall", "Outlet"}
    ticks = survey.table.choices("Where do you shop?")
    online = ticks[:, survey.table.column("Where do you shop?").levels.index("Online")]
    shares = [online[survey.clustering.rows_of(g.label)].mean() for g in survey.groups_in_order]
    at = chart.categories.index("Online")
    assert [bars.shares[at] for bars in chart.series] == pytest.approx(shares)


def test_the_profile_table_gives_the_share_who_agree(survey):
    (grid,) = profile_grids(survey, Progress())
    row = next(row for row in grid.rows if row[0].text == "The price is too high: agree")
    agreeing = np.mean(survey.table.numbers("The price is too high") > 3)
    assert float(row[2].text.rstrip("%")) == pytest.approx(100 * agreeing, abs=0.5)


def test_typical_lines_are_medians_in_time_order(grouped):
    rng, peaks = np.random.default_rng(0), np.repeat([2, 8], 20)
    sizes = rng.lognormal(5, 1, 40)
    months = {
        f"2024-{month + 1:02}": sizes * (1 + 2 * (peaks == month) + rng.normal(0, 0.03, 40))
        for month in reversed(range(12))
    }
    chart = shape_chart(grouped(months), Progress())
    assert sorted(int(line.y.argmax()) for line in chart.lines) == [2, 8]
    assert all(
        (line.band[0] <= line.y).all() & (line.y <= line.band[1]).all() for line in chart.lines
    )


def test_a_chart_without_names_holds_no_private_cell(people):
    asked = drawn_with(
        people, view=MapView.COLUMNS, across="doctor", colour_by="doctor", strip="doctor"
    )
    for names in (False, True):
        scatter = map_chart(asked, Progress(), names=names, focus=Focus(np.array([0])))
        for chart in (scatter, heat_chart(asked, Progress(), names=names)):
            assert ("Dr Kim" in repr(chart), "Ann Aason" in repr(chart)) == (names, names)


def test_choices_of_columns_that_are_gone_fall_back(people):
    asked = drawn_with(people, view=MapView.COLUMNS, across="x", up="y", colour_by="z", strip="z")
    chart = map_chart(asked, Progress())
    assert (chart.x.title, chart.y.title, chart.outlines) == ("a", "b", ())
    assert heat_chart(asked, Progress()).strips[1].legend.title == "ward"


def test_each_shade_holds_the_values_that_its_legend_says(people):
    colouring, values = by_column(people.table, "a"), people.table.numbers("a")
    for code, key in enumerate(colouring.legend.keys[1:-1], 1):
        low, high = map(float, key.text.split(" to "))
        assert ((colouring.codes == code) == ((low <= values) & (values < high))).all()


def test_the_heat_map_keeps_groups_together_and_a_rare_one_in_its_sample(grouped):
    x = np.random.default_rng(0).normal(size=(3, 3000))
    x[:, :60] += 7
    analysis = grouped(dict(zip("abc", x, strict=True)))
    chart, rows = heat_chart(analysis, Progress()), heat_order(analysis, Progress()).rows
    assert len(rows) <= 1000 and "of all 3,000" in chart.caption
    (border,) = chart.borders
    assert (rows[border:] < 60).all() and chart.values[border:].min() > 0.5


def test_the_separating_view_finds_what_the_overview_hides():
    rng, labels = np.random.default_rng(0), np.repeat([0, 1], 200)
    points = rng.normal(size=(400, 6)) * [4, 4, 4, 4, 4, 0.2]
    points[:, -1] += 3 * labels

    def gap(projection):
        across, up = projection.apply(points).T
        assert abs(np.corrcoef(across, up)[0, 1]) < 1e-6
        return abs(across[labels == 0].mean() - across[labels == 1].mean()) / across.std()

    assert gap(principal_components(points)) < 0.5 and gap(discriminants(points, labels)) > 1.9


def test_names_stay_inside_and_clear_of_each_other_and_of_the_dots():
    dots, size = np.random.default_rng(0).uniform(0, 300, (150, 2)), np.array([40, 12])
    placed = place_names(
        dots, np.tile(size, (150, 1)), 5, area=(300, 300), dots=dots, badges=dots[:0]
    )
    middles = np.array([name.middle for name in placed])
    assert [name.index for name in placed[:5]] == [0, 1, 2, 3, 4] and 20 < len(placed) < 150
    assert ((middles >= size / 2) & (middles <= 300 - size / 2)).all()
    assert (np.abs(middles[:, None] - middles) < size - 1).all(axis=2).sum() == len(placed)
    assert not (np.abs(middles[5:, None] - dots) < size / 2).all(axis=2).any()


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("50% Strongly disagree", ["50% Strongly", "disagree"]),
        ("days_since_last_order", ["days_since_", "last_order"]),
        ("one two three four five six seven", ["one two", "three fo…ven"]),
        ("a\x00b\nc", ["a b c"]),
        ("", [""]),
    ],
)
def test_text_wraps_before_it_is_cut(text, lines):
    assert wrapped(text, 12, len) == lines
