"""The method and its settings. Only those that apply to the method are shown."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex
from PySide6.QtWidgets import (
    QFormLayout,
    QHBoxLayout,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from autok_gui.analysis import terms
from autok_gui.analysis.settings import Settings
from autok_gui.features.options import PrepareOptions, Scale
from autok_gui.i18n import number, tr
from autok_gui.methods.options import MOST_GROUPS, Method, Start
from autok_gui.ui.fields import ChoiceField, NumberField, SwitchField, WholeField
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label, rich

Field = ChoiceField | NumberField | SwitchField | WholeField
Condition = Callable[[Settings], bool]


def _method_is(method: Method) -> Condition:
    return lambda settings: settings.fit.method is method


def _scales_automatically(settings: Settings) -> bool:
    return settings.prepare.scale is Scale.AUTO


class SettingsPanel(QWidget):
    """`fields` is keyed by the names in PrepareOptions and FitOptions."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.fields: dict[str, Field] = {}
        self._rows: list[tuple[QWidget, Condition, bool]] = []
        self._showing_advanced = False
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(5)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._add_method()
        self._add_parameters()
        self.advanced = button("", self._toggle_advanced, "link")
        self._form.addRow(self.advanced)
        self._add_advanced()
        store.requested.connect(self._refresh)
        store.changed.connect(self._refresh)
        self._refresh()

    def _add_method(self) -> None:
        method = self._choice("method", terms.METHOD_NAMES)
        method.setItemDelegate(_MethodPainter(method))
        method.view().setMinimumWidth(method.view().sizeHintForColumn(0) + 16)
        self._add(tr("Method"), method, tr("The way groups are found."))
        self._use = label(role="muted", wrap=True)
        self._form.addRow(self._use)

    def _add_parameters(self) -> None:
        fewest, most = (self._whole(name, 2, MOST_GROUPS) for name in ("k_min", "k_max"))
        fewest.setAccessibleName(tr("Fewest groups to try"))
        most.setAccessibleName(tr("Most groups to try"))
        span = QWidget()
        span.setFocusProxy(fewest)
        row = QHBoxLayout(span)
        row.setContentsMargins(0, 0, 0, 0)
        for part in (fewest, label("–"), most):
            row.addWidget(part, int(isinstance(part, WholeField)))
        self._add(tr("Groups to try"), span, tr("The range of k."), lambda s: s.sweeps)
        self._add(
            tr("Linkage"),
            self._choice("linkage", terms.LINKAGE_NAMES),
            tr("How the distance between two groups is measured. Ward suits most tables."),
            _method_is(Method.HIERARCHICAL),
        )
        self._add(
            tr("Reach (eps)"),
            self._number("eps", lambda x: x > 0, tr("Type a number above 0.")),
            tr("Rows this close are neighbours, after scaling. Leave it empty for Auto."),
            _method_is(Method.DBSCAN),
        )
        self._add(
            tr("Minimum points"),
            self._number(
                "min_points",
                lambda x: 1 <= x <= 1e6 and x.is_integer(),
                tr("Type a whole number above 0."),
                int,
            ),
            tr("How many rows must be within reach to start a group. Leave it empty for Auto."),
            _method_is(Method.DBSCAN),
        )
        self._add(
            tr("Preference"),
            self._number("preference", lambda _: True, tr("Type a number, such as -50.")),
            tr("A higher preference gives more groups. Leave it empty for Auto."),
            _method_is(Method.AFFINITY),
        )
        self._add(
            tr("Damping"),
            self._number("damping", lambda x: 0.5 <= x < 1, tr("Type a number from 0.5 to 0.99.")),
            tr("Higher damping is slower, but settles more surely. Leave it empty for Auto."),
            _method_is(Method.AFFINITY),
        )
        self._add(
            tr("Scaling"),
            self._choice("scale", terms.SCALE_NAMES),
            tr("Puts columns on a common scale, so that large numbers do not outweigh small ones."),
        )

    def _add_advanced(self) -> None:
        add = partial(self._add, advanced=True)
        kmeans = _method_is(Method.KMEANS)
        add(
            "",
            self._switch("fill_blanks", tr("Fill blanks from similar rows")),
            tr("Otherwise rows with blanks are left out."),
        )
        add(
            "",
            self._switch("tame_skew", tr("Even out lopsided columns")),
            tr("Puts heavily skewed columns on a log scale."),
            _scales_automatically,
        )
        add(
            "",
            self._switch("set_aside_extremes", tr("Set extreme rows aside")),
            tr("They get a group, but do not shape any."),
            _scales_automatically,
        )
        add(
            tr("Starts"),
            self._choice("start", terms.START_NAMES),
            tr("Where k-means puts its first centres."),
            kmeans,
        )
        add(
            tr("Restarts"),
            self._whole("restarts", 1, 1000),
            tr("How many starts are tried for each k. The best is kept."),
            lambda s: kmeans(s) and s.fit.start is not Start.GROW,
        )
        add(
            tr("Iteration cap"),
            self._whole("max_iterations", 1, 10_000),
            tr("The most steps that one fit may take."),
            kmeans,
        )
        add(
            tr("Seed"),
            self._whole("seed", 0, 2**31 - 1),
            tr("The same seed always gives the same result."),
        )
        self.published = button(tr("Use the published settings"), self._use_published, "link")
        add(
            "",
            self.published,
            tr("No scaling, α = 0.5, k up to 10, random starts, 10 restarts, 10 iterations."),
        )
        self.defaults = button(tr("Back to the defaults"), self._use_defaults, "link")
        add("", self.defaults, tr("Resets every setting except the ticked columns."))

    def _add(
        self,
        name: str,
        field: QWidget,
        tip: str,
        when: Condition = lambda _: True,
        *,
        advanced: bool = False,
    ) -> None:
        field.setToolTip(rich(tip))
        field.setAccessibleDescription(tip)
        if name:
            field.setAccessibleName(name)
            self._form.addRow(name, field)
        else:
            self._form.addRow(field)
        self._rows.append((field, when, advanced))

    def _choice(self, name: str, names: Mapping[Any, str]) -> ChoiceField:
        self.fields[name] = field = ChoiceField(names, partial(self._set, name))
        return field

    def _switch(self, name: str, text: str) -> SwitchField:
        self.fields[name] = field = SwitchField(text, partial(self._set, name))
        return field

    def _whole(self, name: str, least: int, most: int) -> WholeField:
        self.fields[name] = field = WholeField(least, most, partial(self._set, name))
        field.setMinimumWidth(50)
        return field

    def _number(
        self, name: str, fits: Callable[[float], bool], rule: str, kind: type[float] = float
    ) -> NumberField:
        self.fields[name] = field = NumberField(
            fits, rule, lambda value: self._set(name, None if value is None else kind(value))
        )
        return field

    def _set(self, name: str, value: Any) -> None:
        settings, changes = self._store.settings, {name: value}
        # One end of the range pushes the other along.
        if name == "k_min":
            changes["k_max"] = max(value, settings.fit.k_max)
        elif name == "k_max":
            changes["k_min"] = min(value, settings.fit.k_min)
        change = settings.with_fit if hasattr(settings.fit, name) else settings.with_prepare
        self._store.change(change(**changes))

    def _use_published(self) -> None:
        self._store.change(self._store.settings.published())

    def _use_defaults(self) -> None:
        settings = self._store.settings
        self._store.change(
            Settings(PrepareOptions(settings.prepare.columns), compare_with=settings.compare_with)
        )

    def _toggle_advanced(self) -> None:
        self._showing_advanced = not self._showing_advanced
        self._refresh()

    def _refresh(self) -> None:
        settings, analysis = self._store.settings, self._store.analysis
        values = vars(settings.prepare) | vars(settings.fit)
        fitted = analysis.fitted if analysis and not self._store.outdated else None
        found = fitted and (fitted.density or fitted.exemplars)
        for name, field in self.fields.items():
            field.show_value(values[name])
            if isinstance(field, NumberField):
                chosen = getattr(found, name, None) if values[name] is None else None
                field.setPlaceholderText(
                    tr("Auto") if chosen is None else tr("Auto: {value}", value=number(chosen, 4))
                )
        for widget, when, advanced in self._rows:
            self._form.setRowVisible(
                widget, when(settings) and (self._showing_advanced or not advanced)
            )
        self._use.setText(tr(terms.METHOD_USES[settings.fit.method]))
        self.advanced.setText(("▾ " if self._showing_advanced else "▸ ") + tr("Advanced"))


class _MethodPainter(QStyledItemDelegate):
    """In the open list, each method has a second line that says what it is good for."""

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        method = list(terms.METHOD_NAMES)[index.row()]
        option.text += "\N{LINE SEPARATOR}    " + tr(terms.METHOD_USES[method])
