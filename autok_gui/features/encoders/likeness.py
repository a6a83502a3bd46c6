"""How alike two comments are: in their spelling (TF-IDF), and in their meaning if a model tells."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from autok_gui.arrays import Floats, unit_rows
from autok_gui.embedding.model import TextModel
from autok_gui.embedding.vectors import embed
from autok_gui.meaning.comments import WORD
from autok_gui.progress import Progress

_MOST_REMEMBERED = 250_000  # vectors, of under 1 kB each
_LONGEST = 1_000  # letters; the model reads fewer still
_SPELLING_BESIDE_MEANING = 0.5  # the model blurs the trade's own words, which spelling keeps apart


def meanings_of(model: TextModel, texts: Sequence[str], progress: Progress) -> Floats:
    """Each text is embedded once while the program runs."""
    known = _remembered(model.identity)
    if len(known) > _MOST_REMEMBERED:
        known.clear()
    found = {text: known.get(text) for text in texts}
    if new := [text for text, vector in found.items() if vector is None]:
        fresh = dict(zip(new, embed(model, new, progress).astype(np.float16), strict=True))
        known |= fresh
        found |= fresh
    return np.array([found[text] for text in texts], np.float16)


@lru_cache(maxsize=1)
def _remembered(identity: str) -> dict[str, Floats]:
    return {}


class Likeness:
    """To each of the `landmarks`, whose `meanings` have no columns if there is no model."""

    def __init__(self, landmarks: Sequence[str], meanings: Floats) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        self._centre = meanings.mean(axis=0, dtype=np.float32)
        self._meanings = self._centred(meanings)
        self._weight = _SPELLING_BESIDE_MEANING if meanings.size else 1.0
        self._spelling = TfidfVectorizer(
            analyzer=_terms, min_df=2, sublinear_tf=True, dtype=np.float32
        )
        self._spellings = self._spelling.fit_transform(landmarks).T.tocsr()

    def of(self, texts: Sequence[str], meanings: Floats) -> Floats:
        """Texts × landmarks."""
        spellings: Any = self._spelling.transform(texts)
        alike: Floats = self._weight * (spellings @ self._spellings).toarray()
        return alike + self._centred(meanings) @ self._meanings.T if meanings.size else alike

    def _centred(self, meanings: Floats) -> Floats:
        """What all the comments share, such as being about a bank, tells none from another."""
        return unit_rows(meanings.astype(np.float32) - self._centre)


def _terms(text: str) -> list[str]:
    return [term for word in WORD.findall(text[:_LONGEST].lower()) for term in _parts_of(word)]


@lru_cache(maxsize=50_000)
def _parts_of(word: str) -> tuple[str, ...]:
    """Runs of letters, which match through endings, particles and slips of the finger."""
    padded = f" {word} "
    sizes = (2, 3) if word[0] >= "\u3040" else (4, 5)  # a syllable says as much as two letters
    return word, *(padded[at : at + n] for n in sizes for at in range(len(padded) - n + 1))
