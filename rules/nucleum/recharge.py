"""Recharge: income, milestone markers, Nucleums and King's Day."""

from collections.abc import Sequence

from rules.nucleum import resources, tasks
from rules.nucleum.components import EMPTY_REWARD, Reward
from rules.nucleum.events import KingsDay, MarkerPlaced, NucleumPlaced, Recharged, TilesReturned
from rules.nucleum.moves import SKIP, Move, PlaceMarker, PlaceNucleum
from rules.nucleum.position import Player, Position
from rules.tuples import replace_item


def get_income_indices(state: Position, player: Player) -> list[int]:
    """Return the index of the income that `player` collects on each track.

    It is the space before the marker, capped by the number of played tiles.
    """
    max_index = state.component_index.boards.income.reach[len(player.played)]
    return [min(space - 1, max_index) for space in player.income]


def compute_income(state: Position, player: Player) -> Reward:
    return sum_income(state, get_income_indices(state, player))


def sum_income(state: Position, indices: Sequence[int]) -> Reward:
    """Return the total income at `indices`, which has one index for each track."""
    thaler = workers = vp = 0
    for track, index in zip(state.component_index.tracks, indices, strict=True):
        thaler += track.thaler[index] if track.thaler else 0
        workers += track.workers[index] if track.workers else 0
        vp += track.vp[index]
    return Reward(vp, thaler, workers)


def begin_recharge(state: Position, player: Player) -> None:
    state.events.append(Recharged(player.seat))
    state.push_tasks(tasks.PickMilestone(player.seat), tasks.FinishRecharge(player.seat))
    resources.grant_reward(state, player, compute_income(state, player))


def list_used_tiers(state: Position, player: Player) -> list[int]:
    return [state.component_index.milestone[space].tier for space in player.markers if space]


def list_available_spaces(state: Position, player: Player) -> list[int]:
    """Return the milestone spaces from 1 to `player.achievements` whose tier `player`
    has not used.
    """
    if not player.achievements:
        return []
    used_tiers = list_used_tiers(state, player)
    return [
        milestone.space
        for milestone in state.component_index.milestone.values()
        if milestone.space <= player.achievements and milestone.tier not in used_tiers
    ]


def list_milestone_moves(state: Position, task: tasks.PickMilestone) -> Sequence[PlaceMarker]:
    return [
        PlaceMarker(space) for space in (0, *list_available_spaces(state, state.players[task.seat]))
    ]


def list_marker_rewards(state: Position, space: int) -> list[Reward]:
    """Return the rewards of a Recharge marker on `space`, excluding any Nucleum."""
    track = state.component_index.boards.milestones
    if not space:
        return [track.zero_space.reward]
    top_reward = track.top_space if space == max(state.component_index.milestone) else EMPTY_REWARD
    segment = track.segments[state.component_index.milestone[space].segment]
    return [reward for reward in (segment.reward, top_reward) if reward != EMPTY_REWARD]


def has_waiting_nucleum(state: Position, space: int) -> bool:
    return space > 0 and state.waiting_nucleums[state.component_index.milestone[space].segment]


def triggers_kings_day(state: Position, player: Player) -> bool:
    """Return whether `player` is the last to make their first, second or third Recharge."""
    if player.recharges >= state.component_index.boards.ending.recharges:
        return False
    return all(other is player or other.recharges > player.recharges for other in state.players)


def place_marker(state: Position, task: tasks.PickMilestone, move: PlaceMarker) -> None:
    seat, player, space = task.seat, state.players[task.seat], move.space
    is_kings_day = triggers_kings_day(state, player)
    player.recharges += 1
    add_marker(state, player, space)
    if is_kings_day:
        state.push_tasks(tasks.HoldKingsDay())
        if (
            player.recharges == state.component_index.boards.ending.recharges
            and not state.solo.barons
        ):
            resources.meet_condition(state, player, "recharges")
    state.push_tasks(*[tasks.Gain(seat, reward) for reward in list_marker_rewards(state, space)])
    if has_waiting_nucleum(state, space):
        segment = state.component_index.milestone[space].segment
        state.waiting_nucleums = replace_item(state.waiting_nucleums, segment, False)
        state.push_tasks(tasks.PickNucleumPlant(seat))


def add_marker(state: Position, player: Player, space: int) -> None:
    state.events.append(MarkerPlaced(player.seat, space))
    player.markers += (space,)


def list_nucleum_moves(state: Position, _task: tasks.PickNucleumPlant) -> Sequence[PlaceNucleum]:
    return [
        PlaceNucleum(city.name)
        for city in state.map.plants
        if city.plant == "nucleum" and not state.nucleums & city.bit
    ]


def place_nucleum(state: Position, task: tasks.PickNucleumPlant, move: PlaceNucleum) -> None:
    state.nucleums |= state.map.city[move.city].bit
    state.events.append(NucleumPlaced(task.seat, move.city))
    resources.grant_reward(
        state,
        state.players[task.seat],
        state.component_index.boards.nucleum_bonus.plants[move.city],
    )


def compute_kings_day_awards(state: Position, markers: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """Return each seat's King's Day VP, given `markers` by seat (ruling A43)."""
    ranking = sorted({space for spaces in markers for space in spaces if space}, reverse=True)
    prizes = list(zip(ranking, state.component_index.boards.milestones.kings_day, strict=False))
    return tuple(
        [sum([vp for space, vp in prizes if space in seat_markers]) for seat_markers in markers]
    )


def hold_kings_day(state: Position, _task: tasks.HoldKingsDay) -> None:
    awards = compute_kings_day_awards(state, [player.markers for player in state.players])
    state.events.append(KingsDay(awards))
    for player in state.list_players_clockwise():
        resources.add_vp(state, player, awards[player.seat])


def finish_recharge(state: Position, task: tasks.FinishRecharge) -> None:
    player = state.players[task.seat]
    resources.add_achievements(state, player, -player.achievements)
    state.events.append(TilesReturned(task.seat, player.played))
    player.hand, player.played = player.hand + player.played, ()
    state.push_tasks(tasks.Actions(task.seat, ends_turn=True))


def list_last_milestone_moves(state: Position, task: tasks.PickLastMilestone) -> Sequence[Move]:
    moves = [PlaceMarker(space) for space in list_available_spaces(state, state.players[task.seat])]
    return [*moves, SKIP] if moves else ()


def place_last_marker(state: Position, task: tasks.PickLastMilestone, move: Move) -> None:
    """If `move` is a `PlaceMarker`, place the final marker, which scores but gives no reward
    (ruling A47).
    """
    if isinstance(move, PlaceMarker):
        add_marker(state, state.players[task.seat], move.space)
