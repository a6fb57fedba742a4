"""Autosaving on a background thread, so that the UI never blocks on disk I/O."""

from collections import deque
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from nucleum_game.i18n import _
from nucleum_game.storage.files import write_file_atomically
from nucleum_game.storage.saves.format import SaveError, write_save
from nucleum_game.storage.saves.repository import (
    choose_autosave_path,
    contains_all_moves,
    list_backup_paths,
)
from nucleum_game.storage.saves.saved_game import EncodedLogCache, SavedGame


class Autosaver:
    """A writer of one game's autosave file. Queued saves are coalesced to the newest.

    If another instance writes different moves to the file, they are preserved and `path` changes to
    a new file.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        # The interpreter joins this thread at exit, so the last move survives a crash.
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="autosave")
        self._latest_future: Future[None] | None = None
        self._error_messages: deque[str] = deque()
        self._is_failing = False
        self._log_cache = EncodedLogCache()
        self._has_changed_path = self._is_closed = False
        self._latest_game: SavedGame | None = None
        self._expected_bytes = self._read_current_bytes()

    def schedule_save(self, saved_game: SavedGame) -> None:
        """Schedule a write of a copy of `saved_game`, cancelling any write that has not started.

        Re-raises an exception from the previous write if it has finished.
        """
        self._latest_game = saved_game.copy()
        previous_future = self._latest_future
        self._latest_future = self._executor.submit(self._write_autosave, self._latest_game)
        if previous_future and not previous_future.cancel() and previous_future.done():
            previous_future.result()  # propagate an unexpected exception from the write

    def drain_error_messages(self) -> list[str]:
        """Return and clear the error messages, one for each run of consecutive failures."""
        return [self._error_messages.popleft() for _ in range(len(self._error_messages))]

    def flush(self) -> None:
        """Block until the newest save has been written or has failed."""
        while future := self._latest_future:
            with suppress(CancelledError):  # superseded by a save from another thread
                return future.result()
        return None

    def ensure_game_saved(self) -> bool:
        """Flush, rewrite the save if necessary, and return whether the last write succeeded.

        A failed write is retried. An externally overwritten save is also rewritten, unless it is a
        LAN save or the file still contains all moves.
        """
        self.flush()
        if saved_game := self._latest_game:
            is_overwritten = (
                self._read_current_bytes() not in (None, self._expected_bytes)
                and not saved_game.lan_state
            )
            if self._is_failing or (
                is_overwritten and not contains_all_moves(self.path, saved_game)
            ):
                self._write_autosave(saved_game)
        return not self._is_failing

    def close(self) -> None:
        """Stop the thread and ensure that the last save is written."""
        if not self._is_closed:
            self._is_closed = True
            self._executor.shutdown()
            self.ensure_game_saved()

    def _read_current_bytes(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except OSError:
            return None

    def _write_autosave(self, saved_game: SavedGame) -> None:
        previous_bytes = self._read_current_bytes()
        # A LAN game's file is owned by the holder of its credential.
        if previous_bytes not in (None, self._expected_bytes) and not saved_game.lan_state:
            self._switch_to_free_path(saved_game)
            previous_bytes = self._read_current_bytes()
        try:
            write_save(self.path, data := saved_game.to_bytes(log_cache=self._log_cache))
        except SaveError as error:
            if not self._is_failing:
                self._error_messages.append(str(error))
            self._is_failing = True
            return
        self._is_failing, self._expected_bytes = False, data
        if previous_bytes:
            self._rotate_backups(previous_bytes)

    def _switch_to_free_path(self, saved_game: SavedGame) -> None:
        old_path, self.path = self.path, choose_autosave_path(saved_game)
        if old_path != self.path and not self._has_changed_path:
            self._has_changed_path = True
            self._error_messages.append(
                _("This game is also open in another window. Each now has a save of its own.")
            )

    def _rotate_backups(self, previous_bytes: bytes) -> None:
        """Rotate the backups and write `previous_bytes` as the newest.

        `OSError` is suppressed, because the autosave itself has been written.
        """
        backup_paths = list_backup_paths(self.path)
        for older, newer in pairwise(reversed(backup_paths)):
            with suppress(OSError):
                newer.replace(older)
        # No fsync, which would double the disk latency. The checksum detects a torn write.
        with suppress(OSError):
            write_file_atomically(backup_paths[0], previous_bytes, sync=False)
