"""The pipeline's way for comments: a first answer from a sample, then all of them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Settings
from autok_gui.analysis.solution import Solution
from autok_gui.features.comments import (
    are_comments,
    learn_comments,
    prepare_comments,
    sample_comments,
)
from autok_gui.features.matrix import Features
from autok_gui.methods.criterion import CurvePoint
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.progress import Progress
from autok_gui.reshape.units import Units
from autok_gui.selection.fitting import fit
from autok_gui.selection.goal import Goal
from autok_gui.selection.offer import first_fit
from autok_gui.selection.themes import choose_themes


def asks_for_themes(units: Units, settings: Settings) -> bool:
    """Another method, or natural groups, take the comments' points like any others."""
    is_usual = first_fit(settings.fit).method == KMeans.key and settings.goal is not Goal.NATURAL
    return is_usual and are_comments(units.table, settings.columns(units.table))


def find_themes(
    units: Units,
    settings: Settings,
    lent: Features | None,
    continued: Callable[[Analysis], Analysis],
    progress: Progress,
    on_point: Callable[[CurvePoint], None],
    on_guess: Callable[[Analysis], None] | None,
) -> Analysis:
    """`lent` are the points of an earlier analysis, if they still hold."""
    table = units.table

    def themes_in(features: Features, is_guess: bool = False) -> Analysis:
        sweep = fit(features.dataset, first_fit(settings.fit), progress, on_point)
        decision, judged = choose_themes(features.points, sweep)
        if is_guess:
            judged = replace(judged, recommendation=replace(judged.recommendation, verdicts={}))
        solutions = {decision.method: Solution.of(table, features, judged)}
        return continued(Analysis(units, settings, features, solutions, decision))

    if lent:
        return themes_in(lent)
    options = settings.preparation(units)
    recipe = learn_comments(table, options.columns or (), options.weight, progress)
    if not (on_guess and (sample := sample_comments(recipe, table, progress))):
        return themes_in(prepare_comments(recipe, table, progress))
    guess = themes_in(sample, is_guess=True)
    on_guess(guess)
    features = prepare_comments(recipe, table, progress)
    # The themes keep the numbers and colours that they have had on screen.
    labels = np.full(table.row_count, UNPLACED, np.int16)
    labels[features.rows] = guess.partition.model.predict(features.dataset, progress)
    return themes_in(features).numbered_after(labels, guess.numbers)
