"""Write a file whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from autok_gui.notices import Message, UserError, message


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `target` only if all goes well."""
    real = target.resolve()
    draft = real.with_name(f".autok-{secrets.token_hex(4)}{real.suffix}")
    try:
        if real.exists() and not os.access(real, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        draft.touch(exist_ok=False)
        if real.is_file():
            shutil.copymode(real, draft)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(real)
    except OSError as error:
        raise UserError(_cannot_write(target, error)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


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
