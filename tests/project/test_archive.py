import errno
import json
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from autok_gui.analysis.describing.summary import all_notices, settings_in_words
from autok_gui.analysis.describing.verdict import headline
from autok_gui.analysis.exporting.export import result_columns
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.methods.options import FitOptions
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.project import archive
from autok_gui.project.archive import open_project, save_project
from autok_gui.selection.offer import on_offer


@pytest.fixture
def saved(analysed, tmp_path):
    save_project(analysed("iris"), tmp_path / "iris.autok", Progress())
    return tmp_path / "iris.autok"


def refusal(path):
    with pytest.raises(UserError) as error:
        open_project(path, Progress())
    return error.value.message.code


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as source:
        members = {member: source.read(member) for member in source.namelist()}
    members[name] = change(members[name])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target:
        for member, content in members.items():
            target.writestr(member, content)


@pytest.mark.parametrize("method", on_offer())
def test_everything_comes_back(analysed, tmp_path, method):
    before = analysed("penguins", Settings(fit=FitOptions(method), choice=Choice(k=4)))
    before = before.renamed(0, "큰 <새> {n}").recoloured(1, "#abcdef")
    save_project(before, tmp_path / "p.autok", Progress())
    after = open_project(tmp_path / "p.autok", Progress())
    assert after.table.cells.equals(before.table.cells)
    assert result_columns(after, Progress()).equals(result_columns(before, Progress()))
    assert (after.settings, after.groups) == (before.settings, before.groups)
    for wording in (headline, settings_in_words):
        assert wording(after) == wording(before)
    assert list(map(str, all_notices(after))) == list(map(str, all_notices(before)))


def test_a_disk_that_fills_under_the_cells_is_named_and_the_old_project_stays(saved, monkeypatch):
    analysis, old, real_open = (
        open_project(saved, Progress()),
        saved.read_bytes(),
        zipfile.ZipFile.open,
    )

    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def open_member(self, name, *more, **options):
        member = real_open(self, name, *more, **options)
        if name.filename.endswith(".parquet"):
            member.write = fail
        return member

    monkeypatch.setattr(zipfile.ZipFile, "open", open_member)
    with pytest.raises(UserError, match="disk is full"):
        save_project(analysis, saved, Progress())
    assert saved.read_bytes() == old


def test_a_newer_format_is_refused(saved):
    rewrite(saved, "project.json", lambda _: json.dumps({"format": archive.FORMAT_VERSION + 1}))
    assert refusal(saved) == "project_newer"


@pytest.mark.parametrize(
    "place", [b'"units": {', b'"recipe": {', b'"arrays": {', b'"k_max": 20, "values": {']
)
def test_an_unknown_key_is_refused(saved, place):
    def add_key(text):
        assert place in text
        end = text.index(place) + len(place)
        return (
            text[:end] + b'"surprise": 1' + (b"" if text[end:][:1] == b"}" else b",") + text[end:]
        )

    rewrite(saved, "project.json", add_key)
    assert refusal(saved) == "project_damaged"


def test_messages_are_stored_without_their_wording(saved):
    with zipfile.ZipFile(saved) as project:
        text = project.read("project.json").decode()
    assert '"key": "scaled"' in text and "common scale" not in text


def test_an_oversized_project_is_refused_before_unpacking(saved, monkeypatch):
    monkeypatch.setattr(archive, "MOST_BYTES", 1_000_000)
    rewrite(saved, "arrays/0.npy", lambda _: bytes(2_000_000))
    assert refusal(saved) == "project_too_large"


@pytest.mark.parametrize("member", ["project.json", "cells.parquet", "arrays/0.npy"])
def test_a_cut_member_is_damage(saved, member):
    rewrite(saved, member, lambda content: content[: len(content) // 2])
    assert refusal(saved) == "project_damaged"


def test_pickles_are_never_loaded(saved, tmp_path):
    np.save(tmp_path / "objects.npy", np.array([{}], object))
    rewrite(saved, "arrays/0.npy", lambda _: (tmp_path / "objects.npy").read_bytes())
    assert refusal(saved) == "project_damaged"


def test_a_flipped_byte_is_refused_or_harmless(saved):
    content = saved.read_bytes()
    whole = open_project(saved, Progress())
    for position in np.random.default_rng(0).choice(len(content), 60):
        broken = bytearray(content)
        broken[position] ^= 0xFF
        saved.write_bytes(broken)
        try:
            opened = open_project(saved, Progress())
        except UserError:
            continue
        assert np.array_equal(opened.features.points, whole.features.points)
        assert opened.groups == whole.groups


def test_a_process_killed_while_saving_leaves_the_old_project(saved):
    before = saved.read_bytes()
    script = """
import os, sys, pathlib
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project
path = pathlib.Path(sys.argv[1])
dying = Progress(lambda fraction, _: fraction > 0.5 and os._exit(9))
save_project(open_project(path, Progress()).renamed(0, "New"), path, dying)
"""
    assert subprocess.run([sys.executable, "-c", script, saved]).returncode == 9
    assert saved.read_bytes() == before
