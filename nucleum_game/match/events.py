"""The updates that a match reports to its observer, in the order in which they occurred."""

from dataclasses import dataclass

from rules import AppliedMove


@dataclass(frozen=True, slots=True)
class MovesUndone:
    """The removal of `applied_moves` (oldest first, never empty) from the end of the history."""

    applied_moves: tuple[AppliedMove, ...]


@dataclass(frozen=True, slots=True)
class PositionReset:
    """A replacement of the history and state, caused by a replay seek or a LAN
    resynchronization.
    """


@dataclass(frozen=True, slots=True)
class SeatingChanged:
    """A change of a LAN seat's controller or of the host, which does not affect the game state."""


type MatchUpdate = AppliedMove | MovesUndone | PositionReset | SeatingChanged
