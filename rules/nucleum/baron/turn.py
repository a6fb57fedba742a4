"""The Baron's turn: die roll, turn type, Recharge and last turn."""

from collections import Counter

from rules.nucleum import recharge, resources, tasks
from rules.nucleum.baron import queue, routes, tie_breaks
from rules.nucleum.baron.tie_breaks import LogicCardRequired
from rules.nucleum.baron_reasons import Reason, ReasonCode
from rules.nucleum.decks import DrawDistribution
from rules.nucleum.events import DieRolled, LastTurnBegan, Reasoned, Recharged, TileUsed
from rules.nucleum.moves import Use
from rules.nucleum.position import Player, Position

_LAST_ENERGIZE = Use("energize", queue.STOPBLOCK)


def get_recharge_reason(baron: Player) -> ReasonCode | None:
    if not queue.get_tiles_before_stopblock(baron):
        return "stopblock_first"
    return None if baron.workers or baron.thaler else "nothing_left"


def begin_turn(state: Position, task: tasks.BaronTurn) -> None:
    """Begin a Baron's last turn, Recharge or die roll (rulings B4 and B18)."""
    baron = state.players[task.seat]
    if state.round == state.last_round:
        energize_count = state.solo.rules.last_energizes
        tie_breaks.emit_with_reasons(
            state, baron, LastTurnBegan(task.seat), [Reason("last_turn", number=energize_count)]
        )
        state.push_tasks(
            tasks.BaronActions(task.seat, (_LAST_ENERGIZE,) * energize_count, free=True)
        )
    elif reason_code := get_recharge_reason(baron):
        _execute_recharge(state, baron, [Reason("retry")] * task.retry + [Reason(reason_code)])
    else:
        state.push_tasks(tasks.RollDie(task.seat, task.retry))


def get_die_distribution(state: Position, _task: tasks.RollDie) -> DrawDistribution:
    return tie_breaks.create_distribution(
        state, "die", Counter(map(str, state.solo.rules.die)).items()
    )


def roll_die(state: Position, task: tasks.RollDie, face: str) -> None:
    baron, roll = state.players[task.seat], int(face)
    tie_breaks.increment_draw_count(state, "die")
    tile = queue.get_tile_for_roll(baron, roll)
    reason_code: ReasonCode = (
        "die" if roll <= len(queue.get_tiles_before_stopblock(baron)) else "stopblock_cuts"
    )
    reasons = [Reason("retry")] * task.retry + [Reason(reason_code, number=roll)]
    tie_breaks.emit_with_reasons(
        state, baron, DieRolled(task.seat, roll, tile, baron.hand), reasons
    )
    state.push_tasks(tasks.BaronTile(task.seat, tile))


def use_tile(state: Position, task: tasks.BaronTile) -> None:
    baron = state.players[task.seat]
    reasons: list[Reason] = []
    try:
        placement = routes.choose_placement(state, baron, task.tile, reasons)
    except LogicCardRequired:
        state.push_tasks(tasks.DealLogicCard(task.seat, task))
        return
    if placement:
        routes.lay_railway(state, baron, placement, reasons)
    else:
        tie_breaks.emit_with_reasons(state, baron, TileUsed(task.seat, task.tile), reasons)
        state.push_tasks(
            tasks.BaronActions(task.seat, state.component_index.tile[task.tile].uses, task.tile)
        )


def compute_marker_spaces(state: Position, recharge_count: int) -> tuple[int, ...]:
    """Return a Baron's marker spaces after `recharge_count` Recharges (ruling B17).

    Each marker is `milestone_step` spaces above the previous one, up to the top space.
    """
    rules, spaces = state.solo.rules, list(state.component_index.milestone)
    path = spaces[spaces.index(rules.start_marker) : -1 : rules.milestone_step] + spaces[-1:]
    return tuple(path[: recharge_count + 1])


def _execute_recharge(state: Position, baron: Player, reasons: list[Reason]) -> None:
    rules = state.solo.rules
    tie_breaks.emit_with_reasons(state, baron, Recharged(baron.seat), reasons)
    resources.add_thaler(state, baron, rules.recharge_thaler)
    resources.add_workers(
        state, baron, min(rules.recharge_workers, resources.count_reserve_workers(state, baron))
    )
    is_kings_day = recharge.triggers_kings_day(state, baron)
    baron.recharges += 1
    for space in compute_marker_spaces(state, baron.recharges)[len(baron.markers) :]:
        recharge.add_marker(state, baron, space)
        step_reason = Reason("marker_step", number=rules.milestone_step)
        state.events.append(Reasoned(baron.seat, (step_reason,)))
    if is_kings_day:
        recharge.hold_kings_day(state, tasks.HoldKingsDay())
    baron.face_down = 0
    queue.requeue_tile(state, baron, queue.STOPBLOCK)
    resources.update_last_round(state)
