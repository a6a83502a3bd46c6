"""Hundreds of notices in little room: terms that many share are printed once."""

import re
from collections import defaultdict
from collections.abc import Mapping

# How the terms begin in the MIT, ISC, BSD and Apache licences. What precedes them is the owner's.
_TERMS = re.compile(
    r"^[ \t]*(Permission is hereby granted|Permission to use, copy"
    r"|Redistribution and use in source|Apache License\s+Version 2\.0)",
    re.MULTILINE,
)
_RULE = "-" * 79


def lay_out(notices: Mapping[str, str]) -> str:
    """`notices` maps each part's title to its text."""
    sharing: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    first_wording: dict[str, str] = {}
    for title, text in notices.items():
        start = found.start() if (found := _TERMS.search(text)) else 0
        owners, terms = text[:start].strip(), text[start:].strip("\n")
        terms = first_wording.setdefault(" ".join(terms.split()), terms)
        sharing[terms][owners].append(title)
    return "".join(_section(terms, parts) for terms, parts in sharing.items())


def _section(terms: str, parts: Mapping[str, list[str]]) -> str:
    entries = (
        "".join(f"* {title}\n" for title in titles) + (f"{owners}\n" if owners else "")
        for owners, titles in parts.items()
    )
    lead_in = ["Each of the above has these terms:\n"] if len(parts) > 1 else []
    return "\n".join([_RULE, *entries, *lead_in, terms.rstrip(), "\n"])
