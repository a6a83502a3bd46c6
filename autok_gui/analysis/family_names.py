"""Groups of products that are bought together go by their best-known members."""

from autok_gui.analysis.clustering import Clustering
from autok_gui.insight.claims import LONGEST
from autok_gui.insight.naming import Name
from autok_gui.insight.phrases import capitalised
from autok_gui.insight.privacy import may_head_columns
from autok_gui.notices import Message, message
from autok_gui.plain_text import one_line
from autok_gui.reshape.families import best_known
from autok_gui.reshape.options import RowsAs
from autok_gui.reshape.plan import RollUp
from autok_gui.reshape.units import Units

_MOST_NAMED = 3


def family_names(units: Units, clustering: Clustering) -> tuple[Name, ...]:
    """By label; none unless the units are such products."""

    def name(members: list[str]) -> Name:
        texts = (", ".join(members[:count]) for count in range(_MOST_NAMED, 0, -1))
        fitting = next((text for text in texts if len(text) <= LONGEST), members[0])
        return Name(capitalised(one_line(fitting)))

    return tuple(map(name, _members(units, clustering)))


def family_words(units: Units, clustering: Clustering) -> tuple[tuple[Message, ...], ...]:
    return tuple(
        (message("family", "best known for {products}", products=tuple(members)),)
        for members in _members(units, clustering)
    )


def _members(units: Units, clustering: Clustering) -> list[list[str]]:
    """People can share baskets too, as meetings or papers, and names go on the slides."""
    step = units.plan.step
    if units.rows_as is not RowsAs.TOGETHER or not isinstance(step, RollUp):
        return []
    naming = next((each.name for each in units.listed.columns if each.names_rows), step.per)
    if not may_head_columns(units.records, naming):
        return []
    return best_known(units.listed, step, clustering.labels, clustering.k)
