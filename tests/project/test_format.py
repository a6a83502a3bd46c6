"""The projects in inputs/ are never made again: every release must open them as they are.

version-1.json holds what AutoK 1.0.0 showed for them.
"""

import json
import zipfile
from collections import Counter
from dataclasses import make_dataclass
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.assigning.assign import assign
from autok_gui.analysis.assigning.matching import match_columns
from autok_gui.features.prepare import apply_recipe
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project
from autok_gui.project.encoding import encode
from autok_gui.project.migrations import migrate
from autok_gui.project.parts.convert import convert
from autok_gui.project.parts.whole import store_whole
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table
from scripts import snapshot_schema, stored_messages

INPUTS = Path(__file__).parent / "inputs"
SHOWN = json.loads((INPUTS / "version-1.json").read_text("utf-8"))
ARRAY_KEYS = {
    "points", "rows", "aside_points", "aside_rows", "aside_columns", "ordinary", "donors",
    "usual_distances", "labels", "centres", "sizes", "merges", "leaves", "core", "distances",
    "others",
}  # fmt: skip


@pytest.fixture(params=SHOWN)
def name(request):
    return request.param


@pytest.fixture
def path(name):
    return INPUTS / f"version-1-{name}.autok"


def leaves(value, place=()):
    if isinstance(value, dict | list) and value:
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        return {k: v for key, each in pairs for k, v in leaves(each, (*place, key)).items()}
    return {place: value}


def contents(path):
    with zipfile.ZipFile(path) as project:
        return json.loads(project.read("project.json"))["contents"]


def test_the_migration_drops_nothing_but_wording(path):
    def held(plain, skipped):
        found = leaves(plain).items()
        return Counter(repr(v) for place, v in found if v is not None and place[-1] not in skipped)

    before = held(contents(path), ("template", "plural", "code", "verdict"))
    assert not before - held(migrate(contents(path), 1), ())


def test_every_stored_value_reaches_memory(path):
    plain, arrays, frames = encode(store_whole(open_project(path, Progress())))
    again = leaves(json.loads(json.dumps(plain)))
    with np.load(path) as members:
        assert frames[0].equals(pl.read_parquet(members["cells.parquet"]))
        for place, value in leaves(migrate(contents(path), 1)).items():
            if place[-1] in ARRAY_KEYS and place[-2] != "values" and value is not None:
                np.testing.assert_array_equal(arrays[again[place]], members[f"arrays/{value}"])
            else:
                assert again[place] == value, place


def test_version_1_shows_what_it_showed(name, path):
    analysis, shown = open_project(path, Progress()), SHOWN[name]
    assert [[g.number, g.size, g.own_name, g.colour] for g in analysis.groups] == shown["groups"]
    assert (analysis.verdict, analysis.alpha) == (shown["verdict"], pytest.approx(shown["alpha"]))
    assert [notice.code for notice in analysis.notices] == shown["notices"]
    assert not any("{" in str(notice) for notice in analysis.notices)
    own = assign(analysis, analysis.source, match_columns(analysis, analysis.source), Progress())
    assert np.array_equal(own.labels, analysis.clustering.labels)


def test_new_rows_are_placed_and_flagged_as_before(name, path):
    analysis, shown = open_project(path, Progress()), SHOWN[name]
    table = read_table(INPUTS / shown["new_rows"], ReadOptions(), Progress())
    names = match_columns(analysis, table)
    placed = assign(analysis, table, names, Progress())
    assert placed.labels.tolist() == shown["labels"]
    assert np.flatnonzero(placed.unlike).tolist() == shown["unlike"]
    np.testing.assert_allclose(placed.typicality, np.array(shown["typicality"], float), atol=1e-3)
    prepared = apply_recipe(analysis.features.recipe, placed.table, names, Progress())
    assert prepared.aside_rows.tolist() == shown["extreme"]


@pytest.mark.parametrize(
    ("code", "template", "key"),
    [
        ("fitted_on_sample", "DBSCAN ran on a random", "fitted_on_sample.dbscan"),
        ("fitted_on_sample", "The tree was built from", "fitted_on_sample.tree"),
        ("fitted_on_sample", "The exemplars were chosen", "fitted_on_sample.exemplars"),
        ("range_shortened", "The chosen columns hold only", "range_shortened"),
        ("range_shortened", "The tree has only", "range_shortened.tree"),
        ("one_dense_group", "An eps of {eps} gives", "one_dense_group.eps"),
        ("cells_not_numbers", "In {columns} columns,", "cells_not_numbers.summary"),
    ],
)
def test_wordings_that_shared_a_code_stay_apart(code, template, key):
    old = contents(INPUTS / "version-1-kmeans.autok")
    old["table"]["notices"] = [{"code": code, "template": template, "values": {}, "plural": None}]
    assert migrate(old, 1)["units"]["source"]["notices"] == [{"key": key, "values": {}}]
    assert stored_messages.listed_wordings()[key][0].startswith(template)


def test_the_schema_is_as_in_its_snapshot():
    kept = {file.name: file.read_text("utf-8") for file in snapshot_schema.FOLDER.iterdir()}
    assert snapshot_schema.schema() == kept


def test_every_message_that_can_be_stored_is_listed():
    assert stored_messages.current_wordings() == stored_messages.listed_wordings()


def test_a_field_renamed_on_one_side_is_a_fault():
    stored = make_dataclass("Stored", ["usual_distances"])
    renamed = make_dataclass("Renamed", [("limits", object, None)])
    with pytest.raises(AssertionError, match="usual_distances"):
        convert(stored(1), renamed)
    assert convert(stored(1), renamed, dropped=["usual_distances"], limits=1).limits == 1
