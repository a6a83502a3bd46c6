"""The illustrated guide, shown from the files that come with AutoK."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from autok_gui.assets import RESOURCES
from autok_gui.i18n import language, tr

# The pictures are taken at twice their size, to stay sharp on any screen.
_PICTURE_SCALE = 2


class GuideDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("AutoK guide"))
        self.resize(820, min(760, self.screen().availableSize().height() - 60))
        self.page = QTextBrowser()
        self.page.setAccessibleName(tr("AutoK guide"))
        QVBoxLayout(self).addWidget(self.page)
        guides = (RESOURCES / "help" / code for code in (language(), "en"))
        folder = next(each for each in guides if each.is_dir())
        document = self.page.document()
        font = document.defaultFont()
        font.setPointSizeF(font.pointSizeF() * 1.12)
        document.setDefaultFont(font)
        document.setDocumentMargin(18)
        document.setMarkdown((folder / "guide.md").read_text("utf-8"))
        for path in folder.glob("*.png"):
            picture = QImage(path)
            picture.setDevicePixelRatio(_PICTURE_SCALE)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(path.name), picture)
        _space_out(document)
        self.page.moveCursor(QTextCursor.MoveOperation.Start)


def _space_out(document: QTextDocument) -> None:
    block = document.begin()
    while block.isValid():
        style = block.blockFormat()
        style.setTopMargin(18 if style.headingLevel() and block.position() else 4)
        style.setBottomMargin(6)
        QTextCursor(block).setBlockFormat(style)
        block = block.next()
