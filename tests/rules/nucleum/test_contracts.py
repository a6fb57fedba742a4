"""Tests of taking and fulfilling contracts.

The offer is C05, C06, C18, C19 unless a test uses those.
"""

import pytest

from rules import CHANCE
from tests.support.nucleum_counts import create_builder_with_count
from tests.support.nucleum_positions import (
    PositionBuilder,
    apply_pending_draws,
    begin_action,
    list_energize_moves,
    list_legal_moves,
    play_and_diff_resources,
    play_moves,
)

# Columns: contract id, counted category, required count, technology level, other rewards.
CONTRACT_SPECIFICATIONS = [
    ("C01", "green", 2, 1, {"vp": 2, "thaler": 2}),
    ("C02", "purple", 2, 1, {}),
    ("C03", "white", 2, 1, {}),
    ("C04", "orange", 2, 1, {}),
    ("C05", "laboratories", 2, 0, {"vp": 3, "uranium": 1}),
    ("C06", "tiles", 8, 1, {"workers": 1}),
    ("C07", "achievements", 6, 0, {"vp": 4}),
    ("C08", "railways", 5, 1, {"vp": 2}),
    ("C09", "turbines", 2, 0, {"vp": 2, "workers": 1}),
    ("C10", "energized", 2, 0, {"vp": 2, "thaler": 2}),
    ("C11", "residences", 2, 1, {}),
    ("C12", "factories", 2, 1, {"vp": 2}),
    ("C13", "in Praha", 1, 1, {}),
    ("C14", "network", 4, 1, {"vp": 3}),
    ("C15", "governments", 1, 1, {"vp_income": 2}),
    ("C16", "colours", 2, 0, {"vp": 3, "thaler": 2}),
    ("C17", "mines", 2, 0, {"vp": 2, "thaler": 2}),
    ("C18", "orange", 5, 2, {"vp": 6}),
    ("C19", "green", 5, 2, {"vp": 6, "workers": 2}),
    ("C20", "purple", 5, 2, {"vp": 6}),
    ("C21", "white", 5, 2, {"vp": 6}),
    ("C22", "colours", 3, 0, {"vp": 6}),
    ("C23", "energized", 4, 0, {"vp": 6, "thaler": 3}),
    ("C24", "energized in Praha", 1, 2, {"thaler": 4}),
    ("C25", "railways", 7, 2, {"vp": 6}),
    ("C26", "tiles", 11, 2, {"vp": 5, "workers": 2}),
    ("C27", "achievements", 13, 0, {"vp": 8}),
    ("C28", "residences", 3, 2, {"vp": 3}),
    ("C29", "factories", 3, 2, {"vp": 5}),
    ("C30", "laboratories", 3, 0, {"vp": 5, "uranium": 2}),
    ("C31", "governments", 2, 2, {"vp_income": 2}),
    ("C32", "turbines", 3, 0, {"vp": 5, "workers": 2}),
    ("C33", "mines", 3, 0, {"vp": 6, "thaler": 4}),
    ("C34", "network", 7, 2, {"vp": 6}),
    ("C35", "fulfilled", 5, 2, {"vp": 2}),
    ("C36", "turbines", 4, 3, {"vp": 6}),
    ("C37", "achievements", 17, 3, {"vp": 4}),
    ("C38", "governments", 3, 3, {"vp": 6}),
    ("C39", "mines", 4, 3, {"vp": 6}),
    ("C40", "uranium", 8, 3, {"vp": 6}),
    ("C41", "purple", 6, 3, {"vp": 7}),
    ("C42", "orange", 6, 3, {"vp": 7}),
    ("C43", "green", 6, 3, {"vp": 10}),
    ("C44", "white", 6, 3, {"vp": 7}),
    ("C45", "factories", 4, 3, {"vp": 5}),
    ("C46", "laboratories", 4, 3, {"vp": 7}),
    ("C47", "residences", 4, 3, {"vp": 6}),
    ("C48", "energized", 6, 0, {"vp": 12}),
    ("C49", "fulfilled", 8, 0, {"vp": 12}),
    ("C50", "railways", 9, 0, {"vp": 12}),
]


def create_state_with_contract(builder, contract):
    """Return a state from `builder` in which seat 0 has played SA1 and can access `contract`: as a
    purple contract from C36 on, else in its own slot.
    """
    if contract >= "C36":
        builder.set_side_board(purple=[contract])
    else:
        builder.configure_seat(0, contracts=[contract])
    state = builder.build_state()
    play_moves(state, "play SA1")
    return state


def can_fulfil_contract(builder, contract):
    return f"fulfil {contract}" in list_legal_moves(create_state_with_contract(builder, contract))


