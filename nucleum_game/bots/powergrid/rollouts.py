"""Monte Carlo rollouts, with which the expert compares its options in the endgame."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final

from nucleum_game.bots.powergrid import building, fuel, plants, policy
from nucleum_game.bots.powergrid.parameters import BotParameters
from rules import CHANCE, Dealer
from rules.powergrid import State, auction, power
from rules.powergrid.moves import DROP_OUT, PASS, Move, Offer, Raise

_MAX_PLANT_CANDIDATES: Final = 3
_MAX_ROLLOUT_ROUNDS: Final = 7
"""A rollout that has not ended after this many rounds is evaluated in that state."""
_MIN_ADVANTAGE: Final = 0.08
"""The gain, in wins per game, that a candidate needs to override the heuristic policy."""


def find_best_turn(
    state: State,
    parameters: BotParameters,
    rng: Random,
    rollout_count: int,
    is_budget_exhausted: Callable[[], bool],
) -> list[Move]:
    """Return the candidate turn with the best total over `rollout_count` rollouts, or fewer if
    `is_budget_exhausted()`.

    The heuristic choice gets a bonus of `_MIN_ADVANTAGE` per rollout. All candidates use the same
    dealer seeds, and an interrupted iteration is discarded.
    """
    candidates = _list_candidate_turns(state, parameters, rng)
    totals, completed_count = [0.0] * len(candidates), 0
    while len(candidates) > 1 and completed_count < rollout_count:
        dealer = Dealer(rng.getrandbits(64))
        results = [
            _run_rollout(state, turn_moves, parameters, dealer, rng, is_budget_exhausted)
            for turn_moves in candidates
        ]
        if is_budget_exhausted():
            break
        totals = [total + result for total, result in zip(totals, results, strict=True)]
        completed_count += 1
    totals[0] += _MIN_ADVANTAGE * completed_count
    return candidates[totals.index(max(totals))]


def apply_moves(state: State, moves: Sequence[Move], dealer: Dealer) -> None:
    """Apply `moves` to `state`, and every draw that they trigger."""
    for move in moves:
        state.apply(move)
        while state.decider == CHANCE:
            state.apply(dealer.draw(state))


def simulate_rounds(
    state: State,
    parameters: BotParameters,
    dealer: Dealer,
    rng: Random,
    round_count: int = _MAX_ROLLOUT_ROUNDS,
    is_budget_exhausted: Callable[[], bool] = lambda: False,
) -> None:
    """Advance `state` with `parameters` until `round_count` more rounds begin, the game ends or
    `is_budget_exhausted()`.
    """
    stop_round = state.round + round_count
    while not (state.is_over or state.round >= stop_round or is_budget_exhausted()):
        is_draw = state.decider == CHANCE
        apply_moves(
            state,
            [dealer.draw(state)] if is_draw else policy.plan_turn(state, parameters, rng),
            dealer,
        )


def _list_candidate_turns(state: State, parameters: BotParameters, rng: Random) -> list[list[Move]]:
    """Return the distinct candidate turns, with the heuristic policy's choice first.

    Plants that improve nothing are excluded, since sampling noise could favour them.
    """
    player = state.players[state.decider]
    candidates = [policy.plan_turn(state, parameters, rng)]
    if state.phase == "building":
        build_order, city_count = building.choose_expansion(state, player, parameters)
        cities_to_end = state.terms.end_cities - player.city_count
        counts = (
            city_count - 1,
            city_count + 1,
            cities_to_end - 1,
            cities_to_end,
            len(build_order),
        )
        candidates += [
            building.create_build_moves(build_order, number)
            for number in counts
            if 0 <= number <= len(build_order)
        ]
    elif state.phase == "resources":
        order, remaining_money = fuel.choose_fuel_order(state, player, parameters)
        max_output_order = max(
            fuel.list_fuel_orders(state, player), key=lambda option: (option.output, -option.cost)
        )
        max_fuel = fuel.add_spare_fuel(
            state, player, order, remaining_money, [float("inf")] * len(order.fuel)
        )
        candidates += [
            fuel.create_purchase_moves(tokens)
            for tokens in (order.fuel, max_output_order.fuel, max_fuel)
        ]
    elif state.auction:
        if isinstance(candidates[0][0], Raise):
            candidates.append([DROP_OUT])
        elif bids := auction.get_raise_bids(state.auction, player):
            auctioned_plant = state.component_index.plant[state.auction.plant]
            if plants.PlantEvaluator(state, player, parameters).is_improvement(auctioned_plant):
                candidates.append([Raise(bids[len(bids) // 40])])
    elif state.phase == "auction" and not state.scrapping:
        evaluator = plants.PlantEvaluator(state, player, parameters)
        gains = {
            number: gain
            for number, gain in evaluator.compute_market_gains().items()
            if evaluator.is_improvement(state.component_index.plant[number])
        }
        best_plants = sorted(gains, key=gains.__getitem__, reverse=True)[:_MAX_PLANT_CANDIDATES]
        candidates += [[Offer(number, number)] for number in best_plants]
        candidates += [[PASS]] if PASS in state.legal_moves() else []
    return [list(turn_moves) for turn_moves in dict.fromkeys(map(tuple, candidates))]


def _run_rollout(
    root_state: State,
    turn_moves: list[Move],
    parameters: BotParameters,
    dealer: Dealer,
    rng: Random,
    is_budget_exhausted: Callable[[], bool],
) -> float:
    state, seat = root_state.copy(), root_state.decider
    apply_moves(state, turn_moves, dealer)
    # A raise is only good if the plant is worth that price, so the rollout lets it win.
    while isinstance(turn_moves[0], Raise) and state.auction:
        apply_moves(state, [DROP_OUT], dealer)
    simulate_rounds(state, parameters, dealer, rng, is_budget_exhausted=is_budget_exhausted)
    return score_outcome(state, seat)


def score_outcome(state: State, seat: int) -> float:
    """Return 1 if `seat` leads or ties in `state`, else 0, plus a margin term between
    -0.6 and 0.6.
    """
    ranking_keys = [power.get_ranking_key(state, player) for player in state.players]
    own_key = ranking_keys.pop(seat)
    best_opponent_key = max(ranking_keys)
    margin = (
        own_key.powered - best_opponent_key.powered + (own_key.money - best_opponent_key.money) / 60
    )
    return (own_key >= best_opponent_key) + 0.15 * min(max(margin, -4), 4)
