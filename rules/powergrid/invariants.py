"""State invariants. A deserialized state that satisfies them can be played to completion."""

from collections.abc import Collection, Iterator

from rules.powergrid import auction, market, storage
from rules.powergrid.components import MARKET_SIZE
from rules.powergrid.position import Position


def find_violations(state: Position) -> Iterator[str]:
    """Yield a message for each invariant that `state` violates.

    Each check assumes that the earlier ones passed, so consume only the first message.
    """
    yield from _find_turn_violations(state)
    yield from _find_map_violations(state)
    yield from _find_plant_violations(state)
    yield from _find_fuel_violations(state)
    yield from _find_auction_violations(state)


def _is_distinct_subset(items: Collection[int], allowed: Collection[int]) -> bool:
    """Return whether `items` has no duplicates and is a subset of `allowed`."""
    return len(set(items) & set(allowed)) == len(items)


def _find_turn_violations(state: Position) -> Iterator[str]:
    seats, in_setup = range(len(state.players)), state.phase in ("lots", "regions")
    if not _is_distinct_subset(state.order, seats) or (
        state.phase != "lots" and len(state.order) < len(seats)
    ):
        yield f"the player order must list each seat once: {state.order}"
    if not _is_distinct_subset(state.waiting, () if in_setup or state.phase == "over" else seats):
        yield f"waiting {state.waiting} has the wrong seats for phase {state.phase!r}"
    if in_setup != (state.round == 0) or (in_setup and (state.most_cities or state.draw_due)):
        yield f"round {state.round} is inconsistent with phase {state.phase!r}"
    is_firing = state.phase == "bureaucracy" and state.waiting
    own_plants = (
        market.get_plant_numbers(state.players[state.waiting[0]].plants) if is_firing else ()
    )
    if not _is_distinct_subset(state.fired, own_plants):
        yield f"fired {state.fired} includes a plant that was fired out of turn"
    if state.phase == "over" and (state.draw_due or state.most_cities < state.terms.end_cities):
        yield f"the game is over too early: {state.most_cities} cities, draw_due={state.draw_due}"


def _find_map_violations(state: Position) -> Iterator[str]:
    selected_regions = state.area.region_bits
    region_sets = state.map.list_playable_region_sets(state.terms.regions)
    if state.phase == "regions":
        is_playable = any(not selected_regions & ~region_set for region_set in region_sets)
    else:
        is_playable = selected_regions in region_sets or (
            state.phase == "lots" and not selected_regions
        )
    if not is_playable:
        yield f"these regions cannot be played: {[region.id for region in state.area.regions]}"
    for city, seats in zip(state.map.cities, state.houses, strict=True):
        if len(set(seats)) < len(seats) or len(seats) > state.step * (city in state.area.cities):
            yield f"{city.name} has too many houses: seats {seats}"
    for player in state.players:
        if (
            not player.powered
            <= player.city_count
            <= state.component_index.tables.houses_per_player
        ):
            yield f"seat {player.seat} has an impossible number of cities"


def _find_plant_violations(state: Position) -> Iterator[str]:
    deck = state.deck
    owned = [plant for player in state.players for plant in player.plants]
    placed = [*market.get_plant_numbers((*state.market, *owned)), *deck.unseen, *deck.under]
    if not _is_distinct_subset(
        placed if deck.top is None else [*placed, deck.top], state.component_index.plant
    ):
        yield f"a plant is unknown or in two places: {sorted(placed)}, top={deck.top}"
    if deck.left > len(deck.unseen) or (deck.under and not deck.has_step_three):
        yield f"the deck has inconsistent contents: {deck}"
    size = len(state.market) + state.draw_due
    if size > MARKET_SIZE or (deck.has_step_three and (size < MARKET_SIZE or state.step == 3)):
        yield f"a plant market of size {size} does not fit the Step ({state.step})"
    # The Step 3 card is drawn only in the auction phase, or when another phase changes the market.
    can_defer_step_three = state.phase in ("auction", "building", "over")
    if state.is_step_three_pending and not (
        can_defer_step_three or (state.phase == "bureaucracy" and state.market_moved)
    ):
        yield f"Step 3 cannot be pending in phase {state.phase!r}"
    for player in state.players:
        is_scrapping = bool(state.scrapping and state.scrapping.seat == player.seat)
        if (
            not is_scrapping * (state.terms.plant_limit + 1)
            <= len(player.plants)
            <= state.terms.plant_limit + is_scrapping
        ):
            yield f"seat {player.seat} has the wrong number of plants: {len(player.plants)}"


def _find_fuel_violations(state: Position) -> Iterator[str]:
    if min(state.supply) < 0:
        yield f"there is more fuel than the box contains: supply={state.supply}"
    if any(
        stock > len(slots)
        for stock, slots in zip(state.stock, state.component_index.prices, strict=True)
    ):
        yield f"stock {state.stock} exceeds the capacity of the resource market"
    for player in state.players:
        if not storage.can_store(storage.compute_capacity(player.plants), player.fuel):
            yield f"seat {player.seat} has fuel {player.fuel} that does not fit its plants"


def _find_auction_violations(state: Position) -> Iterator[str]:
    if (state.auction or state.scrapping) and state.phase != "auction":
        yield f"auction or scrapping is set in phase {state.phase!r}"
    if purchase := state.scrapping:
        plants = market.get_plant_numbers(state.players[purchase.seat].plants)
        if state.auction or purchase.seat in state.waiting or purchase.plant not in plants:
            yield f"scrapping {purchase} does not match a completed purchase"
    if current_auction := state.auction:
        if len(current_auction.bidders) < 2 or not _is_distinct_subset(
            current_auction.bidders, state.waiting
        ):
            yield (
                f"bidders {current_auction.bidders} must be "
                f"two or more distinct seats of {state.waiting}"
            )
        is_market_stable = (
            state.market and state.market[0].number > state.most_cities and not state.draw_due
        )
        if not is_market_stable or current_auction.plant not in market.get_plant_numbers(
            state.current_market
        ):
            yield f"plant {current_auction.plant} is at auction but not for sale"
        leader = state.players[current_auction.leader]
        plant = state.component_index.plant[current_auction.plant]
        if current_auction.bid not in auction.get_opening_bids(state, leader, plant):
            yield f"the highest bid {current_auction.bid} is too low, or cannot be paid"
