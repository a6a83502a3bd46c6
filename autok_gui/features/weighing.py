"""Give less say to the columns that would mislead: copies, near-copies and idle ones."""

import math
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.features import copies
from autok_gui.features.idle import BINS, idle_columns, swamp
from autok_gui.features.learning import Draft
from autok_gui.features.matrix import Recipe, Weighing
from autok_gui.features.points import build_points
from autok_gui.progress import Progress

MOST_ROWS = 2000  # a relation too faint to show in these does not shape groups
MOST_COLUMNS = 1000  # every pair is tested
MOST_CELLS = 500_000


def weigh(draft: Draft, for_segments: bool, progress: Progress) -> Weighing:
    recipe = draft.recipe
    names = [name for name in recipe.layout if name not in draft.constant]
    # Two columns are the very map that the user sees, so neither is ever taken away.
    if not 2 < len(names) <= MOST_COLUMNS or len(draft.rows.fitted) < copies.FEWEST_SHARED_ROWS:
        return Weighing()
    most = min(MOST_ROWS, MOST_CELLS // len(names))
    rows = draft.rows.fitted[sample_rows(len(draft.rows.fitted), most)]
    dimensions = {
        name: build_points(replace(recipe, layout=(name,)), draft.cells, rows, progress)
        for name in names
    }
    numbers = [name for name in names if name in recipe.numbers]
    copied = copies.copied_categories(
        {name: draft.cells[name][rows] for name in names if name in recipe.categories}
    )
    near: dict[str, tuple[str, ...]] = {}
    ranks: dict[str, Floats] = {}
    if numbers:
        ranked = copies.ranks_of(np.hstack([dimensions[name] for name in numbers]))
        ranks = dict(zip(numbers, ranked.T, strict=True))
        correlations = copies.rank_correlations(ranked)
        found = copies.copied_numbers(correlations, np.isnan(ranked).sum(axis=0))
        copied |= {numbers[copy]: numbers[original] for copy, original in found.items()}
        correlations[list(found)] = correlations[:, list(found)] = 0
        for column, others in copies.near_copies(correlations, len(names) - len(copied)).items():
            near[numbers[column]] = tuple(numbers[other] for other in others)
    progress.check()

    names = [name for name in names if name not in copied]
    idle = _idle(recipe, {name: dimensions[name] for name in names}, ranks, near)
    if for_segments and not swamp(len(idle), len(names) - len(idle)):
        idle = ()  # a column with no gap in it can still mark a segment
    near = {name: others for name, others in near.items() if name not in idle}
    if len({len(near.get(name, ())) for name in names if name not in idle}) == 1:
        near = {}  # all would be weighed down alike, which changes nothing
    return Weighing(copied, near, idle)


def weighed(recipe: Recipe, weighing: Weighing) -> Recipe:
    """Near-copies share the variance of one column."""
    numbers = {
        name: replace(rule, factor=rule.factor / math.sqrt(1 + len(weighing.near.get(name, ()))))
        for name, rule in recipe.numbers.items()
    }
    return replace(recipe, encoders=recipe.encoders | numbers, weighing=weighing)


def _idle(
    recipe: Recipe,
    dimensions: dict[str, Floats],
    ranks: dict[str, Floats],
    near: dict[str, tuple[str, ...]],
) -> tuple[str, ...]:
    """Near-copies would vouch for each other, so the first is tested and speaks for the rest."""
    speakers: dict[str, str] = {}
    for name in dimensions:
        earlier = (speakers[other] for other in near.get(name, ()) if other in speakers)
        speakers[name] = next(earlier, name)
    tested = list(dict.fromkeys(speakers.values()))
    if len(tested) < 3:
        return ()
    found = idle_columns(
        np.hstack([dimensions[name] for name in tested]),
        [dimensions[name].shape[1] for name in tested],
        np.array([name in recipe.numbers for name in tested]),
        np.column_stack([_bins(dimensions[name], ranks.get(name)) for name in tested]),
    )
    idle = dict(zip(tested, found, strict=True))
    # Other kinds can hold groups among their own dimensions, which these tests would not see.
    testable = recipe.numbers.keys() | recipe.categories.keys()
    return tuple(name for name in dimensions if idle[speakers[name]] and name in testable)


def _bins(dimensions: Floats, ranks: Floats | None) -> Ints:
    """Fifths of a number, or a category's commonest levels with the rest in the last bin."""
    bins = dimensions.argmax(axis=1) if ranks is None else np.nan_to_num(ranks) * BINS
    return np.where(np.isnan(dimensions[:, 0]), -1, np.minimum(bins, BINS - 1)).astype(np.int8)
