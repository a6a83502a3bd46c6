import io
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread

from autok_gui.analysis.chart_options import ChartOptions
from autok_gui.analysis.describing.cards import group_cards
from autok_gui.analysis.settings import Settings
from autok_gui.charts.curve import curve_chart
from autok_gui.charts.heat_map import heat_chart
from autok_gui.charts.map import map_chart
from autok_gui.charts.profiles import answer_charts, column_chart, profile_grids
from autok_gui.charts.quality import neighbour_chart, silhouette_chart
from autok_gui.progress import Progress
from autok_gui.report.drawing.output import as_picture, as_svg

LONG = "A very long name for a group, 그리고 아주 긴 한국어 이름, that goes on " * 3


def test_users_text_stays_text(people):
    settings = replace(people.settings, charts=ChartOptions(colour_by="ward"))
    svg = as_svg(map_chart(replace(people, settings=settings), Progress())).svg
    assert {"$5 <b> & $9", "병동"} <= set(ElementTree.fromstring(svg).itertext())


def test_no_picture_is_clipped(people, survey):
    analysis, progress = people.renamed(0, LONG), Progress()
    profile = analysis.clustering.profile(progress)
    for chart in (
        map_chart(analysis, progress, names=True),
        heat_chart(analysis, progress, names=True),
        curve_chart(analysis),
        silhouette_chart(analysis, progress),
        profile_grids(analysis, progress)[0],
        column_chart(profile, profile.columns[0], group_cards(analysis)),
        answer_charts(survey.renamed(1, LONG), progress)[0],
    ):
        pixels = imread(io.BytesIO(as_picture(replace(chart, title=LONG), ".png")))
        rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
        assert (rim == 1).all() and pixels.min() < 0.5, type(chart)


def test_a_result_with_no_groups_can_still_be_drawn(analysed):
    analysis = analysed("iris", Settings().with_fit(method="dbscan", eps=1e-6, min_points=9))
    for chart in (map_chart(analysis, Progress()), heat_chart(analysis, Progress())):
        assert "Outlier" in as_svg(chart).svg
    assert "Reach" in as_svg(neighbour_chart(analysis)).svg
    assert profile_grids(analysis, Progress()) == []


@pytest.mark.parametrize("suffix", [".svg", ".pdf"])
def test_the_same_chart_gives_the_same_file(people, suffix):
    chart = map_chart(people, Progress(), names=True)
    assert as_picture(chart, suffix) == as_picture(chart, suffix)
