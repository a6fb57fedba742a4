"""A LAN session, which runs the network thread and persists the peer's state."""

import threading
from collections import deque
from dataclasses import replace
from socket import socket

from net import (
    ChatMessage,
    CloseReason,
    DivergedLog,
    Notification,
    Peer,
    PeerRunner,
    PeerSnapshot,
    Rejection,
    Seating,
    limits,
)
from nucleum_game.i18n import _
from nucleum_game.match.lan.credentials import SeatCredential
from nucleum_game.match.lan.save_conversion import (
    convert_to_stored_entries,
    convert_to_stored_lobby_state,
)
from nucleum_game.seats import Seat, validate_seats
from nucleum_game.storage import saves
from nucleum_game.storage.saves import Autosaver, SavedGame, SaveError
from nucleum_game.storage.saves.lan_state import LanSaveState
from rules import Data, Game


def convert_seating_to_seats(seating: Seating) -> tuple[Seat, ...]:
    """Convert `seating` to the application's validated `Seat` tuple."""
    return validate_seats(
        [
            Seat(assignment.name, assignment.colour, assignment.active_kind)
            for assignment in seating.assignments
        ]
    )


class Session:
    """This peer's session at one table. Create it with `session_factory`, then `close` it.

    The public members are for the UI thread. On every change, `snapshot` is replaced and `changed`
    is set. `commands` sends requests to the network thread.
    """

    def __init__(
        self,
        peer: Peer,
        credential: SeatCredential,
        listener: socket,
        interface: str | None,
        initial_save: SavedGame | None = None,
    ) -> None:
        self.autosave_path = credential.autosave_path
        self.think_seconds: float | None = None
        """The time limit per turn for this peer's bots."""
        self.components: Data | None = None
        """The custom component set of a new game that this peer hosts, or None."""
        self.changed = threading.Event()
        self.chat: list[ChatMessage] = []
        self.pings: list[ChatMessage] = []
        """Map pings that the UI has not consumed yet."""
        self.rollback_count = 0
        """A counter that increments whenever a pending local proposal may have been lost."""
        self.saved_game: SavedGame | None = None
        """The game as confirmed by the host."""
        self._credential = credential
        self._initial_save = initial_save
        self._autosaver = Autosaver(credential.autosave_path)
        self._save_lock = threading.Lock()
        self._incoming_pings: deque[ChatMessage] = deque(maxlen=limits.MAX_SEATS)
        self._error_messages: deque[str] = deque(maxlen=8)
        self._notifications: list[Notification] = []
        self._persisted_epoch = peer.promised_epoch
        self._is_closed = False
        self._runner = PeerRunner(
            peer, listener, interface, self._persist_vote, self._publish_snapshot
        )
        self.commands = self._runner.commands
        self.snapshot = self._initial_snapshot = self._saved_snapshot = peer.create_snapshot()
        self._stored_entries = convert_to_stored_entries(self.snapshot.entries)
        self.table_id = self.snapshot.table_id
        self.saved_game = self._build_saved_game(peer, self.snapshot)
        self._runner.start_thread()

    @property
    def game(self) -> Game:
        """The table's game, which the host of a new game can change in the lobby."""
        return self.snapshot.game

    def poll_chat(self) -> bool:
        """Update `chat` and `pings`, and return whether either has changed.

        Re-raises any exception from the network thread.
        """
        self._runner.raise_thread_error()
        pings = [self._incoming_pings.popleft() for _ in range(len(self._incoming_pings))]
        previous_chat, self.chat = self.chat, list(self.snapshot.chat_history)
        self.pings = (self.pings + pings)[-limits.MAX_SEATS :]
        return bool(pings) or previous_chat != self.chat

    def drain_error_messages(self) -> list[str]:
        """Return and clear the pending user-facing error messages."""
        error_messages = [self._error_messages.popleft() for _ in range(len(self._error_messages))]
        return error_messages + self._autosaver.drain_error_messages()

    def flush(self) -> None:
        """Block until the autosave contains all confirmed moves."""
        with self._save_lock:
            self._autosaver.flush()

    def ensure_game_saved(self) -> bool:
        """Retry a failed autosave. Return whether all confirmed moves are saved."""
        with self._save_lock:
            return self._autosaver.ensure_game_saved()

    def close(self) -> None:
        """Leave the table, flush the autosave and release the credential."""
        if not self._is_closed:
            self._is_closed = True
            lobby_state = self.snapshot.lobby_state
            is_in_lobby = lobby_state is not None and lobby_state.phase == "lobby"
            was_rejected = lobby_state is None and self.snapshot.close_reason is not None
            self._runner.close()
            self._autosaver.close()
            has_no_seat = self.saved_game is None and (is_in_lobby or was_rejected)
            self._credential.release(discard_if_new=has_no_seat)

    # The methods below run on the network thread.

    def _persist_vote(self, peer: Peer) -> None:
        """Drain the notifications of `peer`, back up diverged logs, and flush the autosave if
        `promised_epoch` has changed.

        A vote is persisted before it is sent, so that a restart cannot contradict it.
        """
        self._notifications = peer.drain_notifications()
        for notification in self._notifications:
            if isinstance(notification, DivergedLog) and self.saved_game:
                self._back_up_diverged_game(
                    replace(self.saved_game, game_log=notification.game_log)
                )
        if peer.promised_epoch != self._persisted_epoch:
            self._persisted_epoch = peer.promised_epoch
            with self._save_lock:
                if self._refresh_saved_game(peer, peer.create_snapshot()) and self.saved_game:
                    self._autosaver.schedule_save(self.saved_game)
                self._autosaver.flush()

    def _publish_snapshot(self, peer: Peer) -> None:
        """Publish a changed snapshot of `peer`, handle notifications, then schedule an autosave.

        The snapshot is published first, so that the UI does not wait for the save.
        """
        snapshot, notifications = peer.create_snapshot(), self._notifications
        if snapshot == self.snapshot and not notifications:
            return
        with self._save_lock:  # a flush after the new snapshot must wait for its save
            has_changed = self._refresh_saved_game(peer, snapshot)
            was_live, self.snapshot = self.snapshot.is_live, snapshot
            self.rollback_count += was_live and not self.snapshot.is_live
            for notification in notifications:
                self._handle_notification(notification)
            self.changed.set()
            if has_changed and self.saved_game:
                self._autosaver.schedule_save(self.saved_game)

    def _handle_notification(self, notification: Notification) -> None:
        match notification:
            case ChatMessage() if notification.content.position:
                self._incoming_pings.append(notification)
            case Rejection("too_fast"):
                self._error_messages.append(_("That was not sent. Wait a moment between messages."))
            case Rejection(reason):
                self.rollback_count += 1
                if reason == "too_long":
                    self._error_messages.append(
                        _("This game has had too many undos to allow more.")
                    )
            case CloseReason():
                self._error_messages.append(
                    _("Two laptops disagreed about the position, so it is being sent again.")
                )

    def _back_up_diverged_game(self, saved_game: SavedGame) -> None:
        message = _("The table went on without some moves made here. They are kept as “{name}”.")
        try:
            self._error_messages.append(message.format(name=saves.save_diverged_game(saved_game)))
        except SaveError as error:
            self._error_messages.append(str(error))

    def _refresh_saved_game(self, peer: Peer, snapshot: PeerSnapshot) -> bool:
        """Update `saved_game` to the current `snapshot` of `peer`. Return whether it changed."""
        if _get_persisted_fields(snapshot) == _get_persisted_fields(self._saved_snapshot):
            return False
        new_entries = snapshot.list_entries_since(self._saved_snapshot)
        if new_entries is None:
            self._stored_entries = convert_to_stored_entries(snapshot.entries)
        else:
            self._stored_entries += convert_to_stored_entries(new_entries)
        self.saved_game = self._build_saved_game(peer, snapshot)
        self._saved_snapshot = snapshot
        return True

    def _build_saved_game(self, peer: Peer, snapshot: PeerSnapshot) -> SavedGame | None:
        if not (snapshot.seating and snapshot.lobby_state):
            return None
        game_log, initial_save = peer.copy_game_log(), self._initial_save
        legacy_moves = (
            initial_save.legacy_moves
            if initial_save and initial_save.game_log.base == game_log.base
            else ()
        )
        entries = self._stored_entries
        is_log_unchanged = snapshot.list_entries_since(self._initial_snapshot) == ()
        if is_log_unchanged and initial_save and initial_save.lan_state:
            # Entries that no longer replay still carry the rank of the save.
            entries = initial_save.lan_state.entries
        lan_state = LanSaveState(
            snapshot.public_key,
            snapshot.promised_epoch,
            convert_to_stored_lobby_state(snapshot.lobby_state),
            entries,
        )
        # The seed only affects bots here. Results print it, so it is equal on all peers.
        seed = int(self.table_id[:7], 16)
        seats = convert_seating_to_seats(snapshot.seating)
        saved_game = SavedGame(self.table_id, seats, seed, game_log, legacy_moves, lan_state)
        if initial_save:
            return replace(
                saved_game, used_aids=initial_save.used_aids, is_branch=initial_save.is_branch
            )
        return saved_game


def _get_persisted_fields(snapshot: PeerSnapshot) -> object:
    return snapshot.setup, snapshot.entries, snapshot.promised_epoch, snapshot.lobby_state
