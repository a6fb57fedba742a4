"""Phase 2: opening auctions, bidding and scrapping."""

from functools import cache
from typing import Final

from rules.powergrid import events, market, storage
from rules.powergrid.components import Plant
from rules.powergrid.moves import DROP_OUT, MAX_BID, PASS, DropOut, Move, Offer, Pass, Raise, Scrap
from rules.powergrid.position import Auction, Player, Position, Purchase
from rules.tuples import remove_item

_RAISE_MOVES: Final = tuple(Raise(bid) for bid in range(MAX_BID + 1))


@cache
def _get_offer_moves(plant: int) -> tuple[Offer, ...]:
    return tuple(Offer(plant, bid) for bid in range(MAX_BID + 1))


def get_opening_bids(state: Position, player: Player, plant: Plant) -> range:
    """Return the range of opening bids that `player` can afford for `plant`; only face value if no
    other seat is waiting.
    """
    is_last = state.waiting == (player.seat,) and state.phase == "auction"
    max_bid = plant.number if is_last else MAX_BID
    return range(plant.number, min(player.money, max_bid) + 1)


def get_raise_bids(auction: Auction, player: Player) -> range:
    return range(auction.bid + 1, min(player.money, MAX_BID) + 1)


def get_decision(state: Position) -> tuple[int, tuple[Move, ...]]:
    """Return the deciding seat of the auction phase and its legal moves.

    A player who cannot pay still decides, since skipping them would reveal their money (ruling 14).
    """
    if purchase := state.scrapping:
        player = state.players[purchase.seat]
        return player.seat, tuple(
            storage.iter_scrap_moves(player.plants, player.fuel, purchase.plant)
        )
    if auction := state.auction:
        player = state.players[auction.bidders[0]]
        bids = get_raise_bids(auction, player)
        return player.seat, (DROP_OUT, *_RAISE_MOVES[bids.start : bids.stop])
    player = state.players[state.waiting[0]]
    offers: tuple[Offer, ...] = ()
    for plant in state.current_market:
        bids = get_opening_bids(state, player, plant)
        offers += _get_offer_moves(plant.number)[bids.start : bids.stop]
    return player.seat, offers if offers and state.round == 1 else (PASS, *offers)


def open_auction(state: Position, move: Offer) -> None:
    seat, seat_count = state.waiting[0], len(state.players)
    state.events.append(events.Offered(seat, move.plant, move.bid))
    bidders = sorted(state.waiting, key=lambda other: (other - seat - 1) % seat_count)
    _advance_auction(state, Auction(move.plant, move.bid, tuple(bidders)))


def raise_bid(state: Position, move: Raise) -> None:
    assert state.auction
    plant, bidders = state.auction.plant, state.auction.bidders
    state.events.append(events.Raised(bidders[0], plant, move.bid))
    state.auction = Auction(plant, move.bid, (*bidders[1:], bidders[0]))


def drop_out(state: Position, _move: DropOut) -> None:
    assert state.auction
    plant, bidders = state.auction.plant, state.auction.bidders
    state.events.append(events.DroppedOut(bidders[0], plant))
    _advance_auction(state, Auction(plant, state.auction.bid, bidders[1:]))


def pass_phase(state: Position, _move: Pass) -> None:
    state.events.append(events.Passed(state.waiting[0]))
    state.waiting = state.waiting[1:]


def scrap_plant(state: Position, move: Scrap) -> None:
    assert state.scrapping
    player, state.scrapping = state.players[state.scrapping.seat], None
    player.plants = remove_item(player.plants, state.component_index.plant[move.plant])
    player.fuel = storage.subtract_fuel(player.fuel, move.fuel)
    state.events.append(events.PlantScrapped(player.seat, move.plant, move.fuel))


def _advance_auction(state: Position, auction: Auction) -> None:
    """Store `auction` in `state` if several bidders remain.

    Otherwise sell its plant to the leader, and schedule a replacement draw and any required
    scrapping.
    """
    if len(auction.bidders) > 1:
        state.auction = auction
        return
    player, plant = state.players[auction.leader], state.component_index.plant[auction.plant]
    player.money -= auction.bid
    player.plants = market.insert_plant(player.plants, plant)
    state.market = remove_item(state.market, plant)
    state.waiting = remove_item(state.waiting, player.seat)
    state.auction = None
    state.draw_due = state.market_moved = True
    if len(player.plants) > state.terms.plant_limit:
        state.scrapping = Purchase(player.seat, plant.number)
    market_numbers = market.get_plant_numbers(state.market)
    state.events.append(events.PlantBought(player.seat, plant.number, auction.bid, market_numbers))
