"""Quotes for market tiles, contracts, milestone spaces and offered actions."""

from rules.bitmasks import iter_members
from rules.nucleum import actions, contracts, counts, develop, recharge, tasks
from rules.nucleum.advice import building, plans
from rules.nucleum.advice.quotes import (
    Obstacle,
    Quote,
    create_blocked_quote,
    find_action_source,
    get_pending_decision,
    get_timing_obstacle,
    quote_moves,
    select_cheapest_quote,
)
from rules.nucleum.energize import get_unenergized_sites
from rules.nucleum.moves import RECHARGE, Fulfil, PlaceMarker, TakeContract, TakeTile, Use
from rules.nucleum.state import State


def quote_market_tile(state: State, seat: int, tile: str, use: Use | None = None) -> Quote:
    source = find_action_source(state, seat, "develop", use)
    task = source.active_task or tasks.BuyTile(seat, source.perks.thaler_off)
    slot = state.market.index(tile)
    price = develop.compute_tile_price(state, task, slot) if isinstance(task, tasks.BuyTile) else 0
    return quote_moves(state, seat, (*source.opening_moves, TakeTile(tile)), source.timing, price)


def quote_contract(
    state: State, seat: int, contract: str, slot: int | None = None, use: Use | None = None
) -> Quote:
    """Return the `Quote` for `seat` to take `contract` into `slot` (default: the first
    free slot).
    """
    contract_slots = state.players[seat].contracts
    source = find_action_source(state, seat, "contract", use)
    if None not in contract_slots:
        return create_blocked_quote("slots_full")
    slot = contract_slots.index(None) if slot is None else slot
    if contract_slots[slot]:
        return create_blocked_quote("occupied")
    return Quote((*source.opening_moves, TakeContract(contract, slot)), timing=source.timing)


def quote_fulfilment(state: State, seat: int, contract: str) -> Quote:
    player, definition = state.players[seat], state.component_index.contract[contract]
    if not contracts.is_contract_met(state, player, contract):
        return create_blocked_quote(
            "unmet", definition.at_least - counts.count_items(state, player, definition.count)
        )
    task, timing = get_pending_decision(state, seat), None
    if not (isinstance(task, tasks.Actions) and actions.can_fulfil_contract(state, task)):
        has_fulfilled = state.fulfilled_this_turn and state.turn == seat
        timing = get_timing_obstacle(
            state, seat, "one_contract" if has_fulfilled else "no_tile_played"
        )
    return Quote((Fulfil(contract),), timing=timing)


def quote_marker(state: State, seat: int, space: int) -> Quote:
    player, task = state.players[seat], get_pending_decision(state, seat)
    if space and space not in recharge.list_available_spaces(state, player):
        if state.component_index.milestone[space].tier in recharge.list_used_tiers(state, player):
            return create_blocked_quote("tier")
        return create_blocked_quote("achievements", space - player.achievements)
    move = PlaceMarker(space)
    is_legal = task is not None and move in state.legal_moves()
    return Quote(
        (move,), timing=None if is_legal else get_timing_obstacle(state, seat, "no_recharge")
    )


def quote_recharge(state: State, seat: int) -> Quote:
    """Return the `Quote` for a Recharge by `seat`, including `PlaceMarker(0)` if no other space is
    available.
    """
    forced_moves = (
        () if recharge.list_available_spaces(state, state.players[seat]) else (PlaceMarker(0),)
    )
    timing = (
        None
        if isinstance(get_pending_decision(state, seat), tasks.Turn)
        else get_timing_obstacle(state, seat)
    )
    return Quote((RECHARGE, *forced_moves), timing=timing)


def quote_action(state: State, seat: int, use: Use) -> Quote:
    """Return the best `Quote` for `seat` to perform `use`; it has an obstacle if `use` is
    unavailable. For Subsidize, it covers the whole action.
    """
    component_index, player = state.component_index, state.players[seat]
    match use.action:
        case "urbanize" | "industrialize":
            pieces = (
                component_index.buildings if use.action == "urbanize" else component_index.industry
            )
            quotes = [building.quote_cheapest_site(state, seat, piece, use) for piece in pieces]
            return select_cheapest_quote(quotes, "no_site")
        case "develop":
            quotes = [quote_market_tile(state, seat, tile, use) for tile in state.market if tile]
            return select_cheapest_quote(quotes, "sold_out")
        case "contract":
            first_contract = next(filter(None, state.offer), None)
            return (
                quote_contract(state, seat, first_contract, None, use)
                if first_contract
                else create_blocked_quote("sold_out")
            )
        case "energize":
            sites = list(iter_members(get_unenergized_sites(state, player), state.map.sites))
            quotes = [plans.quote_cheapest_plan(state, seat, site, use) for site in sites]
            has_no_plant = all(quote.obstacle == Obstacle("no_plant") for quote in quotes)
            return select_cheapest_quote(quotes, "no_target" if has_no_plant else "no_fuel")
        case _:
            fee = component_index.costs.paid_income if use.action == "paid_income" else 0
            return quote_moves(state, seat, (use,), None, fee)
