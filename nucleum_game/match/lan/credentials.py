"""Private keys on disk: one credential for each table that this peer has joined."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from net import PRIVATE_KEY_SIZE, Identity
from nucleum_game.storage.files import get_data_directory, write_file_atomically
from nucleum_game.storage.saves import SAVE_SUFFIX
from nucleum_game.storage.saves.repository import get_autosaves_directory
from rules.text import filter_by_name


class _StoredCredential(msgspec.Struct, frozen=True):
    private_key: Annotated[
        bytes, msgspec.Meta(min_length=PRIVATE_KEY_SIZE, max_length=PRIVATE_KEY_SIZE)
    ] = msgspec.field(name="secret")
    name: str = msgspec.field(name="name")


@dataclass(frozen=True, slots=True)
class SeatCredential:
    """A private key file for one table, locked so that other instances use their own."""

    path: Path
    stored: _StoredCredential
    lock: BaseFileLock
    is_new: bool = False

    @property
    def identity(self) -> Identity:
        """This peer's key pair for the table."""
        return Identity(self.stored.private_key)

    @property
    def autosave_path(self) -> Path:
        """The autosave file of this credential's holder."""
        return get_autosaves_directory() / (self.path.stem + SAVE_SUFFIX)

    def release(self, discard_if_new: bool = False) -> None:
        """Release the lock. If `discard_if_new`, also delete a newly created credential."""
        if discard_if_new and self.is_new:
            with suppress(OSError):
                self.path.unlink()
        self.lock.release()


def acquire_credential(
    table_id: str, name: str, public_key: str = "", ignore_lock: bool = False
) -> SeatCredential:
    """Lock and return a credential for `table_id`, creating one if none is free.

    One that matches `public_key` or `name` is preferred. If `ignore_lock`, a matching credential is
    returned even if an unresponsive instance holds its lock.
    """
    directory = get_data_directory() / "lan"
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A copied file has a separate lock, so it would let two instances claim one seat.
    pattern = re.compile(rf"{re.escape(table_id)}(-window-\d+)?\.ticket")
    paths = sorted(path for path in directory.iterdir() if pattern.fullmatch(path.name))
    existing = [candidate for path in paths if (candidate := _read_credential(path))]
    matching = [candidate for candidate in existing if candidate.identity.public_key == public_key]
    matching = matching or filter_by_name(existing, name, lambda credential: credential.stored.name)
    for credential in matching:
        if _try_acquire_lock(credential.lock):
            return credential
    if matching and ignore_lock:
        return matching[-1]
    for credential in existing:
        if _try_acquire_lock(credential.lock):
            return credential
    for number in count(1):
        path = directory / (
            f"{table_id}.ticket" if number == 1 else f"{table_id}-window-{number}.ticket"
        )
        lock = _create_lock(path)
        if _try_acquire_lock(lock):
            if not path.exists():
                break
            lock.release()
    stored = _StoredCredential(secrets.token_bytes(PRIVATE_KEY_SIZE), name)
    write_file_atomically(path, msgspec.json.encode(stored))
    return SeatCredential(path, stored, lock, is_new=True)


def _read_credential(path: Path) -> SeatCredential | None:
    try:
        return SeatCredential(
            path, msgspec.json.decode(path.read_bytes(), type=_StoredCredential), _create_lock(path)
        )
    except OSError, ValueError, msgspec.DecodeError:
        return None


def _create_lock(path: Path) -> BaseFileLock:
    return FileLock(path.with_suffix(".lock"), thread_local=False)


def _try_acquire_lock(lock: BaseFileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    return True
