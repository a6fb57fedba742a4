"""Tests of complete seeded games, checked after every move.

NUCLEUM_TEST_GAMES sets the game count. `pytest -s` prints which moves, tasks and events occurred.
"""

import os
import random
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path

import msgpack
import pytest

from nucleum_game.bots import nucleum as nucleum_bot
from nucleum_game.bots import random_bot
from rules import CHANCE, Dealer, nucleum
from rules.nucleum import events, tasks
from tests.support import nucleum_reference
from tests.support.nucleum_positions import count_resources

GAME_COUNT = int(os.environ.get("NUCLEUM_TEST_GAMES", "6"))
BOTS = {"random": random_bot.choose_moves, "easy": nucleum_bot.choose_moves}
MAX_MOVES = 20_000


def list_seat_kinds(seed):
    """Return the bot kind of each seat.

    Nine consecutive seeds cover every player count with easy, random and mixed seats.
    """
    kinds = [["easy"], ["random"], ["easy", "random"]][seed // 3 % 3]
    return [kinds[(seed + seat) % len(kinds)] for seat in range(2 + seed % 3)]


def create_game(seed):
    return nucleum.new_game(len(list_seat_kinds(seed)), first_game=seed % 2 == 1)


def generate_moves(state, seed):
    """Yield the moves of a game. The caller must apply each to `state` before the next."""
    seats, dealer, rng = list_seat_kinds(seed), Dealer(seed), random.Random(seed)
    while not state.is_over:
        if state.decider == CHANCE:
            yield dealer.draw(state)
        else:
            yield from BOTS[seats[state.decider]](state.copy(), rng)


def round_trip_msgpack(data):
    return msgpack.unpackb(msgpack.packb(data))


def assert_pieces_conserved(state, data):
    players, placed_pieces = data["players"], data["pieces"].values()
    owned_pieces = [(piece.get("owner"), piece["piece"]) for piece in placed_pieces]
    assert len(set(owned_pieces)) == len(owned_pieces)
    for seat, player in enumerate(players):
        assert min(count_resources(state, seat).values()) >= 0
        railway_count = sum(railway["owner"] == seat for railway in data["railways"].values())
        assert player["workers"] + railway_count <= 18
    if not state.round:
        return
    decks, player_count = data["decks"], len(players)
    tile_count = len(data["railways"]) + sum(map(bool, data["market"]))
    tile_count += sum(
        len(stored_player["hand"] + stored_player["played"])
        - 2 * ("B7" in stored_player["technologies"])
        for stored_player in players
    )
    assert (
        tile_count + decks["base"]["left"] + decks["advanced"]["left"]
        == {2: 40, 3: 50, 4: 65}[player_count]
    )
    held_contracts = [
        contract
        for stored_player in players
        for contract in stored_player["contracts"] + stored_player["fulfilled"]
    ]
    contract_count = sum(map(bool, held_contracts + data["offer"] + data["purple"]))
    assert (
        contract_count + decks["silver"]["left"] + decks["gold"]["left"]
        == {2: 21, 3: 27, 4: 35}[player_count]
    )
    unplaced_nucleum_count = sum(isinstance(task, tasks.PickNucleumPlant) for task in state.tasks)
    assert len(data["nucleums"]) + sum(data["waiting_nucleums"]) + unplaced_nucleum_count == 4


def assert_caches_equal(state, expected):
    state_caches, player_caches = expected
    for holder, fields in zip((state, *state.players), (state_caches, *player_caches), strict=True):
        assert {name: getattr(holder, name) for name in fields} == fields


def assert_states_equal(state, copies):
    digest, moves = state.digest(), state.legal_moves()
    for state_copy in copies:
        assert (state_copy.digest(), state_copy.legal_moves(), state_copy.decider) == (
            digest,
            moves,
            state.decider,
        )


def play_checked_game(seed, counts):
    state, replayed_state = create_game(seed), create_game(seed)
    expected_resources = [count_resources(state, seat) for seat in range(len(state.players))]
    reloaded_state, built_pieces, layout, expected = create_game(seed), set(), None, None
    for move_index, move in enumerate(generate_moves(state, seed)):
        assert move_index < MAX_MOVES
        counts["move", type(move).__name__] += 1
        counts["task", type(state.tasks[-1]).__name__] += 1
        previous_state, digest = state.copy(), state.digest()
        move_events = state.apply(move)
        assert previous_state.digest() == digest
        decoded = nucleum.decode_move(round_trip_msgpack(nucleum.encode_move(move)))
        assert replayed_state.apply(decoded) == reloaded_state.apply(move) == move_events

        data = round_trip_msgpack(state.to_data())
        advanced_state, reloaded_state = (
            reloaded_state,
            nucleum.from_data(data),
        )  # Also checks `invariants`.
        assert_states_equal(state, [state.copy(), reloaded_state, advanced_state, replayed_state])
        legal_moves = state.legal_moves()
        assert bool(legal_moves) != state.is_over
        assert len(set(map(str, legal_moves))) == len(legal_moves)
        assert_pieces_conserved(state, data)

        # The slow reference implementation depends only on these fields, which most moves leave
        # unchanged.
        current_layout = [data[name] for name in ("pieces", "railways", "rubble")]
        current_layout += [player["technologies"] for player in data["players"]]
        if current_layout != layout:
            layout, expected = current_layout, nucleum_reference.compute_caches(state, data)
        assert_caches_equal(state, expected)
        assert_caches_equal(reloaded_state, expected)

        for event in move_events:
            match event:
                case events.Changed(seat, resource, amount):
                    expected_resources[seat][resource] += amount
                case events.Built(seat, piece, site):
                    built_pieces.add((seat, piece, site))
                case events.NeutralBuilt(piece, site):
                    built_pieces.add((None, piece, site))
                case events.Unlocked(_, name) | events.ContractFulfilled(_, name):
                    counts[type(event).__name__, name] += 1
                case events.ConditionMet(_, condition):
                    counts["condition", condition] += 1
        assert expected_resources == [
            count_resources(state, seat) for seat in range(len(expected_resources))
        ]
        assert built_pieces == {
            (stored_piece.get("owner"), stored_piece["piece"], site_id)
            for site_id, stored_piece in data["pieces"].items()
        }
    assert state.scores() == replayed_state.scores() == reloaded_state.scores()
    counts["games", "+".join(list_seat_kinds(seed))] += 1


@pytest.fixture(scope="module")
def coverage_counts():
    all_counts = Counter()
    yield all_counts
    for kind in sorted({kind for kind, _ in all_counts}):
        counts = {
            name: count
            for (entry_kind, name), count in sorted(all_counts.items())
            if entry_kind == kind
        }
        print(f"\n{kind}: {len(counts)} kinds, {sum(counts.values())} in all: {counts}")


@pytest.mark.parametrize("seed", range(GAME_COUNT))
def test_invariants_and_pitfalls_3_6_and_9_hold_after_every_move(seed, coverage_counts):
    play_checked_game(seed, coverage_counts)


def hash_game(seed):
    """Return the SHA-256 of every digest and list of legal moves in the game for `seed`."""
    state, hasher = create_game(seed), sha256()
    for move in generate_moves(state, seed):
        state.apply(move)
        hasher.update(" ".join([state.digest(), *map(str, state.legal_moves())]).encode())
    return hasher.hexdigest()


def test_pitfall_8_game_is_independent_of_hash_seed():
    def hash_in_subprocess(hash_seed):
        code = f"from {__name__} import hash_game; print(hash_game(7))"
        return subprocess.check_output(
            [sys.executable, "-c", code],
            cwd=Path(__file__).parents[3],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            text=True,
        ).strip()

    assert hash_in_subprocess("1") == hash_in_subprocess("2") == hash_game(7)
