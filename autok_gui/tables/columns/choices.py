"""Multiple choice: a list of options in one cell, or a column for each option."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from autok_gui import lexicon
from autok_gui.arrays import Bools
from autok_gui.tables.columns.cells import folded

MOST_OPTIONS = 60
SEPARATORS = ("|", ";", "\n", ",", "/", " ")  # the rarer within an option, the earlier
_WRITE_IN = 0.005  # an option that fewer rows tick, or only one, was typed beside “Other”


def is_tick(cell: str) -> bool:
    return not (lexicon.means(cell, "unticked") or lexicon.says(cell, "unticked_option"))


def is_plain_tick(cell: str) -> bool:
    """A mark such as x or yes, as opposed to an option's own text."""
    return lexicon.means(cell, "ticked")


def ticks_of(lists: Sequence[str], options: Sequence[str], separator: str) -> Bools:
    """Which options each list names, and a last row that names none, for blank cells."""
    wanted = [_enclosed(option, separator) for option in options]
    ticks = np.zeros((len(lists) + 1, len(options)), bool)
    for row, cell in enumerate(lists):
        listed = _enclosed(cell, separator)
        ticks[row] = [option in listed for option in wanted]
    return ticks


def list_separator(counts: Mapping[str, int]) -> str | None:
    """What parts the options, if the cells are lists of them. `counts` is by cell."""
    total = sum(counts.values())
    for separator in SEPARATORS:
        # The comma of 3억 4,200만원 parts thousands.
        parting = re.compile(
            r"(?<!\d),|,(?!\d{3}(?!\d))" if separator == "," else re.escape(separator)
        )
        listing = sum(count for cell, count in counts.items() if parting.search(cell.strip()))
        if listing >= max(2, 0.05 * total) and _are_lists(counts, separator):
            return separator
    return None


def options_in(counts: Mapping[str, int], separator: str) -> tuple[str, ...]:
    """The options that the lists name, most ticked first, without the write-ins."""
    lists = _joined({cell: _parts(cell, separator) for cell in counts}, separator)
    ticked: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for cell in sorted(lists, key=lambda cell: (-counts[cell], cell)):
        for part in lists[cell]:
            ticked[spelling.setdefault(folded(part), part)] += counts[cell]
    total = sum(counts.values())
    least = max(2 if total >= 50 else 1, _WRITE_IN * total)
    return tuple(option for option, count in ticked.most_common(MOST_OPTIONS) if count >= least)


def _parts(cell: str, separator: str) -> list[str]:
    """A separator in brackets belongs to its option: “Social media (blogs, forums)”."""
    bare = re.sub(r"^\[(.*)\]$", lambda found: re.sub("[\"']", "", found[1]), cell.strip())
    parts = re.split(re.escape(separator) + r"(?![^(]*\))", bare)
    return [part.strip() for part in parts if part.strip()]


def _enclosed(cell: str, separator: str) -> str:
    return "".join(f"\0{folded(part)}" for part in _parts(cell, separator)) + "\0"


def _joined(lists: dict[str, list[str]], separator: str) -> dict[str, list[str]]:
    """Parts that never occur apart, in any of several lists, are one option with a comma in it."""
    singles = Counter(part for parts in lists.values() for part in parts)
    pairs = Counter(pair for parts in lists.values() for pair in pairwise(parts))
    bound = {(a, b) for (a, b), n in pairs.items() if n == singles[a] == singles[b] > 1}
    if separator != "," or all(part.isdigit() for part in singles):
        return lists

    def join(parts: list[str]) -> list[str]:
        options = parts[:1]
        for pair in pairwise(parts):
            if pair in bound:
                options[-1] += f", {pair[1]}"
            else:
                options.append(pair[1])
        return options

    return {cell: join(parts) for cell, parts in lists.items()}


def _are_lists(counts: Mapping[str, int], separator: str) -> bool:
    """Options recur in many combinations and places, as the parts of “Paris, France” do not."""
    first = _parts(max(counts, key=lambda cell: separator in cell.strip()), separator)
    numeric = all(re.fullmatch(r"[0-9.]+", part) for part in first)
    if numeric and not _are_listed_codes(counts, separator):
        return False
    if not numeric and separator == " ":
        return False
    lists = _joined({cell: _parts(cell, separator) for cell in counts}, separator)
    options = {folded(option) for option in options_in(counts, separator)}
    known = {cell: [p for p in map(folded, parts) if p in options] for cell, parts in lists.items()}
    covered = sum(len(known[cell]) * count for cell, count in counts.items())
    if covered < 0.8 * sum(len(lists[cell]) * count for cell, count in counts.items()):
        return False
    leading = {parts[0] for parts in known.values() if parts}
    following = {part for parts in known.values() for part in parts[1:]}
    combinations = {frozenset(parts) for parts in known.values() if parts}
    repeats = sum(len(set(parts)) < len(parts) for parts in known.values())
    roaming = len(leading & following) >= len(options) / 3
    return len(combinations) > len(options) >= 2 and roaming and repeats <= len(known) / 20


def _are_listed_codes(counts: Mapping[str, int], separator: str) -> bool:
    """Whether 1,3 is two options and no decimal: 2,3,5 is there too, or no 3,1 ever is."""
    listed = []
    for cell in counts:
        parts = _parts(cell, separator)
        if separator in cell.strip():
            if not all(re.fullmatch(r"[1-9][0-9]?|0", part) for part in parts):
                return False
            listed.append(list(map(int, parts)))
    # Slashes and spaces also part dates and marks out of ten.
    rising = all(before < after for codes in listed for before, after in pairwise(codes))
    longer = sum(len(codes) > 2 for codes in listed) >= 2
    if separator in "/ ":
        return rising and longer and len({len(codes) for codes in listed}) > 1
    return separator != "," or longer or (rising and len(listed) >= 5)
