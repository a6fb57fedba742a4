"""The click behaviour of each table element."""

from functools import partial

from nucleum_game.games.powergrid.text import reasons
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from nucleum_game.table.interaction import NO_INTERACTION, Interaction
from rules.powergrid import advice
from rules.powergrid.advice import Obstacle
from rules.powergrid.components import Plant
from rules.powergrid.map_index import City, Region
from rules.powergrid.moves import Fuel
from rules.powergrid.storage import add_fuel, subtract_fuel
from rules.tuples import remove_item, replace_item


def get_region_interaction(view: PowerGridViewModel, region: Region) -> Interaction:
    state = view.state
    if region.bit & state.area.region_bits:
        return Interaction(disabled_reason=_("This region is already in play."))
    if region.choose_move not in state.legal_moves():
        return Interaction(disabled_reason=_("The regions in play must be connected."))
    return (
        Interaction(partial(view.submit_moves, region.choose_move), True)
        if view.is_local_decision
        else NO_INTERACTION
    )


def get_city_interaction(view: PowerGridViewModel, city: City) -> Interaction:
    """Return the interaction that adds `city` to the plan or removes it.

    Outside the player's building turn, unaffordable cities can be planned too, to preview their
    cost. While regions are chosen, a click chooses the city's region.
    """
    state, planned_cities = view.state, view.selection.cities
    if state.phase == "regions":
        return get_region_interaction(view, state.map.region[city.region])
    if not view.is_seated:
        return NO_INTERACTION
    is_building_now = view.is_deciding_in("building")
    if city.name in planned_cities:
        return Interaction(
            partial(view.update_selection, cities=remove_item(planned_cities, city.name)),
            is_building_now,
            True,
        )
    quote = view.quote_city(city.name)
    disabled_reason = reasons.format_city_obstacle(quote, view.player.money)
    if quote.obstacle is None or (quote.obstacle is Obstacle.MONEY and not is_building_now):
        add_city = partial(view.update_selection, cities=(*planned_cities, city.name))
        return Interaction(add_city, is_building_now, disabled_reason=disabled_reason)
    return Interaction(disabled_reason=disabled_reason)


def get_market_plant_interaction(view: PowerGridViewModel, plant: Plant) -> Interaction:
    state = view.state
    if state.auction and state.auction.plant == plant.number:
        return Interaction(selected=True)
    if not view.is_seated:
        return NO_INTERACTION
    quote = advice.quote_bid(state, view.viewer_seat, plant.number)
    if quote.obstacle:
        return Interaction(disabled_reason=reasons.format_plant_obstacle(quote, view.player.money))
    if not view.is_deciding_in("auction") or state.scrapping:
        return Interaction(
            disabled_reason=_("Plants are offered on your turn in the auction phase.")
        )
    is_selected = view.selection.plant == plant.number
    toggle_selection = partial(
        view.update_selection, plant=None if is_selected else plant.number, bid_increment=0
    )
    return Interaction(toggle_selection, True, is_selected)


def get_basket_interaction(view: PowerGridViewModel, fuel: Fuel) -> Interaction:
    """Return the interaction that sets the basket to `fuel`.

    It is disabled unless the viewer can prepare a purchase, and `fuel` is either purchasable or
    smaller than the current basket.
    """
    if not view.can_prepare("resources"):
        return (
            Interaction(disabled_reason=_("Fuel is bought in the fuel phase."))
            if view.is_seated
            else NO_INTERACTION
        )
    quote = advice.quote_basket(view.state, view.viewer_seat, fuel)
    if quote.obstacle and sum(fuel) >= sum(view.selection.basket):
        return Interaction(disabled_reason=reasons.format_fuel_obstacle(quote, view.player.money))
    return Interaction(partial(view.update_selection, basket=fuel), view.is_local_decision)


def get_fuel_step_interaction(
    view: PowerGridViewModel, fuel_index: int, delta: int = 1
) -> Interaction:
    basket_fuel = view.selection.basket
    return (
        NO_INTERACTION
        if basket_fuel[fuel_index] + delta < 0
        else get_basket_interaction(
            view, replace_item(basket_fuel, fuel_index, basket_fuel[fuel_index] + delta)
        )
    )


def get_max_output_plants(view: PowerGridViewModel) -> tuple[int, ...]:
    """Return the numbers of the plants that maximise output after the basket is purchased."""
    return view.get_cached_value(
        ("running",), lambda: advice.strongest(view.state, view.viewer_seat, view.selection.basket)
    )


def get_owned_plant_interaction(view: PowerGridViewModel, plant: Plant) -> Interaction:
    """Return the interaction that scraps, fuels or toggles `plant`, depending on the phase."""
    state, number = view.state, plant.number
    if state.scrapping and view.is_local_decision:
        if number == state.scrapping.plant:
            return Interaction(disabled_reason=_("The plant that you have just bought must stay."))
        is_selected = view.selection.plant == number
        return Interaction(
            partial(view.update_selection, plant=None if is_selected else number, mix_index=0),
            True,
            is_selected,
        )
    if view.can_prepare("resources") and plant.amount:
        return _get_refuel_interaction(view, plant)
    if view.can_prepare("bureaucracy"):
        return _get_toggle_interaction(view, number)
    return NO_INTERACTION


def _get_refuel_interaction(view: PowerGridViewModel, plant: Plant) -> Interaction:
    """Return the interaction that adds the missing fuel of `plant` to the basket.

    If `plant` can already run, it adds the fuel for an extra run.
    """
    state = view.state
    basket_fuel = view.selection.basket
    runnable_plants = get_max_output_plants(view)
    if plant.number in runnable_plants:
        return get_basket_interaction(
            view,
            add_fuel(
                basket_fuel, advice.spare_run(state, view.viewer_seat, plant.number, basket_fuel)
            ),
        )
    missing_fuel = advice.fuel_to_run(
        state, view.viewer_seat, (*runnable_plants, plant.number)
    ).fuel
    return get_basket_interaction(
        view,
        add_fuel(
            basket_fuel, tuple(max(0, count) for count in subtract_fuel(missing_fuel, basket_fuel))
        ),
    )


def _get_toggle_interaction(view: PowerGridViewModel, number: int) -> Interaction:
    state, enabled_plants = view.state, view.firing.plants
    if view.is_local_decision and number in state.fired:
        return Interaction(selected=True, disabled_reason=_("This plant has already run."))
    requested_plants = (
        remove_item(enabled_plants, number)
        if number in enabled_plants
        else (*enabled_plants, number)
    )
    if not advice.firings_of(state, view.viewer_seat, requested_plants):
        return Interaction(disabled_reason=_("You have too little fuel to run this plant as well."))
    return Interaction(
        partial(view.update_selection, firing=requested_plants, mix_index=0),
        view.is_local_decision,
        number in enabled_plants,
    )
