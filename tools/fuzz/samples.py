"""Valid sample games, used as fuzzing seeds and benchmark inputs."""

from functools import cache
from random import Random
from typing import Final

from msgspec.structs import replace

from net.protocol.messages import (
    Address,
    LobbyState,
    Member,
    SeatAssignment,
    Seating,
    SeatingEntry,
    SeatRequest,
)
from net.replication.peer import Peer
from net.replication.replicated_log import ReplicatedLog
from net.replication.seating import replace_assignments
from nucleum_game.match.lan.credentials import acquire_credential
from nucleum_game.match.lan.save_conversion import (
    convert_to_stored_entries,
    convert_to_stored_lobby_state,
)
from nucleum_game.match.lan.session_factory import create_game_config, create_peer
from nucleum_game.seats import parse_seats
from nucleum_game.storage.saves import SavedGame
from nucleum_game.storage.saves.lan_state import LanSaveState
from tools.random_games import play_random_moves

GAME_SETUPS: Final = (
    ("nucleum", "human,human,human,human"),
    ("nucleum", "human,baron"),
    ("powergrid", "human,human,human,human,human,human"),
    ("powergrid", "human,human"),
)


@cache
def _play_full_game(setup: tuple[str, str]) -> SavedGame:
    saved_game = SavedGame.create_new_game(setup[0], parse_seats(setup[1]), {}, 1)
    play_random_moves(saved_game, Random(1), 20_000)
    return saved_game


def sample_game(rng: Random, max_moves: int | None = None) -> SavedGame:
    """Return a game from `GAME_SETUPS`, rewound to a random move within the first `max_moves`."""
    saved_game = _play_full_game(rng.choice(GAME_SETUPS)).copy()
    saved_game.game_log.truncate_moves(
        rng.randrange(min(max_moves or saved_game.move_count, saved_game.move_count) + 1)
    )
    return saved_game


def convert_to_lan_save(saved_game: SavedGame) -> SavedGame:
    """Return a `SavedGame` that shares the log of `saved_game` and adds a synthetic LAN
    host state.
    """
    game_log = saved_game.game_log
    public_keys = [f"{seat + 1:064x}" for seat in range(len(saved_game.seats))]
    assignments = [
        SeatAssignment(seat.name, seat.colour, seat.kind, public_key if seat.is_human else "")
        for seat, public_key in zip(saved_game.seats, public_keys, strict=True)
    ]
    seating = replace(
        replace_assignments(Seating(tuple(assignments), public_keys[0]), assignments),
        shows_clocks=True,
    )
    log = ReplicatedLog.from_game_log(create_game_config(game_log.game.NAME), game_log)
    log.append_entry(SeatingEntry(seating, 1))
    members = tuple(
        Member("Ada", public_key, (Address("127.0.0.1", 1),)) for public_key in seating.voters
    )
    lobby_state = LobbyState("playing", "KRAFT", seating, game_log.options, members)
    lan_state = LanSaveState(
        public_keys[0],
        1,
        convert_to_stored_lobby_state(lobby_state),
        convert_to_stored_entries(log.entries),
    )
    return SavedGame(
        saved_game.id, saved_game.seats, saved_game.seed, game_log, lan_state=lan_state
    )


def restore_peer(saved_game: SavedGame) -> Peer:
    """Return a peer without a transport, restored from the LAN state of `saved_game`."""
    credential = acquire_credential(saved_game.id, "")
    credential.release()
    game_name = saved_game.game_log.game.NAME
    return create_peer(game_name, saved_game.id, credential, SeatRequest(""), saved_game)
