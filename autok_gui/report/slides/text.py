"""Text on a slide, sized to its box. PowerPoint shrinks text only once somebody edits it."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_AUTO_SIZE
from pptx.util import Length, Pt

from autok_gui.report.document import printed

SMALLEST = 9  # points
TEXT, QUIET, ACCENT = "text", "quiet", "accent"  # colours that follow the template's theme
_LINE_HEIGHT = 1.22  # in ems; Korean fonts are taller than Arial's 1.15
_BOLD_WIDTH = 1.07


@dataclass(frozen=True)
class Box:
    """From the slide's top left corner. Lengths and type sizes count in `unit` points."""

    left: float
    top: float
    width: float
    height: float
    unit: float = 1

    @property
    def lengths(self) -> list[Length]:
        return [Pt(self.unit * each) for each in (self.left, self.top, self.width, self.height)]

    def without(
        self, *, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0
    ) -> Box:
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.left + left, self.top + top, width, height, self.unit)

    def split_down(self, height: float, gap: float = 0) -> tuple[Box, Box]:
        return replace(self, height=height), self.without(top=height + gap)

    def split_across(self, width: float, gap: float = 0) -> tuple[Box, Box]:
        return replace(self, width=width), self.without(left=width + gap)


@dataclass(frozen=True)
class Passage:
    """A paragraph, with the size that it has if there is room. What is unset is the template's."""

    text: str
    size: float
    colour: str = ""
    bold: bool = False
    gap: float = 0  # above it
    marker: str = ""  # the colour of a square before it

    def height(self, width: float) -> float:
        room = width / self.size / (_BOLD_WIDTH if self.bold else 1)
        lines = _line_count("■ " * bool(self.marker) + self.text, room)
        return self.gap + lines * self.size * _LINE_HEIGHT

    def fits(self, width: float) -> bool:
        """Without breaking a word, unless it is one that may be broken anywhere, as in Chinese."""
        longest = max((ems(word) for word in self.text.split() if word < "\u3000"), default=0)
        return longest * self.size * (_BOLD_WIDTH if self.bold else 1) <= width


def add_text(slide: Any, box: Box, passages: Sequence[Passage], padding: float = 0) -> Any:
    return fill(slide.shapes.add_textbox(*box.lengths), box, passages, padding)


def fill(
    shape: Any, box: Box, passages: Sequence[Passage], padding: float = 0, indent: float = 0
) -> Any:
    frame, margin = shape.text_frame, Pt(padding * box.unit)
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = margin
    # A point to spare, so that rounding cannot make fitted text shrink again.
    room = box.width - 2 * padding - indent, box.height - 2 * padding + 1
    write(frame, fitted(passages, *room), box.unit)
    return shape


def add_rectangle(slide: Any, box: Box, colour: str) -> Any:
    shape = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *box.lengths)
    paint(shape.fill, colour)
    shape.line.fill.background()
    shape.shadow.inherit = False
    return shape


def write(frame: Any, passages: Sequence[Passage], unit: float = 1) -> None:
    for place, passage in enumerate(passages):
        paragraph = frame.add_paragraph() if place else frame.paragraphs[0]
        paragraph.space_before = Pt(passage.gap * unit if place else 0)
        runs = [("■ ", passage.marker)] if passage.marker else []
        # An empty run would not keep its size.
        for text, colour in (*runs, (printed(passage.text) or " ", passage.colour)):
            run = paragraph.add_run()
            run.text, run.font.bold = text, passage.bold or None
            if passage.size:
                run.font.size = points(passage.size * unit)
            if colour:
                set_colour(run.font.color, colour)


def points(size: float) -> Length:
    return Pt(math.floor(2 * size) / 2)


def paint(fill: Any, colour: str) -> None:
    fill.solid()
    set_colour(fill.fore_color, colour)


def set_colour(target: Any, colour: str) -> None:
    if colour.startswith("#"):
        target.rgb = RGBColor.from_string(colour[1:])
    else:
        target.theme_color = (
            MSO_THEME_COLOR.ACCENT_1 if colour == ACCENT else MSO_THEME_COLOR.TEXT_1
        )
        target.brightness = 0.3 if colour == QUIET else 0


def height_of(passages: Sequence[Passage], width: float) -> float:
    return sum(passage.height(width) for passage in passages)


def fitted(passages: Sequence[Passage], width: float, height: float) -> list[Passage]:
    """Smaller until they fit. If the smallest size is too large, the longest is cut short."""
    for percent in range(100, 20, -5):
        shrunk = [
            replace(p, size=max(SMALLEST, p.size * percent / 100), gap=p.gap * percent / 100)
            for p in passages
        ]
        if height_of(shrunk, width) <= height and all(p.fits(width) for p in shrunk):
            return shrunk
    while height_of(shrunk, width) > height:
        longest = max(shrunk, key=lambda each: len(each.text))
        if len(longest.text) < 10:
            break
        cut = replace(longest, text=longest.text[: len(longest.text) * 9 // 10 - 1] + "…")
        shrunk[shrunk.index(longest)] = cut
    return shrunk


def ems(text: str) -> float:
    """A generous guess at its width, since the reader's fonts are unknown."""
    return sum(map(_letter_ems, text))


def _letter_ems(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "%…▲▼●■mw":
        return 1.0
    return 0.7 if letter.isupper() else 0.3 if letter in " .,:;()iljftr" else 0.56


def _line_count(text: str, room: float) -> int:
    lines, used = 1, 0.0
    for word in map(ems, text.split()):
        if used and used + word > room:
            lines, used = lines + 1, 0.0
        broken = math.ceil(word / room) - 1
        lines += broken
        used += word - broken * room + ems(" ")
    return lines
