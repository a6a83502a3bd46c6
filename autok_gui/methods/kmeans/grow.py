"""The default sweep: search on a small sample, refine on a larger one, measure on all rows."""

from collections.abc import Callable
from dataclasses import dataclass

from autok_gui.arrays import Floats
from autok_gui.methods.criterion import CurvePoint, centre_spread
from autok_gui.methods.kmeans.coreset import Strata
from autok_gui.methods.kmeans.full_pass import tally, to_partition
from autok_gui.methods.kmeans.hartigan import refine_by_hartigan
from autok_gui.methods.kmeans.method import MAX_ITERATIONS
from autok_gui.methods.kmeans.sample import Fit, Stop
from autok_gui.methods.kmeans.search import Search
from autok_gui.methods.options import FitOptions
from autok_gui.methods.results import Partition
from autok_gui.methods.threads import in_threads
from autok_gui.notices import message
from autok_gui.progress import Progress

# Up to this many rows, the search sees them all and every fit converges fully.
SMALL_TABLE = 8000
SPARE_CELLS = 12
SEARCH_SHARE = 0.6  # of the progress bar


@dataclass(frozen=True)
class Estimate:
    k: int
    l1: float
    l2: float


@dataclass(frozen=True)
class Effort:
    search_rows: int
    refine_rows: int
    rounds: int
    tolerance: float  # a descent stops when a step gains less than this share of L1


def effort_for(rows: int, columns: int, k_max: int) -> Effort:
    """Depends only on the table's shape, never on the clock, so that results repeat."""
    # With few columns, local optima differ more and the slopes down to them are gentler.
    tolerance = 4e-5 * min(columns, 10)
    if rows <= SMALL_TABLE:
        work = rows * k_max**2 * (1 + columns / 30)
        return Effort(rows, rows, 3 if work < 1e6 else 2 if work < 4e7 else 1, tolerance)
    wanted = max(2500, 24_000 // columns, rows // 200, 60 * k_max)
    refine_rows = min(max(30_000, 500 * k_max), 60_000)
    return Effort(min(wanted, SMALL_TABLE), refine_rows, 1, tolerance)


def grow_and_shrink(
    points: Floats,
    ks: range,
    options: FitOptions,
    progress: Progress,
    on_point: Callable[[CurvePoint], None],
) -> list[Partition]:
    effort = effort_for(len(points), points.shape[1], ks[-1])
    seed, stop = options.seed, Stop(effort.tolerance, options[MAX_ITERATIONS])
    progress.report(0, message("sampling_rows", "Looking over the rows"))
    strata = Strata(points, ks[-1] + SPARE_CELLS, seed, progress)
    normaliser = strata.normaliser

    def on_fit(fit: Fit) -> None:
        if len(fit.centres) in ks:
            l1, l2 = max(fit.cost, 0), centre_spread(fit.centres)
            on_point(Estimate(len(fit.centres), l1 * normaliser.unit**2, l2 * normaliser.unit**2))

    search = Search(strata.sample(effort.search_rows), ks[-1], stop, seed, progress)
    _run(search, effort.rounds, ks[-1], progress, on_fit)
    small = len(points) <= SMALL_TABLE
    fine = strata.exact() if small else strata.sample(effort.refine_rows)
    del strata

    def refine(k: int) -> Floats:
        fit = fine.race(search.fits[k].centres[None], stop, progress)
        return normaliser.back(
            refine_by_hartigan(fine, fit.centres, stop.steps, progress) if small else fit.centres
        )

    progress.report(SEARCH_SHARE, message("refining_groups", "Refining the groups"))
    # On a small table the calls are too short for threads to overlap.
    anchors = list(map(refine, ks) if small else in_threads(refine, ks))
    progress.report((1 + SEARCH_SHARE) / 2, message("placing_rows", "Placing rows in their groups"))
    partitions = [to_partition(points, one, progress) for one in tally(points, anchors, progress)]
    for partition in partitions:
        on_point(partition)
    return partitions


def _run(
    search: Search, rounds: int, k_max: int, progress: Progress, on_fit: Callable[[Fit], None]
) -> None:
    up, down = range(2, search.top + 1), range(search.top - 1, 1, -1)
    moves = [*((search.grow, k) for k in up), *((search.shrink, k) for k in down)] * rounds
    for done, (move, k) in enumerate(moves):
        activity = message("trying_k", "Trying {k} groups", k=min(k, k_max))
        progress.report(SEARCH_SHARE * done / len(moves), activity)
        move(k)
        if done < len(up):
            on_fit(search.fits[k])
        if k == search.top:
            search.restart()
    search.regroup()
