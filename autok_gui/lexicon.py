"""The words that AutoK looks for, by concept. Each file in resources/lexicon is one language.

Tables mix languages, so all are searched at once. en.toml says how an entry is written.
"""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from autok_gui.assets import RESOURCES

FOLDER = RESOURCES / "lexicon"
# Korean, Chinese and Japanese do not part their words reliably, so each letter counts as a word.
_UNSPACED = "가-힣぀-ヿ一-鿿"
_WORD = re.compile(rf"[{_UNSPACED}#%°]|[^\W\d_{_UNSPACED}]+|\d+")
_CASE_CHANGE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_BRACKETS = re.compile(r"[(\[]([^)\]]*)[)\]]")
_SHORTEST_PART = 4  # letters, of a word that is glued to another


@lru_cache(maxsize=16_384)
def concepts(text: str, plurals: bool = True) -> frozenset[str]:
    """Every concept that a header or a cell names."""
    return frozenset(concept for concept, _, _ in _index().find(text, plurals)[0])


def head(text: str, among: Sequence[str], trailing: str) -> str:
    """The first of `among` that the text ends in, in the singular, but for `trailing` words.

    “Store manager id” is about a manager, and “Customer type” about no customer.
    """
    if concepts(text).isdisjoint(among):
        return ""
    spans, end = _index().find(text, plurals=False)
    while True:
        ending = {concept: start for concept, start, stop in spans if start < end == stop}
        if found := next((concept for concept in among if concept in ending), ""):
            return found
        if trailing not in ending:
            return ""
        end = ending[trailing]


def says(text: str, *wanted: str) -> bool:
    """Whether the text names one of these concepts."""
    return not concepts(text).isdisjoint(known(wanted))


def means(text: str, *wanted: str) -> bool:
    """Whether the whole text, but for its case and punctuation, is an entry of one of these."""
    return (words_of(text) or text.strip()) in _whole_entries(wanted)


def known(wanted: Sequence[str]) -> Sequence[str]:
    """A misspelt concept is a fault, and not one that no table names."""
    if unknown := [concept for concept in wanted if concept not in _index().entries]:
        raise KeyError(unknown)
    return wanted


def entries(*wanted: str) -> list[str]:
    """As they are written, from every language."""
    return [entry for concept in known(wanted) for entry in _index().entries[concept]]


@cache
def pattern(*wanted: str) -> str:
    """A group that finds these concepts, in `re` or polars. It leaves out their exceptions."""
    found = sorted(
        {e for e in entries(*wanted) if not e.startswith("!")}, key=lambda e: (-len(e), e)
    )
    return f"(?i:{'|'.join(map(_as_pattern, found))})"


@cache
def spellings(*wanted: str) -> str:
    """Like `pattern`, for words that stand against a number: just as written, wherever they are."""
    return f"(?i:{'|'.join(map(_spelt, sorted(entries(*wanted), key=lambda e: (-len(e), e))))})"


@cache
def numbered(name: str) -> dict[str, int]:
    """The place from 1 of each word in an ordered list, such as the months."""
    lists = (language.get("ordered", {}).get(name, ()) for language in languages().values())
    return {word: at for each in lists for at, line in enumerate(each, 1) for word in _split(line)}


@cache
def sizes(name: str) -> dict[str, float]:
    """What each word of one kind counts for, such as 60 seconds for a minute."""
    tables = (language.get("sizes", {}).get(name, {}) for language in languages().values())
    return {word: float(size) for table in tables for word, size in table.items()}


@lru_cache(maxsize=16_384)
def words_of(text: str) -> str:
    """“CustomerID”, “customer_id” and “Customer ID” are all “customer id”."""
    return re.sub(rf"(?<=[{_UNSPACED}]) (?=[{_UNSPACED}])", "", " ".join(_words(text)))


@cache
def languages() -> dict[str, dict[str, Any]]:
    """Each file's content, by language."""
    files = sorted(FOLDER.glob("*.toml"))
    return {file.stem: tomllib.loads(file.read_text("utf-8")) for file in files}


