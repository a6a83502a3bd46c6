"""The notices of the code that Qt contains, from the attribution pages of its manual."""

import re
import textwrap
from pathlib import Path

from lxml import html

from notices.layout import lay_out
from notices.packages import from_debian

_MANUALS = ["qt6-base-doc-html", "qt6-svg-doc-html", "qt6-wayland-doc-html"]
# Parts of Qt that are not frozen, and what serves only to build it.
_LEFT_OUT = re.compile(r"^qt(network|sql)|android|wasm|extra-cmake-modules|kwin|catch2")


def gather(folder: Path) -> str:
    notices, versions = {}, set()
    for path in sorted(from_debian(_MANUALS, folder).rglob("qt*-attribution-*.html")):
        if _LEFT_OUT.search(path.name):
            continue
        page = html.fromstring(path.read_bytes())
        title, _, module = page.findtext(".//title").rpartition(" | ")
        versions.add(module.split()[-1])
        texts = (textwrap.dedent(block.text_content()).strip() for block in page.iter("pre"))
        [terms] = page.xpath("//meta[@name='description']/@content")
        notices[f"{title} ({terms})"] = "\n\n".join(texts)
    heading = f"The code by others in Qt, as the manual of Qt {max(versions)} gives it."
    return f"{heading}\n\n{lay_out(notices)}"
