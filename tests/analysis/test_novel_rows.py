"""Rows unlike any fitted one join no absurd group, and never look sure."""

from functools import cache

import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.assigning.assign import assign
from autok_gui.analysis.assigning.moves import NEWCOMER, Moves, moves_in_words
from autok_gui.analysis.assigning.new_rows import AssignOptions
from autok_gui.analysis.exporting.export import PROBABILITY, result_columns
from autok_gui.analysis.pipeline import analyse
from autok_gui.analysis.revising import merge_groups, split_group
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.features.options import PrepareOptions
from autok_gui.features.prepare import apply_recipe
from autok_gui.methods.options import FitOptions
from autok_gui.methods.registry import METHODS
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project
from autok_gui.selection.goal import Goal
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table

COLUMNS = ("days", "orders")
ONCE, REGULAR, FREQUENT = 0, 100, 200  # the first row of each kind
# Long gone after one order, and long gone after many.
LATER = [(410, 10), (3000, 10), (3000, 80)]


def buyers(seed=0):
    """The one-time buyers are a tight group, and the frequent ones a wide one."""
    rng = np.random.default_rng(seed)
    kinds = (([330, 10], [8, 1]), ([80, 25], [15, 2]), ([240, 75], [30, 5]))
    return np.vstack([rng.normal(centre, spread, (100, 2)) for centre, spread in kinds])


def table_of(rows):
    cells = pl.DataFrame(np.array(rows, float), COLUMNS, orient="row", nan_to_null=True)
    return Table("test", cells, tuple(Column(name, Kind.NUMBER) for name in COLUMNS))


@cache
def fitted(method, *more_rows):
    options = FitOptions(method, k_max=4)
    settings = Settings(PrepareOptions(COLUMNS, tame_skew=False), options, Choice(k=3))
    return analyse(table_of([*buyers(), *more_rows]), settings, Progress())


def placed(analysis, rows):
    names, options = {name: name for name in COLUMNS}, AssignOptions(units_confirmed=True)
    return assign(analysis, table_of(rows), names, Progress(), options)


def assert_sensible(analysis):
    labels, later = analysis.clustering.labels, placed(analysis, LATER)
    allowed = [labels[:REGULAR], labels[:REGULAR], labels[FREQUENT:]]
    for label, kind in zip(later.labels, allowed, strict=True):
        assert label in kind or (label == OUTLIER and analysis.method.key == "dbscan")
    assert later.unlike.all() and not (later.typicality > 0.02).any()
    assert later.membership is None or np.isnan(later.membership).all()


@pytest.mark.parametrize("method", METHODS)
def test_far_rows_join_those_most_like_them_and_are_marked(method):
    analysis = fitted(method)
    assert_sensible(analysis)
    assert np.array_equal(placed(analysis, buyers()).labels, analysis.clustering.labels)


@pytest.mark.parametrize("method", ["kmeans", "mixture", "latent-class"])
def test_so_they_do_after_a_split_a_merge_and_saving(method, tmp_path):
    analysis = fitted(method)
    analysis = split_group(analysis, int(analysis.clustering.labels[FREQUENT]), Progress())
    assert_sensible(analysis)
    halves = np.unique(analysis.clustering.labels[FREQUENT:]).tolist()
    save_project(merge_groups(analysis, *halves, Progress()), tmp_path / "p.autok", Progress())
    assert_sensible(open_project(tmp_path / "p.autok", Progress()))


@pytest.mark.parametrize("method", ["kmeans", "mixture", "latent-class"])
def test_so_do_the_extreme_rows_of_the_original(method):
    analysis = fitted(method, *LATER[1:])
    labels = analysis.clustering.labels
    assert analysis.features.aside_rows.tolist() == [300, 301]
    assert labels[300:].tolist() == labels[[ONCE, FREQUENT]].tolist()
    chances = result_columns(analysis, Progress()).get_column(PROBABILITY, default=None)
    assert chances is None or chances[300:].is_null().all()


def test_the_widest_component_does_not_take_the_gaps_between_the_others():
    analysis, gap = fitted("mixture"), [[330, 30]]
    names = {name: name for name in COLUMNS}
    row = apply_recipe(analysis.features.recipe, table_of(gap), names, Progress()).dataset
    labels, between = analysis.clustering.labels, placed(analysis, gap)
    assert analysis.partition.model.predict(row, Progress()) != labels[ONCE]
    assert between.labels == labels[ONCE] and between.unlike and np.isnan(between.membership)


@pytest.mark.parametrize("method", ["kmeans", "mixture"])
def test_ordinary_new_rows_are_left_to_the_model(method):
    analysis = fitted(method)
    again = placed(analysis, buyers(seed=1))
    assert np.array_equal(again.labels, analysis.clustering.labels)
    assert again.unlike.mean() < 0.02


def test_segments_clip_one_column_though_their_dimensions_mix_several():
    rng = np.random.default_rng(0)
    names = ("a", "b", "c", "d", "e")
    cells = pl.DataFrame(rng.normal(size=(300, 1)) + rng.uniform(-1, 1, (300, 5)), names)
    table = Table("t", cells, tuple(Column(name, Kind.NUMBER) for name in names))
    settings = Settings(PrepareOptions(names), FitOptions(k_max=5), goal=Goal.SEGMENTS)
    analysis = analyse(table, settings, Progress())
    assert analysis.features.recipe.damping.factors.min() < 0.9

    def labels_at(value):
        new = Table("new", cells.with_columns(c=pl.lit(value)), table.columns)
        matched = {name: name for name in names}
        return assign(analysis, new, matched, Progress(), AssignOptions(True)).labels

    assert np.array_equal(labels_at(500.0), labels_at(cells["c"].max()))


def test_the_column_that_is_out_of_range_is_named():
    notices = placed(fitted("kmeans"), LATER[:1]).notices
    assert "“days”" in next(str(each) for each in notices if each.code == "beyond_range")


def test_shares_are_of_the_rows_that_have_a_group():
    blank = [(np.nan, np.nan)] * 50
    later = placed(fitted("kmeans", *blank), [*buyers()[:200], *blank])
    assert sorted(shift.share for shift in later.shifts) == [0, 0.5, 0.5]
    assert [shift.group.share for shift in later.shifts] == pytest.approx([1 / 3] * 3)


def test_only_rows_with_a_group_both_times_have_moved():
    before, now = np.array([[0, 0, 1, -1, -2, 1, NEWCOMER], [0, 1, -2, 0, 0, -1, 1]])
    moves = Moves("id", before, now, gone=before[:0], gone_from=before[:0], repeated=0)
    assert (moves.matched, moves.compared, moves.changed) == (6, 2, 1)
    assert moves_in_words(moves, fitted("kmeans")) == (
        "Of 2 rows with a group both times, 1 changed group. New: 1. No longer there: 0. "
        "4 more are in both, but lack a group in one or both."
    )
