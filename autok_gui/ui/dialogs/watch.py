"""K-means, one step at a time."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QSlider, QWidget

from autok_gui.analysis.result import Analysis
from autok_gui.i18n import number, tr, trn
from autok_gui.insight.playback import Move, Playback, PlaybackFrame, playback
from autok_gui.methods.kmeans.parameters import START, START_TITLES, Start
from autok_gui.methods.options import MOST_GROUPS
from autok_gui.notices import UserError
from autok_gui.ui.dialogs.beside import SideDialog
from autok_gui.ui.fields import ChoiceField, WholeField
from autok_gui.ui.layouts import column, named, row
from autok_gui.ui.plots.centres import ABOUT_LINES
from autok_gui.ui.plots.iterations import StepMap, inertia_chart
from autok_gui.ui.plots.lines import LinePlot
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, button, label
from autok_gui.ui.view import AnalysisView

_FIRST_FRAME_MS, _LEAST_FRAME_MS = 900, 120
_QUICKENING = 0.88  # late iterations move little, so they go by faster


class WatchDialog(SideDialog):
    def __init__(self, store: Store, parent: QWidget) -> None:
        self.view = WatchView(store)
        super().__init__(tr("Watch k-means"), self.view, QSize(960, 620), parent)


class WatchView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.run: Playback | None = None
        self._followed: object = None
        self._attempt = 0
        self.k = WholeField(2, MOST_GROUPS, self._restart)
        self.k.setAccessibleName(tr("Groups"))
        starts = {start: START_TITLES[start] for start in (Start.RANDOM, Start.PLUS_PLUS)}
        self.start = ChoiceField(starts, self._restart)
        self.start.setAccessibleName(tr("Starts"))
        self.start.setMinimumContentsLength(10)
        self.again = button(tr("Try another start"), self._try_another)
        self.overlay = QCheckBox(tr("Lines to centres"))
        self.overlay.setToolTip(tr(ABOUT_LINES))
        self.overlay.toggled.connect(self._show_frame)
        self.story = label(role="heading", wrap=True)
        self.sums, self.note = label(), ElidedLabel(role="muted")
        self.map, self.inertia = StepMap(), LinePlot(tr("Inertia by iteration"), store.jobs)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(2)
        self.slider.setAccessibleName(tr("Step"))
        self.slider.valueChanged.connect(self._show_frame)
        self.slider.actionTriggered.connect(self._pause)
        self.play = button(tr("Play"), self._play_or_pause, "primary")
        self.back = button(tr("Back"), partial(self._step, -1))
        self.next = button(tr("Next"), partial(self._step, 1))
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)
        top = row(named(self.k), named(self.start), self.again, None, self.overlay)
        middle = row((self.map, 2), (column((self.inertia, 1), self.sums), 1))
        bottom = row(self.play, self.back, self.next, (self.slider, 1))
        column(top, self.story, (middle, 1), bottom, self.note, on=self)
        self.play.setFocus()

    def refresh(self, analysis: Analysis) -> None:
        if self._followed != (followed := (analysis.features, analysis.k)):
            self._followed = followed
            self.k.show_value(max(2, analysis.k))
            if analysis.settings.fit[START] in self.start.values:
                self.start.show_value(analysis.settings.fit[START])
            self._restart()

    def _try_another(self) -> None:
        self._attempt += 1
        self._restart()

    def _restart(self, _: object = None) -> None:
        analysis = self.store.analysis
        assert analysis
        self._pause()
        fit, start = analysis.settings.fit, self.start.values[self.start.currentIndex()]
        options = fit.changed(start=start, seed=fit.seed + self._attempt)
        work = partial(playback, analysis.features.points, self.k.value(), options)
        self.lane.run(work, partial(self._show_run, analysis), self._complain)

    def _show_run(self, analysis: Analysis, run: Playback) -> None:
        self.run = run
        self.map.show_run(run, analysis.features.sources)

        self.slider.setValue(0)
        self.slider.setMaximum(len(run.frames) - 1)
        self._show_frame()
        notes = [
            tr("This is a single run, so it may end worse than the result in the main window.")
        ]
        if len(run.places) < len(analysis.features.points):
            notes.append(tr("It uses a sample of {rows} rows.", rows=len(run.places)))
        self.note.setText(" ".join(notes))
        self._enable(True)

    def _complain(self, error: UserError) -> None:
        self.run = None
        self.story.setText(str(error))
        self._enable(False)

    def _enable(self, on: bool) -> None:
        for part in (self.play, self.back, self.next, self.slider):
            part.setEnabled(on)

    def _show_frame(self) -> None:
        if run := self.run:
            step = min(self.slider.value(), len(run.frames) - 1)
            frame = run.frames[step]
            self.map.show_frame(frame, overlay=self.overlay.isChecked())
            self.inertia.show_chart(inertia_chart(run, step))
            self.story.setText(_story(frame, run))
            self.sums.setText(
                tr("L1, rows to their centre: {value}", value=number(frame.l1, 5))
                + "\n"
                + tr("L2, centre to centre: {value}", value=number(frame.l2, 5))
            )

    def _step(self, by: int) -> None:
        self._pause()
        self.slider.setValue(self.slider.value() + by)

    def _play_or_pause(self) -> None:
        if self._timer.isActive():
            self._pause()
            return
        if self.slider.value() == self.slider.maximum():
            self.slider.setValue(0)
        self.play.setText(tr("Pause"))
        self._timer.start(_FIRST_FRAME_MS // 2)

    def _pause(self) -> None:
        self._timer.stop()
        self.play.setText(tr("Play"))

    def _advance(self) -> None:
        self.slider.setValue(step := self.slider.value() + 1)
        self._timer.setInterval(max(_LEAST_FRAME_MS, round(_FIRST_FRAME_MS * _QUICKENING**step)))
        if step >= self.slider.maximum():
            self._pause()


def _story(frame: PlaybackFrame, run: Playback) -> str:
    at = frame.iteration
    if frame.move is Move.START:
        return tr("Start: the centres are put on rows picked by chance.")
    if frame.move is Move.SHIFT:
        return tr("Iteration {at}: each centre moves to the middle of its rows.", at=at)
    if frame is run.frames[-1] and run.converged:
        return tr("Iteration {at}: no row changes its centre, so k-means has finished.", at=at)
    if frame is run.frames[-1]:
        return tr("Iteration {at}: the iteration cap stops the run before it has settled.", at=at)
    if at == 1:
        return tr("Iteration 1: each row joins its nearest centre.")
    return trn(
        "Iteration {at}: {n} row changes to a nearer centre.",
        "Iteration {at}: {n} rows change to a nearer centre.",
        frame.changed,
        at=at,
    )
