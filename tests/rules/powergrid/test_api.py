"""Tests of Power Grid's documented public API and its handling of invalid data."""

import copy
from random import Random

import pytest

from rules import CHANCE, BadData, Dealer, GameLog, IllegalMove, UndoBlockReason, powergrid
from rules.powergrid import moves
from rules.powergrid.position_builder import build_state
from tests.support.powergrid_positions import HIGH_MARKET, edit_components, play_random_game

MALFORMED_MOVES = [
    None,
    "pass",
    0,
    True,
    [],
    {},
    moves.Pass,
    moves.Build(["Essen"]),
    moves.Fire(3, "x"),
    moves.Raise(10**5000),
]


@pytest.mark.parametrize(
    "move", [*MALFORMED_MOVES, moves.Offer(7, 7), moves.FINISH], ids=lambda _: ""
)
def test_illegal_move_leaves_state_unchanged(move):
    state = build_state("auction")
    digest = state.digest()
    with pytest.raises(IllegalMove):
        state.apply(move)
    assert state.digest() == digest


def test_player_decision_has_no_odds_or_pending_draw():
    state = build_state("auction")
    assert state.odds() == []
    with pytest.raises(IllegalMove, match="no draw is pending"):
        state.get_pending_draw()


def test_encoded_move_and_digest_are_stable():
    assert powergrid.encode_move(moves.Fire(5, oil=2)) == {"move": "Fire", "plant": 5, "oil": 2}
    *_, (state, _, _) = play_random_game(1)
    assert (state.digest(), state.scores()) == ("9ebf9bc06c760c0d30beb1480c473ce7", [7, 8, 5])


def test_legal_bids_are_capped_for_large_balance():
    state = build_state("auction", money=[10**9], offered=HIGH_MARKET)
    assert state.legal_moves()[-1] == moves.Offer(33, 999)


def test_undo_reverts_every_move_of_unfinished_turn():
    base = build_state("building", offered=HIGH_MARKET).to_data()
    log = GameLog(powergrid, {"players": 3}, base=base)
    log.play_moves([moves.Build("Essen")])
    log.play_moves([moves.Build("Duisburg")])
    assert (len(log.undo_moves()), len(log.undo_moves())) == (1, 1)
    assert (log.state.to_data(), log.undo_block_reason) == (base, UndoBlockReason.NOTHING)


@pytest.mark.parametrize(
    "data",
    [
        None, [], {}, {"move": "Recharge"}, {"move": "Offer", "plant": 3}, {"move": "Pass", "x": 1},
        {"move": "Raise", "bid": "4"}, {"move": "Raise", "bid": 10**30},
        {"move": "Buy", "resource": "gas"},
    ],
)  # fmt: skip
def test_decode_move_rejects_invalid_data(data):
    with pytest.raises(BadData, match="not a Power Grid move"):
        powergrid.decode_move(data)


@pytest.mark.parametrize(
    ("overrides", "message_pattern"),
    [
        ({"game": "nucleum"}, "not a Power Grid position"),
        ({"map": "moon"}, "no map"),
        ({"regions": ["west"]}, "regions cannot be played"),
        ({"order": [0, 1, 1]}, "each seat once"),
        ({"waiting": [5]}, "wrong seats"),
        ({"houses": {"Atlantis": [0]}}, "unknown component ID"),
        ({"houses": {"Essen": [0, 1]}}, "Essen has too many houses"),
        ({"houses": {"Kiel": [0]}}, "Kiel has too many houses"),
        ({"market": [3, 3, 5, 6, 7, 8, 9, 10]}, "in two places"),
        ({"market": []}, "does not fit the Step"),
        ({"stock": {"coal": 25, "oil": 0, "garbage": 0, "uranium": 0}}, "more fuel than the box"),
        ({"fired": [3]}, "out of turn"),
        ({"phase": "over", "waiting": []}, "over too early"),
        ({"auction": {"plant": 3, "bid": 51, "bidders": [1, 0]}}, "cannot be paid"),
        ({"auction": {"plant": 9, "bid": 9, "bidders": [1, 0]}}, "not for sale"),
        ({"scrapping": {"seat": 0, "plant": 3}}, "wrong number of plants"),
    ],
)
def test_from_data_rejects_invalid_state(overrides, message_pattern):
    with pytest.raises(BadData, match=message_pattern):
        powergrid.from_data({**build_state("auction").to_data(), **overrides})


def mutate_data(data, rng, replacements):
    """Return a copy of `data` with one value, at any depth, changed or deleted."""
    data = node = copy.deepcopy(data)
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and rng.random() < 0.9):
            break
        node = node[key]
    if rng.random() < 0.15:
        del node[key]
    elif type(node[key]) is int and rng.random() < 0.8:
        node[key] = rng.choice([0, 1, node[key] - 1, node[key] + 1, node[key] * 2, 30])
    else:
        node[key] = rng.choice(replacements)
    return data


