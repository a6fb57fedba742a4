"""Tests of the consistency of the advice functions with the legal moves, in states from seeded
games.
"""

from functools import cache
from random import Random

import pytest

from nucleum_game.bots.nucleum import choose_moves
from rules import CHANCE, Dealer, nucleum
from rules.bitmasks import iter_members
from rules.nucleum import moves, scoring, tasks
from rules.nucleum.advice import building, forecast, plans, railways, side_board
from rules.nucleum.energize import get_unenergized_sites


@cache
def collect_game_states(player_count, seed):
    """Return every state of a seeded game in which a player decides, then the final state."""
    state, dealer, rng, states = nucleum.new_game(player_count), Dealer(seed), Random(seed), []
    while not state.is_over:
        if state.decider == CHANCE:
            state.apply(dealer.draw(state))
            continue
        for move in (
            choose_moves(state, rng) if rng.random() < 0.9 else [rng.choice(state.legal_moves())]
        ):
            states.append(state.copy())
            state.apply(move)
    return [*states, state]


SEEDED_GAMES = [(2, 1), (3, 2), (4, 3)]
FOR_EACH_GAME = pytest.mark.parametrize(("player_count", "seed"), SEEDED_GAMES)


def apply_moves_to_copy(state, *moves_to_apply):
    state = state.copy()
    for move in moves_to_apply:
        state.apply(move)
    return state


def enumerate_move_batches(state, prefix, depth):
    """Return every legal extension of `prefix` by `depth` moves, excluding conversions."""
    if not depth:
        return {prefix}
    legal_moves = apply_moves_to_copy(state, *prefix).legal_moves()
    next_moves = [
        move
        for move in legal_moves
        if not isinstance(move, moves.ConvertUranium | moves.ConvertWorker)
    ]
    return {
        batch
        for move in next_moves
        for batch in enumerate_move_batches(state, (*prefix, move), depth - 1)
    }


def assert_quotes_match_rules(state, quotes, legal_batches):
    """Assert that the moves of the enabled, conversion-free `quotes` equal `legal_batches`.

    Also apply every seventh enabled quote to a copy of `state`, and assert its Thaler and worker
    costs.
    """
    enabled_quotes = [quote for quote in quotes if not quote.disabled_reason]
    assert {quote.moves for quote in enabled_quotes if not quote.conversions} == legal_batches
    for quote in enabled_quotes[::7]:
        state_copy = apply_moves_to_copy(state, *quote.moves[:-1])
        events = state_copy.apply(quote.moves[-1])
        costs = [
            event
            for event in events
            if getattr(event, "amount", 0) < 0 and event.seat == state.decider
        ]
        assert -sum(event.amount for event in costs if event.resource == "thaler") == quote.thaler
        assert -sum(event.amount for event in costs if event.resource == "workers") == quote.workers


@FOR_EACH_GAME
def test_action_quotes_equal_legal_move_batches(player_count, seed):
    for state in collect_game_states(player_count, seed)[:-1]:
        task, seat, component_index = state.tasks[-1], state.decider, state.component_index
        for use in task.offers if isinstance(task, tasks.Actions) else ():
            is_legal = use in state.legal_moves()
            best_quote = side_board.quote_action(state, seat, use)
            assert is_legal == (not best_quote.disabled_reason and not best_quote.conversions), (
                state,
                use,
            )
            if use.action in ("urbanize", "industrialize"):
                pieces = (
                    component_index.buildings
                    if use.action == "urbanize"
                    else component_index.industry
                )
                quotes = [
                    building.quote_build(state, seat, piece, site, use)
                    for piece in pieces
                    for site in state.map.sites
                ]
                assert_quotes_match_rules(
                    state, quotes, enumerate_move_batches(state, (use,), 2) if is_legal else set()
                )
            elif use.action == "develop":
                quotes = [
                    side_board.quote_market_tile(state, seat, tile, use)
                    for tile in state.market
                    if tile
                ]
                assert_quotes_match_rules(
                    state, quotes, enumerate_move_batches(state, (use,), 1) if is_legal else set()
                )


