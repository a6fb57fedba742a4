"""The selection model: a player's uncommitted input, which is local to the table."""

from msgspec import Struct

from rules.nucleum import tasks
from rules.nucleum.advice.plans import EnergizePlan
from rules.nucleum.moves import Use
from rules.nucleum.state import State


class Selection(Struct, frozen=True):
    """An optional `use`, and one selected tile, piece, site, contract or Energize target."""

    seat: int
    use: Use | None = None
    """The action to spend, if several apply."""
    tile: str | None = None
    rotated_space: str | None = None
    """The id of the space on which the tile is rotated from its best orientation."""
    piece: str | None = None
    site: str | None = None
    contract: str | None = None
    target: str | None = None
    plan: EnergizePlan | None = None
    uranium_destinations: tuple[int | None, ...] = ()
    """The mine row of each gained cube (None for a worker), or empty for the default."""


def get_implied_selection(state: State) -> Selection | None:
    """Return the selection that the pending task implies, or None.

    This restores the selection of a game that was saved during an action.
    """
    match state.tasks[-1] if state.tasks else None:
        case tasks.PickSpace(seat, tile):
            return Selection(seat, tile=tile)
        case tasks.PickUrbanSite(seat, piece=piece) | tasks.PickIndustrySite(seat, piece=piece):
            return Selection(seat, piece=piece)
        case tasks.PickPlant(seat, site=site) | tasks.GatherFuel(seat, site=site):
            return Selection(seat, target=site)
        case _:
            return None


def revalidate_selection(selection: Selection, state: State) -> Selection | None:
    """Return the part of a preview `selection` that is still valid in `state`, or None."""
    if selection.tile in state.players[selection.seat].hand:
        return Selection(selection.seat, tile=selection.tile)
    if selection.piece:
        return Selection(selection.seat, piece=selection.piece)
    if selection.target and not state.energized & state.map.site[selection.target].bit:
        return Selection(selection.seat, target=selection.target)
    return None
