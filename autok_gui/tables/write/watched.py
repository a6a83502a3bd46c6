"""A file through which a library's one long write can be cancelled."""

import io
from typing import IO, Any

from autok_gui.notices import message
from autok_gui.progress import Cancelled, Progress

WRITING = message("writing", "Saving the table")


class WatchedFile(io.BytesIO):
    """Libraries wrap what `write` raises in their own errors, so it is raised again on exit.

    It passes for a BytesIO because polars writes straight to a real file, past `write`.
    """

    def __init__(self, file: IO[bytes], progress: Progress) -> None:
        super().__init__()
        self._file = file
        self._progress = progress
        self._failure: Exception | None = None

    def write(self, data: Any, /) -> int:
        if self._failure:  # the library is only tidying up
            return len(data)
        try:
            self._progress.check()
            return self._file.write(data)
        except (OSError, Cancelled) as failure:
            self._failure = failure
            raise

    def flush(self) -> None:
        """An abandoned ZipFile flushes when it is collected, perhaps after this is closed."""

    def seek(self, offset: int, whence: int = 0, /) -> int:
        return 0 if self._failure else self._file.seek(offset, whence)

    def tell(self) -> int:
        return 0 if self._failure else self._file.tell()

    def __exit__(self, *raised: object) -> None:
        self._file.close()
        if self._failure:
            raise self._failure from None
