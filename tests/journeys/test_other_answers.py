import threading
from dataclasses import replace

import pytest

from autok_gui.analysis import pipeline
from autok_gui.assets import RESOURCES
from autok_gui.notices import message
from autok_gui.selection import automatic
from autok_gui.selection.fitting import fit
from autok_gui.selection.results import Answer, Decision
from autok_gui.ui import store

BLOBS = RESOURCES / "samples" / "four_blobs.csv"


@pytest.fixture
def verdict(monkeypatch):
    """Automatic prefers a tree of six groups, and says so once this event is set."""
    released = threading.Event()

    def judge(dataset, fitted, progress):
        return automatic.decide(dataset, fitted, fitted.options, None, progress).fits[0]

    def decide(dataset, first, asked, k, progress, goal):
        while not released.wait(0.005):
            progress.check()
        tree = judge(
            dataset, fit(dataset, replace(asked, method="hierarchical"), progress), progress
        )
        tree = replace(tree, recommendation=replace(tree.recommendation, k=6))
        others = Answer("hierarchical", 8), Answer("kmeans", 2)
        decision = Decision("hierarchical", message("why", "A tree is better."), others)
        return automatic.Outcome(decision, (judge(dataset, first, progress), tree))

    monkeypatch.setattr(pipeline, "decide", decide)
    return released


def test_one_click_goes_to_another_answer_and_one_goes_back(user, verdict):
    verdict.set()
    user.open(BLOBS)
    headline = user.workspace.headline
    assert not headline.back.isVisible()
    assert [link.text() for link in headline.alternatives] == ["2 groups", "8 groups", ""]
    for link, answer in (
        (headline.alternatives[0], Answer("kmeans", 2)),
        (headline.alternatives[0], Answer("hierarchical", 8)),
        (headline.back, Answer("hierarchical", 6)),
    ):
        user.click(link)
        assert user.analysis.answer == answer
    user.do(user.commands.undo)
    assert user.analysis.k == 8


def test_an_answer_that_the_user_has_begun_on_is_not_swapped(user, verdict, monkeypatch):
    monkeypatch.setattr(store, "ROWS_ANSWERED_AT_ONCE", 0)
    user.open(BLOBS, wait=False)
    user.qtbot.waitUntil(lambda: user.analysis is not None, timeout=60_000)
    user.store.rename(0, "Mine")
    groups = user.analysis.groups
    verdict.set()
    user.settle()
    assert user.analysis.groups == groups and not user.analysis.provisional
    assert user.workspace.headline.back.text() == "Show the recommended 6 groups"
    user.click(user.workspace.headline.back)
    assert user.analysis.answer == Answer("hierarchical", 6)


def test_splitting_and_merging_are_undone_step_by_step(user):
    user.open_sample("four_blobs")
    found = user.analysis
    user.do(user.commands.split)
    assert user.analysis.k == 5 and not user.workspace.choice.isVisible()
    user.commands.merge.aboutToShow.emit()
    user.do(next(each for each in user.commands.merge.actions() if each.isEnabled()))
    assert len(user.analysis.edits) == 2 and user.analysis.k == 4
    for position in range(user.workspace.tabs.count()):
        user.workspace.tabs.setCurrentIndex(position)
        user.settle()
    user.click(user.workspace.headline.back)
    assert user.analysis.groups == found.groups and user.workspace.choice.isVisible()
    for k in (4, 5, 4):
        user.do(user.commands.undo)
        assert user.analysis.k == k
    assert user.analysis is found
