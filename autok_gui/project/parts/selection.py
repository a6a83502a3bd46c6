"""Which fit AutoK recommended, and which the user chose."""

from dataclasses import dataclass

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
from autok_gui.selection.results import Answer, Decision, Recommendation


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
class StoredDecision:
    method: str
    reason: StoredMessage | None
    alternatives: tuple[StoredAnswer, ...]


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
    )


def load_decision(stored: StoredDecision) -> Decision:
    return convert(
        stored,
        Decision,
        reason=stored.reason and load_message(stored.reason),
        alternatives=tuple(convert(each, Answer) for each in stored.alternatives),
    )
