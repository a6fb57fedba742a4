"""Sequential execution of the Baron's actions (ruling B9)."""

from msgspec.structs import replace

from rules.nucleum import tasks
from rules.nucleum.baron import building, power, queue, side_board, tie_breaks
from rules.nucleum.baron.tie_breaks import ActionForfeited, CoalDrawRequired, LogicCardRequired
from rules.nucleum.baron_reasons import Reason
from rules.nucleum.component_index import MAIN_ACTIONS
from rules.nucleum.events import ActionsLost
from rules.nucleum.moves import Use
from rules.nucleum.position import Player, Position
from rules.tuples import remove_item

_PAID_ACTIONS = ("urbanize", "industrialize", "energize")


def get_action_rank(use: Use) -> int:
    """Return the index of `use.action` in `MAIN_ACTIONS`, or `len(MAIN_ACTIONS)` for a Subsidize
    action.
    """
    return MAIN_ACTIONS.index(use.action) if use.action in MAIN_ACTIONS else len(MAIN_ACTIONS)


def can_afford_action(state: Position, baron: Player, use: Use) -> bool:
    return use.action not in _PAID_ACTIONS or baron.thaler >= state.solo.rules.action_cost


def _execute_action(state: Position, baron: Player, use: Use, task: tasks.BaronActions) -> None:
    if not task.free and not can_afford_action(state, baron, use):
        raise ActionForfeited("no_thaler")
    cost = 0 if task.free else state.solo.rules.action_cost
    match use.action:
        case "urbanize":
            building.execute_urbanize(state, baron, cost)
        case "industrialize":
            building.execute_industrialize(state, baron, cost)
        case "develop":
            side_board.execute_develop(state, baron)
        case "contract":
            side_board.execute_contract(state, baron, use)
        case "energize":
            power.execute_energize(state, baron, cost, task.coal)
        case _:
            thaler = state.component_index.components.baron.subsidize.thaler
            side_board.take_thaler(state, baron, use, thaler, Reason("subsidy", number=thaler))


def run_next_action(state: Position, task: tasks.BaronActions) -> None:
    baron = state.players[task.seat]
    if not task.uses:
        if task.tile:
            queue.requeue_tile(state, baron, task.tile)
            if not task.acted:
                state.push_tasks(tasks.BaronTurn(task.seat, retry=True))
        return
    use, stack_depth = min(task.uses, key=get_action_rank), len(state.tasks)
    try:
        _execute_action(state, baron, use, task)
    except LogicCardRequired:
        state.push_tasks(tasks.DealLogicCard(task.seat, task))
        return
    except CoalDrawRequired as tie:
        state.push_tasks(tasks.DealCoalArea(task.seat, tie.areas, task))
        return
    except ActionForfeited as forfeit:
        tie_breaks.emit_with_reasons(state, baron, ActionsLost(task.seat, (use,)), [forfeit.reason])
        has_acted = task.acted
    else:
        has_acted = True
    # Insert the remaining actions below any task that this one pushed, such as a market refill.
    state.tasks.insert(
        stack_depth, replace(task, uses=remove_item(task.uses, use), acted=has_acted, coal=())
    )
