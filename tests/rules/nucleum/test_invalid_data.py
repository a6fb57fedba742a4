"""Tests that corrupt states, moves and component sets raise `BadData` or remain playable.

NUCLEUM_TEST_MUTATIONS sets the number of seeded mutations.
"""

import os
import random
from functools import cache

import msgpack
import pytest

from rules import CHANCE, BadData, Dealer, IllegalMove, nucleum
from rules.nucleum import invariants
from tests.rules.nucleum.test_api import SAMPLE_MOVES
from tests.support.nucleum_positions import (
    PositionBuilder,
    begin_action,
    list_legal_moves,
    play_moves,
)

MUTATION_COUNT = int(os.environ.get("NUCLEUM_TEST_MUTATIONS", "1000"))
EDGE_CASE_VALUES = [
    None,
    True,
    False,
    -1,
    0,
    1,
    2,
    3,
    7,
    20,
    200,
    201,
    10**9,
    10**30,
    1.5,
    float("nan"),
    "",
    "x",
    "\ud800",
    "Directive",
    b"x",
    [],
    {},
    [[]],
    {1: 2},
    {(1,): 2},
]
MALFORMED_INPUTS = [
    None,
    3,
    "x",
    b"x",
    [],
    {},
    {1: 2},
    object(),
    {"move": object()},
    {"game": "\ud800"},
]


def copy_via_msgpack(data):
    return msgpack.unpackb(msgpack.packb(data))


def iter_entries(node):
    """Yield (container, key) for every value nested in `node`."""
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from iter_entries(node[key])


def mutate_data(data, rng):
    """Return a copy of `data` with one entry deleted, duplicated, renamed or changed.

    A changed entry gets a nearby or boundary integer, another value of its type, or one of
    `EDGE_CASE_VALUES`.
    """
    data = copy_via_msgpack(data)
    section = data.get(rng.choice(list(data)))
    uses_section = isinstance(section, dict | list) and section and rng.random() < 0.8
    all_entries = list(iter_entries(data))
    node, key = rng.choice(list(iter_entries(section)) if uses_section else all_entries)
    same_type_values = [
        container[entry_key]
        for container, entry_key in all_entries
        if type(container[entry_key]) is type(node[key])
    ]
    match rng.randrange(6):
        case 0:
            del node[key]
        case 1 if isinstance(node, list):
            node.insert(rng.randrange(len(node)), node[key])
        case 1:
            node[
                rng.choice(
                    [entry_key for _, entry_key in all_entries if isinstance(entry_key, str)]
                )
            ] = node.pop(key)
        case 2 | 3 if type(node[key]) is int:
            node[key] = rng.choice([node[key] - 1, node[key] + 1, 0, 20, 200])
        case 2 | 3 | 4:
            node[key] = copy_via_msgpack(rng.choice(same_type_values))
        case _:
            node[key] = rng.choice(EDGE_CASE_VALUES)
    return data


def play_random_moves(state, rng, max_moves, check_interval):
    """Play up to `max_moves` random moves.

    Checks the invariants and a save round trip every `check_interval` moves and at the end of the
    game.
    """
    for move_index in range(max_moves):
        legal_moves = state.legal_moves()
        assert bool(legal_moves) != state.is_over
        assert len(set(map(str, legal_moves))) == len(legal_moves)
        if move_index % check_interval == 0 or state.is_over:
            assert list(invariants.find_violations(state)) == []
            assert state.winners()
            assert nucleum.from_data(copy_via_msgpack(state.to_data())).digest() == state.digest()
        if state.is_over:
            return
        state.apply(Dealer(1).draw(state) if state.decider == CHANCE else rng.choice(legal_moves))


@cache
def collect_sample_states():
    """Return serialized states from random games: one per player count and top task type, plus each
    final state.
    """
    states = {}
    for player_count in (2, 3, 4):
        state, rng = nucleum.new_game(player_count), random.Random(player_count)
        while not state.is_over:
            states[player_count, type(state.tasks[-1])] = state.copy()
            state.apply(rng.choice(state.legal_moves()))
        states[player_count, None] = state
    return [state.to_data() for state in states.values()]


