"""Session factories: host a new or saved game, join a table, or rejoin one."""

import os
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from socket import socket
from typing import Final

from msgspec.structs import replace

from net import (
    GameConfig,
    LobbyState,
    Peer,
    PlayerRequest,
    PreviousOwner,
    ProbeResult,
    ReplicatedLog,
    SeatAssignment,
    Seating,
    SeatRequest,
    compute_log_rank,
    create_listener,
    limits,
    replace_assignments,
)
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import _, describe_os_error
from nucleum_game.match.lan import credentials, errors
from nucleum_game.match.lan.credentials import SeatCredential
from nucleum_game.match.lan.errors import LanError
from nucleum_game.match.lan.save_conversion import convert_to_lobby_state, convert_to_log_entries
from nucleum_game.match.lan.session import Session, convert_seating_to_seats
from nucleum_game.seats import (
    BOT_KINDS,
    HUMAN,
    REMOTE,
    SOLO_OPPONENTS,
    Seat,
    SeatError,
    get_game_colours,
    validate_seats,
)
from nucleum_game.storage import saves
from nucleum_game.storage.saves import SavedGame, SaveError
from rules import Data, GameLog
from rules.prefixes import is_prefix

INTERFACE_VARIABLE: Final = "NUCLEUM_INTERFACE"
CUSTOM_SET_OPTION: Final = "own_set"
"""The lobby option that flags a custom set. Guests receive the set when play begins."""


@dataclass(frozen=True, slots=True)
class ListenAddress:
    """An interface and port. The defaults are all interfaces and the default port, if free."""

    interface: str | None = None
    port: int | None = None

    @property
    def effective_interface(self) -> str | None:
        """The address from `interface` or the environment, or None for all interfaces."""
        address = self.interface or os.environ.get(INTERFACE_VARIABLE, "").strip()
        try:
            return None if not address or ip_address(address).is_unspecified else address
        except ValueError:
            message = _("{variable} must be an IP address, not {value!r}.")
            raise LanError(message.format(variable=INTERFACE_VARIABLE, value=address)) from None

    def open_listener(self, preferred_port: int) -> socket:
        """Return a listening socket. Raises `LanError` if binding fails.

        If `port` is None, try `preferred_port` and then any free port.
        """
        interface = self.effective_interface
        if self.port is None:
            with suppress(OSError):
                return create_listener(interface, preferred_port)
        try:
            return create_listener(interface, self.port or 0)
        except OSError as error:
            message = _("The game cannot listen at {address}, port {port}: {reason}.")
            address, port = interface or _("this laptop"), self.port or preferred_port
            # `os.strerror` does not recognize Winsock error codes.
            reason = (error.strerror or str(error)).partition(" (while")[0].rstrip(".")
            raise LanError(message.format(address=address, port=port, reason=reason)) from error


def host_new_game(
    game: str,
    seats: Sequence[Seat],
    options: Data,
    name: str,
    code: str,
    listen_address: ListenAddress,
    components: Data | None = None,
) -> Session:
    """Host a new game's lobby. `HUMAN` seats are local, and `REMOTE` seats are open."""
    table_id = secrets.token_hex(8)
    credential = _acquire_credential(table_id, name)
    peer = create_peer(game, table_id, credential, SeatRequest(name), None)
    seating = _build_seating(seats, credential.identity.public_key)
    peer.host_table(code, seating, _build_lobby_options(options, components))
    session = _start_session(peer, credential, listen_address, limits.DEFAULT_PORT, None)
    session.components = components
    return session


def configure_lobby(session: Session, options: Data, components: Data | None, game: str) -> None:
    """Set the `game`, `options` and `components` of a new game's lobby (host only)."""
    session.components = components
    session.commands.configure_game(game, _build_lobby_options(options, components))


def _build_lobby_options(options: Data, components: Data | None) -> Data:
    return {**options, CUSTOM_SET_OPTION: True} if components else options


def host_saved_game(
    path: Path, kinds: Sequence[str], name: str, code: str, listen_address: ListenAddress
) -> Session:
    """Host a lobby for the save at `path`. If `kinds` is empty, the seating is unchanged."""
    saved_game = saves.resume_save(path, keep_lan_state=True)[0]
    if kinds and len(kinds) != len(saved_game.seats):
        message = _("{file} has {count} seats, not {given}.")
        raise LanError(
            message.format(file=path.name, count=len(saved_game.seats), given=len(kinds))
        )
    table_id = saved_game.id if saved_game.lan_state else secrets.token_hex(8)
    credential = _acquire_credential(
        table_id, name, saved_game.lan_state.public_key if saved_game.lan_state else ""
    )
    saved_game = _select_latest_save(saved_game, credential) or saved_game
    seat_request = SeatRequest(name or _restore_seat_request(saved_game, credential).name)
    peer = create_peer(
        saved_game.game_log.game.NAME, table_id, credential, seat_request, saved_game
    )
    snapshot = peer.create_snapshot()
    public_key = snapshot.public_key
    seating = snapshot.seating or _build_seating(saved_game.seats, public_key)

    def override_seating(seating: Seating) -> Seating:
        new_assignments = [
            build_assignment(*pair, public_key)
            for pair in zip(seating.assignments, kinds, strict=False)
        ]
        return replace_assignments(seating, new_assignments or seating.assignments)

    code = code or (snapshot.lobby_state.code if snapshot.lobby_state else "")
    peer.host_table(code, seating, saved_game.game_log.options, override_seating)
    return _start_session(peer, credential, listen_address, limits.DEFAULT_PORT, saved_game)