class _Index:
    """Finds entries by looking up each run of a text's words, however many entries there are."""

    def __init__(self) -> None:
        self.entries: dict[str, list[str]] = defaultdict(list)
        for language in languages().values():
            for concept, listed in language.get("concepts", {}).items():
                self.entries[concept] += _split(listed)
        self._named: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for concept, listed in self.entries.items():
            for entry in listed:
                phrase = tuple(re.findall(rf"[$^]|\*?(?:{_WORD.pattern})\*?", entry))
                self._named[phrase].append("!" * entry.startswith("!") + concept)
        self._starts = {phrase[:end] for phrase in self._named for end in range(1, len(phrase) + 1)}
        self._words = {word for phrase in self._named for word in phrase}

    def find(self, text: str, plurals: bool) -> tuple[list[tuple[str, int, int]], int]:
        """Each concept with the words that it starts at and stops before, and the text's end."""
        # What stands in brackets, or is a number at the end, is not what the text ends in.
        main = _words(_BRACKETS.sub(" ", text)) or _words(text)
        while len(main) > 1 and main[-1].isdigit():
            main.pop()
        parts = ["^", *(part for word in main for part in self._unglued(word))]
        words = [*parts, "$", *_words(" ".join(_BRACKETS.findall(text)))]
        forms = [self._forms(word, plurals) for word in words]
        found = [(c, at, stop) for at in range(len(forms)) for c, stop in self._from((), forms, at)]
        barred = {concept[1:] for concept, _, _ in found if concept[0] == "!"}
        spans = [(c, at, stop - (words[stop - 1] == "$")) for c, at, stop in found if c[0] != "!"]
        return sorted((s for s in spans if s[0] not in barred), key=lambda s: -s[1]), len(parts)

    def _from(
        self, start: tuple[str, ...], forms: list[set[str]], at: int
    ) -> Iterator[tuple[str, int]]:
        for form in forms[at] if at < len(forms) else ():
            if (phrase := (*start, form)) in self._starts:
                yield from ((concept, at + 1) for concept in self._named.get(phrase, ()))
                yield from self._from(phrase, forms, at + 1)

    def _forms(self, word: str, plurals: bool) -> set[str]:
        """The words of entries that stand for this one."""
        cuts = range(2, len(word) + 1)
        forms = {word, *(f"{word[:n]}*" for n in cuts), *(f"*{word[-n:]}" for n in cuts)}
        if plurals and len(word) > 3 and word not in self._words:
            forms.add(word.removesuffix("s"))
        return forms & self._words

    def _unglued(self, word: str) -> list[str]:
        """“orderlinenumber” is three words, if each of them is known."""
        for cut in range(len(word) - 2, _SHORTEST_PART - 1, -1) if word not in self._words else ():
            if word[:cut] in self._words:
                rest = self._unglued(word[cut:])
                is_word = len(rest[0]) >= _SHORTEST_PART and rest[0] in self._words
                if is_word or rest[0] in self.entries["glued"]:
                    return [word[:cut], *rest]
        return [word]


@cache
def _index() -> _Index:
    return _Index()


@cache
def _whole_entries(wanted: tuple[str, ...]) -> frozenset[str]:
    return frozenset(words_of(e) or e for e in entries(*wanted) if not e.startswith("!"))


def _words(text: str) -> list[str]:
    return _WORD.findall(_CASE_CHANGE.sub(" ", unicodedata.normalize("NFKC", text)).lower())


def _split(listed: str) -> list[str]:
    return [entry for each in listed.split(",") if (entry := each.strip())]


def _spelt(entry: str) -> str:
    text = re.sub(r"([.+?()\[\]{}|\\])", r"\\\1", entry).replace(" ", r"[\s_-]*")
    return re.sub(rf"(?<=[{_UNSPACED}])(?=[{_UNSPACED}])", " *", text)


def _as_pattern(entry: str) -> str:
    core = entry.removeprefix("^").removesuffix("$")
    text = re.sub(r"(?<![ \]])\*", r"\\w*", _spelt(core))
    before, after = (r"\b" * bool(re.match(rf"[^\W{_UNSPACED}]", core[at])) for at in (0, -1))
    return (
        (r"^\W*" if entry[0] == "^" else before) + text + (r"\W*$" if entry[-1] == "$" else after)
    )
