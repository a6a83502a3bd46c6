"""PyInstaller's recipe: `autok` and `autok-cli` in one folder, sharing their libraries."""

import sys
from pathlib import Path

from PIL import Image
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

sys.path.insert(0, SPECPATH)  # noqa: F821
from builder import contents, licences, linux, macos
from builder.tools import ICONS, PACKAGING, ROOT, VERSION

WORK = Path.cwd()


def converted_icon(suffix):
    target = WORK / f"autok{suffix}"
    Image.open(ICONS / "autok.png").save(target)
    return str(target)


def draw_installer_banner():
    """The strip beside the installer's first and last pages, at twice NSIS's size."""
    banner = Image.new("RGB", (328, 628), "#e8edf7")
    icon = Image.open(ICONS / "autok.png").convert("RGBA").resize((208, 208))
    banner.paste(icon, (60, 80), icon)
    banner.save(WORK / "banner.bmp")


def windows_details(name):
    """Without these, Task Manager and Open with show a bare file name."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "FileDescription": "AutoK",
        "FileVersion": VERSION,
        "OriginalFilename": f"{name}.exe",
        "ProductName": "AutoK",
        "ProductVersion": VERSION,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*item) for item in texts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    version = info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[info.StringFileInfo([table]), language],
    )
    return {"icon": converted_icon(".ico"), "version": version}


def program(name, left_out, console):
    # PyInstaller's hook for matplotlib would have it list the system's fonts at every start.
    left_out = {*left_out, "pyi_rth_mplconfig"}
    scripts = [entry for entry in analysis.scripts if entry[0] not in left_out]
    details = windows_details(name) if sys.platform == "win32" else {}
    return EXE(modules, scripts, name=name, console=console, exclude_binaries=True, **details)


analysis = Analysis(
    [str(PACKAGING / "entry" / script) for script in ("start_window.py", "start_cli.py")],
    pathex=[str(ROOT)],
    datas=contents.own_data(text_model=sys.argv[1]),
    hiddenimports=contents.own_modules(),
    excludes=contents.UNUSED_MODULES,
    runtime_hooks=[str(PACKAGING / "entry" / "keep_font_list.py")],
    hooksconfig={"matplotlib": {"backends": ["Agg", "pdf", "svg"]}},
    # It reaches its templates by way of its modules' folders, which must therefore exist.
    module_collection_mode={"pptx": "pyz+py"},
)
if sys.platform == "linux":
    # The .deb depends on the rest, so that they suit the desktop and get its security updates.
    analysis.exclude_system_libraries(["libpython*", *contents.CARRIED_PACKAGES.values()])
files = [entry for entry in analysis.binaries + analysis.datas if contents.is_needed(entry[0])]
notices = WORK / licences.FILE_NAME
licences.write_notices([source for _, source, _ in files + analysis.pure if source], notices)
files.append((notices.name, str(notices), "DATA"))

modules = PYZ(analysis.pure)
# Qt's start-up hook imports Qt, which the command line never needs.
command_line = program("autok-cli", {"start_window", "pyi_rth_pyside6"}, console=True)
window = program("autok", {"start_cli"}, console=False)
# The window comes last because the folder takes its settings from the last program.
folder = COLLECT(command_line, window, files, name="autok")

if sys.platform == "linux":
    linux.strip_symbols(Path(folder.name))
if sys.platform == "win32":
    draw_installer_banner()
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="AutoK.app",
        icon=converted_icon(".icns"),
        version=VERSION,
        bundle_identifier=macos.IDENTIFIER,
        info_plist=macos.info_plist(),
    )
