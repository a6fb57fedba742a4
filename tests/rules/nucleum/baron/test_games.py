"""Tests of complete seeded solo games.

NUCLEUM_TEST_SOLO_GAMES sets the game count. `pytest -s` prints how often each reason occurred.
"""

import os
import random
from collections import Counter, defaultdict

import msgpack
import pytest

from nucleum_game.bots import nucleum as nucleum_bot
from nucleum_game.bots import random_bot
from rules import CHANCE, BadData, Dealer, nucleum
from rules.nucleum import events, invariants, tasks
from tests.rules.nucleum.test_games import assert_caches_equal
from tests.support import nucleum_reference
from tests.support.nucleum_positions import count_resources, play_moves
from tests.support.solo_positions import ENERGIZE, SoloPositionBuilder

GAME_COUNT = int(os.environ.get("NUCLEUM_TEST_SOLO_GAMES", "8"))
EXPLAINED_EVENT_TYPES = (
    events.DieRolled, events.TileUsed, events.RailwayLaid, events.Built, events.TileTaken,
    events.ContractTaken, events.Energized, events.ThalerTaken, events.ActionsLost,
    events.Recharged, events.MarkerPlaced, events.LastTurnBegan,
)  # fmt: skip


def generate_moves(state, seed, bot, bot_seed=0):
    dealer, rng = Dealer(seed), random.Random(seed + bot_seed)
    while not state.is_over:
        assert state.decider in (CHANCE, 0)
        yield from [dealer.draw(state)] if state.decider == CHANCE else bot(state.copy(), rng)


def round_trip_state(state):
    return nucleum.from_data(msgpack.unpackb(msgpack.packb(state.to_data())))


@pytest.fixture(scope="module")
def reason_counts():
    counts = Counter()
    yield counts
    print(f"\n{dict(sorted(counts.items()))}")


@pytest.mark.parametrize("seed", range(GAME_COUNT))
def test_invariants_hold_and_reloaded_game_stays_identical(seed, reason_counts):
    challenge_names = nucleum.new_game(2).component_index.challenges
    challenges = random.Random(seed).sample(challenge_names, seed % 11 * (seed % 3 == 0))
    state = nucleum.new_game(1, barons=1 + seed % 2, challenges=challenges)
    bot = nucleum_bot.choose_moves if seed % 100 < 2 else random_bot.choose_moves
    checks_every_move = (
        seed % 100 < 8
    )  # Other seeds check the invariants only after the Baron acts.
    expected_resources = [count_resources(state, player.seat) for player in state.players]
    for move in generate_moves(state, seed, bot):
        reloaded_state = (
            round_trip_state(state) if checks_every_move and state.decider == CHANCE else None
        )
        move_events = state.apply(move)
        if reloaded_state:
            assert (reloaded_state.apply(move), reloaded_state.legal_moves()) == (
                move_events,
                state.legal_moves(),
            )
        if checks_every_move or any(isinstance(event, events.Reasoned) for event in move_events):
            assert not list(invariants.find_violations(state))
        action_events = [event for event in move_events if not isinstance(event, events.Changed)]
        for event, next_event in zip(action_events, [*action_events[1:], None], strict=False):
            if isinstance(event, EXPLAINED_EVENT_TYPES) and event.seat:
                assert next_event.reasons, event
                reason_counts.update(reason.why for reason in next_event.reasons)
                is_forced_recharge = (
                    isinstance(event, events.Recharged) and next_event.reasons[0].why == "retry"
                )
                reason_counts["recharged as he could do nothing"] += is_forced_recharge
        for event in move_events:
            if isinstance(event, events.Changed):
                expected_resources[event.seat][event.resource] += event.amount
    assert expected_resources == [count_resources(state, player.seat) for player in state.players]
    assert_caches_equal(state, nucleum_reference.compute_caches(state, state.to_data()))
    assert (round_trip_state(state).scores(), state.round) == (state.scores(), state.last_round)


def test_dealt_experiment_makes_setup_and_decks_independent_of_play():
    def record_draws(bot, bot_seed):
        state, draws_by_deck = (
            nucleum.new_game(1, barons=1, dealt_experiment=True),
            defaultdict(list),
        )
        for move in generate_moves(state, 20270104, bot, bot_seed):
            if state.decider == CHANCE:
                draws_by_deck[state.get_pending_draw()[0]].append(move.item)
            else:
                assert state.round
                draws_by_deck.setdefault("setup digest", [state.digest()])
            state.apply(move)
        return draws_by_deck

    reference_draws, *other_games = (
        record_draws(nucleum_bot.choose_moves, 0),
        *[record_draws(random_bot.choose_moves, bot_seed) for bot_seed in (1, 2)],
    )
    assert reference_draws["experiments"] == ["D", "C"]
    for other_draws in other_games:
        assert other_draws != reference_draws
        for deck in ("setup digest", "base+advanced", "silver", "gold", "logic", "die"):
            common_length = min(len(reference_draws[deck]), len(other_draws[deck]))
            assert reference_draws[deck][:common_length] == other_draws[deck][:common_length] != []


def _create_data_at_logic_card_draw():
    builder = (
        SoloPositionBuilder()
        .force_tile_actions(ENERGIZE)
        .add_lines(0, "Riesa-Dresden")
        .add_piece(None, "N01", "Riesa 2")
    )
    state = builder.add_piece(None, "N02", "Dresden 4").build_turn_end_state()
    play_moves(state, "end turn", "draw 1")
    assert isinstance(state.tasks[-1], tasks.DealLogicCard)
    return msgpack.unpackb(msgpack.packb(state.to_data()))


@pytest.mark.parametrize(
    ("path", "value", "message_pattern"),
    [
        (["solo", "barons"], 2, "one player against one or two"),
        (["solo", "barons"], 0, "one player against one or two"),
        (["solo", "challenges"], ["none"], "no challenge"),
        (["solo", "seen"], ["L01", "L01"], "Logic deck"),
        (["solo", "card"], "L99", "Logic card"),
        (["solo"], None, "impossible"),
        (["players", 1, "achievements"], 1, "never has"),
        (["players", 1, "markers"], [1, 7], "markers"),
        (["players", 1, "face_down"], 1, "too many contracts"),
        (["players", 0, "face_down"], 1, "only a Baron"),
        (["pending", 0, "then", "tile"], "T01", "does not fit"),
        (["pending", 0, "then", "coal"], ["Wales"], "does not fit"),
        (["pending", 0], {"task": "Turn", "seat": 1}, "does not fit"),
        (["pending", 0], {"task": "RollDie", "seat": 0}, "does not fit"),
        (["conditions"], [{"condition": "vp", "seat": 1}], "solo rules"),
    ],
)
def test_from_data_rejects_invalid_solo_state(path, value, message_pattern):
    data = node = _create_data_at_logic_card_draw()
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    with pytest.raises(BadData, match=message_pattern):
        nucleum.from_data(data)