def can_play_to_end(state, rng):
    """Play `state` in place, and return whether it ends within 30,000 moves and survives a
    serialization round trip.

    Every seat builds whenever possible, and otherwise picks one of the first two legal moves.
    """
    dealer = Dealer(1)
    for _ in range(30_000):
        if state.is_over:
            return powergrid.from_data(state.to_data()).digest() == state.digest()
        legal_moves = state.legal_moves()
        move = legal_moves[-1] if state.phase == "building" else rng.choice(legal_moves[:2])
        state.apply(dealer.draw(state) if state.decider == CHANCE else move)
    return False


def test_mutated_state_is_rejected_or_playable_to_end():
    rng, rejected_count = Random(1), 0
    stored_states = [state.to_data() for seed in (1, 2) for state, _, _ in play_random_game(seed)]
    replacements = [
        None,
        -1,
        True,
        "",
        "Essen",
        [],
        [0],
        {},
        "lots",
        "regions",
        "auction",
        "over",
        "building",
    ]
    for _ in range(400):
        try:
            state = powergrid.from_data(mutate_data(rng.choice(stored_states), rng, replacements))
        except BadData:
            rejected_count += 1
        else:
            assert can_play_to_end(state, rng)
    assert 200 < rejected_count < 380


def test_mutated_component_set_is_rejected_or_playable_to_end():
    rng, rejected_count = Random(2), 0
    for index in range(60):
        components = mutate_data(
            powergrid.standard_components(), rng, [None, "", "none", "Essen", "west", []]
        )
        try:
            state = powergrid.new_game(
                2 + index % 5, map=("germany", "usa")[index % 2], components=components
            )
        except BadData:
            rejected_count += 1
        else:
            assert can_play_to_end(state, rng)
    assert 10 < rejected_count < 55


def create_link_remover(city_name):
    def remove_links(data):
        links = data["germany"]["connections"]
        links[:] = [link for link in links if city_name not in (link["a"], link["b"])]

    return remove_links


@pytest.mark.parametrize(
    ("apply_edit", "message_pattern"),
    [
        (lambda data: data["tables"]["players"].pop("4"), "number of players"),
        (lambda data: data["tables"]["players"]["2"].update(end_cities=23), "too few houses"),
        (lambda data: data["tables"]["players"]["2"].update(end_cities=22), "too few cities"),
        (lambda data: data["tables"]["players"]["6"].update(end_cities=19), "too few cities"),
        (lambda data: data["tables"]["players"]["2"].update(regions=7), "regions are connected"),
        (
            lambda data: data["tables"]["players"]["2"].update(plants_removed=34),
            "than the deck holds",
        ),
        (lambda data: data["tables"].update(payment=[0, 22]), "payment"),
        (lambda data: data["tables"].update(top_plant=4), "top plant"),
        (lambda data: data["tables"]["resources"]["oil"].update(start=25), "more oil"),
        (lambda data: data["plants"]["plants"][0].update(number=4), "plant 4 is listed twice"),
        (lambda data: data["plants"]["plants"][0].update(amount=0), "amount"),
        (lambda data: data["usa"]["connections"][0].update(a="Atlantis"), "Atlantis"),
    ],
)
def test_new_game_rejects_unplayable_component_set(apply_edit, message_pattern):
    with pytest.raises(BadData, match=message_pattern):
        powergrid.new_game(2, components=edit_components(apply_edit))


def test_region_with_disconnected_city_is_not_offered():
    state = powergrid.new_game(2, components=edit_components(create_link_remover("Flensburg")))
    while state.decider == CHANCE:
        state.apply(state.legal_moves()[0])
    assert moves.ChooseRegion("northwest") not in state.legal_moves()


def test_state_with_maximum_plant_count_round_trips():
    plants = [
        {"number": number, "fuel": "none", "amount": 0, "cities": 1} for number in range(1, 201)
    ]
    state = powergrid.new_game(
        2, components=edit_components(lambda data: data["plants"].update(plants=plants))
    )
    while state.market:
        state.apply(state.legal_moves()[0])
    assert powergrid.from_data(state.to_data()).deck.drawn > 200


def test_state_stores_edited_component_set():
    state = powergrid.new_game(
        2, components=edit_components(lambda data: data["tables"].update(starting_money=70))
    )
    assert powergrid.from_data(state.to_data()).component_index.tables.starting_money == 70
    assert "components" not in powergrid.new_game(2).to_data()
