"""Messages that explain why a city, plant or fuel purchase is unavailable."""

from nucleum_game.i18n import N_, _
from rules.powergrid.advice import Basket, BidQuote, CityQuote, Obstacle

_OBSTACLE_MESSAGES = {
    Obstacle.OUT_OF_PLAY: N_("This region is not in play."),
    Obstacle.ALREADY_YOURS: N_("You already have a house here."),
    Obstacle.CITY_FULL: N_("This city is full."),
    Obstacle.NO_HOUSES: N_("You have no house left."),
    Obstacle.NO_ROOM: N_("Your plants have no room for that."),
    Obstacle.SOLD_OUT: N_("The market has too little of it."),
    Obstacle.NOT_FOR_SALE: N_("Only the top row is for sale."),
    Obstacle.OTHER_AUCTION: N_("Another plant is being sold."),
    Obstacle.DROPPED_OUT: N_("You have dropped out of this auction."),
    Obstacle.DONE_BUYING: N_("You have had your plant, or passed, in this round."),
}


def _format_obstacle(obstacle: Obstacle | None, shortfall: int) -> str | None:
    if obstacle is Obstacle.MONEY:
        return _("You are {n} Elektro short.").format(n=shortfall)
    return _(_OBSTACLE_MESSAGES[obstacle]) if obstacle else None


def format_city_obstacle(quote: CityQuote, money: int) -> str | None:
    if quote.obstacle is Obstacle.LATER_STEP:
        return _("Its next space opens in Step {n}.").format(n=quote.house + 1)
    return _format_obstacle(quote.obstacle, quote.total - money)


def format_plant_obstacle(quote: BidQuote, money: int) -> str | None:
    return _format_obstacle(quote.obstacle, quote.bids.start - money)


def format_fuel_obstacle(quote: Basket, money: int) -> str | None:
    return _format_obstacle(quote.obstacle, quote.cost - money)
