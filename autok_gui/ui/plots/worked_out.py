"""The base of the views whose content is worked out in the background."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from autok_gui.analysis.result import Analysis
from autok_gui.progress import Progress
from autok_gui.ui.store import Store
from autok_gui.ui.view import AnalysisView

T = TypeVar("T")


class WorkedOutView(AnalysisView, Generic[T]):
    """The work is done again only when the groups or `choices` change."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._asked: object = None
        self._shown: object = None

    def choices(self, analysis: Analysis) -> object:
        """Whatever else the outcome depends on."""
        return None

    def work(self, analysis: Analysis) -> Callable[[Progress], T]:
        """What to run on a worker."""
        raise NotImplementedError

    def show_outcome(self, outcome: T) -> None:
        raise NotImplementedError

    @property
    def is_current(self) -> bool:
        analysis = self.store.analysis
        return analysis is not None and self._shown == self._subject(analysis)

    def refresh(self, analysis: Analysis) -> None:
        subject = self._subject(analysis)
        if subject == self._shown:
            self.lane.cancel()
        elif subject != self._asked or not self.lane.busy:
            self._asked = subject
            self.lane.run(self.work(analysis), partial(self._take, subject))

    def _subject(self, analysis: Analysis) -> object:
        return analysis.clustering, analysis.groups, self.choices(analysis)

    def _take(self, subject: object, outcome: T) -> None:
        self._shown = subject
        self.show_outcome(outcome)
