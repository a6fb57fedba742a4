"""Forecasts of contracts, milestone spaces, end conditions and forfeited actions."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.bitmasks import union_masks
from rules.game import CHANCE
from rules.nucleum import counts, decks, recharge, resources, scoring, task_invariants, urbanize
from rules.nucleum.advice import races
from rules.nucleum.advice.quotes import is_mine_connected_to_nucleum
from rules.nucleum.components import Count, Reward
from rules.nucleum.events import ActionsLost, Condition
from rules.nucleum.moves import Fulfil, Move, Unlock, Use
from rules.nucleum.position import Player, Position
from rules.nucleum.state import State


class Progress(Struct, frozen=True):
    current: int
    required: int
    is_attainable: bool = True


class MarkerForecast(Struct, frozen=True):
    """The effects of a milestone marker. `vp` is its final score in the current state."""

    vp: int
    rewards: list[Reward]
    nucleum: bool
    kings_day: tuple[int, ...] | None


class ConditionProgress(Struct, frozen=True):
    condition: Condition
    progress: Progress
    met_by: int | None


def get_contract_progress(state: Position, player: Player, contract: str) -> Progress:
    definition = state.component_index.contract[contract]
    current = counts.count_items(state, player, definition.count)
    max_increase = _estimate_max_increase(state, player, definition.count)
    return Progress(
        current,
        definition.at_least,
        max_increase is None or current + max_increase >= definition.at_least,
    )


def _count_placeable_pieces(state: Position, player: Player, sites: int, pieces: int = -1) -> int:
    """Return an upper bound on the number of unbuilt `pieces` that `player` can place on free
    `sites`. Both are bitmasks.
    """
    total = 0
    for ground, ground_sites in state.map.ground.items():
        site_masks = [
            (urbanize.get_compatible_sites(state, piece) if ground == "urban" else ground_sites)
            & sites
            & state.free_sites
            for piece in state.component_index.pieces
            if piece.ground == ground and piece.bit & pieces & ~player.built
        ]
        total += min(sum(map(bool, site_masks)), union_masks(site_masks).bit_count())
    return total


def _estimate_max_increase(state: Position, player: Player, count_kind: Count) -> int | None:
    """Return an upper bound on the increase of `count_kind` for `player`, or None if no bound is
    computed.
    """
    map_index, urban = state.map, state.map.ground["urban"]
    if kind := counts.KIND_COUNTS.get(count_kind):
        return _count_placeable_pieces(state, player, -1, state.component_index.piece_bits[kind])
    if colour := counts.COLOUR_COUNTS.get(count_kind):
        return _count_placeable_pieces(state, player, map_index.colour_sites[colour])
    unenergized_sites = player.sites & urban & ~state.energized
    new_tiles = decks.count_remaining_tiles(state) + sum(map(bool, state.market))
    if any(
        t.name == "special_tiles_now"
        for t in state.component_index.technologies.get(player.experiment, ())
    ):
        new_tiles += len(state.component_index.components.tiles.special)
    match count_kind:
        case "buildings_in_praha":
            return _count_placeable_pieces(state, player, map_index.capital_sites & urban)
        case "energized" | "energized_in_praha":
            sites = urban if count_kind == "energized" else map_index.capital_sites & urban
            return (unenergized_sites & sites).bit_count() + _count_placeable_pieces(
                state, player, sites
            )
        case "building_colours":
            unused = [s for s in map_index.colour_sites.values() if not s & player.sites & urban]
            return sum(
                bool(_count_placeable_pieces(state, player, sites & urban)) for sites in unused
            )
        case "railways":
            tiles = len(player.hand) + len(player.played) - 1 + new_tiles
            return min(len(map_index.spaces) - state.occupied_spaces.bit_count(), tiles)
        case "action_tiles":
            return new_tiles
        case "fulfilled":
            available_count = sum(map(bool, player.contracts + state.offer + state.purple))
            return available_count - 1 + decks.count_remaining_contracts(state)
        case "uranium":
            unbuilt = sorted(
                m.uranium_capacity for m in state.component_index.mines if not player.built & m.bit
            )[::-1]
            placeable_count = _count_placeable_pieces(state, player, map_index.ground["mine"])
            return sum(resources.get_free_mine_capacity(state, player)) + sum(
                unbuilt[:placeable_count]
            )
        case "largest_network":
            open_links = [link for link in map_index.links if link.mask & ~state.occupied_spaces]
            return None if open_links else 0
        case _:
            return None


def forecast_marker(state: Position, player: Player, space: int) -> MarkerForecast:
    """Return the predicted effects of a marker of `player` on `space`; only VP once
    play has ended.
    """
    player_with_marker = scoring.copy_with_marker(player, space)
    vp = (
        scoring.compute_score(state, player_with_marker).total
        - scoring.compute_score(state, player).total
    )
    if task_invariants.has_play_ended(state):
        return MarkerForecast(vp, [], False, None)
    awards = None
    if recharge.triggers_kings_day(state, player):
        markers = [
            (player_with_marker if other is player else other).markers for other in state.players
        ]
        awards = recharge.compute_kings_day_awards(state, markers)
    rewards = recharge.list_marker_rewards(state, space)
    return MarkerForecast(vp, rewards, recharge.has_waiting_nucleum(state, space), awards)


def list_condition_progress(state: Position) -> list[ConditionProgress]:
    ending, players = state.component_index.boards.ending, state.players

    def get_deck_progress(*names: str) -> Progress:
        drawn_count = sum(state.decks[name].drawn for name in names)
        return Progress(drawn_count, drawn_count + sum(state.decks[name].left for name in names))

    barons = [player for player in players if player.is_baron]
    recharge_counts = races.get_condition_standings(state, "recharges").values()
    recharges = sum(recharge_counts)
    vp = max(races.get_condition_standings(state, "vp").values())
    technologies = max(races.get_condition_standings(state, "technologies").values())
    progress: dict[Condition, Progress] = {
        "tiles": get_deck_progress(*decks.TILE_DECKS),
        "contracts": get_deck_progress("silver", "gold"),
        "recharges": Progress(recharges, ending.recharges * len(recharge_counts)),
        "technologies": Progress(
            technologies, len(state.component_index.components.experiments.levels)
        ),
        "vp": Progress(min(ending.vp, vp), ending.vp),
    }
    met_by = dict(state.conditions)
    if barons and recharges == progress["recharges"].required:
        met_by["recharges"] = barons[-1].seat
    return [
        ConditionProgress(name, condition_progress, met_by.get(name))
        for name, condition_progress in progress.items()
    ]


def choose_default_mines(state: Position, player: Player, cubes: int) -> tuple[int | None, ...]:
    """Return a mine row for each of `cubes`, preferring mines connected to a Nucleum.

    None means that the cube is taken as a worker.
    """
    free_capacity = resources.get_free_mine_capacity(state, player)
    rows = sorted(
        range(len(free_capacity)),
        key=lambda row: not is_mine_connected_to_nucleum(state, player, row),
    )
    spaces: list[int | None] = [row for row in rows for _ in range(free_capacity[row])]
    return (*spaces, *[None] * cubes)[:cubes]


def compute_effective_reward(state: Position, player: Player, reward: Reward) -> Reward:
    """Return `reward` with excess uranium as workers, and unavailable workers as Thaler."""
    cubes = min(reward.uranium, sum(resources.get_free_mine_capacity(state, player)))
    workers_due = reward.workers + reward.uranium - cubes
    workers = min(workers_due, resources.count_reserve_workers(state, player))
    return replace(
        reward, uranium=cubes, workers=workers, thaler=reward.thaler + workers_due - workers
    )


def is_action_wasted(state: State, move: Unlock) -> bool:
    """Return whether `move` unlocks a technology whose action is forfeited as impossible."""
    lost_events = [event for event in state.copy().apply(move) if isinstance(event, ActionsLost)]
    return any(use.source == move.technology for event in lost_events for use in event.uses)


def list_forfeited_moves(state: State, move: Move) -> list[Use | Fulfil]:
    """Return the `Use` and `Fulfil` moves that are legal now but not after `move`."""
    next_state = simulate_moves(state, [move])
    next_moves = (
        next_state.legal_moves()
        if (next_state.decider, next_state.turn) == (state.decider, state.turn)
        else ()
    )
    return [
        candidate
        for candidate in state.legal_moves()
        if isinstance(candidate, Use | Fulfil) and candidate not in next_moves
    ]


def simulate_moves(state: State, moves: Sequence[Move]) -> State:
    """Return a copy of `state` with `moves` applied."""
    state = state.copy()
    for move in moves:
        state.apply(move)
    return state


def is_player_draw(state: State) -> bool:
    """Return whether a draw is pending in `state` for a seat that is not a Baron's."""
    seat = getattr(state.tasks[-1], "seat", 0) if state.tasks else 0
    return state.decider == CHANCE and not state.players[seat].is_baron
