"""The phrases that set each group's comments apart, and the names that they make."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.insight.comments.phrases import Phrases

_MOST = 6
_CANDIDATES = 60
_FEWEST_USES = 3  # within the group
_LEAST_SHARE, _LEAST_LIFT = 0.03, 1.5
_LONGER = 1.7  # “sound quality” says more than “sound”, if it is not far rarer
_SPELT_OUT = 0.3  # of a phrase's uses: with so many, “easy to set up” stands for “easy”
_ALREADY_COVERED = 0.7  # the discount for comments that an earlier phrase speaks for
_SAME_STEM = 4  # letters
_NAMED, _LONGEST_NAME = 3, 40
_WORTH_NAMING = 0.15  # of the first phrase's merit
_OFTEN = 0.2  # of the group's comments


@dataclass(frozen=True)
class Mention:
    phrase: str
    share: float  # of the group's comments
    overall: float
    errors: float  # standard errors above the other groups
    merit: float


def mentions(phrases: Phrases, labels: Ints, k: int) -> tuple[tuple[Mention, ...], ...]:
    """By label, the most telling first. `labels` has one for each row of the table."""
    own, width = labels[phrases.rows].astype(np.intp), len(phrases.texts)
    grouped = own[phrases.users] >= 0
    users, used = phrases.users[grouped], phrases.used[grouped]
    counts = np.bincount(own[users] * width + used, minlength=k * width).reshape(k, width)
    sizes = np.bincount(own[own >= 0], minlength=k)[:, None].clip(1)
    totals, others = counts.sum(axis=0), (sizes.sum() - sizes).clip(1)
    shares, elsewhere, overall = counts / sizes, (totals - counts) / others, totals / sizes.sum()
    errors = (shares - elsewhere) / np.sqrt(
        overall * (1 - overall) * (1 / sizes + 1 / others) + 1e-12
    )
    # Common in the group, and mostly found there: each phrase's term of the KL divergence.
    merits = shares * np.log((shares + 0.01) / (elsewhere + 0.01))
    merits *= [_LONGER if key[1:] else 1 for key in phrases.keys]
    merits *= (
        (counts >= _FEWEST_USES) & (shares >= _LEAST_SHARE) & (shares > _LEAST_LIFT * elsewhere)
    )

    def of_group(label: int) -> tuple[Mention, ...]:
        within = own[users] == label
        return tuple(
            Mention(phrases.texts[at], shares[label, at], overall[at], errors[label, at], merit)
            for at, merit in _varied(phrases, merits[label], users[within], used[within])
        )

    return tuple(map(of_group, range(k)))


def _varied(phrases: Phrases, merits: Floats, users: Ints, used: Ints) -> list[tuple[int, float]]:
    """Each next phrase has other words, and speaks for comments that the earlier ones do not."""
    best = np.argsort(-merits, kind="stable")[:_CANDIDATES]
    waiting = {int(at): users[used == at] for at in best if merits[at] > 0}
    covered, chosen = np.zeros(len(phrases.rows), bool), list[tuple[int, float]]()
    while waiting and len(chosen) < _MOST:
        left = {
            at: float(merits[at] * (1 - _ALREADY_COVERED * covered[rows].mean()))
            for at, rows in waiting.items()
        }
        pick = max(left, key=left.__getitem__)
        merit, covered[waiting[pick]] = left[pick], True
        while fuller := _fuller(phrases, pick, waiting):
            pick = max(fuller, key=lambda at: (len(waiting[at]), len(phrases.texts[at])))
        chosen.append((pick, merit))
        stems = _stems(phrases.texts[pick].lower().split())
        waiting = {a: r for a, r in waiting.items() if stems.isdisjoint(_stems(phrases.keys[a]))}
        waiting.pop(pick, None)
    return chosen


def _fuller(phrases: Phrases, short: int, users: dict[int, Ints]) -> list[int]:
    """The longer phrases that this one is often a part of."""
    part, least = f" {phrases.texts[short].lower()} ", _SPELT_OUT * len(users[short])
    longer = (at for at in users if at != short and len(users[at]) >= least)
    return [at for at in longer if part in f" {phrases.texts[at].lower()} "]


def _stems(words: Sequence[str]) -> set[str]:
    return {word[: 2 if word >= "\u3040" else _SAME_STEM] for word in words}


def name_from(found: Sequence[Mention]) -> str:
    """Empty if nothing sets the group apart."""
    least = _WORTH_NAMING * found[0].merit if found else 0
    phrases = [m.phrase for m in found[:_NAMED] if m.merit >= least or m.share >= _OFTEN]
    while len(phrases) > 1 and len(", ".join(phrases)) > _LONGEST_NAME:
        phrases.pop()
    name = ", ".join(phrases)
    return name[:1].upper() + name[1:] if name.split(" ")[0].islower() else name
