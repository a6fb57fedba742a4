"""The Baron's tile queue."""

from collections import Counter
from collections.abc import Iterable

from rules.nucleum.component_index import DIRECTIVE, MAIN_ACTIONS
from rules.nucleum.components import Action
from rules.nucleum.events import TileQueued
from rules.nucleum.position import Player, Position
from rules.tuples import remove_item

STOPBLOCK = DIRECTIVE


def get_tiles_before_stopblock(baron: Player) -> tuple[str, ...]:
    """Return the tiles in the queue of `baron` that precede the stopblock."""
    return baron.hand[: baron.hand.index(STOPBLOCK)]


def get_tile_for_roll(baron: Player, roll: int) -> str:
    tiles = get_tiles_before_stopblock(baron)
    return tiles[min(roll, len(tiles)) - 1]


def requeue_tile(state: Position, baron: Player, tile: str) -> None:
    state.events.append(TileQueued(baron.seat, tile, baron.hand))
    baron.hand = (*remove_item(baron.hand, tile), tile)


def list_main_actions(state: Position, tile: str) -> list[Action]:
    """Return the distinct main actions of `tile`. The stopblock has none."""
    tile_actions = [
        use.action for use in state.component_index.tile[tile].uses if tile != STOPBLOCK
    ]
    return [action for action in MAIN_ACTIONS if action in tile_actions]


def list_unique_actions(state: Position, tiles: Iterable[str | None]) -> list[Action]:
    """Return the main actions that appear on exactly one of `tiles`."""
    counts = Counter(
        [action for tile in tiles if tile for action in list_main_actions(state, tile)]
    )
    return [action for action, count in counts.items() if count == 1]
