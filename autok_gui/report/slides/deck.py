"""Which slides a report becomes."""

import io
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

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
from autok_gui.report.slides.drawingml import set_language
from autok_gui.report.slides.framing import Framing, add_bullets, bullet_pages
from autok_gui.report.slides.group_slide import fill_group_slide
from autok_gui.report.slides.tables import add_table, table_pages
from autok_gui.report.slides.template import Template, fill_placeholder, remove, text_placeholder
from autok_gui.report.slides.text import Passage


def as_slides(report: Report, progress: Progress) -> bytes:
    template = Template(report.template)
    _add_cover(template, report)
    for done, section in enumerate(report.sections):
        progress.report(done / len(report.sections), message("making_slides", "Making the slides"))
        _add_section(template, section)
    slides = list(template.presentation.slides)
    _number_repeated_titles(slides[1:])
    for slide in slides:
        set_language(slide, report.language)
        if (unused := text_placeholder(slide)) and not unused.text_frame.text:
            remove(unused)
    blob = io.BytesIO()
    template.presentation.save(blob)
    return blob.getvalue()


def _add_cover(template: Template, report: Report) -> None:
    about = template.presentation.core_properties
    about.title = printed(report.title)[:255]  # the most that the property holds
    about.created = about.modified = datetime.now(UTC)
    slide = template.add_slide(template.cover, report.title)
    if subtitle := text_placeholder(slide):
        fill_placeholder(subtitle, [report.subtitle, report.byline], template.cover)


def _add_section(template: Template, section: Section) -> None:
    """Each chart, table and group has a slide. Text stands above the one that follows it."""
    body, intro = template.body, list[Paragraph]()

    def new_slide(title: str = "") -> Any:
        return template.add_slide(template.content, title or section.heading)

    def framing(caption: str) -> Framing:
        return Framing([Passage(p.text, 14, bold=p.lead, gap=2) for p in intro], caption, body)

    for block in section.blocks:
        match block:
            case Paragraph():
                intro.append(block)
                continue
            case Bullets():
                intro += map(Paragraph, block.items)
                continue
            case GroupPage():
                fill_group_slide(new_slide(), block, body)
            case Figure(chart, title):
                slide = new_slide(title)
                add_chart(slide, chart, framing(chart.caption).add_to(slide))
            case DataTable():
                frame = framing(block.caption)
                for page in table_pages(block, frame.inside):
                    slide = new_slide(block.title)
                    add_table(slide, page, frame.add_to(slide), block.title or section.heading)
        intro = []
    for points in bullet_pages([paragraph.text for paragraph in intro], body):
        add_bullets(new_slide(), body, points)


def _number_repeated_titles(slides: list[Any]) -> None:
    for _, same in groupby((slide.shapes.title for slide in slides), lambda title: title.text):
        run = list(same)
        for number, title in enumerate(run if len(run) > 1 else (), 1):
            title.text_frame.paragraphs[0].runs[0].text += f" ({number}/{len(run)})"
