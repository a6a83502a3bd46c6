"""What choosing hands back."""

from dataclasses import dataclass

from autok_gui.methods.results import Fitted, Verdict
from autok_gui.notices import Message


@dataclass(frozen=True)
class Recommendation:
    """Which of one method's fits to show."""

    k: int
    runner_up: int | None
    verdicts: dict[int, Verdict]  # for every k that was fitted
    reasons: tuple[Message, ...]  # why this k, in a sentence or two


@dataclass(frozen=True, eq=False)
class Judged:
    fitted: Fitted
    recommendation: Recommendation


@dataclass(frozen=True)
class Answer:
    method: str
    k: int


@dataclass(frozen=True)
class Decision:
    """Which method to show, and which other answers to offer."""

    method: str
    reason: Message | None = None  # why Automatic left k-means
    alternatives: tuple[Answer, ...] = ()  # at most three, the best first
