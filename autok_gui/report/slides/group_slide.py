"""One group's slide: its figures, its facts, a chart, and room for next steps."""

from typing import Any

from pptx.enum.text import MSO_ANCHOR

from autok_gui.i18n import tr
from autok_gui.report.document import GroupPage, printed
from autok_gui.report.slides.charts import add_chart
from autok_gui.report.slides.drawingml import fade_fill
from autok_gui.report.slides.framing import Framing, add_bullets
from autok_gui.report.slides.text import (
    ACCENT,
    QUIET,
    TEXT,
    Box,
    Passage,
    add_rectangle,
    add_text,
    height_of,
    paint,
)

_FIGURES, _LEAST_STEPS, _MOST_STEPS = 74, 62, 130  # heights
_WORDS_SHARE = 0.45
_GAP, _PADDING, _STRIPE = 14, 10, 4


def fill_group_slide(slide: Any, page: GroupPage, body: Box) -> None:
    steps = [Passage(tr("Next steps"), 13, ACCENT, bold=True)]
    steps += [Passage(line, 14, gap=2) for line in page.note or [""]]
    needed = height_of(steps, body.width - 2 * _PADDING) + 2 * _PADDING
    height = min(max(needed, _LEAST_STEPS), _MOST_STEPS)
    upper, lower = body.split_down(body.height - height - _GAP, _GAP)
    words = upper
    if chart := page.chart:
        words, beside = upper.split_across(_WORDS_SHARE * body.width, 2 * _GAP)
        heading = [Passage(chart.title, 13, bold=True)]
        add_chart(slide, chart, Framing(heading, chart.caption, beside).add_to(slide))
    figures, facts = words.split_down(_FIGURES, _GAP)
    _add_figures(slide, page, figures)
    if page.typical:
        facts = Framing([], page.typical, facts, caption_size=13).add_to(slide)
    add_bullets(slide, facts, page.card.sentences)

    panel = add_text(slide, lower, steps, _PADDING)
    panel.text_frame.vertical_anchor = MSO_ANCHOR.TOP
    paint(panel.fill, TEXT)
    fade_fill(panel, 0.05)
    if needed > height:  # the slide may not hold all of it
        slide.notes_slide.notes_text_frame.text = "\n".join(map(printed, page.note))


def _add_figures(slide: Any, page: GroupPage, box: Box) -> None:
    width = box.width / max(2, len(page.figures))
    for figure, meaning in page.figures:
        tile, box = box.split_across(width)
        stripe, tile = tile.split_across(_STRIPE, _PADDING)
        add_rectangle(slide, stripe, page.card.colour)
        passages = [Passage(figure, 28, bold=True), Passage(meaning, 12, QUIET)]
        add_text(slide, tile.without(right=_STRIPE), passages)
