"""A method that is only registered works everywhere."""

import json

import polars as pl
import pytest

from autok_gui.assets import RESOURCES
from autok_gui.cli.main import main
from autok_gui.methods.registry import METHODS, register
from autok_gui.ui.dialogs.assign import AssignDialog
from autok_gui.ui.dialogs.compare import CompareDialog
from tests.journeys.toy_method import Slices

BLOBS = RESOURCES / "samples" / "four_blobs.csv"


@pytest.fixture(autouse=True)
def slices():
    register(Slices())
    yield
    del METHODS["slices"]


def second_column_slices(k):
    ranks = pl.read_csv(BLOBS).to_series(1).rank("ordinal")
    return ((ranks - 1) * k // len(ranks)).to_list()


def test_in_the_window(user, tmp_path):
    user.open(BLOBS)
    user.store.change(user.store.settings.with_fit(k_max=6))
    user.settle()
    user.do(user.commands.compare)
    dialog = user.window.findChild(CompareDialog)
    user.click(dialog.view.tiles["slices"])
    dialog.close()
    field = user.workspace.sidebar.settings.fields["along"]
    user.click(user.workspace.sidebar.more)
    assert field.isVisible()
    field.setValue(2)
    user.settle()
    user.store.choose_k(5)
    for position in range(user.workspace.tabs.count()):
        user.workspace.tabs.setCurrentIndex(position)
        user.settle()
    assert user.analysis.clustering.labels.tolist() == second_column_slices(5)

    user.do(user.commands.save, tmp_path / "p.autok")
    user.start()
    user.open(tmp_path / "p.autok")
    assert user.workspace.sidebar.settings.fields["along"].value() == 2
    user.do(user.commands.assign, BLOBS)
    placed = user.window.findChild(AssignDialog).assignment
    assert placed.labels.tolist() == second_column_slices(5)


def test_on_the_command_line(tmp_path, capsys):
    out, again, page, project = (
        tmp_path / name for name in ("a.csv", "b.csv", "r.html", "p.autok")
    )
    asked = ["cluster", BLOBS, "--method", "slices", "--along", 2, "--k", 5, "--json"]
    assert main(list(map(str, [*asked, "--out", out, "--report", page, "--save", project]))) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["method"], facts["along"], facts["k"]) == ("slices", 2, 5)
    text = page.read_text("utf-8")
    assert "sliced along dimension 2" in text and "K-means" not in text
    assert main(list(map(str, ["assign", project, BLOBS, "--out", again]))) == 0
    assert pl.read_csv(again)["Cluster"].equals(pl.read_csv(out)["Cluster"])


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--along", "2"], "--along needs --method slices"),
        (["--method", "slices", "--along", "3"], "a whole number from 1 to 2"),
    ],
)
def test_its_parameters_are_checked(capsys, options, complaint):
    with pytest.raises(SystemExit):
        main(["cluster", str(BLOBS), *options])
    assert complaint in capsys.readouterr().err
