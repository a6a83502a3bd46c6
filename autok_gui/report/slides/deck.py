"""Which slides a report becomes, and where things stand on them."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

import pptx
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN

from autok_gui.analysis.palette import ink_on
from autok_gui.assets import RESOURCES
from autok_gui.charts.colours import INK, MUTED
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.report.document import (
    Bullets,
    DataTable,
    Figure,
    GroupPage,
    Paragraph,
    Report,
    Section,
    printed,
)
from autok_gui.report.slides.charts import add_chart
from autok_gui.report.slides.tables import add_table, table_pages
from autok_gui.report.slides.text import (
    BAND,
    Box,
    Passage,
    add_text,
    fill_placeholder,
    fitted,
    height_of,
    paint,
    write,
)

# Its theme, layouts and slide numbers can be changed in PowerPoint. Slides are 960 × 540 points.
TEMPLATE = RESOURCES / "report" / "slides.pptx"
_COVER, _BULLETS, _TITLED = "Title Slide", "Title and Content", "Title Only"
_BODY = Box(48, 92, 864, 410)
_COLOUR_STRIP = Box(72, 300, 240, 8)
_BADGE, _NAME = Box(48, 30, 44, 44), Box(106, 24, 806, 56)
_WORDS, _CHART_TITLE, _CHART = Box(48, 92, 380, 410), Box(452, 92, 460, 20), Box(452, 114, 460, 388)
_TALLEST_INTRO, _TALLEST_CAPTION = 110, 54
_BULLET_INDENT = 18
_SPACE = 10


def as_slides(report: Report, progress: Progress) -> bytes:
    deck = _Deck(progress)
    deck.add_cover(report)
    for done, section in enumerate(report.sections):
        progress.report(done / len(report.sections), message("making_slides", "Making the slides"))
        deck.add_section(section)
    deck.number_repeated_titles()
    blob = io.BytesIO()
    deck.presentation.save(blob)
    return blob.getvalue()


class _Deck:
    def __init__(self, progress: Progress) -> None:
        self.presentation = pptx.Presentation(str(TEMPLATE))
        self._progress = progress

    def add_cover(self, report: Report) -> None:
        about = self.presentation.core_properties
        about.title = printed(report.title)[:255]  # the most that the property holds
        about.created = about.modified = datetime.now(UTC)
        slide = self._add_slide(_COVER, report.title, 44)
        fill_placeholder(slide.placeholders[1], [Passage(report.byline, 18)])
        blocks = (block for section in report.sections for block in section.blocks)
        colours = [block.card.colour for block in blocks if isinstance(block, GroupPage)]
        strip = _COLOUR_STRIP
        for place, colour in enumerate(colours):
            width = strip.width / len(colours)
            part = Box(strip.left + place * width, strip.top, width, strip.height)
            _add_shape(slide, MSO_SHAPE.RECTANGLE, part, colour)

    def add_section(self, section: Section) -> None:
        """Each chart, table and group has a slide. Text stands above the one that follows it."""
        intro: list[Paragraph] = []
        for block in section.blocks:
            match block:
                case Paragraph():
                    intro.append(block)
                    continue
                case Bullets():
                    intro += map(Paragraph, block.items)
                    continue
                case GroupPage():
                    self._add_group_page(block)
                case Figure(chart, title):
                    slide = self._add_slide(_TITLED, title or section.heading)
                    add_chart(slide, chart, _Framing(intro, chart.caption).add_to(slide))
                case DataTable():
                    framing = _Framing(intro, block.caption)
                    for page in table_pages(block, framing.inside):
                        slide = self._add_slide(_TITLED, block.title or section.heading)
                        add_table(slide, page, framing.add_to(slide))
            intro = []
        self._add_bullets(section.heading, intro)

    def number_repeated_titles(self) -> None:
        titles = [slide.shapes.title for slide in self.presentation.slides]
        for _, same in groupby(titles[1:], lambda title: title.text):
            run = list(same)
            for number, title in enumerate(run if len(run) > 1 else (), 1):
                title.text_frame.paragraphs[0].runs[0].text += f" ({number}/{len(run)})"

    def _add_slide(self, layout: str, title: str, size: int = 28, place: Box | None = None) -> Any:
        self._progress.check()
        slides, layouts = self.presentation.slides, self.presentation.slide_layouts
        slide = slides.add_slide(layouts.get_by_name(layout))
        shape = slide.shapes.title
        if place:
            shape.left, shape.top, shape.width, shape.height = place.lengths
        fill_placeholder(shape, [Passage(title, size, bold=True)])
        return slide

    def _add_bullets(self, title: str, paragraphs: Sequence[Paragraph]) -> None:
        # A slide takes a little more than fits, since its text can shrink by a point or two.
        room, width = 1.3 * _BODY.height, _BODY.width - _BULLET_INDENT
        pages: list[list[Passage]] = []
        for passage in (Passage(each.text, 18, gap=14) for each in paragraphs):
            if not pages or height_of([*pages[-1], passage], width) > room:
                pages.append([])
            pages[-1].append(passage)
        for page in pages:
            fill_placeholder(self._add_slide(_BULLETS, title).placeholders[1], page, _BULLET_INDENT)

    def _add_group_page(self, page: GroupPage) -> None:
        card, chart = page.card, page.chart
        slide = self._add_slide(_TITLED, card.name, place=_NAME)
        badge = _add_shape(slide, MSO_SHAPE.OVAL, _BADGE, card.colour).text_frame
        badge.margin_left = badge.margin_right = 0
        badge.word_wrap, badge.vertical_anchor = False, MSO_ANCHOR.MIDDLE
        write(badge, [Passage(card.badge, 20, ink_on(card.colour), bold=True)])
        badge.paragraphs[0].alignment = PP_ALIGN.CENTER

        words = _WORDS if chart else _BODY
        panel = add_text(slide, words, _group_passages(page), padding=18)
        paint(panel.fill, BAND)
        if chart:
            add_text(slide, _CHART_TITLE, [Passage(chart.title, 14, bold=True)])
            add_chart(slide, chart, _Framing([], chart.caption, _CHART).add_to(slide))


class _Framing:
    """The text above a chart or table and the caption below, with the room left `inside`."""

    def __init__(self, intro: Sequence[Paragraph], caption: str, box: Box = _BODY) -> None:
        above = [Passage(p.text, 20 if p.lead else 14, bold=p.lead, gap=4) for p in intro]
        above = fitted(above, box.width, _TALLEST_INTRO)
        below = fitted(
            [Passage(caption, 11, MUTED)] if caption else [], box.width, _TALLEST_CAPTION
        )
        top, bottom = height_of(above, box.width), height_of(below, box.width)
        self._texts = (
            (box.without(bottom=box.height - top), above),
            (box.without(top=box.height - bottom), below),
        )
        self.inside = box.without(top=top and top + _SPACE, bottom=bottom and bottom + _SPACE)

    def add_to(self, slide: Any) -> Box:
        for box, passages in self._texts:
            if passages:
                # A point to spare, so that rounding cannot make fitted text shrink again.
                add_text(slide, box.without(bottom=-1), passages)
        return self.inside


def _group_passages(page: GroupPage) -> list[Passage]:
    card = page.card
    passages = [
        Passage(card.amount_beside_worth, 24, INK, bold=True),
        Passage(card.worth, 18, MUTED, gap=2),
        *(Passage(line, 18, INK, italic=True, gap=14) for line in page.note),
        *(Passage(sentence, 18, INK, gap=14) for sentence in card.sentences),
        Passage(card.rule, 14, MUTED, gap=18),
        Passage(page.typical, 14, MUTED, gap=10),
    ]
    return [passage for passage in passages if passage.text]


def _add_shape(slide: Any, kind: MSO_SHAPE, box: Box, colour: str) -> Any:
    shape = slide.shapes.add_shape(kind, *box.lengths)
    paint(shape.fill, colour)
    shape.line.fill.background()
    return shape
