"""People's own words: which columns hold them, and what is written there."""

import html
import re
import tomllib
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from autok_gui.arrays import Ints
from autok_gui.assets import RESOURCES
from autok_gui.notices import message
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Column, Table, as_text

NO_ANSWER = -1
UNSPACED = "\u3040-\u30ff\u4e00-\u9fff"  # Japanese and Chinese
LETTER = r"(?:[^\W_]|[\u0900-\u0e7f])"  # or a digit, or an Indian or Thai vowel sign
WORD = re.compile(rf"{LETTER}+(?:'[^\W\d_]+)?")

_DESCRIBES = message(
    "describes_themes", "The table is mostly comments, so it describes their themes."
)
_OTHER_COMMENTS = message("other_comments", "It holds comments, which have themes of their own.")
_MARKUP = re.compile(r"</?(?:br|p|div|span|b|i|li|ul)\b[^<>]{0,200}>|_x000D_|[\u200b\ufeff]", re.I)
# A Korean sentence or clause ends in a verb, and a name or an address does not.
_KOREAN_VERB = re.compile(
    r"(?:[어아해네세에예워려라나까와봐져줘돼데고]요"
    r"|[니었았했한된는없있좋같]다|[좋없있했않많]음|는데|지만)$"
)
_JAPANESE_GRAMMAR = re.compile(r"[\u3040-\u309f]{2}|[，。！？的了很]")
_DIGITS = re.compile(r"\d")
_JUDGED, _FEWEST_WORDINGS = 100, 5
_LONGEST_NON_ANSWER = 40
_FEWEST_COMMENTS, _LEAST_WRITTEN, _ALWAYS_ENOUGH = 20, 0.15, 200
_LEAST_ANSWERED = 0.25
# A comment of so many words outweighs one more measurement, beyond a rating and a count of votes.
_WORDS_FOR_MEASURE, _FREE_MEASURES, _MOST_MEASURES = 25, 2, 4
_MOST_STARS = 12  # 0 to 10, and a blank


@dataclass(frozen=True, eq=False)
class Comments:
    texts: tuple[str, ...]  # each different one, tidied, in sorted order
    codes: Ints  # for each row, a place in `texts` or NO_ANSWER

    @cached_property
    def lots(self) -> Ints:
        """For drawing the texts in a way that the rows' order has no say in."""
        return np.array([zlib.crc32(text.encode()) for text in self.texts], np.int64)


_read: WeakKeyDictionary[Table, dict[str, Comments]] = WeakKeyDictionary()


def comments_in(table: Table, name: str) -> Comments:
    known = _read.setdefault(table, {})
    if name not in known:
        cells = as_text(table.cells[name]).fill_null("").to_list()
        tidy = {cell: tidied(cell) for cell in set(cells)}
        texts = sorted(text for text in set(tidy.values()) if not says_nothing(text))
        places = {text: place for place, text in enumerate(texts)}
        codes = np.array([places.get(tidy[cell], NO_ANSWER) for cell in cells], np.intp)
        known[name] = Comments(tuple(texts), codes)
    return known[name]


def tidied(cell: str) -> str:
    """On one line, and without what a web form left in it."""
    text = html.unescape(_MARKUP.sub(" ", cell)).replace("’", "'")
    return " ".join(unicodedata.normalize("NFC", text).split())


def says_nothing(text: str) -> bool:
    """As “n/a”, “Nothing to add” and “-” do."""
    if len(text) > _LONGEST_NON_ANSWER:
        return not any(map(str.isalpha, text))
    letters = "".join(filter(str.isalpha, text.casefold()))
    is_filler = letters.isascii() and len(set(letters)) < 2
    return is_filler or bool(pattern_for("nothing").fullmatch(letters))


@cache
def words_for(*kinds: str) -> frozenset[str]:
    """Of every language in comments.toml."""
    return frozenset(w for each in _languages() for k in kinds for w in each.get(k, "").split())


@cache
def pattern_for(kind: str) -> re.Pattern[str]:
    return re.compile("|".join(p for each in _languages() for p in each.get(kind, ())))


@cache
def _languages() -> list[dict[str, Any]]:
    text = (RESOURCES / "words" / "comments.toml").read_text("utf-8")
    return [*tomllib.loads(text).values()]


