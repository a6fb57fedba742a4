"""The commands that the application can send to a running peer."""

from collections.abc import Callable
from copy import replace

from net.protocol.messages import ChatRequest, PlayerRequest, Proposal
from net.replication.hosted_game import HostedGame, SeatingTransform
from net.replication.peer import GameFactory, Peer
from rules import Data


class PeerCommands:
    """Thread-safe, non-blocking commands, which run in order on the network thread.

    Results appear in later snapshots. A host command is ignored on a peer that is not the host.
    """

    def __init__(self, submit_action: Callable[[Callable[[Peer], object]], None]) -> None:
        self._submit_action = submit_action

    def submit_proposal(self, proposal: Proposal) -> None:
        """Propose a move batch or an undo."""
        self._submit_action(lambda peer: peer.submit_proposal(proposal))

    def send_chat(self, chat_request: ChatRequest) -> None:
        """Send chat text or a map ping."""
        self._submit_action(lambda peer: peer.send_chat(chat_request))

    def set_ready_flag(self, is_ready: bool) -> None:
        """Set this guest's ready flag."""
        self._submit_action(
            lambda peer: peer.set_seat_request(
                replace(peer.peer_state.seat_request, is_ready=is_ready)
            )
        )

    def edit_own_players(
        self, transform: Callable[[list[PlayerRequest]], list[PlayerRequest]]
    ) -> None:
        """Request the seats that `transform` returns for this peer's current seats."""

        def apply_edit(peer: Peer) -> None:
            if lobby_state := peer.peer_state.lobby_state:
                players = lobby_state.seating.list_player_requests(peer.peer_state.public_key)
                peer.request_players(transform(players))

        self._submit_action(apply_edit)

    def edit_seat(self, seat: int, transform: SeatingTransform) -> None:
        """Apply `transform` to this peer's seats, or to all seats as host.

        Ignored if index `seat` no longer exists.
        """

        def apply_edit(peer: Peer) -> None:
            lobby_state = peer.peer_state.lobby_state
            if lobby_state and seat < len(lobby_state.seating.assignments):
                if peer.hosted_game:
                    peer.hosted_game.edit_seating(transform)
                seating = transform(lobby_state.seating)
                peer.request_players(seating.list_player_requests(peer.peer_state.public_key))

        self._submit_action(apply_edit)

    def force_takeover(self) -> None:
        """Become the host without a quorum."""
        self._submit_action(Peer.force_takeover)

    # Host commands.

    def edit_seating(self, transform: SeatingTransform, seat: int = 0) -> None:
        """As host, apply `transform` to the lobby's seating.

        Ignored if index `seat` no longer exists.
        """

        def apply_edit(hosted_game: HostedGame) -> None:
            if seat < len(hosted_game.seating.assignments):
                hosted_game.edit_seating(transform)

        self._submit_host_action(apply_edit)

    def configure_game(self, game_name: str, options: Data) -> None:
        """Select `game_name` and `options` for a new game."""
        self._submit_host_action(lambda game: game.configure_game(game_name, options))

    def start_game(self, create_game: GameFactory) -> None:
        """Start the game that `create_game` returns, or resume a saved game."""
        self._submit_action(lambda peer: peer.start_game(create_game))

    def set_substitute_bot(self, seat: int, kind: str) -> None:
        """Assign a bot of `kind` to an absent owner's `seat`; an empty `kind` removes the bot."""
        self._submit_host_action(lambda game: game.set_substitute_bot(seat, kind))

    def reassign_seat(self, seat: int, public_key: str) -> None:
        """Assign `seat` to the connected peer `public_key`."""
        self._submit_host_action(lambda game: game.reassign_seat(seat, public_key))

    def kick_guest(self, public_key: str) -> None:
        """Disconnect the guest `public_key` and change the join code."""
        self._submit_host_action(lambda game: game.kick_guest(public_key))

    def _submit_host_action(self, action: Callable[[HostedGame], None]) -> None:
        self._submit_action(lambda peer: action(peer.hosted_game) if peer.hosted_game else None)
