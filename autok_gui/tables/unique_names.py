"""Names for columns and sheets that no other has."""

import re


def unique_names(names: list[str]) -> list[str]:
    """Blank names become “Column 3” and repeats “score (2)”. No real name is taken away.

    Names that polars would take for a pattern of names are numbered too.
    """
    taken, result = set(names), []
    seen: set[str] = set()
    for place, name in enumerate(names, 1):
        if not name or name in seen or re.fullmatch(r"\*|\^.*\$", name):
            name = free_name(name or f"Column {place}", taken)
            taken.add(name)
        seen.add(name)
        result.append(name)
    return result


def free_name(wanted: str, taken: set[str]) -> str:
    name, copy = wanted, 1
    while name in taken:
        copy += 1
        name = f"{wanted} ({copy})"
    return name
