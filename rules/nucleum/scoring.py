"""Final scoring, computable for any state."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.bitmasks import iter_members
from rules.nucleum import board, counts, recharge, task_invariants, tasks
from rules.nucleum.component_index import Piece
from rules.nucleum.components import Scoring
from rules.nucleum.energize import get_building
from rules.nucleum.map_index import Site
from rules.nucleum.position import Player, Position


class Score(Struct, frozen=True):
    in_play: int
    milestones: int
    goal: int
    leftovers: int
    buildings: int
    income: int

    @property
    def total(self) -> int:
        end_game_vp = self.milestones + self.goal + self.leftovers + self.buildings + self.income
        return self.in_play + end_game_vp


def compute_score(state: Position, player: Player) -> Score:
    """Return the score of `player` as if the game ended in `state`."""
    boards = state.component_index.boards
    energized_sites = iter_members(player.sites & state.energized, state.map.sites)
    buildings = sum(
        [
            compute_building_vp(state, player, get_building(state, site), site)
            for site in energized_sites
        ]
    )
    if player.is_baron:  # Ruling B19.
        milestones = sum(
            [
                compute_baron_segment_vp(state, player, segment)
                for segment in range(len(state.milestone_tiles))
            ]
        )
        return Score(player.vp, milestones, 0, player.thaler + player.workers, buildings, 0)
    worker_limit = boards.start.workers_in_all - player.railways
    return Score(
        in_play=player.vp,
        milestones=sum([compute_marker_vp(state, player, space) for space in player.markers]),
        goal=compute_goal_vp(state, player),
        leftovers=_compute_leftover_vp(
            boards.scoring, sum(player.cubes), player.workers, player.thaler, worker_limit
        ),
        buildings=buildings,
        income=compute_income_vp(state, player),
    )


def compute_income_vp(state: Position, player: Player) -> int:
    end_vp = state.component_index.boards.income.end_vp
    return sum([end_vp.get(space, 0) for space in player.income])


def copy_with_marker(player: Player, space: int) -> Player:
    """Return a copy of `player` with an additional milestone marker on `space`."""
    player_copy = replace(player)
    player_copy.markers += (space,)
    return player_copy


def forecast_score(state: Position, player: Player) -> Score:
    """Return the score of `player` if play ended now, including the best final marker if one can
    still be placed.
    """
    scores = [compute_score(state, player)]
    if _can_place_final_marker(state, player):
        scores += [
            compute_score(state, copy_with_marker(player, space))
            for space in recharge.list_available_spaces(state, player)
        ]
    return max(scores, key=lambda option: option.total)


def _can_place_final_marker(state: Position, player: Player) -> bool:
    """Return whether `player` has yet to place or decline a marker for their achievements."""
    if task_invariants.has_play_ended(state):
        return tasks.PickLastMilestone(player.seat) in state.tasks
    is_recharging = tasks.FinishRecharge(player.seat) in state.tasks
    return not is_recharging or tasks.PickMilestone(player.seat) in state.tasks


def count_milestone_multiples(state: Position, player: Player, segment: int) -> int:
    """Return the count of `player` for the milestone tile of `segment`, floor-divided by the tile's
    `per`.
    """
    tile = state.component_index.milestone_tile[state.milestone_tiles[segment]]
    return counts.count_items(state, player, tile.count) // tile.per


def compute_marker_vp(state: Position, player: Player, space: int) -> int:
    if not space:
        return state.component_index.boards.milestones.zero_space.end_vp
    milestone = state.component_index.milestone[space]
    return milestone.multiplier * count_milestone_multiples(state, player, milestone.segment)


def compute_baron_segment_vp(state: Position, baron: Player, segment: int) -> int:
    """Return the VP of `baron` for milestone `segment`, which is independent of marker
    positions.
    """
    return state.solo.rules.milestone_multipliers[segment] * count_milestone_multiples(
        state, baron, segment
    )


def compute_goal_vp(state: Position, player: Player) -> int:
    """Return the VP of the highest goal step reached, or 0 if the goal is not unlocked."""
    component_index = state.component_index
    if not player.technologies:
        return 0
    if component_index.technologies[player.experiment][-1].id not in player.technologies:
        return 0
    goal = component_index.experiments[player.experiment].goal
    count = counts.count_items(state, player, goal.count)
    steps = zip(goal.at_least, component_index.components.experiments.goal_vp, strict=True)
    return max((vp for threshold, vp in steps if count >= threshold), default=0)


def compute_building_vp(state: Position, player: Player, building: Piece, site: Site) -> int:
    """Return the VP that `building` scores on `site` once energized (ruling A50)."""
    vp = building.vp
    if building.vp_each:
        network_sites = state.map.get_sites_in(board.get_network(player, site.city)) & ~site.bit
        same_kind_pieces = [
            s
            for s in iter_members(network_sites, state.pieces)
            if s and s.piece.kind == building.kind
        ]
        vp += building.vp_each * (len(same_kind_pieces) + 1)
    return vp if site.city.colour else vp * state.component_index.boards.scoring.capital_multiplier


@lru_cache(maxsize=4096)
def _compute_leftover_vp(
    rates: Scoring, uranium: int, workers: int, thaler: int, worker_limit: int
) -> int:
    """Return VP after optimal conversions, keeping up to `worker_limit` workers (ruling A49)."""
    return max(
        (uranium - cubes) // rates.uranium_per_vp
        + kept_workers // rates.workers_per_vp
        + (thaler + workers + cubes - kept_workers) // rates.thaler_per_vp
        for cubes in range(uranium + 1)
        for kept_workers in range(min(workers + cubes, worker_limit) + 1)
    )
