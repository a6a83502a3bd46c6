"""How hard the sweep works: set by the shape of the table, never the clock, so results repeat."""

from dataclasses import dataclass, replace

from autok_gui.threads import THREADED_CELLS

# Up to this many rows, the search sees them all and every fit converges fully.
SMALL_TABLE = 8000
# With this many columns for each row, finding the rows' span costs less than it saves.
WIDE = 1.5
THREADED_COLUMNS = 20  # with fewer, threads do not speed up the refining of a long table
QUICK_ROWS, QUICK_RIVALS = 1000, 2
HARTIGAN_ROWS = 400  # in so few, Lloyd's steps stall at a different place from every start
PLANE_TOLERANCE = 3e-5  # two columns have the gentlest slopes, and the grid makes steps cheap


@dataclass(frozen=True)
class Effort:
    search_rows: int
    refine_rows: int
    rounds: int  # of growing and shrinking
    search_tolerance: float  # a descent stops when a step gains less than this share of L1
    refine_tolerance: float
    rivals: int = 4  # starts that race at each move
    on_grid: bool = False
    in_span: bool = False
    threaded: bool = True
    restarts: bool = True  # fresh starts and regrouping, which only the lower k gain from
    hartigan: bool = False


def effort_for(rows: int, columns: int, k_max: int) -> Effort:
    # With few columns, local optima differ more and the slopes down to them are gentler.
    tolerance = 4e-5 * min(columns, 10)
    if rows <= SMALL_TABLE:
        work = rows * k_max**2 * (1 + columns / 30)
        rounds = 2 if work < 4e7 and (columns <= 2 or k_max > 20) else 1
        wide, threaded = columns > WIDE * rows, rows * columns > THREADED_CELLS
        return Effort(
            rows, rows, rounds, tolerance, tolerance, in_span=wide, threaded=threaded, hartigan=True
        )
    refine_rows = min(max(30_000, 500 * k_max), 60_000)
    if columns == 2:
        rounds = 3 if k_max <= 30 else 1
        return Effort(
            60_000, refine_rows, rounds, PLANE_TOLERANCE, PLANE_TOLERANCE, rivals=12, on_grid=True
        )
    wanted = max(2000, 20_000 // columns, rows // 250, 60 * k_max)
    search_rows, threaded = min(wanted, SMALL_TABLE), columns >= THREADED_COLUMNS
    return Effort(search_rows, refine_rows, 1, tolerance, tolerance * 0.6, threaded=threaded)


def quickened(effort: Effort, rows: int) -> Effort:
    """For a sweep whose lower k are searched again afterwards."""
    quick = replace(effort, rounds=1, restarts=False, hartigan=rows <= HARTIGAN_ROWS)
    if rows > SMALL_TABLE:
        return quick
    return replace(quick, search_rows=QUICK_ROWS, rivals=QUICK_RIVALS)
