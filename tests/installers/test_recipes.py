"""What would otherwise show only at the end of a long build, or on another system."""

import re
import tomllib
from pathlib import Path

import pytest
from builder import contents, licences, macos, smoke, windows
from builder.tools import PACKAGING, REQUIREMENTS, ROOT
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from autok_gui import project
from autok_gui.assets import CARRIED_MODEL, LICENCES
from autok_gui.selection.offer import on_offer
from autok_gui.tables.formats import READ_SUFFIXES, WRITE_SUFFIXES


def pins(path):
    found = re.findall(r"^([\w.-]+)==(\S+)", path.read_text("utf-8"), re.MULTILINE)
    return {canonicalize_name(name): version for name, version in found}


def test_installers_carry_every_dependency_at_the_tested_version():
    frozen, tested = pins(REQUIREMENTS), pins(ROOT / "constraints.txt")
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for requirement in map(Requirement, declared["dependencies"]):
        assert frozen[canonicalize_name(requirement.name)] in requirement.specifier
    assert {name for name in frozen.keys() & tested if frozen[name] != tested[name]} == set()


def test_only_the_polars_runtime_that_needs_no_avx2_is_frozen():
    runtimes = [name for name in pins(REQUIREMENTS) if name.startswith("polars-runtime")]
    assert runtimes == ["polars-runtime-compat"]


def test_the_smoke_test_covers_every_format_and_method():
    assert {Path(name).suffix for name in smoke.TABLES} == set(READ_SUFFIXES)
    assert all((smoke.INPUTS / source).is_file() for source in smoke.TABLES.values())
    assert set(smoke.METHODS) == set(on_offer())
    assert set(smoke.EXPORTS) == set(WRITE_SUFFIXES)


def test_the_mac_app_accepts_every_format_and_projects():
    keys = macos.info_plist()
    tables = keys["CFBundleDocumentTypes"][1]["CFBundleTypeExtensions"]
    tags = keys["UTExportedTypeDeclarations"][0]["UTTypeTagSpecification"]
    accepted = {f".{extension}" for extension in tables + tags["public.filename-extension"]}
    assert accepted == {*READ_SUFFIXES, project.SUFFIX}


def test_the_app_looks_for_the_licences_and_the_model_where_the_build_puts_them():
    assert (LICENCES.name, CARRIED_MODEL.name) == (licences.FILE_NAME, contents.MODEL_FOLDER)


def test_the_windows_installer_says_everything_in_both_languages():
    script = (PACKAGING / "windows" / "installer.nsi").read_text("utf-8")
    used = set(re.findall(r"\$\((\w+)\)", script))
    for language in ("ENGLISH", "KOREAN"):
        assert set(re.findall(rf"LangString (\w+) \${{LANG_{language}}}", script)) == used


def test_the_uninstaller_names_each_file_and_empties_a_folder_before_removing_it(tmp_path):
    (tmp_path / "_internal").mkdir()
    (tmp_path / "_internal" / "a$b.dll").touch()
    assert windows.removal_commands(tmp_path).splitlines() == [
        r'Delete "$INSTDIR\_internal\a$$b.dll"',
        r'RMDir "$INSTDIR\_internal"',
    ]


@pytest.mark.parametrize(
    ("destination", "needed"),
    [
        ("PySide6/Qt/lib/libQt6Widgets.so.6", True),
        ("PySide6/Qt6Svg.dll", True),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("babel/locale-data/en_GB.dat", True),
        ("babel/locale-data/fr.dat", False),
        ("onnxruntime/capi/onnxruntime_pybind11_state.pyd", True),
        ("onnxruntime/capi/libonnxruntime.so.1.32.0", False),
        ("text-model/model.weights", True),
        # GPL only
        ("PySide6/Qt/lib/libQt6VirtualKeyboard.so.6", False),
        ("PySide6/plugins/platforminputcontexts/qtvirtualkeyboardplugin.dll", False),
        # Wine's stand-ins
        ("icuuc.dll", False),
        ("bcryptprimitives.dll", False),
        ("ucrtbase.dll", False),
    ],
)
def test_what_goes_into_the_app(destination, needed):
    assert contents.is_needed(destination) is needed
