"""What a report is made of, whatever its format. All text is plain, and already translated."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from autok_gui.analysis.describing.cards import Card
from autok_gui.charts.description import Cell, Chart
from autok_gui.methods.results import OUTLIER
from autok_gui.plain_text import embedded, one_line

_NOT_IN_XML = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_NARROWEST, _HEADINGS, _HEADINGS_OF_FEW = 16, 28, 40  # percent of a table's width


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: bool = False  # the finding, set larger than what explains it


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class DataTable:
    head: Sequence[Cell]  # empty for a table that needs none
    rows: Sequence[Sequence[Cell]]
    title: str = ""
    caption: str = ""
    prose: bool = False  # words to read from the left, not figures to compare
    parts: Sequence[int] = ()  # of the width, in percent, if the content is not to decide

    @cached_property
    def widths(self) -> list[int]:
        """In percent. Headings take what they need, within reason; the others share the rest."""
        if self.parts:
            return list(self.parts)
        others = len(self.rows[0]) - 1
        if self.prose:
            first = _HEADINGS if others == 1 else 100 // (others + 1)
        else:
            needed = 4 + max(len(row[0].text) for row in self.rows)  # a letter takes about 1%
            first = max(_NARROWEST, min(needed, _HEADINGS if others > 4 else _HEADINGS_OF_FEW))
        return [first, *[(100 - first) // others] * others]


@dataclass(frozen=True)
class Figure:
    chart: Chart
    title: str = ""  # where the section's heading does not say enough


@dataclass(frozen=True)
class GroupPage:
    """Everything about one group."""

    card: Card
    figures: Sequence[tuple[str, str]]  # each with what it is of
    note: Sequence[str] = ()  # the user's paragraphs
    typical: str = ""  # a sentence that names its most typical rows
    chart: Chart | None = None


Block = Paragraph | Bullets | DataTable | Figure | GroupPage


@dataclass(frozen=True)
class Section:
    heading: str
    blocks: Sequence[Block]
    in_appendix: bool = False


@dataclass(frozen=True)
class Report:
    title: str
    subtitle: str
    byline: str
    language: str  # such as ko-KR
    sections: Sequence[Section]
    template: Path | None = None  # for slides


def cells(*texts: str) -> list[Cell]:
    return [Cell(text) for text in texts]


def group_cell(card: Card) -> Cell:
    name = card.name if card.label == OUTLIER else f"{card.badge}. {card.name}"
    return Cell(name, bold=True, ink=card.colour)


def printed(text: str) -> str:
    """Every writer passes every text through this, since any of it may be the user's."""
    return embedded(one_line(_NOT_IN_XML.sub(" ", text)))