def test_mutated_state_is_rejected_or_playable():
    accepted_count = 0
    for seed in range(MUTATION_COUNT):
        rng = random.Random(seed)
        data = rng.choice(collect_sample_states())
        if seed % 4 == 0:
            foreign_task = rng.choice(
                rng.choice(
                    [sample["pending"] for sample in collect_sample_states() if sample["pending"]]
                )
            )
            data = copy_via_msgpack(data)
            data["pending"].insert(rng.choice([0, 0, 1, -1]), foreign_task)
        else:
            data = mutate_data(data, rng)
        try:
            state = nucleum.from_data(data)
        except BadData:
            continue
        accepted_count += 1
        play_random_moves(state, rng, max_moves=40, check_interval=13)
    assert MUTATION_COUNT // 20 < accepted_count < MUTATION_COUNT // 2


def test_mutated_component_set_is_rejected_or_playable():
    accepted_count = 0
    for seed in range(MUTATION_COUNT // 10):
        rng = random.Random(seed)
        components = mutate_data(nucleum.standard_components(), rng)
        try:
            state = nucleum.new_game(2 + seed % 3, components=components)
        except BadData:
            continue
        accepted_count += 1
        play_random_moves(state, rng, max_moves=400, check_interval=133)
    assert MUTATION_COUNT // 200 < accepted_count < MUTATION_COUNT // 10


def test_mutated_move_is_rejected_or_well_formed():
    state, rejected_count = PositionBuilder().build_state(), 0
    for seed in range(MUTATION_COUNT):
        rng = random.Random(seed)
        try:
            move = nucleum.decode_move(
                mutate_data(nucleum.encode_move(rng.choice(SAMPLE_MOVES)), rng)
            )
        except BadData:
            rejected_count += 1
            continue
        assert str(move)
        assert nucleum.decode_move(copy_via_msgpack(nucleum.encode_move(move))) == move
        if move not in state.legal_moves():
            with pytest.raises(IllegalMove):
                state.apply(move)
    assert rejected_count > MUTATION_COUNT // 4


@pytest.mark.parametrize("data", MALFORMED_INPUTS)
def test_decoders_reject_malformed_input(data):
    for decode in (nucleum.from_data, nucleum.decode_move, nucleum.from_options):
        with pytest.raises(BadData):
            decode(data)
    with pytest.raises(BadData):
        nucleum.new_game(2, components={"boards": data})


def test_from_data_rejects_cyclic_data():
    data = {}
    data["players"] = data
    with pytest.raises(BadData):
        nucleum.from_data(data)


@pytest.mark.parametrize("player_count", [0, 1, 5, True, "2", 2.0, None, [2]])
def test_new_game_rejects_invalid_player_count(player_count):
    with pytest.raises(BadData, match="2 to 4 players"):
        nucleum.new_game(player_count)


def copy_with_value(data, path, value):
    """Return a copy of `data` with `value` at `path`, such as "players/0/vp".

    A final "+" appends to a list.
    """
    data = node = copy_via_msgpack(data)
    *parent_keys, last_key = path.split("/")
    for key in parent_keys:
        node = node[int(key) if isinstance(node, list) else key]
    if last_key == "+":
        node.append(value)
    else:
        node[int(last_key) if isinstance(node, list) else last_key] = value
    return data


def create_fuel_selection_state():
    builder = (
        PositionBuilder()
        .add_piece(0, "residence 1", "Riesa 1")
        .add_piece(0, "mine 1", "Brüx mine 1")
    )
    state = begin_action(builder.build_state(), "SA4", "energize")
    play_moves(state, "aim at Riesa 1", "use the plant in Riesa")
    return state


@pytest.mark.parametrize(
    ("path", "value", "message_pattern"),
    [
        ("schema", 2, "schema"),
        ("players/0/thaler", -1, "thaler"),
        ("players/0/workers", 19, "more workers"),
        ("players/0/uranium", [4, 0, 0, 0], "no mine holds"),
        ("players/0/uranium", [0], "number of mines"),
        ("players/0/income/vp_income", 16, "off its track"),
        ("players/0/markers", [3, 4], "one tier"),
        ("players/0/markers", [0], "Recharges made"),
        ("players/0/technologies", ["B1"], "another Experiment"),
        ("players/0/hand/+", "T01", "T01 is in 2 places"),
        ("players/1/experiment", "A", "same Experiment"),
        ("players/0/contracts/+", None, "number of slots"),
        ("players/0/played", [], "SA4 is in 0 places"),
        ("market/+", None, "number of spaces"),
        ("milestone_tiles/+", "x", "one tile"),
        ("milestone_tiles/0", "factories", "milestones deck"),
        ("nucleums/+", "Riesa", "cannot take one"),
        ("coal_sold/Ruhr", 13, "wagons"),
        ("pieces/Riesa 2", {"piece": "residence 2", "owner": 0}, "cannot stand"),
        ("pieces/Riesa 3", {"piece": "residence 1", "owner": 0}, "twice"),
        ("pieces/Riesa 3", {"piece": "residence 2"}, "kind of owner"),
        ("pieces/Brüx mine 1/energized", True, "other than a building"),
        ("pieces/Atlantis 1", {"piece": "N01"}, "Atlantis"),
        ("railways/Leipzig-Riesa 2", {"owner": 0, "tile": "T20"}, "touches nothing"),
        ("railways/Leipzig-Riesa 1", {"owner": 0, "tile": "Directive"}, "is a railway"),
        ("conditions", [{"condition": "vp", "seat": 0}] * 2, "met twice"),
        ("turn", 3, "not at the table"),
        ("last_round", 2, "last round"),
        ("round", 0, "before the setup"),
        ("pending", [], "order"),
        ("pending/+", {"task": "NextTurn"}, "order"),
        ("pending/0/site", "Brüx mine 1", "GatherFuel"),
        ("pending/0/plant", "Zittau", "GatherFuel"),
        ("pending/0/fuel/coal", [0], "GatherFuel"),
        ("pending/0/fuel/coal", [0, 5], "GatherFuel"),
        ("pending/0/fuel/coal", [2, 0], "GatherFuel"),
        ("pending/0/fuel/rented", [1], "GatherFuel"),
        ("pending/1/offers/+", {"move": "Use", "action": "paid_income", "source": "SA4", "end": 1},
         "Actions"),
    ],
)  # fmt: skip
def test_from_data_reports_cause_of_invalid_state(path, value, message_pattern):
    with pytest.raises(BadData, match=message_pattern):
        nucleum.from_data(copy_with_value(create_fuel_selection_state().to_data(), path, value))


def test_last_round_beyond_next_round_is_rejected():
    with pytest.raises(BadData, match="neither this one nor the next"):
        PositionBuilder().add_end_conditions("vp", "tiles").build_state(last_round=3)


def test_seat_without_experiment_is_rejected():
    with pytest.raises(BadData, match="no Experiment"):
        PositionBuilder(3, "AB").build_state()


def test_directive_in_other_players_hand_is_rejected():
    data = PositionBuilder().build_state().to_data()
    data["players"][0]["hand"].append(data["players"][1]["hand"].pop())
    with pytest.raises(BadData, match="exactly one Special Directive"):
        nucleum.from_data(data)


def test_duplicate_draw_for_one_offer_slot_is_rejected():
    state = begin_action(PositionBuilder().build_state(), "SA2", "contract")
    play_moves(state, "take C05 into slot 1")
    data = state.to_data()
    data["pending"].insert(0, data["pending"][0])
    with pytest.raises(BadData, match="two contracts"):
        nucleum.from_data(data)


@pytest.mark.parametrize(
    ("builder", "message_pattern"),
    [
        (
            PositionBuilder().set_side_board(offer=["C40", "C05", "C18", "C19"]),
            "neither silver nor gold",
        ),
        (PositionBuilder().set_side_board(purple=["C07"]), "not purple"),
        (PositionBuilder().set_side_board(market=["T01", None, "T02", "T03", "T04"]), "gap"),
    ],
)
def test_invalid_side_board_layout_is_rejected(builder, message_pattern):
    with pytest.raises(BadData, match=message_pattern):
        builder.build_state()


@pytest.mark.parametrize(
    ("path", "value", "message_pattern"),
    [
        ("boards/start/thaler", 10**9, "thaler"),
        ("boards/start/workers", 19, "more workers"),
        ("boards/costs/coal", [3, 2, 1], "must not fall"),
        ("boards/income/reach/+", 14, "income reach"),
        ("boards/income/vp/vp/+", 22, "differ in length"),
        ("boards/milestones/tiers/0/spaces/+", 23, "exactly one segment"),
        ("boards/milestones/tiles", [{"count": "mines", "per": 1}], "fewer milestone tiles"),
        ("boards/ending/conditions", {"2": 3}, "end conditions for 3"),
        ("boards/market/advanced_tiles/4", 31, "above 30"),
        ("boards/market/prices", [1] * 20, "too few base tiles"),
        ("boards/market/contract_offer", ["gold"] * 16, "too few contracts"),
        ("boards/nucleum_bonus/plants", {}, "no Nucleum bonus"),
        ("boards/neutral/buildings/0/id", "factory 1", "factory 1 is listed twice"),
        ("tiles/base/0/id", "T02", "T02 is listed twice"),
        ("tiles/base/0/id", "Directive", "Directive is listed twice"),
        ("tiles/base/0/id", "A3", "A3 is listed twice"),
        ("tiles/colours/white", [], "neither coloured nor wild"),
        ("tiles/colours/white/+", "develop", "develop is listed twice"),
        (
            "contracts/initial",
            [{"id": "C01", "count": "mines", "at_least": 1, "reward": {}}],
            "fewer initial contracts",
        ),
        ("tiles/starting", {}, "no starting tiles"),
        ("experiments/experiments", {}, "fewer Experiments"),
        ("experiments/effects", {}, "undefined effect"),
        ("experiments/levels/+", 3, "each level"),
        ("experiments/goal_vp/+", 30, "goal step"),
        ("experiments/experiments/A/technologies/0", "special_tiles_now", "special tiles"),
        ("setup/cards/0/nucleum", "Riesa", "cannot take one"),
        ("map-small/players", [3], "exactly one map"),
        ("map-small/links/0/between", ["Leipzig", "Atlantis"], "Atlantis"),
        ("map-small/links/0/between", ["Leipzig", "Leipzig"], "to itself"),
        ("map-small/coal/0/wagons", {}, "wagons"),
        ("map-small/cities/0/mines", [{"kinds": ["factory"]}], "kind of building"),
        ("map-small/cities/0/sites/0/rubble_with_three", True, "rubble_with_three"),
        ("map-small/cities/0/sites", [{}] * 200, "sites"),
    ],
)
def test_new_game_reports_cause_of_inconsistent_component_set(path, value, message_pattern):
    with pytest.raises(BadData, match=message_pattern):
        nucleum.new_game(2, components=copy_with_value(nucleum.standard_components(), path, value))


def test_game_with_recursive_rewards_terminates():
    components = copy_via_msgpack(nucleum.standard_components())
    large_reward = {
        "technology": 3,
        "free_tile": 20,
        "uranium": 9,
        "any_income": 9,
        "vp_income": 200,
    }
    for node, key in list(iter_entries(components)):
        if key in ("reward", "pair"):
            node[key] = large_reward
    for effect in components["experiments"]["effects"].values():
        effect["reward"] = large_reward
    state = nucleum.new_game(3, components=components)
    play_random_moves(state, random.Random(1), max_moves=20_000, check_interval=50)
    assert state.is_over


def test_state_with_200_coal_round_trips():
    state = nucleum.from_data(
        copy_with_value(create_fuel_selection_state().to_data(), "players/0/thaler", 1000)
    )
    play_moves(state, *["add coal from Silesia"] * 200)
    assert list_legal_moves(nucleum.from_data(state.to_data())) == ["switch on"]
