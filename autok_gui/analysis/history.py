"""Undo and redo: earlier analyses, which share their arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from autok_gui.analysis.result import Analysis

MOST_STEPS = 200
MOST_BYTES = 400_000_000


class History:
    def __init__(self) -> None:
        self._steps: list[Analysis] = []
        self._position = -1

    @property
    def current(self) -> Analysis | None:
        return self._steps[self._position] if self._steps else None

    @property
    def can_undo(self) -> bool:
        return self._position > 0

    @property
    def can_redo(self) -> bool:
        return self._position < len(self._steps) - 1

    def add(self, analysis: Analysis, *, amend: bool = False) -> None:
        """With `amend` it takes the current step's place, so that a whole drag is one step."""
        self._steps[self._position + (0 if amend else 1) :] = [analysis]
        while len(self._steps) > MOST_STEPS or (len(self._steps) > 2 and self._too_large()):
            del self._steps[0]
        self._position = len(self._steps) - 1

    def undo(self) -> None:
        self._position -= self.can_undo

    def redo(self) -> None:
        self._position += self.can_redo

    def _too_large(self) -> bool:
        """Counts only what the newest step does not need anyway."""
        points = {step.features for step in self._steps} - {self._steps[-1].features}
        held = [{each.fitted for each in step.solutions.values()} for step in self._steps]
        fits = set().union(*held) - held[-1]
        labels = sum(each.labels.nbytes for fitted in fits for each in fitted.partitions)
        return labels + sum(features.points.nbytes for features in points) > MOST_BYTES
