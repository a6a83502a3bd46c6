"""What choosing hands back."""

from collections.abc import Iterable
from dataclasses import dataclass

from autok_gui.methods.results import Fitted, Verdict
from autok_gui.notices import Message
from autok_gui.selection.goal import Goal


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


def fit_keys(fits: Iterable[Fitted]) -> list[str]:
    """Each is its method's key. A further fit by one method, with other settings, adds a "+"."""
    methods = [each.options.method for each in fits]
    return [method + "+" * methods[:at].count(method) for at, method in enumerate(methods)]


@dataclass(frozen=True)
class Answer:
    method: str  # one of the `fit_keys`
    k: int

    @property
    def method_key(self) -> str:
        return self.method.rstrip("+")


@dataclass(frozen=True)
class NaturalSplit:
    """Natural groups that segments were shown in place of."""

    method: str
    k: int
    # Where one of them is simply the rows that have one value: a cell of the table that holds it.
    column: str | None = None
    row: int | None = None
    largest: float = 0.0  # the share of the rows in its largest group


@dataclass(frozen=True)
class Decision:
    """Which method to show, and which other answers to offer."""

    method: str
    reason: Message | None = None  # why Automatic left k-means
    alternatives: tuple[Answer, ...] = ()  # at most three, the best first
    goal: Goal = Goal.NATURAL  # the question that was answered; never AUTO
    natural_split: NaturalSplit | None = None
