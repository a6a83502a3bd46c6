"""Take the particles off Korean words, with the comments themselves as the dictionary."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from autok_gui.meaning.comments import pattern_for, words_for

_LONGEST_PARTICLE = 5
_FORMS_OF_ONE_SYLLABLE = 3  # 맛이, 맛은 and 맛도 show a noun; 속도 and 속이 do not


def korean_stems(words: Collection[str]) -> dict[str, str]:
    """For each word that ends in Hangul: its noun, itself, or "" for a verb that says nothing."""
    korean = [word for word in words if "가" <= word[-1] <= "힣"]
    endings = defaultdict[str, set[str]](set)
    for word in korean:
        for stem, particle in _splits(word):
            endings[stem].add(particle)
    cases = words_for("case_particles")

    def stem_of(word: str) -> str:
        if pattern_for("vague_verb").fullmatch(word):
            return ""
        if verb := pattern_for("light_verb").search(word):
            return word[: verb.start()]
        for stem, particle in _splits(word):
            # 고양이 takes particles itself, so its 이 is none.
            if len(particle) == 1 and particle not in "들의에" and endings.get(word, set()) & cases:
                continue
            forms = len(endings[stem]) + (stem in words)
            is_sure = particle in "을를의에" or len(particle) > 1
            if forms >= (_FORMS_OF_ONE_SYLLABLE if len(stem) == 1 else 2 - is_sure):
                return stem
        return word

    return {word: stem_of(word) for word in korean}


def _splits(word: str) -> Iterator[tuple[str, str]]:
    """The longest particle first."""
    particles = words_for("case_particles", "particles")
    for size in range(min(_LONGEST_PARTICLE, len(word) - 1), 0, -1):
        if word[-size:] in particles:
            yield word[:-size], word[-size:]
