"""What goes into the frozen app, beyond and short of what PyInstaller finds by itself."""

import re
from fnmatch import fnmatchcase
from pathlib import PurePath

from builder.tools import ROOT

_PACKAGE = ROOT / "autok_gui"
MODEL_FOLDER = "text-model"

# Libraries import these only for features that AutoK does not use.
UNUSED_MODULES = [
    *("pip", "pkg_resources", "setuptools", "_distutils_hack", "pydoc_data"),
    *("curses", "_curses", "readline", "sqlite3", "ssl", "_ssl", "_hashlib", "tkinter"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.widgets.MatplotlibWidget"),
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingtk", "PIL._webp"),
    *("lxml.html", "lxml.isoschematron", "lxml.objectify"),
    # Only preparing the text model needs these.
    *("google.protobuf", "huggingface_hub", "onnx", "onnxruntime.transformers", "safetensors"),
    *("sentencepiece.sentencepiece_pb2", "sentencepiece.sentencepiece_model_pb2"),
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtUiTools"),
]

# Qt needs these, and a standard Linux desktop lacks some. Carrying them lets it install offline.
CARRIED_PACKAGES = {
    "libxcb-cursor0": "libxcb-cursor.so.0",
    "libxcb-icccm4": "libxcb-icccm.so.4",
    "libxcb-image0": "libxcb-image.so.0",
    "libxcb-keysyms1": "libxcb-keysyms.so.1",
    "libxcb-render-util0": "libxcb-render-util.so.0",
}

# Listing what stays also keeps out the parts of Qt that are GPL only, such as its keyboard.
_QT_LIBRARIES = {
    *("Core", "DBus", "Gui", "OpenGL", "OpenGLWidgets", "PrintSupport", "Svg", "SvgWidgets"),
    *("Test", "WaylandClient", "Widgets", "XcbQpa"),
}
_QT_PLUGINS = {
    *("qcocoa", "qoffscreen", "qwayland", "qwindows", "qxcb"),
    *("qmacstyle", "qmodernwindowsstyle", "qxdgdesktopportal"),
    # Without its EGL plugin, Qt on Wayland draws no title bar.
    *("adwaita", "bradient", "qt-plugin-wayland-egl", "xdg-shell"),
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    *("qico", "qjpeg", "qsvg", "qsvgicon"),
}
_UNUSED_FILES = (
    "*opengl32sw.dll",
    "sklearn/datasets/*",
    "lxml/isoschematron/*",
    "matplotlib/mpl-data/images/*",
    "matplotlib/mpl-data/sample_data/*",
    # For programs in C. Python's module holds the whole runtime.
    "*libonnxruntime.*",
    "*onnxruntime.dll",
    "sentencepiece/package_data/*",
    "*.afm",
    "*.pyi",
    "*.pyx",
    "*.pxd",
    "*.tp",
    "*.lib",
    # Windows 10 has these. Under Wine they would be the stand-ins from wine.py.
    "api-ms-win-*",
    "bcryptprimitives.dll",
    "icu*.dll",
    "ucrtbase.dll",
)


def own_modules() -> list[str]:
    """All of them, since some are imported by name to keep start-up short."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in sorted(_PACKAGE.rglob("*.py")))
    return [".".join(path.parts) for path in paths if path.name != "__init__"]


def own_data(text_model: str) -> list[tuple[str, str]]:
    """Pairs of a source and its folder in the app, laid out as in the wheel."""
    beside_code = [
        (str(path), str(path.parent.relative_to(ROOT)))
        for path in sorted(_PACKAGE.rglob("*"))
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ]
    return [
        *beside_code,
        (str(ROOT / "resources"), "autok_gui/_resources"),
        (text_model, MODEL_FOLDER),
    ]


def is_needed(destination: str) -> bool:
    path = PurePath(destination)
    name = path.as_posix()
    if name.startswith("babel/locale-data/"):
        return path.stem.split("_")[0] in {"root", *_languages()}
    if name.startswith("PySide6/") and "translations" in path.parts:
        return path.stem in {f"qtbase_{language}" for language in _languages()}
    if name.startswith("PySide6/") and "plugins" in path.parts:
        return path.stem.removeprefix("lib") in _QT_PLUGINS
    if library := re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)(?:\.(?:so|dll|framework)|$)", name):
        return library[1] in _QT_LIBRARIES
    return not any(fnmatchcase(name.lower(), pattern) for pattern in _UNUSED_FILES)


def _languages() -> set[str]:
    return {"en", *(path.stem for path in (ROOT / "resources" / "translations").glob("*.po"))}
