"""The Baron's Develop and Contract actions (rulings B12 and B13)."""

from operator import attrgetter

from rules.nucleum import contracts, develop, resources, tasks
from rules.nucleum.baron import queue, tie_breaks
from rules.nucleum.baron.tie_breaks import ActionForfeited, CandidateFilter
from rules.nucleum.baron_reasons import Reason, ReasonCode
from rules.nucleum.components import Action, Contract
from rules.nucleum.events import ContractTaken, Reasoned, ThalerTaken
from rules.nucleum.moves import Use
from rules.nucleum.position import Player, Position

_TILE_CRITERIA: tuple[ReasonCode, ...] = ("once_in_queue", "once_in_market", "cheapest")


def _find_market_tile(
    state: Position, baron: Player, criterion: ReasonCode
) -> tuple[str, list[Action]] | None:
    """Return `(tile, qualifying actions)` for the rightmost market tile that meets `criterion`, or
    None.
    """
    unique_actions = queue.list_unique_actions(
        state, baron.hand if criterion == "once_in_queue" else state.market
    )
    for tile in filter(None, reversed(state.market)):
        if criterion == "cheapest":
            return tile, []
        if actions := [
            action for action in queue.list_main_actions(state, tile) if action in unique_actions
        ]:
            return tile, actions
    return None


def execute_develop(state: Position, baron: Player) -> None:
    if not any(state.market):
        raise ActionForfeited("empty_market")
    taken_count = 0
    for criterion in _TILE_CRITERIA:
        if taken_count < state.solo.rules.develop_tiles and (
            selection := _find_market_tile(state, baron, criterion)
        ):
            develop.take_tile(state, baron, selection[0])
            state.events.append(Reasoned(baron.seat, (Reason(criterion, tuple(selection[1])),)))
            taken_count += 1
    original_count = len(baron.hand) - taken_count
    baron.hand = baron.hand[original_count:] + baron.hand[:original_count]
    state.push_tasks(tasks.SlideMarket(baron.seat))


def compute_contract_vp(contract: Contract) -> int:
    return contract.reward.vp + contract.reward.technology


def get_contract_colour(state: Position, baron: Player) -> ReasonCode:
    return "gold" if baron.recharges >= state.solo.rules.gold_after_recharges else "silver"


def take_thaler(state: Position, baron: Player, use: Use, amount: int, reason: Reason) -> None:
    tie_breaks.emit_with_reasons(state, baron, ThalerTaken(baron.seat, use), [reason])
    resources.add_thaler(state, baron, amount)


def execute_contract(state: Position, baron: Player, use: Use) -> None:
    component_index, rules = state.component_index, state.solo.rules
    if baron.face_down >= rules.contract_limit:
        reason = Reason("contract_limit", number=baron.face_down)
        take_thaler(state, baron, use, rules.contract_limit_thaler, reason)
        return
    colour = get_contract_colour(state, baron)
    eligible_contracts = [
        component_index.contract[c]
        for c in state.offer
        if c and component_index.contract_deck[c] == colour
    ]
    if not eligible_contracts:
        raise ActionForfeited("no_gold" if colour == "gold" else "no_silver")
    reasons: list[Reason] = []
    candidates = CandidateFilter(eligible_contracts, attrgetter("id"), reasons)
    candidates.record_reason(colour)
    candidates.keep_highest_candidates("most_vp", compute_contract_vp)
    candidates.keep_highest_candidates("technology", lambda contract: contract.reward.technology)
    contract = candidates.choose_first_candidate("first_in_offer")

    space = state.offer.index(contract.id)
    event = ContractTaken(baron.seat, contract.id, space, baron.face_down)
    tie_breaks.emit_with_reasons(state, baron, event, reasons)
    _, refill_task = contracts.remove_from_offer(state, baron, contract.id)
    baron.fulfilled += (contract.id,)
    baron.face_down += 1
    resources.add_vp(state, baron, compute_contract_vp(contract))
    state.push_tasks(refill_task)
