"""Write a file whole or not at all."""

import errno
import os
import platform
import re
import secrets
import shutil
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from autok_gui.notices import Message, UserError, message

# Antivirus and OneDrive hold a new file for a moment. These add up to about three seconds.
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5)
_DRAFT = re.compile(
    r"\.autok-[0-9a-f]{8}(?:-(?P<computer>[0-9a-f]{8})-(?P<process>\d{1,9}))?(\.\w+)?"
)
_SECONDS_UNTIL_ABANDONED = 6 * 3600  # for a draft whose writer cannot be looked up


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `target` only if all goes well."""
    real = real_path(target)
    draft = _draft_beside(real)
    clear_drafts(real.parent)
    try:
        if real.exists() and not os.access(real, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        _create(draft, target)
        if real.is_file():
            with suppress(OSError):  # some network drives have no permissions to set
                shutil.copymode(real, draft)
        yield draft
        _patiently(lambda: _flush(draft))
        _patiently(lambda: draft.replace(real))
    except OSError as error:
        raise UserError(_cannot_write(target, error)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def scratch_beside(draft: Path) -> Iterator[Path]:
    """A folder for a library's own files. In the system's, a killed run would leave the rows."""
    folder = _draft_beside(draft).with_suffix(".parts")
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _draft_beside(path: Path) -> Path:
    writer = f"{_this_computer()}-{os.getpid()}"
    return path.with_name(f".autok-{secrets.token_hex(4)}-{writer}{path.suffix}")


def real_path(path: Path) -> Path:
    """With links followed, except on the mounted drives where Windows cannot follow them."""
    try:
        return path.resolve()
    except (OSError, RuntimeError):
        return path.absolute()


def clear_drafts(folder: Path) -> None:
    """Remove what killed runs left behind, which may hold a whole table."""
    with suppress(OSError):
        for path in list(folder.glob(".autok-*")):
            with suppress(OSError):
                if _is_abandoned(path):
                    (shutil.rmtree if path.is_dir() else os.unlink)(path)


def _is_abandoned(path: Path) -> bool:
    import psutil

    name = _DRAFT.fullmatch(path.name)
    if name is None:
        return False
    if name["computer"] == _this_computer() and not psutil.pid_exists(int(name["process"])):
        return True
    return time.time() - path.stat().st_mtime > _SECONDS_UNTIL_ABANDONED


def _this_computer() -> str:
    return f"{zlib.crc32(platform.node().encode(errors='replace')):08x}"


def _create(draft: Path, target: Path) -> None:
    try:
        draft.touch(exist_ok=False)
    except (FileNotFoundError, PermissionError) as error:
        # Windows' controlled folder access answers that there is no such file.
        if not draft.parent.is_dir():
            raise
        raise UserError(
            message(
                "folder_blocked",
                "“{name}” was not saved because AutoK may not write in “{folder}”. Choose "
                "another folder, or allow AutoK in your antivirus’s folder protection.",
                name=target.name,
                folder=str(draft.parent),
            )
        ) from error


def _flush(draft: Path) -> None:
    with draft.open("rb+") as written:
        os.fsync(written.fileno())


def _patiently(step: Callable[[], object]) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            step()
            return
        time.sleep(pause)
    step()


def _cannot_write(target: Path, error: OSError) -> Message:
    if error.errno == errno.ENOSPC:
        return message(
            "disk_full",
            "“{name}” was not saved because the disk is full. Free some space or save elsewhere.",
            name=target.name,
        )
    if isinstance(error, PermissionError):
        return message(
            "write_denied",
            "“{name}” was not saved because it is read-only or open in another program, such as "
            "Excel. Close it there, or save under another name or in another folder.",
            name=target.name,
        )
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return message(
            "no_folder",
            "“{name}” was not saved because the folder “{folder}” does not exist. "
            "Choose another folder.",
            name=target.name,
            folder=str(target.parent),
        )
    return message(
        "write_failed",
        "“{name}” was not saved: {cause}. Save under another name or in another folder.",
        name=target.name,
        cause=error.strerror or str(error),
    )


def same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False
