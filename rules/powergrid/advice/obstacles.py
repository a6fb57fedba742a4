"""Reasons why a purchase or bid is unavailable to a seat."""

from enum import Enum, auto


class Obstacle(Enum):
    MONEY = auto()
    OUT_OF_PLAY = auto()
    """The city is in a region that was not chosen."""
    ALREADY_YOURS = auto()
    LATER_STEP = auto()
    """The city's next space opens in a later Step."""
    CITY_FULL = auto()
    NO_HOUSES = auto()
    NO_ROOM = auto()
    """The seat's plants lack the capacity to store the fuel."""
    SOLD_OUT = auto()
    NOT_FOR_SALE = auto()
    """The plant is not in the current market."""
    OTHER_AUCTION = auto()
    DROPPED_OUT = auto()
    DONE_BUYING = auto()
    """The seat has bought a plant or passed in this phase."""
