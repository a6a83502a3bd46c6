"""What AutoK has to say about the data, each with the action that deals with it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from autok_gui.analysis.describing.offers import GoalOffer, how_found, other_goal
from autok_gui.analysis.describing.remedies import REMEDIES, Remedy
from autok_gui.analysis.describing.summary import all_notices, hidden_name_notice
from autok_gui.analysis.describing.verdict import grouped_count
from autok_gui.analysis.readings import questions
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.notices import Message
from autok_gui.ui.layouts import FLUSH, column, holding, row
from autok_gui.ui.opening import Opener
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label
from autok_gui.ui.text_model import choose_text_model
from autok_gui.ui.view import AnalysisView

Link = tuple[str, Callable[[], None]]
Line = tuple[str, Sequence[Link]]

_ABOUT_ROWS = ("rows_left_out", "extremes_set_aside")
_ABOUT_OTHER_FILES = (
    "file_left_out", "columns_lacking", "shared_rows", "unmatched_rows", "unused_rows",
    "listed_twice", "in_part",
)  # fmt: skip
# Besides the other ways to read the table. Every other notice is routine.
_CHANGE_THE_ANSWER = {
    "name_hidden", "recency_offered", "weight_offered", "only_size", "sizes_vary",
    "only_rating_level", "top_of_range", "rows_kept", "currencies_added", "hidden_rows",
    "sheet_chosen", "other_table", "missing_codes", "near_numbers", "many_outliers",
    "no_dense_rows", "one_dense_group", "one_exemplar", "stray_dates", *_ABOUT_OTHER_FILES,
    "earlier_period", "few_baskets", "no_text_model", "comments_sampled",
    "side_branches", "order_inferred",
}  # fmt: skip
_NEARLY_ALL = 0.95


def is_pressing(analysis: Analysis, notice: Message) -> bool:
    if notice.code == "rows_left_out":
        return grouped_count(analysis) < analysis.table.row_count  # which the headline then shows
    if notice.code == "in_part":
        return notice.values["notice"].code in _CHANGE_THE_ANSWER
    if notice.code == "unused_rows":
        return bool(notice.values["n"] > (1 - _NEARLY_ALL) * notice.values["of"])
    return notice.code in _CHANGE_THE_ANSWER


class NoticeList(AnalysisView):
    """Either all that could change the answer, or all that is routine."""

    def __init__(
        self, store: Store, opener: Opener, list_rows: Callable[[], None], *, pressing: bool
    ) -> None:
        super().__init__(store)
        self._opener, self._list_rows, self._pressing = opener, list_rows, pressing
        self._shown: object = None
        self._answered: set[Message] = set()
        self._content = QWidget()
        self._column = column(self._content, on=self, margins=FLUSH)

    def forget(self) -> None:
        self._answered.clear()

    def refresh(self, analysis: Analysis) -> None:
        found = filter(None, (hidden_name_notice(analysis), *all_notices(analysis)))
        notices = [each for each in found if is_pressing(analysis, each) == self._pressing]
        lines: list[Line] = [(str(each), self._links(analysis, each)) for each in notices]
        if self._pressing:
            lines = [*self._questions(analysis), *lines]
            if offer := other_goal(analysis):
                lines.append((offer.text, [(offer.button, partial(self._look_for, offer))]))
        elif (how := how_found(analysis)) or not lines:
            lines.insert(0, (how or tr("There is nothing to note."), []))
        if self._shown != (wanted := (notices, [text for text, _ in lines])):
            self._shown = wanted
            self._fill(lines)

    def _fill(self, lines: list[Line]) -> None:
        self._content.hide()
        self._content.deleteLater()  # later, because one of its buttons may be what led here
        rows, role = [], "" if self._pressing else "link"
        for text, links in lines:
            words = label(text, wrap=True)
            words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            rows.append(row((words, 1), *(button(name, act, role) for name, act in links)))
        if self._pressing:
            self._content = holding(column(*rows, gap=2), "notice", (8, 3, 6, 3))
        else:
            self._content = holding(column(*rows, None, gap=10), margins=(12, 10, 12, 10))
        self._column.addWidget(self._content)
        self._content.setVisible(bool(lines))

    def _questions(self, analysis: Analysis) -> list[Line]:
        lines: list[Line] = []
        for each in questions(analysis.units, analysis.settings):
            needs_file = any(answer.read and not answer.edit for answer in each.answers)
            if each.text not in self._answered and (
                self._opener.can_change_reading or not needs_file
            ):
                titles = enumerate(str(answer.title) for answer in each.answers)
                lines.append(
                    (
                        str(each.text),
                        [(title, partial(self._answer, each.text, at)) for at, title in titles],
                    )
                )
        return lines

    def _answer(self, asked: Message, position: int) -> None:
        """Looked up again, since an answer is built on the settings of the moment."""
        assert self.store.analysis
        for question in questions(self.store.analysis.units, self.store.settings):
            if question.text == asked:
                answer = question.answers[position]
                if answer.is_current and not answer.edit and answer.settings == self.store.settings:
                    self._answered.add(asked)
                    self.refresh_now()
                else:
                    self._opener.take(answer)

    def _links(self, analysis: Analysis, notice: Message) -> list[Link]:
        links: list[Link] = []
        if notice.code in _ABOUT_ROWS:
            links.append((tr("Show the rows"), self._list_rows))
        if notice.code == "no_text_model":
            links.append((tr("Choose its folder…"), partial(choose_text_model, self, self.store)))
        if remedy := REMEDIES.get(notice.code):
            links.append((tr(remedy.label), partial(self._apply, remedy, notice)))
        elif notice in analysis.source.notices and self._opener.can_change_reading:
            if notice.code == "hidden_rows":
                links.append((tr("Leave those rows out"), self._opener.skip_hidden_rows))
            if notice.code not in _ABOUT_OTHER_FILES:
                links.append((tr("Change…"), self._opener.change_reading))
        return links

    def _look_for(self, offer: GoalOffer) -> None:
        self.store.change(replace(self.store.settings.with_goal(offer.goal), choice=offer.choice))

    def _apply(self, remedy: Remedy, notice: Message) -> None:
        if request := self.store.request:
            source = remedy.source(request.source, notice)
            self.store.load(source, remedy.settings(request.settings, notice), undoable=True)
