import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from autok_gui.atomic import replacing
from autok_gui.notices import UserError


@pytest.mark.parametrize(
    ("error", "code"),
    [(OSError(errno.ENOSPC, "full"), "disk_full"), (PermissionError(), "write_denied")],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, error, code):
    target = tmp_path / "out.csv"
    target.write_text("old")
    with pytest.raises(UserError) as refusal, replacing(target) as draft:
        draft.write_text("half")
        raise error
    assert refusal.value.message.code == code
    assert target.read_text() == "old"
    assert list(tmp_path.iterdir()) == [target]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(UserError, match="nowhere"), replacing(tmp_path / "nowhere" / "out.csv"):
        pass


def test_a_file_held_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    real, refusals = Path.replace, [PermissionError()] * 3

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        return real(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    with replacing(tmp_path / "out.csv") as draft:
        draft.write_text("new")
    assert (tmp_path / "out.csv").read_text() == "new"


def test_a_drive_that_cannot_be_resolved_is_written_to(tmp_path, monkeypatch):
    def unsupported(path):
        raise OSError(1, "Incorrect function")

    monkeypatch.setattr(Path, "resolve", unsupported)
    with replacing(tmp_path / "out.csv") as draft:
        draft.write_text("new")
    assert (tmp_path / "out.csv").read_text() == "new"


@pytest.mark.parametrize("error", [FileNotFoundError, PermissionError])
def test_a_blocked_folder_is_not_called_missing(tmp_path, monkeypatch, error):
    def blocked(path, **_):
        raise error

    monkeypatch.setattr(Path, "touch", blocked)
    with pytest.raises(UserError) as refusal, replacing(tmp_path / "out.csv"):
        pass
    assert refusal.value.message.code == "folder_blocked"


def test_only_abandoned_drafts_are_cleared(tmp_path):
    script = """
import os, pathlib, sys
from autok_gui.atomic import replacing
with replacing(pathlib.Path(sys.argv[1])):
    os._exit(9)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "killed.csv"])
    assert len(list(tmp_path.iterdir())) == 1
    old, elsewhere, users = (
        tmp_path / name
        for name in (".autok-0123abcd.csv", ".autok-0123abcd-00000000-1.csv", ".autok-notes.txt")
    )
    for path in (old, elsewhere, users):
        path.touch()
    for path in (old, users):
        os.utime(path, (0, 0))
    with replacing(tmp_path / "slow.csv") as under_way:
        with replacing(tmp_path / "out.csv"):
            pass
        assert set(tmp_path.iterdir()) == {under_way, elsewhere, users, tmp_path / "out.csv"}