@pytest.mark.parametrize(
    ("contract", "category", "required_count", "level", "reward"),
    CONTRACT_SPECIFICATIONS,
    ids=[row[0] for row in CONTRACT_SPECIFICATIONS],
)
def test_contract_requirement_and_reward_match_appendix(
    contract, category, required_count, level, reward
):
    assert not can_fulfil_contract(
        create_builder_with_count(category, required_count - 1), contract
    )
    builder = create_builder_with_count(category, required_count)
    if cubes := reward.get("uranium", 0):
        builder.add_piece(0, "mine 1", "Brüx mine 1")
    state = create_state_with_contract(builder, contract)
    assert (
        play_and_diff_resources(state, f"fulfil {contract}", *["store uranium on mine 1"] * cubes)
        == reward
    )
    if level:
        assert play_and_diff_resources(state, "take VP instead") == {"vp": level}
    assert "end turn" in list_legal_moves(state)
    assert state.players[0].fulfilled[-1] == contract


@pytest.mark.parametrize(("contract", "required_count"), [("C35", 5), ("C49", 8)])
def test_d9_contract_does_not_count_itself(contract, required_count):
    assert not can_fulfil_contract(
        create_builder_with_count("fulfilled", required_count - 1), contract
    )
    assert can_fulfil_contract(create_builder_with_count("fulfilled", required_count), contract)


@pytest.mark.parametrize(("tile", "multiplier"), [("T09", 1), ("T10", 2)])
@pytest.mark.parametrize(
    ("slot", "resource", "amount"),
    [(1, "thaler", 2), (2, "workers", 1), (3, "uranium", 1), (4, "achievements", 2)],
)
def test_a25_slot_reward_is_granted_once_or_doubled(tile, multiplier, slot, resource, amount):
    builder = (
        PositionBuilder()
        .configure_seat(0, hand=[tile], contracts=[])
        .add_piece(0, "mine 1", "Brüx mine 1")
    )
    state = begin_action(builder.build_state(), tile, "contract")
    store_moves = ["store uranium on mine 1"] * (multiplier if slot == 3 else 0)
    assert play_and_diff_resources(state, f"take C18 into slot {slot}", *store_moves) == {
        resource: amount * multiplier
    }
    assert (state.players[0].contracts[slot - 1], state.decider) == ("C18", CHANCE)


def test_a25_only_offered_contracts_and_empty_slots_are_legal():
    state = begin_action(
        PositionBuilder().configure_seat(0, contracts=["C07", None, "C08", "C09"]).build_state(),
        "SA2",
        "contract",
    )
    assert list_legal_moves(state) == [
        f"take {contract} into slot 2" for contract in ("C05", "C06", "C18", "C19")
    ]


@pytest.mark.parametrize(
    "builder",
    [
        PositionBuilder().configure_seat(0, contracts=["C07", "C08", "C09", "C10"]),
        PositionBuilder()
        .set_side_board(offer=[None] * 4)
        .set_deck_sizes(silver=0, gold=0)
        .add_end_conditions("contracts"),
    ],
)
def test_a25_contract_action_requires_empty_slot_and_offer(builder):
    state = builder.build_state()
    play_moves(state, "play SA2")
    assert list_legal_moves(state, "contract") == []


@pytest.mark.parametrize(
    ("contract", "deck_sizes", "expected_deck"),
    [("C05", {}, "silver"), ("C18", {}, "gold"), ("C05", {"silver": 0}, "gold"),
     ("C18", {"gold": 0}, "silver")],
)  # fmt: skip
def test_a25_refill_uses_same_colour_deck_or_falls_back(contract, deck_sizes, expected_deck):
    state = begin_action(
        PositionBuilder().set_deck_sizes(**deck_sizes).build_state(), "SA2", "contract"
    )
    play_moves(state, f"take {contract} into slot 1")
    assert state.get_pending_draw()[0] == expected_deck


def test_a25_offer_slot_stays_empty_when_both_decks_are_empty():
    state = begin_action(
        PositionBuilder()
        .set_deck_sizes(silver=0, gold=0)
        .add_end_conditions("contracts")
        .build_state(),
        "SA2",
        "contract",
    )
    play_moves(state, "take C06 into slot 1")
    assert (state.offer, state.decider) == (("C05", None, "C18", "C19"), 0)


def create_builder_with_fulfillable_contracts():
    return (
        PositionBuilder()
        .configure_seat(0, achievements=17, contracts=["C07", "C27"])
        .set_side_board(purple=["C37"])
    )


def test_a26_fulfilment_is_legal_around_actions_but_not_during_one():
    state, all_fulfilments = (
        create_builder_with_fulfillable_contracts().build_state(),
        ["fulfil C07", "fulfil C27", "fulfil C37"],
    )
    for moves, expected in (
        ([], []),
        (["play SA4"], all_fulfilments),
        (["paid income (SA4b)"], []),
        (["advance vp income"], all_fulfilments),
    ):
        play_moves(state, *moves)
        assert list_legal_moves(state, "fulfil") == expected


def test_a26_fulfilment_is_limited_to_one_per_turn():
    state = create_builder_with_fulfillable_contracts().build_state()
    play_moves(state, "play SA4", "fulfil C07")
    assert list_legal_moves(state) == ["paid income (SA4b)", "end turn"]
    play_moves(state, "end turn", "play SB1", "end turn", "play SC1", "end turn", "play SA1")
    assert list_legal_moves(state, "fulfil") == ["fulfil C27", "fulfil C37"]


