"""The presentation that a deck starts from: AutoK's own, or the user's."""

import io
import math
import zipfile
import zlib
from copy import deepcopy
from pathlib import Path
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER as Holds
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE

from autok_gui.assets import RESOURCES
from autok_gui.notices import UserError, message
from autok_gui.report.slides.text import Box, Passage, fitted, write

_OWN = RESOURCES / "report" / "slides.pptx"
_USUAL_AREA = 864 * 410  # square points; type is scaled to suit a larger or smaller one
_TITLES = (Holds.TITLE, Holds.CENTER_TITLE)
_TEXTS = (Holds.OBJECT, Holds.BODY, Holds.SUBTITLE)
_FOOTERS = (Holds.FOOTER, Holds.SLIDE_NUMBER)


def check_template(path: Path) -> None:
    Template(path)


class Template:
    """Layouts are known by their placeholders, since their names are anybody's choice."""

    def __init__(self, path: Path | None) -> None:
        path = path or _OWN
        self.presentation = _opened(path)
        masters = self.presentation.slide_masters
        layouts = [each for m in masters for each in m.slide_layouts if _holding(each, _TITLES)]
        if not layouts:
            raise UserError(
                message(
                    "template_without_title",
                    "“{name}” has no slide layout with a title. Add one in PowerPoint’s Slide "
                    "Master view, or choose another template.",
                    name=path.name,
                )
            )
        self._drop_slides()
        covers = (each for each in layouts if _holding(each, (Holds.CENTER_TITLE, Holds.SUBTITLE)))
        self.cover = next(covers, layouts[0])
        self.content = max(layouts, key=self._suits_content)
        self.body = self._body()

    def add_slide(self, layout: Any, title: str) -> Any:
        """With the title filled in, the layout's footers, and at most one other placeholder."""
        slide = self.presentation.slides.add_slide(layout)
        kept = [slide.shapes.title, *_largest_first(_holding(slide, _TEXTS))[:1]]
        for shape in list(slide.placeholders):
            if shape not in kept:
                remove(shape)
        for footer in (each for each in _holding(layout, _FOOTERS) if each.text):
            copy = deepcopy(footer.element)
            copy.xpath(".//p:cNvPr")[0].set("id", str(max(s.shape_id for s in slide.shapes) + 1))
            slide.shapes.title.element.addnext(copy)
        fill_placeholder(slide.shapes.title, [title], layout)
        return slide

    def _suits_content(self, layout: Any) -> tuple[bool, bool, int]:
        """A title at the top, and under it one large placeholder."""
        title, texts = _holding(layout, _TITLES)[0], _largest_first(_holding(layout, _TEXTS))
        is_on_top = title.top + title.height < self.presentation.slide_height / 3
        is_usual = layout.element.get("type") == "obj"
        return is_on_top, is_usual, texts[0].width * texts[0].height if texts else 0

    def _body(self) -> Box:
        title, height = _holding(self.content, _TITLES)[0], self.presentation.slide_height.pt
        top = min(title.top.pt + title.height.pt, height / 2) + height / 50
        box = title.left.pt, top, title.width.pt, 0.9 * height - top
        for text in _largest_first(_holding(self.content, _TEXTS))[:1]:
            if text.width.pt * text.height.pt > box[2] * box[3] / 2:
                box = text.left.pt, text.top.pt, text.width.pt, text.height.pt
        unit = min(math.sqrt(box[2] * box[3] / _USUAL_AREA), box[2] / 780)
        left, top, width, height = (length / unit for length in box)
        return Box(left, top, width, height, unit)

    def _drop_slides(self) -> None:
        part = self.presentation.part
        for slide in part._element.xpath("p:sldIdLst/*"):
            part.rels.pop(slide.rId)
        mentions = "p:sldIdLst/* | p:custShowLst | p:extLst/*[*[local-name()='sectionLst']]"
        for element in part._element.xpath(mentions):
            element.getparent().remove(element)
        for owner in (part.package, *part.package.iter_parts()):
            for key, link in list(owner._rels.items()):  # the outline view, and the thumbnail
                if link.reltype in (RELATIONSHIP_TYPE.SLIDE, RELATIONSHIP_TYPE.THUMBNAIL):
                    owner._rels.pop(key)


def text_placeholder(slide: Any) -> Any | None:
    return next(iter(_holding(slide, _TEXTS)), None)


def fill_placeholder(shape: Any, lines: list[str], layout: Any) -> None:
    """In the template's own type, unless that is too large for the text."""
    form = shape.placeholder_format
    own = next(each for each in layout.placeholders if each.placeholder_format.idx == form.idx)
    style = "titleStyle" if form.type in _TITLES else "bodyStyle"
    inherited = [
        *own.element.xpath(".//a:lvl1pPr/a:defRPr"),
        *layout.slide_master.element.xpath(f".//p:{style}/a:lvl1pPr/a:defRPr"),
    ]
    size = next((int(each.get("sz")) / 100 for each in inherited if each.get("sz")), 18)
    in_capitals = any(each.get("cap") == "all" for each in inherited)
    wanted = [Passage(line, size, bold=True) for line in lines]
    room = (0.78 if in_capitals else 0.98) * shape.width.pt, shape.height.pt
    shown = (Passage(p.text, p.size if p.size < size else 0) for p in fitted(wanted, *room))
    write(shape.text_frame, list(shown))


def remove(shape: Any) -> None:
    shape.element.getparent().remove(shape.element)


def _holding(owner: Any, kinds: tuple[Holds, ...]) -> list[Any]:
    found = (each for each in owner.placeholders if each.placeholder_format.type in kinds)
    return [each for each in found if each.width and each.height]


def _largest_first(shapes: list[Any]) -> list[Any]:
    return sorted(shapes, key=lambda shape: -shape.width * shape.height)


def _opened(path: Path) -> Any:
    try:
        return pptx.Presentation(_as_presentation(path.read_bytes()))
    except OSError as error:
        problem = message(
            "template_unread",
            "Cannot read the template “{name}”: {reason}.",
            name=path.name,
            reason=error.strerror,
        )
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, zlib.error):
        problem = message(
            "template_damaged",
            "“{name}” is not a PowerPoint presentation that AutoK can read. Open it in "
            "PowerPoint, and save it as a .pptx file without a password.",
            name=path.name,
        )
    raise UserError(problem)


def _as_presentation(content: bytes) -> io.BytesIO:
    """A .potx differs from a .pptx only in the type that it declares."""
    declared, wanted = CONTENT_TYPE.PML_TEMPLATE_MAIN, CONTENT_TYPE.PML_PRESENTATION_MAIN
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(copy, "w") as target:
        for name in source.namelist():
            part = source.read(name)
            if name == "[Content_Types].xml":
                part = part.replace(declared.encode(), wanted.encode())
            target.writestr(name, part)
    return copy
