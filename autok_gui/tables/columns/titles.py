"""Short titles for a block of questions: “Han Solo”, without “Please state whether you view…”."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from autok_gui.tables.columns.vocabulary import vocabulary_for
from autok_gui.tables.table import Column

# A stem ends where a sentence or a heading does. Cut elsewhere, the rest would not stand alone.
_STEM_END = re.compile(
    r"[?？:.!…)\]]+\s+(?:[-–—]\s+|\[)?|\s[-–—]\s+|\s?\[|[?？)]_?(?=\w)|(?<=\D)_(?=\D)"
)
_STEM_START = re.compile(r"\s[-–—]\s+|:\s+")
_QUESTION_NUMBER = re.compile(
    r"^(?:[A-Za-z]{0,3}|문)\s?\d+(?:[_.-]\d+|[a-z])*(?:[.:)]\s*|\s+(?:-\s+)?)"
)
_WIDEST_KEPT = 18  # a stem up to this wide costs little, and says what the item is


def with_short_titles(columns: Sequence[Column]) -> list[Column]:
    """Each column of a block gets the block's question, and a title of its own without it."""
    texts = {column.name: _QUESTION_NUMBER.sub("", column.full_title) for column in columns}
    parts = _split(texts, _STEM_END, leading=True)
    rest = {name: text for name, text in texts.items() if name not in parts}
    parts |= _split(rest, _STEM_START, leading=False)
    items = {column.name: parts.get(column.name, ("", column.full_title))[1] for column in columns}

    # “Episode I” under two questions is “Seen: Episode I” and “Rank: Episode I”.
    stems_of: defaultdict[str, set[str]] = defaultdict(set)
    for name, item in items.items():
        stems_of[item].add(parts[name][0] if name in parts else "")
    rivals: defaultdict[str, set[str]] = defaultdict(set)
    for stems in stems_of.values():
        for stem in stems:
            rivals[stem] |= stems - {stem}
    keywords = {stem: _keyword(stem, others) for stem, others in rivals.items() if stem and others}

    def titled(column: Column) -> Column:
        stem, item = parts.get(column.name, ("", ""))
        if not stem:
            return column
        question, keyword = column.question or stem, keywords.get(stem, "")
        return replace(column, question=question, short_name=item, keyword=keyword)

    return _told_apart([titled(column) for column in columns])


def _told_apart(columns: list[Column]) -> list[Column]:
    """Names are unique, but labels and items need not be."""
    taken = Counter(column.title for column in columns)
    return [
        replace(c, short_name=f"{c.subject} ({c.name})" if c.label else c.name, keyword="")
        if taken[c.title] > 1
        else c
        for c in columns
    ]


def shared_start(names: Sequence[str]) -> str:
    """The stem of “Q5_1” and “Q5_2”, or of “Bought: tea” and “Bought: rice”, however short."""
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    found = re.match(r"(.*\w.*?)(?:[_:.?\[(=/]|\s[-–—])", "".join(each[0] for each in alike))
    return found[1].strip(" :_") if found else ""


def _split(
    texts: dict[str, str], cut: re.Pattern[str], leading: bool
) -> dict[str, tuple[str, str]]:
    """The stem and the item of each text that shares a long stem with another."""
    stem_at: Callable[[str, re.Match[str]], str] = (
        (lambda text, at: text[: at.end()]) if leading else (lambda text, at: text[at.start() :])
    )
    candidates: dict[str, list[str]] = {}
    blocks: defaultdict[str, list[str]] = defaultdict(list)
    for name, text in texts.items():
        stems = (
            [stem_at(text, at) for at in cut.finditer(text)] if _width(text) > _WIDEST_KEPT else []
        )
        stems = [stem for stem in stems if _width(stem) > _WIDEST_KEPT and " " in stem.strip()]
        if stems:
            candidates[name] = sorted(stems, key=len)
            blocks[candidates[name][0]].append(name)
    parts: dict[str, tuple[str, str]] = {}
    for names in blocks.values():
        shared = set.intersection(*({*candidates[name]} for name in names))
        for stem in sorted(shared, key=len, reverse=True) if len(names) > 1 else ():
            items = [_item(texts[name], stem, leading) for name in names]
            if all(re.search(r"[^\W\d]", item) for item in items):
                question = stem.strip(" :[_-–—")
                parts |= {name: (question, item) for name, item in zip(names, items, strict=True)}
                break
    return parts


def _item(text: str, stem: str, leading: bool) -> str:
    item = text.removeprefix(stem) if leading else text.removesuffix(stem)
    unopened = item.endswith("]") and item.count("[") < item.count("]")
    return " ".join((item[:-1] if unopened else item).split())


def _width(text: str) -> int:
    return len(text) + len(re.findall("[가-힣]", text))


def _keyword(stem: str, rivals: set[str]) -> str:
    """The first word that says something, and that the rival stems lack."""
    words = vocabulary_for([stem])
    theirs = {word.lower() for rival in rivals for word in re.findall(r"\w+", rival)}
    own = [word for word in re.findall(r"\w+", stem) if word.lower() not in theirs]
    telling = (words.asking.sub("", word.lower()) for word in own)
    word = next((word for word in telling if len(word) > 1), own[0] if own else stem)
    return word[0].upper() + word[1:]