@FOR_EACH_GAME
def test_railway_quotes_and_previews_match_applied_moves(player_count, seed):
    turn_states = [
        state
        for state in collect_game_states(player_count, seed)[:-1]
        if isinstance(state.tasks[-1], tasks.Turn)
    ]
    for state in turn_states[::3]:
        seat = state.decider
        for tile in state.players[seat].hand[:2]:
            placements = [(space, turned) for space in state.map.spaces for turned in (False, True)]
            quotes = [
                railways.quote_railway(state, seat, tile, *placement) for placement in placements
            ]
            start_move = moves.StartRailway(tile)
            assert_quotes_match_rules(
                state,
                quotes,
                enumerate_move_batches(state, (start_move,), 1)
                if start_move in state.legal_moves()
                else set(),
            )
            for placement, quote in zip(placements, quotes, strict=True):
                if not quote.disabled_reason:
                    events = apply_moves_to_copy(state, *quote.moves[:-1]).apply(quote.moves[-1])
                    match_events = [event for event in events if type(event).__name__ == "Matched"]
                    assert (
                        railways.preview_railway(state, seat, tile, *placement).matches
                        == match_events
                    )


def search_cheapest_fuel_costs(state):
    """Return the minimum Thaler cost for each amount of uranium, by exhaustive search."""
    costs_by_uranium, visited_tasks, pending_states = {}, set(), [state]
    seat = state.decider
    while pending_states:
        current_state = pending_states.pop()
        task = current_state.tasks[-1]
        if task in visited_tasks:
            continue
        visited_tasks.add(task)
        if moves.ENERGIZE in current_state.legal_moves():
            payments = [
                event
                for event in current_state.copy().apply(moves.ENERGIZE)
                if getattr(event, "amount", 0) < 0
            ]
            cost = -sum(
                event.amount
                for event in payments
                if (event.seat, event.resource) == (seat, "thaler")
            )
            costs_by_uranium[sum(task.fuel.cubes)] = min(
                cost, costs_by_uranium.get(sum(task.fuel.cubes), cost)
            )
        else:
            fuel_move_types = (moves.ChoosePlant, moves.AddCoal, moves.AddUranium)
            pending_states += [
                apply_moves_to_copy(current_state, move)
                for move in current_state.legal_moves()
                if isinstance(move, fuel_move_types)
            ]
    return costs_by_uranium


@FOR_EACH_GAME
def test_planner_finds_minimum_cost_and_minimum_uranium_plans(player_count, seed):
    checked_count = 0
    for state in collect_game_states(player_count, seed)[:-1]:
        seat = state.decider
        for use in [
            move for move in state.legal_moves() if getattr(move, "action", "") == "energize"
        ]:
            for site in iter_members(
                get_unenergized_sites(state, state.players[seat]), state.map.sites
            ):
                planner = plans.EnergizePlanner(state, seat, site, use)
                quotes = [
                    (sum(plan.fuel.cubes), planner.quote_plan(plan))
                    for plan in planner.list_best_plans()
                ]
                for _cubes, quote in quotes:
                    assert (
                        quote.disabled_reason
                        or apply_moves_to_copy(state, *quote.moves).energized & site.bit
                    )
                direct_plans = [
                    (cube_count, q.thaler)
                    for cube_count, q in quotes
                    if not q.disabled_reason and not q.conversions
                ]
                assert bool(direct_plans) == (
                    site.target_move in apply_moves_to_copy(state, use).legal_moves()
                )
                if direct_plans:
                    costs_by_uranium = search_cheapest_fuel_costs(
                        apply_moves_to_copy(state, use, site.target_move)
                    )
                    assert (direct_plans[0][1], direct_plans[-1][0]) == (
                        min(costs_by_uranium.values()),
                        min(costs_by_uranium),
                    )
                    checked_count += 1
    assert checked_count > 5


def test_contract_reported_impossible_is_never_satisfied_later():
    assert (
        sum(len(collect_impossible_contracts(*game_parameters)) for game_parameters in SEEDED_GAMES)
        > 0
    )


def collect_impossible_contracts(player_count, seed):
    impossible = set()
    for state in collect_game_states(player_count, seed)[::5]:
        for player in state.players:
            for contract in state.component_index.contract:
                progress = forecast.get_contract_progress(state, player, contract)
                if (player.seat, contract) in impossible and state.component_index.contract[
                    contract
                ].count != "fulfilled":
                    assert progress.current < progress.required, contract
                if not progress.is_attainable:
                    impossible.add((player.seat, contract))
    return impossible


@FOR_EACH_GAME
def test_forecast_at_last_marker_equals_best_final_score(player_count, seed):
    for state in collect_game_states(player_count, seed)[:-1]:
        if isinstance(state.tasks[-1], tasks.PickLastMilestone):
            seat = state.decider
            best_score = max(
                apply_moves_to_copy(state, move).scores()[seat] for move in state.legal_moves()
            )
            assert scoring.forecast_score(state, state.players[seat]).total == best_score
    final_state = collect_game_states(player_count, seed)[-1]
    assert [
        scoring.forecast_score(final_state, player).total for player in final_state.players
    ] == final_state.scores()
