"""State invariants of the Barons and their tasks."""

from collections.abc import Iterator

from rules.nucleum import tasks
from rules.nucleum.baron import queue, turn
from rules.nucleum.position import Player, Position


def find_solo_violations(state: Position) -> Iterator[str]:
    solo, spare_count = state.solo, sum([deck.spares for deck in state.decks.values()])
    pending_count = sum([isinstance(task, tasks.DealSpareTile) for task in state.tasks])
    queue_count = sum([player.is_baron and bool(player.experiment) for player in state.players])
    if (
        spare_count != state.decks["advanced"].spares
        or spare_count + pending_count != queue_count * solo.rules.spare_tiles
    ):
        yield (
            f"{spare_count} dealt and {pending_count} pending spare tiles "
            f"are inconsistent with {queue_count} queues"
        )
    if len(set(solo.seen) & set(state.component_index.logic_card)) != len(solo.seen):
        yield f"the Logic deck has duplicate or unknown discards: {solo.seen}"
    if solo.card and solo.seen[-1:] != (solo.card,):
        yield f"the current Logic card {solo.card} is not the last of {solo.seen}"
    for condition, seat in state.conditions if solo.barons else ():
        is_met_by_baron = seat < len(state.players) and state.players[seat].is_baron
        if condition == "recharges" or (
            is_met_by_baron and condition not in ("tiles", "contracts")
        ):
            yield f"the solo rules do not allow seat {seat} to meet end condition {condition!r}"


def find_seat_violations(state: Position, baron: Player) -> Iterator[str]:
    if (
        baron.played
        or baron.technologies
        or baron.achievements
        or any(baron.cubes + baron.contracts)
        or set(baron.income) != {1}
    ):
        yield "has played tiles, technologies, stock or income that a Baron never has"
    if baron.markers != turn.compute_marker_spaces(state, baron.recharges):
        yield f"has markers {baron.markers}, inconsistent with {baron.recharges} Recharges made"
    if baron.face_down > min(len(baron.fulfilled), state.solo.rules.contract_limit):
        yield f"holds too many contracts: face_down={baron.face_down}"


def is_task_valid(state: Position, task: tasks.BaronTask) -> bool:
    baron = state.players[task.seat]
    if not baron.is_baron or not (baron.experiment or isinstance(task, tasks.DealFirstCity)):
        return False
    is_own_turn = state.turn == task.seat and len(state.tasks) == 2
    match task:
        case tasks.BaronTurn():
            return is_own_turn
        case tasks.RollDie():
            return is_own_turn and not turn.get_recharge_reason(baron)
        case tasks.BaronTile(tile=tile):
            return is_own_turn and tile in queue.get_tiles_before_stopblock(baron)
        case tasks.BaronActions(uses=uses, tile=tile):
            has_valid_ids = (
                set(uses) <= state.component_index.perks.keys()
                and set(task.coal) <= state.map.coal_area.keys()
            )
            return has_valid_ids and (
                not tile
                or (state.turn == task.seat and tile in queue.get_tiles_before_stopblock(baron))
            )
        case tasks.DealLogicCard(then=next_task):
            return (
                not state.solo.card
                and next_task.seat == task.seat
                and is_task_valid(state, next_task)
            )
        case tasks.DealCoalArea(areas=areas, then=next_task):
            has_valid_ids = len(set(areas) & state.map.coal_area.keys()) == len(areas) > 1
            return has_valid_ids and next_task.seat == task.seat and is_task_valid(state, next_task)
        case tasks.DealSpareTile() | tasks.ShuffleQueue():
            return baron.hand[-1:] == (queue.STOPBLOCK,)
        case _:
            return True