def join_table(
    probe_result: ProbeResult, code: str, seat_request: SeatRequest, listen_address: ListenAddress
) -> Session:
    """Return a session that joins the table in `probe_result` with `code`.

    Reuses any local credential and save for it. Raises `LanError` on a version mismatch, or if the
    peer is a guest and there is no local save.
    """
    table_info = probe_result.table_info
    if error_message := errors.describe_version_mismatch(table_info):
        raise LanError(error_message)
    reclaims_seat = table_info.state != "lobby" and bool(seat_request.players)
    credential = _acquire_credential(table_info.table, seat_request.name, ignore_lock=reclaims_seat)
    # The host may be another instance with the same data directory.
    if credential.identity.public_key == probe_result.public_key:
        credential.release()
        credential = _acquire_credential(table_info.table, seat_request.name)
    saved_game = _select_latest_save(None, credential)
    if not table_info.hosting and not saved_game:
        credential.release(discard_if_new=True)
        raise LanError(_("That laptop is a guest. Use the address on the host's screen."))
    peer = create_peer(table_info.game, table_info.table, credential, seat_request, saved_game)
    peer.join_table(probe_result.public_key, [probe_result.address], code)
    return _start_session(peer, credential, listen_address, _get_last_port(peer), saved_game)


def rejoin_table(path: Path, listen_address: ListenAddress) -> Session:
    """Reconnect to the table of the LAN save at `path`, whichever peer now hosts it."""
    saved_game = saves.resume_save(path, keep_lan_state=True)[0]
    assert saved_game.lan_state
    credential = _acquire_credential(
        saved_game.id, "", saved_game.lan_state.public_key, ignore_lock=True
    )
    saved_game = _select_latest_save(saved_game, credential) or saved_game
    peer = create_peer(
        saved_game.game_log.game.NAME,
        saved_game.id,
        credential,
        _restore_seat_request(saved_game, credential),
        saved_game,
    )
    return _start_session(peer, credential, listen_address, _get_last_port(peer), saved_game)


def start_game(session: Session, shuffle: bool = False) -> None:
    """Start or resume the game if no seat is open (host only)."""
    session.commands.start_game(partial(_create_game, session.components, shuffle))


def _create_game(
    components: Data | None, shuffle: bool, lobby_state: LobbyState
) -> tuple[GameLog, list[int]]:
    """Return a new game for `lobby_state`, and the order of its seats."""
    seats = [
        Seat(assignment.name, assignment.colour, assignment.kind)
        for assignment in lobby_state.seating.assignments
    ]
    seat_order = list(range(len(seats)))
    if shuffle:
        player_seats = [seat for seat in seat_order if seats[seat].kind not in SOLO_OPPONENTS]
        secrets.SystemRandom().shuffle(player_seats)
        seat_order[: len(player_seats)] = player_seats
    options = {key: value for key, value in lobby_state.options.items() if key != CUSTOM_SET_OPTION}
    saved_game = SavedGame.create_new_game(lobby_state.game, seats, options, 0, components)
    return saved_game.game_log, seat_order


def _build_seating(seats: Sequence[Seat], host_key: str) -> Seating:
    assignments = [
        build_assignment(SeatAssignment(seat.name, seat.colour), seat.kind, host_key)
        for seat in seats
    ]
    return replace_assignments(Seating(tuple(assignments), host_key), assignments)


