"""What a researcher reports of a mixture model: its fit at each k, and each class's answers."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats
from autok_gui.i18n import tr
from autok_gui.insight.privacy import is_private, printable_values
from autok_gui.methods.latent_class.fit import ClassProfiles
from autok_gui.methods.likelihood import Likelihoods
from autok_gui.plain_text import one_line
from autok_gui.tables.kind import Kind


@dataclass(frozen=True)
class ModelTable:
    title: str
    head: list[str]
    rows: list[list[str]]
    caption: str


def fit_facts(analysis: Analysis) -> list[dict[str, float]]:
    """For each k, under the JSON's keys. Empty unless a mixture model was chosen by hand."""
    found = analysis.fitted.extra(Likelihoods)
    if found is None:
        return []
    columns = {
        "k": found.ks,
        "log_likelihood": found.log_likelihoods,
        "parameters": found.parameters,
        "bic": found.bics,
        "aic": found.aics,
        "entropy": found.entropies,
        "converged": found.converged,
    }
    return [{key: each[at].item() for key, each in columns.items()} for at in range(len(found.ks))]


def class_facts(analysis: Analysis) -> list[dict[str, object]]:
    """For each group in order, under the JSON's keys. Empty but for latent classes by hand."""
    if not (model := _classes(analysis)):
        return []
    answers = _answer_probabilities(analysis, model)
    return [
        {
            "number": group.number,
            "share": model.class_shares[group.label].item(),
            "probabilities": {
                name: {answer: each[group.label].item() for answer, each in levels.items()}
                for name, levels in answers.items()
            },
        }
        for group in analysis.groups_in_order
    ]


def model_tables(
    analysis: Analysis, without: Collection[int] = (), groups_across: int | None = None
) -> list[ModelTable]:
    """`without` holds the labels of groups that get no figures."""
    return [*_fit_table(analysis), *_answer_tables(analysis, without, groups_across)]


def _classes(analysis: Analysis) -> ClassProfiles | None:
    model, by_hand = analysis.partition.model, analysis.fitted.extra(Likelihoods)
    return model if by_hand and isinstance(model, ClassProfiles) else None


def _fit_table(analysis: Analysis) -> Iterator[ModelTable]:
    found = analysis.fitted.extra(Likelihoods)
    if found is None:
        return
    rows = [
        [
            f"{each['k']}{'' if each['converged'] else '*'}",
            _fixed(each["log_likelihood"], 2),
            str(each["parameters"]),
            _fixed(each["bic"], 2),
            _fixed(each["aic"], 2),
            _fixed(each["entropy"], 3) if each["k"] > 1 else "–",
        ]
        for each in fit_facts(analysis)
    ]
    caption = tr(
        "From {rows} rows. Lower BIC and AIC are better, and BIC is lowest at k = {k}. An entropy "
        "near 1 means that each row’s group is certain.",
        rows=found.rows,
        k=int(found.ks[found.bics.argmin()]),
    )
    if not found.converged.all():
        caption += " " + tr("* The fit was still improving when it was stopped.")
    head = ["k", tr("Log-likelihood"), tr("Parameters"), tr("BIC"), tr("AIC"), tr("Entropy")]
    yield ModelTable(tr("Fit of each model"), head, rows, caption)


def _answer_tables(
    analysis: Analysis, without: Collection[int], across: int | None
) -> Iterator[ModelTable]:
    model = _classes(analysis)
    if not model or not (found := _answer_probabilities(analysis, model)):
        return
    lines = [(tr("Estimated share"), model.class_shares)]
    for name, levels in found.items():
        title = analysis.table.title(name)
        lines += [(one_line(f"{title}: {answer}"), each) for answer, each in levels.items()]
    groups = [group for group in analysis.groups_in_order if group.label not in without]
    step = across or analysis.k
    for start in range(0, len(groups), step):
        part = groups[start : start + step]
        yield ModelTable(
            tr("Answer probabilities"),
            [tr("Group"), *(str(group.number) for group in part)],
            [[title, *(_fixed(each[group.label], 3) for group in part)] for title, each in lines],
            tr("The model’s chance that a member of each group gives each answer."),
        )


def _answer_probabilities(analysis: Analysis, model: ClassProfiles) -> dict[str, dict[str, Floats]]:
    """By column in the table's order, and answer, with a value for each label."""
    table, recipe = analysis.table, analysis.features.recipe
    sources, found = np.array(analysis.features.sources)[model.levels], {}
    for name in recipe.columns:
        levels = np.flatnonzero(sources == name)
        if not len(levels) or is_private(table, name):
            continue
        answers: dict[str, Floats] = {}
        named = zip(_answers(analysis, model, name, levels.tolist()), levels, strict=True)
        for answer, level in named:
            if answer is not None:
                answers[answer] = answers.get(answer, 0) + model.answer_probabilities[level]
        found[name] = answers
    return found


def _answers(
    analysis: Analysis, model: ClassProfiles, name: str, levels: list[int]
) -> list[str | None]:
    """What to call these levels of one column; None for one that is not shown."""
    table, features = analysis.table, analysis.features
    recipe, printable = features.recipe, printable_values(table, name)
    places = (model.levels[levels] - features.sources.index(name)).tolist()
    if category := recipe.categories.get(name):
        known = (category.levels[at] if at < len(category.levels) else None for at in places)
        return [each if each in printable else tr("Rare values") for each in known]
    if choice := recipe.choices.get(name):
        ticked = np.isinf(model.spans[1, levels])
        options = (choice.options[at] for at in places)
        return [
            o if is_on and o in printable else None
            for o, is_on in zip(options, ticked, strict=True)
        ]
    is_relative = recipe.relative and any(name in block for block in recipe.ratings)
    if name not in recipe.numbers or is_relative:
        return [None] * len(levels)
    if table.column(name).kind is Kind.OPTION:
        return [tr("No"), tr("Yes")]
    points = features.points[:, model.levels[levels[0]]]
    answered = np.isfinite(table.numbers(name)[features.rows])
    holders = (answered & (points > low) & (points <= high) for low, high in model.spans.T[levels])
    return [_written(analysis, name, int(features.rows[each.argmax()])) for each in holders]


def _written(analysis: Analysis, name: str, row: int) -> str:
    table = analysis.table
    column = table.column(name)
    if column.kind is Kind.ORDERED:
        return column.levels[int(table.numbers(name)[row]) - 1]
    return table.shown_text(row, name).strip().removesuffix(".0")


def _fixed(value: float, decimals: int) -> str:
    return f"{round(value, decimals) + 0:.{decimals}f}"
