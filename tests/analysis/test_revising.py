import json

import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.assigning.assign import assign
from autok_gui.analysis.assigning.matching import match_columns
from autok_gui.analysis.describing.summary import hidden_name_notice
from autok_gui.analysis.revising import merge_groups, split_group
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.assets import RESOURCES
from autok_gui.cli.main import main
from autok_gui.methods.options import FitOptions
from autok_gui.methods.results import Verdict
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project
from autok_gui.selection.comparison import adjusted_rand_index
from autok_gui.selection.offer import on_offer


def numbers(analysis):
    return np.array([*analysis.numbers, 0, 0])[analysis.clustering.labels]


def test_a_split_finds_the_two_groups_inside_one_and_leaves_the_rest(analysed):
    four = analysed("four_blobs")
    three = four.choosing(Choice(k=3))
    largest = int(three.clustering.sizes.argmax())
    split = split_group(three, largest, Progress())
    assert adjusted_rand_index(split.clustering.labels, four.clustering.labels) > 0.97
    others = three.clustering.labels != largest
    assert np.array_equal(numbers(split)[others], numbers(three)[others])
    assert sorted(split.numbers) == [1, 2, 3, 4] and split.verdict is Verdict.CLEAR


def test_a_merge_keeps_the_other_groups_and_their_names(analysed):
    before = analysed("customers").renamed(4, "Mine")
    merged = merge_groups(before, 0, 2, Progress())
    larger = max(before.groups[0], before.groups[2], key=lambda group: group.size)
    both = np.isin(before.clustering.labels, [0, 2])
    assert np.array_equal(numbers(merged), np.where(both, larger.number, numbers(before)))
    assert [g.size for g in merged.groups if g.own_name == "Mine"] == [before.groups[4].size]


def test_edits_wait_while_another_answer_is_shown(analysed):
    merged = merge_groups(analysed("four_blobs"), 0, 1, Progress())
    other = merged.choosing(Choice(k=6))
    assert (merged.k, other.k, other.choosing(Choice()).k) == (3, 6, 3)


@pytest.mark.parametrize("method", on_offer())
def test_edits_are_saved_and_followed_by_assign(analysed, tmp_path, method):
    found = analysed("four_blobs", Settings(fit=FitOptions(method, k_max=6)))
    revised = merge_groups(split_group(found, 0, Progress()), 0, 1, Progress())
    save_project(revised, tmp_path / "p.autok", Progress())
    opened = open_project(tmp_path / "p.autok", Progress())
    assert (opened.groups, opened.verdict) == (revised.groups, revised.verdict)
    placed = assign(opened, opened.source, match_columns(opened, opened.source), Progress())
    assert np.array_equal(placed.labels, revised.clustering.labels)
    assert not np.array_equal(placed.labels, found.clustering.labels)


def test_a_group_of_equal_rows_is_not_split(analysed, tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n" + "1.5,2.5\n9.5,4.5\n" * 20)
    with pytest.raises(UserError, match="too few or too alike"):
        split_group(analysed(tmp_path / "t.csv"), 0, Progress())


def test_the_command_line_edits_in_the_order_given(tmp_path, capsys):
    command = ["cluster", str(RESOURCES / "samples" / "four_blobs.csv"), "--json"]
    out = tmp_path / "out.csv"
    assert main([*command, "--split", "1", "--merge", "5", "2", "--out", str(out)]) == 0
    groups = json.loads(capsys.readouterr().out)["groups"]
    assert [each["number"] for each in groups] == [1, 2, 3, 4]
    assert groups[0]["size"] < 100 < groups[1]["size"] == (pl.read_csv(out)["Cluster"] == 2).sum()
    assert main([*command, "--merge", "5", "2"]) == 2
    assert "no group 5" in capsys.readouterr().err


def test_a_name_that_a_split_hides_is_spoken_of(analysed):
    named = analysed("four_blobs").renamed(0, "Mine")
    assert hidden_name_notice(named) is None
    split = split_group(named, 0, Progress())
    assert "“Mine”" in str(hidden_name_notice(split))
    assert hidden_name_notice(split.renamed(1, "Another")) is None
