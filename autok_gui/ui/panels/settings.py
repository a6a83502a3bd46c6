"""The method and its settings. Only those that apply to the method are shown."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout, QWidget

from autok_gui.analysis.describing import terms
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.features.options import PrepareOptions, Scale
from autok_gui.i18n import mark, number, tr
from autok_gui.methods.options import SEEDS, FitOptions
from autok_gui.methods.parameters import OneOf, Parameter, Value, Whole
from autok_gui.methods.registry import all_parameters
from autok_gui.selection.goal import Goal
from autok_gui.selection.offer import on_offer
from autok_gui.ui.fields import ChoiceField, Fold, NumberField, SwitchField, WholeField
from autok_gui.ui.layouts import FLUSH, column, form, holding
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, in_lines, label, rich

Field = ChoiceField | NumberField | SwitchField | WholeField
Condition = Callable[[Settings], bool]


_TEXT_WIDTH = 200
_SWITCHES = {
    "fill_blanks": (
        mark("Fill blanks from similar rows"),
        mark("Otherwise rows with blanks are left out."),
    ),
    "tame_skew": (
        mark("Even out lopsided columns"),
        mark("Puts heavily skewed columns on a log scale."),
    ),
    "set_aside_extremes": (
        mark("Set extreme rows aside"),
        mark("They get a group, but do not shape any."),
    ),
    "weigh_columns": (
        mark("Weigh down repeated and idle columns"),
        mark("Counts one measure once, and sets aside columns that only blur the groups."),
    ),
    "relative_answers": (
        mark("Compare relative answers"),
        mark("Measures each rating from that person’s own average."),
    ),
}


def _uses(parameter: Parameter[Value]) -> Condition:
    return lambda settings: (
        parameter in on_offer()[settings.fit.method].parameters and settings.fit.applies(parameter)
    )


class SettingsPanel(QWidget):
    """`fields` is keyed by the names in PrepareOptions and FitOptions, and by parameters' names."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.fields: dict[str, Field] = {}
        self._rows: list[tuple[QFormLayout, QWidget, Condition]] = []
        self._basic, self._advanced = form(), form()
        self._add_method()
        self._add_parameters()
        self._add_advanced()
        rest = holding(self._advanced)
        self.advanced = Fold(tr("Advanced"), rest)
        column(self._basic, self.advanced, rest, on=self, margins=FLUSH, gap=4)
        store.requested.connect(self._refresh)
        store.changed.connect(self._refresh)
        self._refresh()

    def _add_method(self) -> None:
        method = self._choice("method", {key: each.title for key, each in on_offer().items()})
        method.explain([each.use for each in on_offer().values()])
        self._add(tr("Method"), method, tr("The way groups are found."))
        self._use = label(role="muted", wrap=True)
        self._basic.addRow(self._use)

    def _add_parameters(self) -> None:

        self._add_declared(advanced=False)
        self._add(
            tr("Scaling"),
            self._choice("scale", terms.SCALE_NAMES),
            tr("Puts columns on a common scale, so that large numbers do not outweigh small ones."),
        )

    def _add_advanced(self) -> None:
        add = partial(self._add, advanced=True)
        for name, (text, tip) in _SWITCHES.items():
            self.fields[name] = field = SwitchField(
                in_lines(tr(text), self, _TEXT_WIDTH), partial(self._set, name)
            )
            add("", field, tr(tip), partial(self._applies, name))
        self._add_declared(advanced=True)
        add(
            tr("Seed"),
            self._whole("seed", SEEDS),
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

    def _applies(self, switch: str, settings: Settings) -> bool:
        if switch == "relative_answers":
            analysis = self._store.analysis
            return settings.prepare.relative_answers or bool(
                analysis and analysis.features.recipe.ratings
            )
        return switch == "fill_blanks" or settings.scale is Scale.AUTO

    def _add_declared(self, *, advanced: bool) -> None:
        for parameter in all_parameters().values():
            if parameter.advanced == advanced:
                tip = tr(parameter.about)
                if parameter.default is None:
                    tip += " " + tr("Leave it empty for Auto.")
                field = self._field_for(parameter)
                self._add(tr(parameter.title), field, tip, _uses(parameter), advanced=advanced)

    def _field_for(self, parameter: Parameter[Value]) -> Field:
        name, domain = parameter.name, parameter.domain
        if isinstance(domain, OneOf):
            return self._choice(name, domain.titles)
        if isinstance(domain, Whole) and parameter.default is not None:
            return self._whole(name, domain)

        def allowed(value: float) -> bool:
            try:
                domain.read(value)
            except ValueError:
                return False
            return True

        self.fields[name] = field = NumberField(
            allowed,
            tr("Type {rule}.", rule=domain.rule),
            lambda value: self._set(name, None if value is None else domain.read(value)),
        )
        return field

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
        rows = self._advanced if advanced else self._basic
        if name:
            field.setAccessibleName(name)
            rows.addRow(name, field)
        else:
            rows.addRow(field)
        self._rows.append((rows, field, when))

    def _choice(self, name: str, names: Mapping[Any, str]) -> ChoiceField:
        self.fields[name] = field = ChoiceField(names, partial(self._set, name))
        return field

    def _whole(self, name: str, span: Whole) -> WholeField:
        self.fields[name] = field = WholeField(span.least, span.most, partial(self._set, name))
        field.setMinimumWidth(50)
        return field

    def _set(self, name: str, value: Any) -> None:
        settings = self._store.settings
        change = settings.with_prepare if hasattr(settings.prepare, name) else settings.with_fit
        self._store.change(change(**{name: value}))

    def _use_published(self) -> None:
        self._store.change(self._store.settings.published())

    def _use_defaults(self) -> None:
        settings = self._store.settings
        prepare = PrepareOptions(settings.prepare.columns, weight=settings.prepare.weight)
        defaults = replace(settings, prepare=prepare, fit=FitOptions(), choice=Choice())
        self._store.change(defaults.with_goal(Goal.AUTO))

    def _refresh(self) -> None:
        settings, analysis = self._store.settings, self._store.analysis
        values = vars(settings.prepare) | vars(settings.fit)
        values |= {name: settings.fit[each] for name, each in all_parameters().items()}
        used = analysis.fitted.options.values if analysis and not self._store.outdated else {}
        for name, field in self.fields.items():
            field.show_value(values[name])
            if isinstance(field, NumberField):
                chosen = used.get(name) if values[name] is None else None
                field.setPlaceholderText(
                    tr("Auto: {value}", value=number(chosen, 4))
                    if isinstance(chosen, int | float)
                    else tr("Auto")
                )
        for rows, widget, when in self._rows:
            rows.setRowVisible(widget, when(settings))
        self._use.setText(tr(on_offer()[settings.fit.method].use))
