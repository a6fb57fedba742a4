"""Quotes for plant bids, and choices of a plant to scrap."""

from dataclasses import dataclass

from rules.powergrid import auction, market, storage
from rules.powergrid.advice.obstacles import Obstacle
from rules.powergrid.moves import Offer, Raise, Scrap
from rules.powergrid.position import Position


@dataclass(frozen=True, slots=True)
class BidQuote:
    """The bids available to a seat. `bids.start` is the minimum, even if `bids` is empty."""

    plant: int
    bids: range
    is_raise: bool
    must_scrap: bool
    obstacle: Obstacle | None

    def move(self, bid: int) -> Offer | Raise:
        return Raise(bid) if self.is_raise else Offer(self.plant, bid)


def quote_bid(state: Position, seat: int, plant: int) -> BidQuote:
    """Return the `BidQuote` for `seat` to open an auction for `plant`, or to raise if it is being
    auctioned.
    """
    player, card = state.players[seat], state.component_index.plant[plant]
    current_auction = state.auction if state.auction and state.auction.plant == plant else None
    bids = (
        auction.get_raise_bids(current_auction, player)
        if current_auction
        else auction.get_opening_bids(state, player, card)
    )
    reasons = (
        (Obstacle.NOT_FOR_SALE, card not in state.current_market),
        (Obstacle.DONE_BUYING, state.phase == "auction" and seat not in state.waiting),
        (Obstacle.OTHER_AUCTION, state.auction and not current_auction),
        (Obstacle.DROPPED_OUT, current_auction and seat not in current_auction.bidders),
        (Obstacle.MONEY, not bids),
    )
    obstacle = next((reason for reason, applies in reasons if applies), None)
    must_scrap = len(player.plants) >= state.terms.plant_limit
    return BidQuote(plant, bids, current_auction is not None, must_scrap, obstacle)


def capacity(state: Position, seat: int) -> int:
    """Return the total output of the plants of `seat`, given enough fuel and cities."""
    return sum(plant.cities for plant in state.players[seat].plants)


def capacity_with(state: Position, seat: int, plant: int) -> int:
    """Return the capacity of `seat` with `plant`, scrapping the smallest plant if required."""
    outputs = sorted((card.cities for card in state.players[seat].plants), reverse=True)
    return sum(outputs[: state.terms.plant_limit - 1]) + state.component_index.plant[plant].cities


def scrap_choices(state: Position, seat: int, new_plant: int) -> dict[int, tuple[Scrap, ...]]:
    """Map each plant number to the `Scrap` moves that discard the fewest tokens after `seat` buys
    `new_plant`. Several moves indicate a choice between coal and oil.
    """
    player, card = state.players[seat], state.component_index.plant[new_plant]
    plants = player.plants if card in player.plants else market.insert_plant(player.plants, card)
    choices: dict[int, tuple[Scrap, ...]] = {}
    # Ordered by ascending token count.
    for move in storage.iter_scrap_moves(plants, player.fuel, new_plant):
        best_moves = choices.get(move.plant, ())
        if not best_moves or sum(move.fuel) == sum(best_moves[0].fuel):
            choices[move.plant] = (*best_moves, move)
    return choices
