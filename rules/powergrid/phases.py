"""The phase state machine: selection of the next decider, and automatic transitions."""

from collections.abc import Callable
from typing import Any, Final

from rules.game import CHANCE, NOBODY
from rules.powergrid import auction, building, events, market, moves, power, resources, setup
from rules.powergrid.events import Phase
from rules.powergrid.moves import Move
from rules.powergrid.position import Position


def advance_to_decision(state: Position) -> tuple[int, tuple[Move, ...]]:
    """Run automatic transitions, then return the next decider and their legal moves."""
    while True:
        if state.draw_due:
            if draws := market.list_draw_moves(state.deck):
                return CHANCE, draws
            state.draw_due = False
        phase = state.phase
        if state.market and state.market[0].number <= state.most_cities:
            market.remove_lowest_plant(state, "small")
        elif phase in _MOVE_GENERATORS and state.waiting:
            seat = state.waiting[0]
            return seat, _MOVE_GENERATORS[phase](state, state.players[seat])
        elif phase == "auction" and (state.scrapping or (state.waiting and state.market)):
            return auction.get_decision(state)
        elif phase == "lots" and (seat_draws := setup.list_seat_draws(state)):
            return CHANCE, seat_draws
        elif phase == "regions" and (regions := setup.list_region_moves(state)):
            return setup.get_choosing_seat(state), regions
        elif phase == "over":
            return NOBODY, ()
        else:
            _PHASE_END_HANDLERS[phase](state)


def compute_player_order(state: Position) -> tuple[int, ...]:
    """Return the seats by descending city count, then by descending highest plant.

    The sort is stable, so tied players without plants keep their order.
    """

    def get_sort_key(seat: int) -> tuple[int, int]:
        player = state.players[seat]
        return -player.city_count, -player.plants[-1].number if player.plants else 0

    return tuple(sorted(state.order, key=get_sort_key))


def _begin_phase(state: Position, phase: Phase, waiting: tuple[int, ...] = ()) -> None:
    state.phase, state.waiting, state.market_moved = phase, waiting, False
    state.events.append(events.PhaseBegan(phase))


def _begin_step(state: Position, step: int) -> None:
    state.step = step
    state.events.append(events.StepBegan(step))


def _reorder_players(state: Position) -> None:
    state.order = compute_player_order(state)
    state.events.append(events.OrderSet(state.order))


def _begin_round(state: Position) -> None:
    state.round += 1
    state.events.append(events.RoundBegan(state.round))
    if state.is_step_three_pending:
        _begin_step(state, 3)
    if state.round > 1:
        _reorder_players(state)
    _begin_phase(state, "auction", state.order)


def _end_lots_phase(state: Position) -> None:
    if state.area.regions:
        _begin_round(state)
    else:
        _begin_phase(state, "regions")


def _end_auction_phase(state: Position) -> None:
    if not state.market_moved:
        state.market_moved = True
        market.remove_lowest_plant(state, "unsold")
        return
    if state.is_step_three_pending:
        market.remove_lowest_plant(state, "step3")
        _begin_step(state, 3)
    if state.round == 1:
        _reorder_players(state)
    _begin_phase(state, "resources", state.order[::-1])


def _end_resources_phase(state: Position) -> None:
    _begin_phase(state, "building", state.order[::-1])


def _end_building_phase(state: Position) -> None:
    if state.most_cities >= state.terms.end_cities:
        state.phase = "over"
        state.events.append(events.GameOver(tuple(power.find_winners(state))))
    elif state.step == 1 and state.most_cities >= state.terms.step2_cities:
        _begin_step(state, 2)
        market.remove_lowest_plant(state, "step2")
    elif state.is_step_three_pending:  # If Step 2 is also due, it begins first (ruling 7).
        _begin_step(state, 3)
    else:
        _begin_phase(state, "bureaucracy", state.order)


def _end_bureaucracy_phase(state: Position) -> None:
    if state.market_moved:
        _begin_round(state)
        return
    state.market_moved = True
    resources.resupply_market(state)
    if state.step == 3:
        market.remove_lowest_plant(state, "lowest")
    else:
        market.move_highest_under_deck(state)


def _finish_turn(state: Position, _move: moves.Finish) -> None:
    seat = state.waiting[0]
    if state.phase == "bureaucracy":
        power.pay_income(state, state.players[seat])
    state.waiting = state.waiting[1:]
    state.events.append(events.Finished(seat, state.phase))


_MOVE_GENERATORS: Final = {
    "resources": resources.list_buy_moves,
    "building": building.list_build_moves,
    "bureaucracy": power.list_fire_moves,
}

_PHASE_END_HANDLERS: Final[dict[Phase, Callable[[Position], None]]] = {
    "lots": _end_lots_phase,
    "regions": _begin_round,
    "auction": _end_auction_phase,
    "resources": _end_resources_phase,
    "building": _end_building_phase,
    "bureaucracy": _end_bureaucracy_phase,
}
"""Each handler performs one step of ending its phase, and is called until the phase changes."""

MOVE_HANDLERS: Final[dict[type[moves.Move], Callable[[Position, Any], None]]] = {
    moves.DrawSeat: setup.draw_seat,
    moves.DrawPlant: market.draw_plant,
    moves.DrawStepThree: market.draw_step_three,
    moves.ChooseRegion: setup.choose_region,
    moves.Offer: auction.open_auction,
    moves.Raise: auction.raise_bid,
    moves.DropOut: auction.drop_out,
    moves.Pass: auction.pass_phase,
    moves.Scrap: auction.scrap_plant,
    moves.Buy: resources.buy_token,
    moves.Build: building.build_city,
    moves.Fire: power.fire_plant,
    moves.Finish: _finish_turn,
}
