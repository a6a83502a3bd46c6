import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.history import History
from autok_gui.analysis.identity import mark_group, marked_groups
from autok_gui.analysis.pipeline import analyse
from autok_gui.analysis.settings import Choice
from autok_gui.progress import Progress
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table

CENTRES = {"west": (0, 0), "east": (20, 0), "north": (10, 17), "far": (40, 30)}


def towns(path, sizes, seed=0, shift=0):
    rng = np.random.default_rng(seed)
    points = np.vstack([rng.normal(CENTRES[town], 1, (size, 2)) for town, size in sizes.items()])
    frame = pl.DataFrame(points + shift, ["across", "up"])
    frame.with_columns(town=np.repeat(list(sizes), list(sizes.values()))).write_csv(path)
    return path


def by_town(analysis):
    labels = analysis.clustering.labels
    towns = analysis.table.cells["town"].to_numpy()
    return {town: analysis.groups[labels[towns == town][0]] for town in set(towns)}


def identities(analysis):
    return {town: (g.number, g.colour, g.own_name) for town, g in by_town(analysis).items()}


@pytest.fixture
def named(analysed, tmp_path):
    analysis = analysed(towns(tmp_path / "a.csv", {"west": 300, "east": 200, "north": 100}))
    for town, group in by_town(analysis).items():
        analysis = analysis.renamed(group.label, town.title())
    return analysis.recoloured(by_town(analysis)["east"].label, "#123456")


def refit(previous, path):
    table = read_table(path, ReadOptions(), Progress())
    return analyse(table, previous.settings, Progress(), previous)


def test_numbers_run_from_one_at_every_k_and_survive_a_split(analysed):
    analysis = analysed("four_blobs")
    for k in analysis.clusterings:
        assert sorted(analysis.solution.numbers[k]) == list(range(1, k + 1))
    five = analysis.choosing(Choice(k=5))
    before = np.array(analysis.solution.numbers[4])[analysis.clustering.labels]
    after = np.array(five.solution.numbers[5])[five.clustering.labels]
    assert set(after[before != after]) == {5}


@pytest.mark.parametrize("change", [{"seed": 7}, {"method": "hierarchical"}, {"k_min": 3}])
def test_other_settings_keep_number_colour_and_name(named, change):
    again = analyse(named.table, named.settings.with_fit(**change), Progress(), named)
    assert identities(again) == identities(named)


def test_changed_data_keep_the_groups_that_are_still_there(named, tmp_path):
    later = refit(named, towns(tmp_path / "b.csv", {"far": 150, "north": 400, "east": 90}, seed=1))
    before, after = identities(named), identities(later)
    assert (after["north"], after["east"]) == (before["north"], before["east"])
    assert after["far"][2] is None


def test_unrelated_data_inherit_nothing(named, tmp_path):
    other = towns(tmp_path / "c.csv", {"west": 300, "east": 200, "north": 100}, shift=500)
    assert [group.own_name for group in refit(named, other).groups] == [None] * 3


def test_a_name_waits_while_its_group_is_merged_or_split(named):
    merged = named.choosing(Choice(k=2))
    assert sum(group.own_name is not None for group in merged.groups) == 1
    assert not any(group.own_name for group in named.choosing(Choice(k=15)).groups)
    assert identities(merged.choosing(Choice(k=3))) == identities(named)


@pytest.mark.parametrize(("swallowed", "keeps_name"), [(250, False), (30, True)])
def test_a_group_that_swallows_another_loses_its_name(swallowed, keeps_name):
    mark = mark_group("Loyal", None, np.repeat([0, 1], [1000 - swallowed, swallowed]), 0)
    assert bool(marked_groups([mark], np.zeros(1000, int), np.array([1000]))) == keeps_name


def test_waiting_names_follow_changed_data_too(named, tmp_path):
    newer = towns(tmp_path / "b.csv", {"west": 250, "east": 200, "north": 150}, seed=1)
    later = refit(named.choosing(Choice(k=2)), newer).choosing(Choice(k=3))
    assert {town: group.own_name for town, group in by_town(later).items()} == {
        town: town.title() for town in ("west", "east", "north")
    }


def test_an_empty_name_goes_back_to_the_suggestion(named):
    west = by_town(named)["west"]
    assert named.renamed(west.label, "  ").groups[west.label].own_name is None


def test_alpha_reuses_the_fit_and_a_range_reuses_the_preparation(named):
    slid = named.choosing(Choice(alpha=0.9))
    assert analyse(named.table, slid.settings, Progress(), named).fitted is named.fitted
    wider = analyse(named.table, named.settings.with_fit(k_max=9), Progress(), named)
    assert wider.features is named.features and wider.fitted is not named.fitted


def test_history_drops_the_redo_steps_and_amends_in_place(named):
    history = History()
    steps = [named.choosing(Choice(k=k)) for k in range(2, 7)]
    for step in steps[:3]:
        history.add(step)
    history.undo()
    history.add(steps[3])
    history.add(steps[4], amend=True)
    assert history.current is steps[4] and not history.can_redo
    history.undo()
    assert history.current is steps[1]
