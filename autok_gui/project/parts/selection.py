"""Which fit AutoK recommended, and which the user chose."""

from dataclasses import dataclass
from typing import Literal

from autok_gui.analysis.settings import Choice
from autok_gui.methods.results import Verdict
from autok_gui.project.parts.convert import convert, require
from autok_gui.project.parts.fit import StoredVerdict
from autok_gui.project.parts.messages import (
    StoredMessage,
    load_message,
    load_messages,
    store_message,
    store_messages,
)
from autok_gui.selection.goal import Goal
from autok_gui.selection.results import Answer, Decision, NaturalSplit, Recommendation


@dataclass(frozen=True)
class StoredChoice:
    alpha: float | None
    k: int | None
    method: str | None


@dataclass(frozen=True)
class StoredRecommendation:
    k: int
    runner_up: int | None
    verdicts: dict[int, StoredVerdict]
    reasons: tuple[StoredMessage, ...]


@dataclass(frozen=True)
class StoredAnswer:
    method: str
    k: int


@dataclass(frozen=True)
class StoredNaturalSplit:
    method: str
    k: int
    column: str | None
    row: int | None
    largest: float = 0.0


@dataclass(frozen=True)
class StoredDecision:
    method: str
    reason: StoredMessage | None
    alternatives: tuple[StoredAnswer, ...]
    goal: Literal["segments", "natural"] = "natural"
    natural_split: StoredNaturalSplit | None = None


def store_choice(choice: Choice) -> StoredChoice:
    return convert(choice, StoredChoice)


def load_choice(stored: StoredChoice) -> Choice:
    return convert(stored, Choice)


def store_recommendation(found: Recommendation) -> StoredRecommendation:
    return convert(found, StoredRecommendation, reasons=store_messages(found.reasons))


def load_recommendation(stored: StoredRecommendation) -> Recommendation:
    require(stored.k in stored.verdicts)
    verdicts = {k: Verdict(each) for k, each in stored.verdicts.items()}
    return convert(stored, Recommendation, verdicts=verdicts, reasons=load_messages(stored.reasons))


def store_decision(decision: Decision) -> StoredDecision:
    return convert(
        decision,
        StoredDecision,
        reason=decision.reason and store_message(decision.reason),
        alternatives=tuple(convert(each, StoredAnswer) for each in decision.alternatives),
        goal=decision.goal.value,
        natural_split=decision.natural_split
        and convert(decision.natural_split, StoredNaturalSplit),
    )


def load_decision(stored: StoredDecision) -> Decision:
    return convert(
        stored,
        Decision,
        reason=stored.reason and load_message(stored.reason),
        alternatives=tuple(convert(each, Answer) for each in stored.alternatives),
        goal=Goal(stored.goal),
        natural_split=stored.natural_split and convert(stored.natural_split, NaturalSplit),
    )