def wording_facts(column: Column, cells: pl.Series) -> Iterator[str]:
    """“prose” for sentences, and “phrases” for what may be short answers, or names of things."""
    if column.kind not in (Kind.TEXT, Kind.IDENTIFIER) or cells.dtype != pl.String:
        return
    cells = cells.drop_nulls()
    texts = {cell.strip()[:400] for cell in cells.gather(spread(len(cells), 3 * _JUDGED))}
    if sum(" " in text or not text.isascii() for text in texts) < len(texts) / 4:
        return
    judged = [tidied(text) for text in sorted(texts)[:: 1 + len(texts) // _JUDGED]]
    judged = [text for text in judged if not says_nothing(text)]
    if len({_DIGITS.sub("", text) for text in judged}) < _FEWEST_WORDINGS:
        return  # a program wrote them, as in “Order 17 was shipped”
    sentences, headings, figures = np.mean([_style(text) for text in judged], axis=0)
    if headings < 0.6 and figures < 0.5:
        yield "phrases"
        yield from ["prose"] * bool(sentences >= 0.4)


def _style(text: str) -> tuple[bool, bool, bool]:
    """Whether it reads as a sentence, is capitalised as a name is, and is much figures."""
    words = WORD.findall(text)
    joining = [word.lower() in words_for("function") for word in words]
    rest = [w for w, joins in zip(words[1:], joining[1:], strict=True) if not joins]
    capitals, small = (sum(test(word[0]) for word in rest) for test in (str.isupper, str.islower))
    has_figures = sum(not word.replace("'", "").isalpha() and word.isascii() for word in words)
    has_figures += sum(any(map(str.isdigit, word)) for word in words if not word.isascii())
    # German capitalises its nouns, and some people everything, but both also join their words.
    is_joined = sum(joining) >= max(2, len(words) / 3)
    is_heading = capitals > 2 * small and not is_joined
    is_sentence = (
        (len(words) >= 3 and any(joining) and not is_heading)
        or (small >= 5 and small > 2 * capitals)
        or (len(words) >= 8 and not capitals + small and not has_figures)
        or any(map(_KOREAN_VERB.search, words))
        or (len(text) >= 10 and bool(_JAPANESE_GRAMMAR.search(text)))
    )
    return is_sentence, is_heading, has_figures >= max(len(words) / 5, 1 + is_sentence)


def comment_columns(table: Table) -> list[str]:
    """Those with enough in them to have themes, which a few write-ins beside “Other” have not."""
    fewest = np.clip(_LEAST_WRITTEN * table.row_count, _FEWEST_COMMENTS, _ALWAYS_ENOUGH)
    return [
        column.name
        for column in table.columns
        if column.meaning.role is Role.COMMENT and column.kind is Kind.TEXT
        if not column.ignored and table.row_count - column.missing >= fewest
    ]


def with_comments_chosen(table: Table, columns: Sequence[Column]) -> tuple[Column, ...]:
    """`columns` say what would be grouped on. If the comments say more, they take over."""
    lengths = {name: _length(table, name) for name in comment_columns(table)}
    if not lengths:
        return tuple(columns)
    main = max(lengths, key=lambda name: lengths[name][0] * lengths[name][1])
    (words, answered), chosen = lengths[main], [c for c in columns if c.set_aside is None]
    measures = sum(_weight(table, column) for column in chosen)
    room = min(_MOST_MEASURES, _FREE_MEASURES + words * answered / _WORDS_FOR_MEASURE)
    takes_over = not chosen or (answered >= _LEAST_ANSWERED and measures <= room)

    def with_reason(column: Column) -> Column:
        if column.name == main and takes_over:
            return replace(column, set_aside=None)
        if column.name in lengths:
            return replace(column, set_aside=_OTHER_COMMENTS)
        return replace(column, set_aside=column.set_aside or _DESCRIBES) if takes_over else column

    return tuple(map(with_reason, columns))


def _weight(table: Table, column: Column) -> float:
    """Priority files a ticket and stars sum a review up, but a table is kept for its money."""
    if column.meaning.role is Role.AMOUNT:
        return 3
    if column.kind is Kind.CATEGORY:
        return 0.4
    is_rating = table.cells[column.name].head(10 * _JUDGED).n_unique() <= _MOST_STARS
    return 0.7 if is_rating else 1.3


def outweighed_columns(table: Table) -> tuple[str, ...]:
    """Those that would be grouped on, but for the comments."""
    return tuple(c.name for c in table.columns if c.set_aside == _DESCRIBES)


def _length(table: Table, name: str) -> tuple[float, float]:
    """The words in an average comment, and the share of the rows that have one."""
    cells = as_text(table.cells[name].gather(spread(table.row_count, 3 * _JUDGED))).fill_null("")
    texts = [text for text in map(tidied, cells) if not says_nothing(text)]
    words = sum(text.count(" ") + 1 + len(re.findall(f"[{UNSPACED}]", text)) / 2 for text in texts)
    return words / max(1, len(texts)), len(texts) / len(cells)
