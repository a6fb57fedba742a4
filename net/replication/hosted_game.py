"""The host's side of a table: seating, membership, chat and log replication."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from net.protocol import limits
from net.protocol.messages import (
    HUMAN,
    Address,
    AppendEntries,
    ChatHistory,
    ChatMessage,
    ChatRequest,
    FullLog,
    LobbyState,
    LogSetup,
    Member,
    Message,
    Phase,
    PlayerRequest,
    Proposal,
    ReachabilityReport,
    Rejection,
    SeatAssignment,
    Seating,
    SeatingEntry,
    SeatRequest,
)
from net.protocol.sanitize import generate_join_code
from net.replication import proposals
from net.replication.connection_state import ConnectionEvent
from net.replication.connections import Connection
from net.replication.peer_state import PeerState
from net.replication.replicated_log import (
    InvalidEntryError,
    ReplicatedLog,
    compute_full_log_rank,
)
from net.replication.seating import (
    adapt_seating,
    assign_players,
    replace_assignment,
    replace_assignments,
    restore_owner,
    transfer_seat,
)
from rules import Data
from rules.text import filter_by_name

type SeatingTransform = Callable[[Seating], Seating]


class HostedGame:
    """A hosted table. It starts in "lobby" if the peer has no log, else in "gathering".

    `seating_override` is the host's change to a saved seating. It is reapplied if a guest supplies
    a higher-ranked log.
    """

    def __init__(
        self,
        peer_state: PeerState,
        code: str,
        seating: Seating,
        options: Data,
        seating_override: SeatingTransform = lambda seating: seating,
    ) -> None:
        self.peer_state = peer_state
        self.phase: Phase = "gathering" if peer_state.log else "lobby"
        self.code = code or generate_join_code(peer_state.rng)
        self.options = options
        self.guests: dict[str, Connection] = {}
        self._seating_override = seating_override
        self.seating = self._adapt_to_local_host(seating)
        self._known_members = (
            {member.public_key: member for member in peer_state.lobby_state.members}
            if peer_state.lobby_state
            else {}
        )
        self._is_dirty = True
        self._spectators_synced_at = peer_state.now
        """The time at which the spectators were last sent all entries."""
        self.publish_changes()

    def is_known_player(self, public_key: str) -> bool:
        """Return whether `public_key` is a voter or a seat's previous owner; always False in the
        "lobby" phase.
        """
        previous_owner_keys = [
            assignment.previous_owner.public_key
            for assignment in self.seating.assignments
            if assignment.previous_owner
        ]
        is_known = (
            public_key in self.seating.voters
            or public_key in self.peer_state.voters
            or public_key in previous_owner_keys
        )
        return is_known and self.phase != "lobby"

    def admit_guest(self, connection: Connection) -> None:
        """Admit and seat the guest on `connection`, and send it the lobby state, log and chat.

        Close the connection instead if it would exceed `MAX_SPECTATORS`.
        """
        peer_state, join_request = self.peer_state, connection.join_request
        assert join_request
        spectator_keys = [
            public_key for public_key in self.guests if public_key not in self.seating.voters
        ]
        if (
            len(spectator_keys) >= limits.MAX_SPECTATORS
            and connection.public_key not in self.seating.voters
        ):
            peer_state.connections.close_connection(connection, "full")
            return
        observed_addresses = [
            Address(connection.remote_host, address.port) for address in join_request.addresses[:1]
        ]
        addresses = tuple(dict.fromkeys((*observed_addresses, *join_request.addresses)))[
            : limits.MAX_ADDRESSES
        ]
        self._known_members[connection.public_key] = Member(
            join_request.seat_request.name, connection.public_key, addresses
        )
        self._apply_seat_request(connection, join_request.seat_request)
        if self.phase != "lobby":
            self.set_seating(
                restore_owner(self.seating, connection.public_key, connection.seat_request.players)
            )
        peer_state.connections.process_event(connection, ConnectionEvent.ADMISSION_GRANTED)
        self.guests[connection.public_key] = connection
        self._fill_open_seats()
        self._sync_guests([connection])
        if chat_messages := peer_state.chat_history:
            peer_state.connections.send_message(connection, ChatHistory(chat_messages))

    def on_guest_disconnected(self, connection: Connection) -> None:
        """Remove the guest on `connection`.

        In the "lobby" phase, also release its seats to waiting guests.
        """
        if self.guests.get(connection.public_key) is connection:
            del self.guests[connection.public_key]
            self._is_dirty = True
            if self.phase == "lobby":
                self._assign_players(connection.public_key, ())
                self._fill_open_seats()

    def handle_message(self, connection: Connection, message: Message) -> None:
        """Handle a `message` from the admitted guest on `connection`."""
        connections = self.peer_state.connections
        match message:
            case Proposal():
                if rejection := self.handle_proposal(connection.public_key, message):
                    connections.send_message(connection, rejection)
                elif message.moves:
                    # Bots exceed the rate limit, and the rules bound the number of moves.
                    connection.message_limiter.refund_token()
            case ChatRequest() if connection.chat_limiter.consume_token(connections.now):
                self.broadcast_chat(connection.public_key, message)
            case ChatRequest():
                connections.send_message(connection, Rejection("too_fast"))
            case SeatRequest():
                self._apply_seat_request(connection, message)
                self._fill_open_seats()
            case ReachabilityReport(unreachable_keys):
                connection.unreachable_keys, self._is_dirty = unreachable_keys, True
            case _:
                connections.close_connection(connection)

    def handle_proposal(self, public_key: str, proposal: Proposal) -> Rejection | None:
        """Append the `proposal` from `public_key` and any resulting draws to the log.

        Return a `Rejection`, or None on success.
        """
        peer_state, log = self.peer_state, self.peer_state.log
        if self.phase != "playing" or not log:
            return Rejection("late")
        rejection = proposals.apply_proposal(peer_state, log, public_key, proposal)
        proposals.append_pending_draws(peer_state, log)
        return rejection

    def broadcast_chat(self, public_key: str, chat_request: ChatRequest) -> None:
        """Record and broadcast a non-empty `chat_request`, with the seat name and colour or the
        spectator name of `public_key`.
        """
        peer_state, owned_seats = self.peer_state, self.seating.list_owned_seats(public_key)
        if not chat_request.text and not chat_request.position:
            return
        deciding_seat = peer_state.log.game_log.state.decider if peer_state.log else None
        if owned_seats:
            assignment = self.seating.assignments[
                deciding_seat if deciding_seat in owned_seats else owned_seats[0]
            ]
            chat_message = ChatMessage(assignment.name, assignment.colour, chat_request)
        else:
            chat_message = ChatMessage(self._get_seat_request(public_key).name, "", chat_request)
        peer_state.record_chat(chat_message)
        self._broadcast_message(chat_message)

    def edit_seating(self, transform: SeatingTransform) -> None:
        """Apply `transform` to the seating and fill open seats.

        Ignored during play, or if it changes a saved game's seat count.
        """
        new_seating = transform(self.seating)
        is_same_size = len(new_seating.assignments) == len(self.seating.assignments)
        if self.phase == "lobby" or (self.phase == "gathering" and is_same_size):
            self.set_seating(new_seating)
            self._fill_open_seats()

    def configure_game(self, game_name: str, options: Data) -> None:
        """In the "lobby" phase, select `game_name` and `options`, adapt the seating to that game,
        and fill open seats.
        """
        if self.phase != "lobby":
            return
        if game_name != self.peer_state.config.game.NAME:
            self.peer_state.select_game(game_name)
            self.seating = adapt_seating(self.seating, self.peer_state.config)
        self.options = options
        self._fill_open_seats()

    def set_seating(self, seating: Seating) -> None:
        """Apply `seating` if it is valid. During play, this appends a `SeatingEntry`."""
        log = self.peer_state.log
        if seating != self.seating and self.peer_state.config.is_valid_seating(seating):
            if self.phase == "playing" and log:
                log.append_entry(SeatingEntry(seating, log.epoch))
            self.seating, self._is_dirty = seating, True

    def is_owner_absent(self, seat: int) -> bool:
        """Return whether the owner of `seat` is disconnected."""
        return self.seating.assignments[seat].owner not in (
            "",
            self.peer_state.public_key,
            *self.guests,
        )

    def set_substitute_bot(self, seat: int, kind: str) -> None:
        """Assign a bot of `kind` to an absent owner's `seat`; an empty `kind` removes the bot."""
        if self.is_owner_absent(seat) or not kind:
            assignment = replace(self.seating.assignments[seat], substitute_bot=kind)
            self.set_seating(replace_assignment(self.seating, seat, assignment))

    def reassign_seat(self, seat: int, public_key: str) -> None:
        """Assign `seat` to the connected peer `public_key`.

        The seat must be open, have an absent owner, or have that peer as its previous owner.
        """
        assignment = self.seating.assignments[seat]
        is_previous_owner = (
            assignment.previous_owner is not None
            and assignment.previous_owner.public_key == public_key
        )
        is_available = self.is_owner_absent(seat) or assignment.is_open
        if (public_key == self.peer_state.public_key or public_key in self.guests) and (
            is_previous_owner or is_available
        ):
            seat_request = self._get_seat_request(public_key)
            kind = seat_request.players[0].kind if seat_request.players else HUMAN
            player = PlayerRequest(seat_request.name, kind=kind)
            self.set_seating(transfer_seat(self.seating, seat, public_key, player))

    def kick_guest(self, public_key: str) -> None:
        """Disconnect guest `public_key` and regenerate the join code.

        Ignored for a seat owner outside the "lobby" phase.
        """
        connection = self.guests.get(public_key)
        if connection and (self.phase == "lobby" or not self.seating.list_owned_seats(public_key)):
            self.peer_state.connections.close_connection(connection, "removed")
            self.on_guest_disconnected(connection)
            self.code = generate_join_code(self.peer_state.rng)

    def start_game(self, setup: LogSetup, seat_order: Sequence[int]) -> None:
        """Start a new game from `setup`, with the seats permuted by `seat_order`.

        Ignored outside the "lobby" phase, if a seat is open, or if `seat_order` is invalid. Raises
        `InvalidEntryError` if `setup` is invalid.
        """
        peer_state, assignments = self.peer_state, self.seating.assignments
        if self.phase != "lobby" or any(assignment.is_open for assignment in assignments):
            return
        log = ReplicatedLog(peer_state.config, setup)
        if sorted(seat_order) == list(range(len(assignments))) == list(range(len(log.elapsed_ms))):
            self.seating = replace_assignments(
                self.seating, [assignments[seat] for seat in seat_order]
            )
            peer_state.set_log(log)
            self.start_epoch(peer_state.create_vote_request().epoch)

    def adopt_guest_log(self, full_log: FullLog) -> None:
        """In the "gathering" phase, adopt `full_log` and its seating if it outranks the local log.

        Raises `InvalidEntryError` if it is invalid.
        """
        peer_state, rank = self.peer_state, compute_full_log_rank(full_log)
        if self.phase == "gathering" and rank > peer_state.log_rank:
            if not peer_state.record_peer_epoch(rank[0]):
                raise InvalidEntryError(
                    f"log epoch is over {limits.MAX_EPOCH_JUMP} elections ahead"
                )
            peer_state.replace_log(full_log)
            assert peer_state.log
            assert peer_state.log.seating
            self.seating = self._adapt_to_local_host(peer_state.log.seating)
            for public_key, connection in self.guests.items():
                self.seating = restore_owner(
                    self.seating, public_key, connection.seat_request.players
                )
            self._fill_open_seats()

    def start_epoch(self, epoch: int) -> None:
        """Append a `SeatingEntry` for `epoch`.

        If not yet "playing", enter that phase, append pending draws and send the log to all guests.
        """
        peer_state, log = self.peer_state, self.peer_state.log
        assert log
        log.append_entry(SeatingEntry(self.seating, epoch))
        if self.phase != "playing":
            self.phase, self._is_dirty = "playing", True
            peer_state.restart_move_clock()
            proposals.append_pending_draws(peer_state, log)
            self._sync_guests(list(self.guests.values()))

    def run_timers(self) -> None:
        """Send unsent entries, to spectators too, if the last move is `SPECTATOR_SEND_DELAY` old or
        their last sync is `MAX_SPECTATOR_DELAY` old.
        """
        peer_state = self.peer_state
        is_idle = peer_state.now - peer_state.last_move_at >= limits.SPECTATOR_SEND_DELAY
        if is_idle or peer_state.now - self._spectators_synced_at >= limits.MAX_SPECTATOR_DELAY:
            self.send_entries(include_spectators=True)

    def send_entries(self, include_spectators: bool) -> None:
        """Send unsent entries to each player, and to each spectator if `include_spectators`."""
        peer_state, log = self.peer_state, self.peer_state.log
        if self.phase != "playing" or not log:
            return
        message, entry_count = None, len(log.entries)
        player_connections = [
            self.guests[public_key]
            for public_key in self.seating.voters
            if public_key in self.guests
        ]
        for connection in (
            (*player_connections, *self.guests.values())
            if include_spectators
            else player_connections
        ):
            if connection.sent_entry_count < entry_count:
                if message is None or message.start_index != connection.sent_entry_count:
                    message = AppendEntries(
                        connection.sent_entry_count,
                        tuple(log.entries[connection.sent_entry_count :]),
                    )
                peer_state.connections.send_message(connection, message)
                connection.sent_entry_count = entry_count
        if include_spectators:
            self._spectators_synced_at = peer_state.now

    def publish_changes(self) -> None:
        """Send new entries and any changed lobby state to the guests.

        If only moves are new, spectators receive them in `run_timers`.
        """
        self.send_entries(include_spectators=self._is_dirty)
        if self._is_dirty:
            self._is_dirty = False
            peer_state, log = self.peer_state, self.peer_state.log
            member_keys = dict.fromkeys((*self.seating.voters, *self.guests))
            self._known_members = {
                public_key: self._build_member(public_key) for public_key in member_keys
            }
            move_count = len(log.game_log.steps) if log and self.phase == "gathering" else 0
            members = tuple(self._known_members.values())
            game_name = peer_state.config.game.NAME
            lobby_state = LobbyState(
                self.phase, self.code, self.seating, self.options, members, move_count, game_name
            )
            peer_state.set_lobby_state(lobby_state)
            self._broadcast_message(lobby_state)

    def schedule_lobby_broadcast(self) -> None:
        """Schedule a lobby state broadcast, after the host's name or addresses have changed."""
        self._is_dirty = True

    def _adapt_to_local_host(self, seating: Seating) -> Seating:
        seating = self._seating_override(
            restore_owner(
                replace(seating, host=self.peer_state.public_key), self.peer_state.public_key, ()
            )
        )
        return replace_assignments(seating, seating.assignments)

    def _get_seat_request(self, public_key: str) -> SeatRequest:
        return (
            self.peer_state.seat_request
            if public_key == self.peer_state.public_key
            else self.guests[public_key].seat_request
        )

    def _apply_seat_request(self, connection: Connection, seat_request: SeatRequest) -> None:
        players = tuple(
            player
            for player in seat_request.players
            if self.peer_state.config.is_valid_player_kind(player.kind)
        )
        connection.seat_request, self._is_dirty = replace(seat_request, players=players), True
        if self.phase == "lobby":
            self._assign_players(connection.public_key, players)

    def _assign_players(self, public_key: str, players: Sequence[PlayerRequest]) -> None:
        colours = self.peer_state.config.colours
        self.set_seating(assign_players(self.seating, public_key, players, colours))

    def _fill_open_seats(self) -> None:
        """Assign open seats to guests with unfulfilled seat requests, in order of arrival."""
        self._is_dirty = True
        for public_key, connection in self.guests.items():
            players, assignments = connection.seat_request.players, self.seating.assignments
            open_seats = [seat for seat, assignment in enumerate(assignments) if assignment.is_open]
            if not open_seats or len(self.seating.list_owned_seats(public_key)) >= len(players):
                continue
            if self.phase == "lobby":
                self._assign_players(public_key, players)
            else:
                self.reassign_seat(
                    _find_seat_by_name(assignments, open_seats, players[0].name), public_key
                )

    def _build_member(self, public_key: str) -> Member:
        peer_state, connection = self.peer_state, self.guests.get(public_key)
        if public_key == peer_state.public_key:
            return Member(
                peer_state.seat_request.name, public_key, peer_state.addresses, is_ready=True
            )
        known_member = self._known_members.get(public_key) or Member("", public_key)
        if not connection:
            return Member(known_member.name, public_key, known_member.addresses, is_connected=False)
        seat_request = connection.seat_request
        return Member(
            seat_request.name,
            public_key,
            known_member.addresses,
            True,
            seat_request.is_ready,
            connection.unreachable_keys,
        )

    def _sync_guests(self, guest_connections: Sequence[Connection]) -> None:
        """Publish changes and, during play, send the full log on `guest_connections`."""
        log = self.peer_state.log
        full_log = log.to_message() if log and self.phase == "playing" else None
        for connection in guest_connections:
            connection.sent_entry_count = len(full_log.entries) if full_log else 0
        self.publish_changes()
        if full_log:
            for connection in guest_connections:
                self.peer_state.connections.send_message(connection, full_log)

    def _broadcast_message(self, message: Message) -> None:
        voters = self.seating.voters
        for connection in sorted(
            self.guests.values(), key=lambda connection: connection.public_key not in voters
        ):
            self.peer_state.connections.send_message(connection, message)


def _find_seat_by_name(
    assignments: Sequence[SeatAssignment], open_seats: Sequence[int], name: str
) -> int:
    """Return the first of `open_seats` whose assignment matches `name`, or else `open_seats[0]`."""
    return (filter_by_name(open_seats, name, lambda seat: assignments[seat].name) or open_seats)[0]
