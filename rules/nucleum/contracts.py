"""The Contract action, contract fulfilment, and refill of the offer."""

from collections.abc import Sequence

from rules.nucleum import counts, decks, resources, tasks
from rules.nucleum.events import ContractDealt, ContractFulfilled, ContractTaken
from rules.nucleum.moves import Fulfil, TakeContract, TakeSlotReward
from rules.nucleum.position import Player, Position
from rules.nucleum.tasks import Perks, Task
from rules.tuples import remove_item, replace_item


def can_take_contract(state: Position, player: Player, _perks: Perks) -> bool:
    return None in player.contracts and any(state.offer)


def begin_action(state: Position, player: Player, perks: Perks) -> None:
    state.push_tasks(tasks.PickContract(player.seat, perks))


def list_contract_moves(state: Position, task: tasks.PickContract) -> Sequence[TakeContract]:
    slots = [
        slot
        for slot, slot_contract in enumerate(state.players[task.seat].contracts)
        if not slot_contract
    ]
    return [TakeContract(contract, slot) for contract in state.offer if contract for slot in slots]


def remove_from_offer(state: Position, player: Player, contract: str) -> tuple[int, Task]:
    """Remove `contract` from the offer, and return its space index and the `DealContract` task that
    refills it.
    """
    space = state.offer.index(contract)
    state.offer = replace_item(state.offer, space, None)
    return space, tasks.DealContract(
        player.seat, state.component_index.contract_deck[contract], space
    )


def take_contract(state: Position, task: tasks.PickContract, move: TakeContract) -> None:
    seat, player = task.seat, state.players[task.seat]
    space, refill_task = remove_from_offer(state, player, move.contract)
    player.contracts = replace_item(player.contracts, move.slot, move.contract)
    state.events.append(ContractTaken(seat, move.contract, space, move.slot))

    reward = state.component_index.boards.player_board.contract_slots[move.slot]
    next_tasks: list[Task] = [tasks.Gain(seat, reward)] * (2 if task.perks.double else 1)
    if "second_contract_reward" in player.effects:
        next_tasks.append(tasks.PickSlotReward(seat, other_than=move.slot))
    if effect := player.effects.get("achievement_after_contract"):
        next_tasks.append(tasks.Gain(seat, effect.reward))
    state.push_tasks(*next_tasks, refill_task)


def list_slot_reward_moves(state: Position, task: tasks.PickSlotReward) -> Sequence[TakeSlotReward]:
    slots = range(len(state.component_index.boards.player_board.contract_slots))
    return [TakeSlotReward(slot) for slot in slots if slot != task.other_than]


def take_slot_reward(state: Position, task: tasks.PickSlotReward, move: TakeSlotReward) -> None:
    reward = state.component_index.boards.player_board.contract_slots[move.slot]
    resources.grant_reward(state, state.players[task.seat], reward)


def get_contract_distribution(state: Position, task: tasks.DealContract) -> decks.DrawDistribution:
    other_colour = "gold" if task.colour == "silver" else "silver"
    return decks.get_distribution(
        state, task.colour if state.decks[task.colour].left else other_colour
    )


def deal_contract(state: Position, task: tasks.DealContract, contract: str) -> None:
    decks.remove_from_deck(state, state.component_index.contract_deck[contract], contract)
    state.offer = replace_item(state.offer, task.space, contract)
    state.events.append(ContractDealt(contract, task.space))
    if not decks.count_remaining_contracts(state):
        resources.meet_condition(state, state.players[task.seat], "contracts")


def is_contract_met(state: Position, player: Player, contract: str) -> bool:
    definition = state.component_index.contract[contract]
    return counts.count_items(state, player, definition.count) >= definition.at_least


def list_fulfil_moves(state: Position, player: Player) -> list[Fulfil]:
    return [
        Fulfil(c)
        for c in player.contracts + state.purple
        if c and is_contract_met(state, player, c)
    ]


def fulfil_contract(state: Position, player: Player, contract: str) -> None:
    if contract in state.purple:
        state.purple = remove_item(state.purple, contract)
    else:
        player.contracts = replace_item(player.contracts, player.contracts.index(contract), None)
    player.fulfilled += (contract,)
    state.fulfilled_this_turn = True
    state.events.append(ContractFulfilled(player.seat, contract))
    resources.grant_reward(state, player, state.component_index.contract[contract].reward)
