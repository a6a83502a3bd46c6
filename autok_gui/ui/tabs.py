"""The tabs' names, in their order. The menus need them before any tab is built."""

from autok_gui.i18n import mark

TAB_NAMES = (
    mark("Map"),
    mark("Profiles"),
    mark("Table"),
    mark("Quality"),
    mark("Tree"),
    mark("Heat map"),
    mark("Over time"),
    mark("Answers"),
    mark("Notes"),
)
