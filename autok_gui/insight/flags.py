"""Columns that say yes or no."""

from collections.abc import Sequence

from autok_gui import lexicon


def yes_level(levels: Sequence[str]) -> int | None:
    """The level that says yes, where every other says no, as "No internet service" does."""
    others = [at for at, level in enumerate(levels) if not says_no(level)]
    return others[0] if len(others) == 1 and lexicon.means(levels[others[0]], "yes") else None


def says_no(level: str) -> bool:
    return lexicon.means(level, "no") or lexicon.says(level, "denial")
