"""Where each piece of text goes on a group's card."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics

from autok_gui.analysis.describing.cards import Card
from autok_gui.i18n import tr

PAD, GAP, BADGE = 9, 6, 26
NAME_LINES = 3
_LEADING = 4  # between paragraphs


@dataclass(frozen=True)
class CardText:
    text: str
    area: QRect  # from the card's top left corner
    font: QFont
    wrapping: int
    muted: bool


@dataclass(frozen=True)
class CardLayout:
    texts: list[CardText]  # the name comes first
    fold_link: CardText | None  # on a card that is too tall to show whole unless asked
    height: int


def lay_out(
    card: Card, selected: int, font: QFont, width: int, most_height: int, unfolded: bool
) -> CardLayout:
    bold, italic = QFont(font), QFont(font)
    bold.setWeight(QFont.Weight.DemiBold)
    italic.setItalic(True)
    line, beside_badge = QFontMetrics(font).height(), 2 * PAD + BADGE

    def place(text: str, left: int, top: int, font: QFont, muted: bool = False) -> CardText:
        metrics, room = QFontMetrics(font), QRect(left, top, width - left - PAD, 10_000)
        # Between words, unless a long column name would then be cut off.
        fits = all(metrics.horizontalAdvance(word) <= room.width() for word in text.split())
        wrapping = int(Qt.TextFlag.TextWordWrap if fits else Qt.TextFlag.TextWrapAnywhere)
        room.setHeight(metrics.boundingRect(room, wrapping, text).height())
        return CardText(text, room, font, wrapping, muted)

    name = place(card.name, beside_badge, PAD - 2, bold)
    while name.area.height() > (NAME_LINES + 0.5) * line:
        name = place(name.text[:-4].rstrip() + "…", beside_badge, PAD - 2, bold)
    size = card.amount_beside_worth
    if 0 < selected < card.size:
        size = tr("{amount} · {count} selected", amount=size, count=selected)
    head = [name, place(size, beside_badge, name.area.bottom() + 1, font, muted=True)]
    if card.worth:
        head.append(place(card.worth, beside_badge, head[-1].area.bottom() + 1, font, muted=True))

    body, top = [], max(PAD + BADGE, head[-1].area.bottom()) + _LEADING
    facts = [(sentence, font, False) for sentence in card.sentences]
    for text, face, muted in [*facts, (card.brief_rule, font, True), (card.note, italic, False)]:
        if text:
            body.append(place(text, PAD, top, face, muted))
            top += body[-1].area.height() + _LEADING
    if top + PAD + GAP <= most_height + line or len(body) < 2:
        return CardLayout(head + body, None, top + PAD + GAP - _LEADING)
    if not unfolded:
        last_top = most_height - PAD - GAP - line
        body = body[:1] + [each for each in body[1:-1] if each.area.bottom() < last_top]
        top = body[-1].area.bottom() + _LEADING
    link = place(tr("Show less") if unfolded else tr("Show more"), PAD, top, font)
    return CardLayout(head + body, link, link.area.bottom() + PAD + GAP)


def badge_area(card: QRect) -> QRect:
    return QRect(card.left() + PAD, card.top() + PAD, BADGE, BADGE)
