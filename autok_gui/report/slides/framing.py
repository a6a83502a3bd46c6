"""The text around a chart or table, and lists of points."""

from collections.abc import Sequence
from typing import Any

from pptx.enum.text import MSO_ANCHOR

from autok_gui.report.slides.template import text_placeholder
from autok_gui.report.slides.text import QUIET, Box, Passage, add_text, fill, fitted, height_of

_TALLEST_INTRO, _TALLEST_CAPTION, _SPACE = 110, 60, 8
_BULLET_SIZE, _BULLET_GAP, _INDENT = 17, 12, 30


class Framing:
    """The text above and the caption below, with the room left `inside`."""

    def __init__(
        self, intro: Sequence[Passage], caption: str, box: Box, caption_size: float = 11
    ) -> None:
        above = fitted(intro, box.width, _TALLEST_INTRO)
        below = [Passage(caption, caption_size, QUIET)] if caption else []
        below = fitted(below, box.width, _TALLEST_CAPTION)
        top, bottom = height_of(above, box.width), height_of(below, box.width)
        self._texts = (
            (box.without(bottom=box.height - top), above),
            (box.without(top=box.height - bottom), below),
        )
        self.inside = box.without(top=top and top + _SPACE, bottom=bottom and bottom + _SPACE)

    def add_to(self, slide: Any) -> Box:
        for box, passages in self._texts:
            if passages:
                add_text(slide, box, passages)
        return self.inside


def bullet_pages(points: Sequence[str], box: Box) -> list[list[str]]:
    """A slide takes a little more than fits, since its text can shrink by a point or two."""
    pages: list[list[str]] = []
    for point in points:
        joined = _bullets([*pages[-1], point]) if pages else []
        if not pages or height_of(joined, box.width - _INDENT) > 1.4 * box.height:
            pages.append([])
        pages[-1].append(point)
    return pages


def add_bullets(slide: Any, box: Box, points: Sequence[str]) -> None:
    """In the layout's own placeholder, which has the template's bullets."""
    shape = text_placeholder(slide) or slide.shapes.add_textbox(*box.lengths)
    shape.left, shape.top, shape.width, shape.height = box.lengths
    fill(shape, box, _bullets(points), indent=_INDENT).text_frame.vertical_anchor = MSO_ANCHOR.TOP


def _bullets(points: Sequence[str]) -> list[Passage]:
    return [Passage(point, _BULLET_SIZE, gap=_BULLET_GAP) for point in points]
