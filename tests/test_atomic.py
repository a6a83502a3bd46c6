import errno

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
