"""The data directory, atomic file writes and the inter-process lock."""

import errno
import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
lazy import fcntl  # absent on Windows

from platformdirs import user_data_path
lazy from filelock import FileLock, Timeout

STALE_TEMP_FILE_AGE = 60
"""Age in seconds after which a temporary file is considered abandoned."""
_LOCK_TIMEOUT = 3


def get_data_directory() -> Path:
    """Return the directory for saves and settings, which may not exist yet."""
    override = os.environ.get("NUCLEUM_HOME")
    if override:
        return Path(override).expanduser().absolute()
    return user_data_path("nucleum", appauthor=False)


def write_file_atomically(path: Path, data: bytes, sync: bool = True) -> None:
    """Atomically replace `path` with `data`, creating its parent directories.

    If `sync` is false, the write is atomic on a process crash but not on power loss.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_stale_temp_files(path.parent)
    temp_path = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with temp_path.open("xb") as file:
            file.write(data)
            file.flush()
            if sync:
                _sync_to_disk(file.fileno())
        _replace_file_with_retry(temp_path, path)
    finally:
        temp_path.unlink(missing_ok=True)
    if sync and sys.platform != "win32":
        directory_fd = os.open(path.parent, os.O_RDONLY)
        try:
            _sync_to_disk(directory_fd)
        finally:
            os.close(directory_fd)


def _sync_to_disk(descriptor: int) -> None:
    """Flush `descriptor` to permanent storage. On macOS, `fsync` omits the drive's cache."""
    if sys.platform == "darwin":
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            # Some file systems, such as SMB shares, support only `fsync`.
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):
                raise
        else:
            return
    os.fsync(descriptor)


@cache
def _remove_stale_temp_files(directory: Path) -> None:
    """Delete temporary files in `directory` older than `STALE_TEMP_FILE_AGE`, once per process.

    Does nothing if `directory` is outside the data directory.
    """
    if directory.is_relative_to(get_data_directory()):
        for path in directory.glob(f".{'[0-9a-f]' * 16}.tmp"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > STALE_TEMP_FILE_AGE:
                    path.unlink()


@contextmanager
def lock_data_directory() -> Iterator[None]:
    """Hold the inter-process lock for a read-modify-write. Raises `OSError` on timeout."""
    try:
        with FileLock(get_data_directory() / ".lock", timeout=_LOCK_TIMEOUT):
            yield
    except Timeout as error:
        raise OSError(errno.EBUSY, os.strerror(errno.EBUSY)) from error


def quarantine_file(path: Path) -> Path:
    """Rename the corrupt file at `path` to an unused name, and return the new path."""
    candidates = (path.with_stem(f"{path.stem}-damaged-{number}") for number in count(1))
    return path.rename(next(candidate for candidate in candidates if not candidate.exists()))


def _replace_file_with_retry(source: Path, target: Path) -> None:
    # Windows denies the rename while a virus scanner or indexer has either file open.
    for retry_delay in (0.01, 0.05, 0.2):
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(retry_delay)
        else:
            return
    source.replace(target)