def test_a26_purple_contract_needs_no_slot_and_is_fulfilled_once():
    builder = (
        create_builder_with_fulfillable_contracts()
        .configure_seat(0, contracts=["C07", "C08", "C09", "C10"])
        .configure_seat(1, achievements=17)
    )
    state = builder.build_state()
    play_moves(state, "play SA1", "fulfil C37", "take VP instead", "end turn", "play SB1")
    assert (state.purple, list_legal_moves(state, "fulfil")) == ((), [])


def test_a26_fulfilment_is_illegal_on_recharge_railway_or_rival_turn():
    state = (
        create_builder_with_fulfillable_contracts()
        .configure_seat(0, contracts=["C17"])
        .add_piece(0, "mine 1", "Brüx mine 1")
    )
    state = state.add_piece(0, "mine 2", "Brüx mine 2").build_state()
    play_moves(state, "recharge", "place a marker on 0")
    assert list_legal_moves(state) == ["end turn"]

    state = create_builder_with_fulfillable_contracts().build_state()
    play_moves(state, "make SA2 a railway", "lay it on Aussig-Praha 2")
    assert list_legal_moves(state) == ["thaler income (SA2b)", "end turn"]

    state = (
        create_builder_with_fulfillable_contracts()
        .add_railway(0, "Aussig-Praha 1", "SA2")
        .build_state(turn=1)
    )
    play_moves(state, "make SB4 a railway", "lay it on Aussig-Praha 2", "end turn")
    assert list_legal_moves(state) == ["thaler income (SA2b)", "skip"]


def test_a27_fulfilment_spends_no_resources():
    assert play_and_diff_resources(
        create_builder_with_fulfillable_contracts().build_state(), "play SA1", "fulfil C27"
    ) == {"vp": 8}


def test_a27_slot_is_freed_before_reward():
    builder = create_builder_with_count("railways", 7, "CAB").configure_seat(
        0, contracts=["C25", "C07", "C08", "C09"]
    )
    state = builder.build_state()
    play_moves(state, "play SC1", "fulfil C25", "unlock C5", "take tile T03")
    apply_pending_draws(state)
    play_moves(state, "lay it on Karlsbad-Praha 3, turned", "contract (T03a)")
    assert "take C05 into slot 1" in list_legal_moves(state)


def test_a28_level_4_building_counts_as_kind_and_government_but_once():
    def create_builder():
        return PositionBuilder().add_piece(0, "factory 4", "Riesa 2", energized=True)

    assert can_fulfil_contract(create_builder(), "C15")
    assert can_fulfil_contract(create_builder().add_piece(0, "factory 1", "Leipzig 2"), "C12")
    assert not any(
        can_fulfil_contract(create_builder(), contract) for contract in ("C01", "C10", "C12")
    )


@pytest.mark.parametrize("contract", ["C01", "C02", "C03", "C04", "C16"])
def test_a28_praha_has_no_colour(contract):
    builder = (
        PositionBuilder()
        .add_piece(0, "residence 1", "Praha 1")
        .add_piece(0, "factory 1", "Praha 3")
    )
    assert not can_fulfil_contract(builder.add_piece(0, "factory 2", "Riesa 2"), contract)


def test_a28_colour_count_ignores_mines_and_duplicates():
    builder = (
        PositionBuilder()
        .add_piece(0, "factory 1", "Riesa 2")
        .add_piece(0, "factory 2", "Görlitz 2")
    )
    assert not can_fulfil_contract(builder.add_piece(0, "mine 1", "Aussig mine 1"), "C16")


def test_a28_neutral_and_rival_buildings_are_not_counted():
    builder = (
        create_builder_with_count("energized", 1)
        .configure_seat(0, contracts=["C10"])
        .add_piece(None, "N01", "Riesa 3")
    )
    state = builder.add_piece(1, "factory 1", "Riesa 2", energized=True).build_state()
    play_moves(
        begin_action(state, "SA4", "energize"),
        *list_energize_moves("Riesa 3", "Riesa", "Silesia", "Silesia"),
    )
    assert list_legal_moves(state) == ["paid income (SA4b)", "end turn"]


def test_e5_contract_matches_rulebook_example():
    builder = (
        create_builder_with_count("laboratories", 2)
        .add_piece(0, "mine 1", "Brüx mine 1")
        .set_deck_sizes(silver=0)
    )
    state = begin_action(builder.build_state(), "SA2", "contract")
    assert play_and_diff_resources(state, "take C05 into slot 3", "store uranium on mine 1") == {
        "uranium": 1
    }
    play_moves(state, "draw C30")
    assert state.offer == ("C30", "C06", "C18", "C19")
    assert play_and_diff_resources(state, "fulfil C05", "store uranium on mine 1") == {
        "vp": 3,
        "uranium": 1,
    }
    assert state.players[0].contracts[2] is None
