"""A game in progress, and the updates that it reports. LAN play is in the `lan` subpackage."""

from nucleum_game.match.events import MatchUpdate, MovesUndone, PositionReset, SeatingChanged
from nucleum_game.match.match import Match

__all__ = ["Match", "MatchUpdate", "MovesUndone", "PositionReset", "SeatingChanged"]
