"""Themes go by the phrases that set them apart."""

from autok_gui.analysis.clustering import Clustering
from autok_gui.i18n import tr
from autok_gui.insight.comments.mentions import Mention, mentions, name_from
from autok_gui.insight.comments.phrases import phrases_in
from autok_gui.insight.naming import Name


def mentions_in(
    clustering: Clustering, columns: tuple[str, ...]
) -> tuple[tuple[Mention, ...], ...]:
    """By label."""
    return clustering.remember(
        ("mentions", columns),
        lambda: mentions(phrases_in(clustering.table, columns), clustering.labels, clustering.k),
    )


def theme_names(clustering: Clustering) -> tuple[Name, ...]:
    """By label; none unless the groups are themes."""
    recipe, names = clustering.features.recipe, list[str]()
    for found in mentions_in(clustering, recipe.columns) if recipe.is_text else ():
        name = plain = name_from(found) or tr("Mixed comments")
        while name in names:
            name = f"{plain} ({sum(each.startswith(plain) for each in names) + 1})"
        names.append(name)
    return tuple(map(Name, names))
