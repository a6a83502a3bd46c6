"""Text on a slide, sized to its box. PowerPoint shrinks text only once somebody edits it."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.lang import MSO_LANGUAGE_ID
from pptx.enum.text import MSO_AUTO_SIZE
from pptx.util import Length, Pt

from autok_gui.i18n import language
from autok_gui.report.document import printed

BAND = "#f3f4f7"  # behind text that stands apart
SMALLEST = 10  # points
_LINE_HEIGHT = 1.25  # in ems; Korean fonts are taller than Arial's 1.15
_BOLD_WIDTH = 1.08
_SHRINKING = (1.0, 0.93, 0.86, 0.79, 0.72, 0.65, 0.58, 0.5)
_PROOFING = {"en": MSO_LANGUAGE_ID.ENGLISH_UK, "ko": MSO_LANGUAGE_ID.KOREAN}


@dataclass(frozen=True)
class Box:
    """In points from the slide's top left corner."""

    left: float
    top: float
    width: float
    height: float

    @property
    def lengths(self) -> tuple[Length, Length, Length, Length]:
        return Pt(self.left), Pt(self.top), Pt(self.width), Pt(self.height)

    def without(self, *, top: float = 0, bottom: float = 0) -> Box:
        return replace(self, top=self.top + top, height=self.height - top - bottom)


@dataclass(frozen=True)
class Passage:
    """A paragraph, with the size that it has if there is room."""

    text: str
    size: float
    colour: str = ""  # empty leaves it to the slide's theme
    bold: bool = False
    italic: bool = False
    gap: float = 0  # above it

    def height(self, width: float) -> float:
        room = width / self.size / (_BOLD_WIDTH if self.bold else 1)
        return self.gap + _line_count(self.text, room) * self.size * _LINE_HEIGHT


def add_text(slide: Any, box: Box, passages: Sequence[Passage], padding: float = 0) -> Any:
    shape = slide.shapes.add_textbox(*box.lengths)
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = Pt(padding)
    write(frame, fitted(passages, box.width - 2 * padding, box.height - 2 * padding))
    return shape


def fill_placeholder(shape: Any, passages: Sequence[Passage], indent: float = 0) -> None:
    write(shape.text_frame, fitted(passages, shape.width.pt - indent, shape.height.pt))


def write(frame: Any, passages: Sequence[Passage]) -> None:
    for place, passage in enumerate(passages):
        paragraph = frame.add_paragraph() if place else frame.paragraphs[0]
        paragraph.space_before = Pt(passage.gap if place else 0)
        run = paragraph.add_run()
        run.text = printed(passage.text) or " "  # an empty run would not keep its size
        font = run.font
        font.size, font.bold, font.italic = Pt(passage.size), passage.bold, passage.italic
        font.language_id = _PROOFING[language()]
        if passage.colour:
            font.color.rgb = rgb(passage.colour)


def paint(fill: Any, colour: str) -> None:
    fill.solid()
    fill.fore_color.rgb = rgb(colour)


def rgb(colour: str) -> RGBColor:
    return RGBColor(*bytes.fromhex(colour[1:]))


def height_of(passages: Sequence[Passage], width: float) -> float:
    return sum(passage.height(width) for passage in passages)


def fitted(passages: Sequence[Passage], width: float, height: float) -> list[Passage]:
    """Smaller until they fit. If the smallest size is too large, the longest is cut short."""
    for scale in _SHRINKING:
        shrunk = [
            replace(each, size=max(SMALLEST, round(each.size * scale)), gap=each.gap * scale)
            for each in passages
        ]
        if height_of(shrunk, width) <= height:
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
    if unicodedata.east_asian_width(letter) in "WF" or letter in "%…▲▼●mw":
        return 1.0
    return 0.72 if letter.isupper() else 0.3 if letter in " .,:;()iljft" else 0.57


def _line_count(text: str, room: float) -> int:
    lines, used = 1, 0.0
    for word in map(ems, text.split()):
        if used and used + word > room:
            lines, used = lines + 1, 0.0
        broken = math.ceil(word / room) - 1
        lines += broken
        used += word - broken * room + ems(" ")
    return lines
