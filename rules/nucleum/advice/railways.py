"""Quotes and previews for playing a tile, on the player board or as a railway."""

from msgspec import Struct

from rules.nucleum import board, railway, tasks, turn
from rules.nucleum.advice.quotes import (
    Quote,
    create_blocked_quote,
    get_pending_decision,
    get_timing_obstacle,
    quote_moves,
)
from rules.nucleum.component_index import DIRECTIVE, MAIN_ACTIONS
from rules.nucleum.components import MainAction
from rules.nucleum.events import Matched
from rules.nucleum.map_index import Space
from rules.nucleum.moves import Move
from rules.nucleum.position import Player, Position, Railway
from rules.nucleum.state import State


class RailwayPreview(Struct, frozen=True):
    """The effects of a railway. `inauguration` is VP income by seat, if it completes a line."""

    railway: Railway
    matches: list[Matched]
    inauguration: list[int] | None


def quote_tile_play(state: State, seat: int, tile: str) -> Quote:
    if not turn.has_free_slot(state, state.players[seat]):
        return create_blocked_quote("board_full")
    timing = (
        None
        if isinstance(get_pending_decision(state, seat), tasks.Turn)
        else get_timing_obstacle(state, seat)
    )
    return Quote((state.component_index.tile[tile].play_move,), timing=timing)


def quote_railway(state: State, seat: int, tile: str, space: Space, turned: bool = False) -> Quote:
    start_move = state.component_index.tile[tile].railway_move
    if start_move is None:
        return create_blocked_quote("directive")
    if state.occupied_spaces & space.bit:
        return create_blocked_quote("occupied")
    if not state.open_spaces & space.bit:
        return create_blocked_quote("unanchored")
    moves: tuple[Move, ...] = (start_move, space.lay_moves[turned])
    task, timing = get_pending_decision(state, seat), None
    if isinstance(task, tasks.PickSpace) and task.tile == tile:
        moves = moves[1:]
    elif not isinstance(task, tasks.Turn):
        timing = get_timing_obstacle(state, seat)
    return quote_moves(state, seat, moves, timing, railway.compute_price(state, space), workers=1)


def preview_railway(
    state: Position, seat: int, tile: str, space: Space, turned: bool
) -> RailwayPreview:
    new_railway, link = Railway(seat, tile, turned), space.link
    income_steps = None
    if (state.occupied_spaces | space.bit) & link.mask == link.mask:
        owners = [*board.list_railway_owners(state, link), seat]
        income_steps = [
            railway.compute_inauguration_steps(link, owners, player.seat)
            for player in state.players
        ]
    return RailwayPreview(
        new_railway, railway.find_matches(state, new_railway, space), income_steps
    )


def should_turn_tile(state: Position, seat: int, tile: str, space: Space) -> bool:
    """Return whether turning `tile` gives `seat` more matches or, on a tie, more main actions."""

    def score_orientation(turned: bool) -> tuple[int, int]:
        own_matches = [
            m
            for m in railway.find_matches(state, Railway(seat, tile, turned), space)
            if m.seat == seat
        ]
        return len(own_matches), sum(match.use.action in MAIN_ACTIONS for match in own_matches)

    return score_orientation(True) > score_orientation(False)


def list_unique_actions(state: Position, player: Player, tile: str) -> list[MainAction]:
    """Return the main actions of `tile` that `player` otherwise has only on the Directive."""
    other_tiles = [t for t in player.hand + player.played if t not in (tile, DIRECTIVE)]
    other_actions = {
        use.action for other in other_tiles for use in state.component_index.tile[other].uses
    }
    tile_actions = {use.action for use in state.component_index.tile[tile].uses}
    return [action for action in MAIN_ACTIONS if action in tile_actions - other_actions]