def build_assignment(assignment: SeatAssignment, kind: str, public_key: str) -> SeatAssignment:
    """Return `assignment` changed to `kind`: a local `HUMAN`, `REMOTE`, or a bot."""
    if kind != HUMAN and assignment.previous_owner and assignment.owner == public_key:
        assignment = SeatAssignment(
            assignment.previous_owner.name,
            assignment.colour,
            HUMAN,
            assignment.previous_owner.public_key,
        )
    has_remote_owner = assignment.owner not in ("", public_key)
    if kind == REMOTE:
        return (
            replace(assignment, substitute_bot="")
            if has_remote_owner
            else SeatAssignment(assignment.name, assignment.colour)
        )
    if has_remote_owner and kind in BOT_KINDS:
        return replace(assignment, substitute_bot=kind)
    if kind != HUMAN:
        return SeatAssignment(assignment.name, assignment.colour, kind)
    previous_owner = assignment.previous_owner or (
        PreviousOwner(assignment.name, assignment.owner) if has_remote_owner else None
    )
    has_previous_owner = previous_owner and previous_owner.public_key != public_key
    return SeatAssignment(
        assignment.name,
        assignment.colour,
        HUMAN,
        public_key,
        previous_owner=previous_owner if has_previous_owner else None,
    )


def create_game_config(game: str) -> GameConfig:
    """Return the `GameConfig` that `net` needs for `game`."""
    return GameConfig(GAMES[game], get_game_colours(game), BOT_KINDS, partial(_is_playable, game))


def _acquire_credential(
    table_id: str, name: str, public_key: str = "", ignore_lock: bool = False
) -> SeatCredential:
    try:
        return credentials.acquire_credential(table_id, name, public_key, ignore_lock)
    except OSError as error:
        message = _("The secret that reclaims your seat could not be saved: {reason}.")
        raise LanError(message.format(reason=describe_os_error(error))) from error


def _select_latest_save(
    selected_save: SavedGame | None, credential: SeatCredential
) -> SavedGame | None:
    """Return the autosave of `credential`, unless `selected_save` has a higher log rank.

    The autosave is about to be overwritten, so it is backed up if it has diverged.
    """
    try:
        autosave = saves.resume_save(credential.autosave_path, keep_lan_state=True)[0]
    except SaveError:
        return selected_save
    if not autosave.lan_state or not selected_save or not selected_save.lan_state:
        return autosave if autosave.lan_state else selected_save
    autosave_rank = compute_log_rank(convert_to_log_entries(autosave.lan_state))
    if autosave_rank >= compute_log_rank(convert_to_log_entries(selected_save.lan_state)):
        return autosave
    if not is_prefix(autosave.serialize_moves(), selected_save.serialize_moves()):
        saves.save_diverged_game(autosave)
    return selected_save


def create_peer(
    game: str,
    table_id: str,
    credential: SeatCredential,
    seat_request: SeatRequest,
    saved_game: SavedGame | None,
) -> Peer:
    """Create a `Peer` for `table_id` with the state in `saved_game`, not yet on a network."""
    config = create_game_config(game)
    lan_state = saved_game.lan_state if saved_game else None
    return Peer.create(
        config,
        credential.identity,
        table_id,
        seat_request,
        secrets.SystemRandom(),
        time.monotonic(),
        supported_configs=tuple(map(create_game_config, GAMES)),
        log=_restore_log(config, saved_game) if saved_game else None,
        promised_epoch=lan_state.promised_epoch if lan_state else 0,
        lobby_state=convert_to_lobby_state(lan_state) if lan_state else None,
    )


def _is_playable(game: str, seating: Seating) -> bool:
    try:
        validate_seats(convert_seating_to_seats(seating), game)
    except SeatError:
        return False
    return True


def _restore_log(config: GameConfig, saved_game: SavedGame) -> ReplicatedLog:
    game_log, lan_state = saved_game.game_log, saved_game.lan_state
    if not lan_state:
        return ReplicatedLog.from_game_log(config, game_log)
    seating = convert_to_lobby_state(lan_state).seating
    return ReplicatedLog.restore(config, game_log, convert_to_log_entries(lan_state), seating)


def _restore_seat_request(saved_game: SavedGame, credential: SeatCredential) -> SeatRequest:
    """Return a request for a human seat under the name last used with `credential`."""
    member = (
        convert_to_lobby_state(saved_game.lan_state).get_member(credential.identity.public_key)
        if saved_game.lan_state
        else None
    )
    name = member.name if member else ""
    return SeatRequest(name, (PlayerRequest(name),), is_ready=True)


def _get_last_port(peer: Peer) -> int:
    """Return the port of `peer` in its stored lobby state, or 0 (any port) if there is none."""
    snapshot = peer.create_snapshot()
    lobby_state = snapshot.lobby_state
    member = lobby_state.get_member(snapshot.public_key) if lobby_state else None
    return member.addresses[0].port if member and member.addresses else 0


def _start_session(
    peer: Peer,
    credential: SeatCredential,
    listen_address: ListenAddress,
    port: int,
    saved_game: SavedGame | None,
) -> Session:
    try:
        listener = listen_address.open_listener(port)
    except LanError:
        credential.release(discard_if_new=True)
        raise
    return Session(peer, credential, listener, listen_address.effective_interface, saved_game)
