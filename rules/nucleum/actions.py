"""Selection among the actions granted by a tile, a colour match or a technology."""

from collections.abc import Sequence

from rules.nucleum import contracts, develop, energize, industrialize, resources, tasks, urbanize
from rules.nucleum.events import ActionBegan, ActionsLost
from rules.nucleum.moves import END_TURN, SKIP, Fulfil, Move, Use
from rules.nucleum.position import Player, Position

_MAIN_ACTION_HANDLERS = {
    "urbanize": (urbanize.can_urbanize, urbanize.begin_action),
    "industrialize": (industrialize.can_industrialize, industrialize.begin_action),
    "develop": (develop.can_develop, develop.begin_action),
    "contract": (contracts.can_take_contract, contracts.begin_action),
    "energize": (energize.can_energize, energize.begin_action),
}


def can_use_action(state: Position, player: Player, use: Use) -> bool:
    if handlers := _MAIN_ACTION_HANDLERS.get(use.action):
        return handlers[0](state, player, state.component_index.perks[use])
    return use.action != "paid_income" or player.thaler >= state.component_index.costs.paid_income


def can_fulfil_contract(state: Position, task: tasks.Actions) -> bool:
    return task.may_fulfil and not state.fulfilled_this_turn


def list_action_moves(state: Position, task: tasks.Actions) -> Sequence[Move]:
    player = state.players[task.seat]
    moves: list[Move] = [use for use in task.offers if can_use_action(state, player, use)]
    if can_fulfil_contract(state, task):
        moves += contracts.list_fulfil_moves(state, player)
    if task.ends_turn:
        moves.append(END_TURN)
    elif moves or any(
        can_use_action(state, resources.maximize_resources(player), use) for use in task.offers
    ):
        moves.append(SKIP)
    return moves


def apply_action_move(state: Position, task: tasks.Actions, move: Move) -> None:
    player = state.players[task.seat]
    if isinstance(move, Use):
        # The Directive's five uses have the same `end`, so using one removes all of them.
        remaining_offers = [
            use for use in task.offers if use.source != move.source or use.end != move.end
        ]
        state.push_tasks(
            tasks.Actions(task.seat, tuple(remaining_offers), task.may_fulfil, task.ends_turn)
        )
        state.events.append(ActionBegan(task.seat, move))
        _begin_action(state, player, move)
    elif isinstance(move, Fulfil):
        state.push_tasks(task)
        contracts.fulfil_contract(state, player, move.contract)
    else:
        forfeit_actions(state, task)


def forfeit_actions(state: Position, task: tasks.Actions) -> None:
    if task.offers:
        state.events.append(ActionsLost(task.seat, task.offers))


def _begin_action(state: Position, player: Player, use: Use) -> None:
    perks = state.component_index.perks[use]
    match use.action:
        case "achievements":
            resources.add_achievements(state, player, perks.amount)
        case "thaler_income" | "worker_income" | "vp_income":
            resources.advance_income(state, player, use.action, perks.amount)
        case "any_income":
            state.push_tasks(tasks.PickTrack(player.seat, perks.amount))
        case "paid_income":
            resources.add_thaler(state, player, -state.component_index.costs.paid_income)
            state.push_tasks(tasks.PickTrack(player.seat, perks.amount))
        case "thaler_or_worker":
            state.push_tasks(tasks.PickSubsidy(player.seat))
        case main_action:
            _MAIN_ACTION_HANDLERS[main_action][1](state, player, perks)
