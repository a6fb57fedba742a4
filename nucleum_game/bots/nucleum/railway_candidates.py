"""Candidate railway placements, ranked by a heuristic estimate."""

from collections.abc import Mapping, Sequence
from heapq import nlargest
from operator import attrgetter
from typing import Final, NamedTuple

from nucleum_game.bots.nucleum.action_candidates import ActionCandidate, find_conversions
from nucleum_game.bots.nucleum.evaluation import Evaluator
from nucleum_game.bots.nucleum.variations import Variation, estimate_opponent_gain
from rules.bitmasks import iter_members
from rules.nucleum import State, board, railway, resources
from rules.nucleum.map_index import Space
from rules.nucleum.moves import LayRailway, Move
from rules.nucleum.position import Player, Railway
from rules.tuples import remove_item

_MIN_MATCH_GAIN: Final = 2.5
"""The minimum assumed gain of a matched action, which the railway itself may enable."""


class RailwayCandidate(NamedTuple):
    estimate: float
    tile: str
    move: LayRailway
    conversions: list[Move]


def list_best_railways(
    evaluator: Evaluator,
    state: State,
    tiles: Sequence[str],
    gains: Mapping[str, float],
    max_count: int,
) -> list[RailwayCandidate]:
    """Return the best `max_count` placements, at most two per space.

    `gains` maps each action to its estimated gain when matched.
    """
    seat, player = evaluator.seat, state.players[evaluator.seat]
    state_copy = state.copy()
    values_without_tile = []
    for tile in tiles:
        state_copy.players[seat].hand = remove_item(player.hand, tile)
        values_without_tile.append(evaluator.evaluate_state(state_copy))
    candidates = []
    for space in iter_members(
        railway.get_legal_spaces(state, resources.maximize_resources(player)), state.map.spaces
    ):
        if not _is_relevant_space(state, player, space):
            continue
        conversion_moves = find_conversions(
            state, seat, ActionCandidate((), railway.compute_price(state, space), workers=1)
        )
        if conversion_moves is None:
            continue
        space_candidates = []
        for tile, base_value in zip(tiles, values_without_tile, strict=True):
            orientations = []
            for move in space.lay_moves:
                match_gain = 0.0
                for match in railway.find_matches(state, Railway(seat, tile, move.turned), space):
                    if match.seat == seat:
                        match_gain += max(gains.get(match.use.action, 0), _MIN_MATCH_GAIN)
                    else:
                        match_gain -= estimate_opponent_gain(state, match.use)
                orientations.append(
                    RailwayCandidate(base_value + match_gain, tile, move, conversion_moves)
                )
            space_candidates.append(max(orientations, key=attrgetter("estimate")))
        placement_value = _evaluate_placement(
            evaluator, state, Railway(seat, tiles[0], False), space, conversion_moves
        )
        for candidate in nlargest(2, space_candidates, key=attrgetter("estimate")):
            candidates.append(candidate._replace(estimate=candidate.estimate + placement_value))
    return nlargest(max_count, candidates, key=attrgetter("estimate"))


def _is_relevant_space(state: State, player: Player, space: Space) -> bool:
    """Return whether `player` has no network, `space` completes a line, or its link ends in a
    network of `player`.
    """
    link = space.link
    if not player.networks or link.mask & ~state.occupied_spaces == space.bit:
        return True
    return bool((link.cities[0].sites | link.cities[1].sites) & player.network_sites)


def _evaluate_placement(
    evaluator: Evaluator,
    state: State,
    new_railway: Railway,
    space: Space,
    conversion_moves: list[Move],
) -> float:
    """Return the value of the state with a railway on `space`, independent of its tile."""
    state_copy = Variation(state, evaluator.seat).copy_with_moves(conversion_moves).state
    link = space.link
    player = state_copy.players[evaluator.seat]
    player.thaler -= railway.compute_price(state, space)
    board.place_railway(state_copy, new_railway, space)
    if board.is_link_complete(state_copy, link):
        income_steps = railway.compute_inauguration_steps(
            link, board.list_railway_owners(state_copy, link), evaluator.seat
        )
        resources.advance_income(state_copy, player, "vp_income", income_steps)
    return evaluator.evaluate_state(state_copy)
