"""The kinds of picture file. Light to import, for the command line's help."""

from autok_gui.i18n import mark

PICTURE_KINDS = {".png": mark("PNG picture"), ".svg": mark("SVG drawing"), ".pdf": mark("PDF")}
