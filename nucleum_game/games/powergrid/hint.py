"""Hint text: the expert bot's suggested moves and their rationale."""

from collections.abc import Sequence

from nucleum_game.games.powergrid.text import phrases
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from nucleum_game.table import hint
from nucleum_game.table.hint import HintPlan, HintStep
from nucleum_game.ui.rich_text import RichText, format_rich_text
from rules.powergrid import State, advice, events, moves
from rules.powergrid.components import RESOURCES
from rules.powergrid.events import Event
from rules.powergrid.moves import Move
from rules.powergrid.storage import compute_output


class PowerGridHintOverlay(hint.HintOverlay[Move]):
    _view: PowerGridViewModel

    def describe_moves(self, moves: Sequence[Move]) -> HintPlan:
        return describe_moves(self._view.state, moves)


def describe_moves(state: State, plan: Sequence[Move]) -> HintPlan:
    """Return a `HintPlan` with the steps and rationale of the moves in `plan`.

    Raises `IllegalMove` if `plan` is not legal in `state`.
    """
    state_after = state.copy()
    emitted_events = [event for move in plan for event in state_after.apply(move)]
    steps = [
        HintStep(
            format_rich_text(_("buy {what}"), what=phrases.format_fuel_tokens(fuel)),
            element_key=("fuel", name),
        )
        for name, buy_move in zip(RESOURCES, moves.BUY_MOVES, strict=True)
        if any(fuel := tuple(plan.count(buy_move) * (name == resource) for resource in RESOURCES))
    ]
    steps += filter(None, map(_build_hint_step, emitted_events))
    return HintPlan(
        tuple(plan), tuple(steps), _format_reason(state, state_after, plan[0], emitted_events)
    )


def _build_hint_step(event: Event) -> HintStep | None:
    match event:
        case events.RegionChosen(_seat, region):
            text = format_rich_text(_("choose {place}"), place=phrases.format_region_name(region))
            return HintStep(text, element_key=("region", region))
        case events.Offered(_seat, plant, bid) | events.Raised(_seat, plant, bid):
            text = format_rich_text(
                _("bid {price} for plant {n}"), price=phrases.format_money(bid), n=plant
            )
            return HintStep(text, element_key=("plant", plant))
        case events.DroppedOut():
            return HintStep([_("drop out")])
        case events.Passed():
            return HintStep([_("pass")])
        case events.PlantScrapped(_seat, plant):
            return HintStep(
                format_rich_text(_("scrap plant {n}"), n=plant), element_key=("own", plant)
            )
        case events.CityBuilt(_seat, city):
            return HintStep(
                format_rich_text(_("build in {city}"), city=city), element_key=("city", city)
            )
        case events.PlantFired(_seat, plant):
            return HintStep(
                format_rich_text(_("run plant {n}"), n=plant), element_key=("own", plant)
            )
        case events.Finished():
            return HintStep([_("finish")])
        case _:
            return None


def _format_reason(
    state_before: State, state_after: State, first_move: Move, emitted_events: Sequence[Event]
) -> RichText:
    seat = state_before.decider
    player = state_after.players[seat]
    cost_text = phrases.format_money(state_before.players[seat].money - player.money)
    match first_move:
        case moves.ChooseRegion():
            return [_("Any region gives a fair game.")]
        case moves.Offer(plant, bid):
            return _format_bid_reason(state_before, plant, bid)
        case moves.Raise(bid) if state_before.auction:
            return _format_bid_reason(state_before, state_before.auction.plant, bid)
        case moves.DropOut() if state_before.auction:
            return _format_drop_out_reason(state_before, state_before.auction.plant)
        case moves.Pass():
            return _format_pass_reason(state_before)
        case moves.Scrap():
            return [_("You will miss this plant least.")]
        case moves.Buy():
            power_output = compute_output(player.plants, advice.strongest(state_after, seat))
            return format_rich_text(
                _("For {price}, your plants can power {n}{house}."), price=cost_text, n=power_output
            )
        case moves.Build():
            template = _("For {price}, your network grows to {n}{house}.")
            return format_rich_text(template, price=cost_text, n=player.city_count)
        case _:
            incomes = [event.income for event in emitted_events if isinstance(event, events.Paid)]
            if incomes:
                return format_rich_text(
                    _("This earns {price}."), price=phrases.format_money(incomes[0])
                )
            return [_("The money does more for you elsewhere.")]


def _format_bid_reason(state: State, plant: int, bid: int) -> RichText:
    player = state.players[state.decider]
    current_capacity = advice.capacity(state, player.seat)
    new_capacity = advice.capacity_with(state, player.seat, plant)
    if new_capacity <= current_capacity:
        return phrases.format_plant(state.component_index.plant[plant])
    template = _("Your plants grow from {n}{house} to {more}{house}, and you keep {price}.")
    return format_rich_text(
        template,
        n=current_capacity,
        more=new_capacity,
        price=phrases.format_money(player.money - bid),
    )


def _format_drop_out_reason(state: State, plant: int) -> RichText:
    player = state.players[state.decider]
    bids = advice.quote_bid(state, player.seat, plant).bids
    added_capacity = advice.capacity_with(state, player.seat, plant) - advice.capacity(
        state, player.seat
    )
    if not bids:
        return [_("You cannot afford a higher bid.")]
    if added_capacity <= 0:
        return [_("This plant would not let you power more cities.")]
    template = _("At {price}, it is too dear for the {n}{house} that it adds.")
    return format_rich_text(template, price=phrases.format_money(bids.start), n=added_capacity)


def _format_pass_reason(state: State) -> RichText:
    player = state.players[state.decider]
    current_capacity = advice.capacity(state, player.seat)
    affordable_plants = [
        plant
        for plant in state.current_market
        if advice.quote_bid(state, player.seat, plant.number).bids
    ]
    if all(
        advice.capacity_with(state, player.seat, plant.number) <= current_capacity
        for plant in affordable_plants
    ):
        return [_("No plant that you can afford would power more cities.")]
    if current_capacity > player.city_count:
        template = _("You have plants for {n}{house} and only {built}{house}, so build first.")
        return format_rich_text(template, n=current_capacity, built=player.city_count)
    return [_("The plants for sale add too little for their price.")]
