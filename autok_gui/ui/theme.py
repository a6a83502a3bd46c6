"""Light and dark colours. Widgets read `current()` when they are built, and are then rebuilt."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from autok_gui.assets import RESOURCES


@dataclass(frozen=True)
class Theme:
    dark: bool
    window: str  # behind the side columns
    surface: str  # behind plots, cards and fields
    text: str
    muted: str  # secondary text, and axes
    line: str  # borders and grids
    accent: str
    on_accent: str
    tint: str  # a faint accent, behind what is selected or worth a look
    good: str
    caution: str
    bad: str
    bad_tint: str


LIGHT = Theme(
    False, "#f3f4f7", "#ffffff", "#1d2330", "#5d6677", "#d5d9e2", "#2259c9", "#ffffff",
    "#e6edfb", "#17784a", "#96610a", "#b3261e", "#fcebea",
)  # fmt: skip
DARK = Theme(
    True, "#1b1e25", "#242832", "#e7eaf0", "#a3abba", "#3c4352", "#7ea8ff", "#10141c",
    "#2b3752", "#62cf97", "#eab458", "#ff958c", "#452a2b",
)  # fmt: skip

_current = LIGHT
_ICON_PIXELS = 80


def current() -> Theme:
    return _current


def wanted(choice: str) -> Theme:
    """`choice` is "light", "dark" or "system"."""
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return DARK if choice == "dark" or (choice != "light" and system_is_dark) else LIGHT


def apply(app: QApplication, theme: Theme) -> None:
    global _current
    _current = theme
    app.setPalette(_palette(theme))
    sheet = Template((RESOURCES / "window.qss").read_text("utf-8"))
    app.setStyleSheet(sheet.substitute(asdict(theme)))


def icon(name: str) -> QIcon:
    """One of resources/icons, in the colour of the current theme's text."""
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_text("utf-8")
    drawing = drawing.replace("currentColor", _current.text)
    picture = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(drawing.encode()).render(painter)
    return QIcon(picture)


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.surface), QColor(theme.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (theme.text, texts),
        (theme.surface, (role.Base, role.ToolTipBase)),
        (theme.window, (role.AlternateBase,)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.line, (role.Mid,)),
        (theme.accent, (role.Highlight, role.Link, role.LinkVisited, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    faded = QColor(theme.muted)
    faded.setAlpha(150)
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    return palette
