"""The Develop action, free tiles, and refill of the tile market."""

from collections.abc import Sequence

from rules.nucleum import decks, resources, tasks
from rules.nucleum.events import MarketSlid, TileDealt, TileTaken
from rules.nucleum.moves import SKIP, TAKE_WORKER, Move, TakeTile, TakeWorker
from rules.nucleum.position import Player, Position
from rules.nucleum.tasks import Perks
from rules.tuples import replace_item


def _get_undiscounted_price(state: Position, slot: int, is_second_tile: bool) -> int:
    market = state.component_index.boards.market
    return market.prices[slot] + (market.second_tile_fee if is_second_tile else 0)


def compute_tile_price(state: Position, task: tasks.BuyTile, slot: int) -> int:
    return max(0, _get_undiscounted_price(state, slot, task.second) - task.thaler_off)


def _list_affordable_tiles(state: Position, player: Player, task: tasks.BuyTile) -> list[Move]:
    return [
        TakeTile(tile)
        for slot, tile in enumerate(state.market)
        if tile and compute_tile_price(state, task, slot) <= player.thaler
    ]


def can_develop(state: Position, player: Player, perks: Perks) -> bool:
    return bool(_list_affordable_tiles(state, player, tasks.BuyTile(player.seat, perks.thaler_off)))


def begin_action(state: Position, player: Player, perks: Perks) -> None:
    state.push_tasks(tasks.BuyTile(player.seat, perks.thaler_off), tasks.SlideMarket(player.seat))


def list_buy_moves(state: Position, task: tasks.BuyTile) -> Sequence[Move]:
    player = state.players[task.seat]
    moves = _list_affordable_tiles(state, player, task)
    if task.second and (
        moves or _list_affordable_tiles(state, resources.maximize_resources(player), task)
    ):
        moves.append(SKIP)
    return moves


def buy_tile(state: Position, task: tasks.BuyTile, move: Move) -> None:
    if not isinstance(move, TakeTile):
        return
    player = state.players[task.seat]
    slot = take_tile(state, player, move.tile)
    resources.add_thaler(state, player, -compute_tile_price(state, task, slot))
    if not task.second:
        thaler_off = max(
            0, task.thaler_off - _get_undiscounted_price(state, slot, is_second_tile=False)
        )
        state.push_tasks(tasks.BuyTile(task.seat, thaler_off, second=True))


def list_free_tile_moves(state: Position, task: tasks.PickFreeTile) -> Sequence[Move]:
    moves: list[Move] = [TakeTile(tile) for tile in state.market if tile]
    if moves and task.or_workers:
        moves.append(TAKE_WORKER)
    if moves and task.then_railway:
        moves.append(SKIP)
    return moves


def take_free_tile(state: Position, task: tasks.PickFreeTile, move: Move) -> None:
    if isinstance(move, TakeTile):
        take_tile(state, state.players[task.seat], move.tile)
        if task.then_railway:
            state.push_tasks(tasks.PickSpace(task.seat, move.tile, optional=True))
        state.push_tasks(tasks.SlideMarket(task.seat))
    elif isinstance(move, TakeWorker):
        take_fallback_workers(state, task)


def take_fallback_workers(state: Position, task: tasks.PickFreeTile) -> None:
    resources.add_workers(state, state.players[task.seat], task.or_workers)


def take_tile(state: Position, player: Player, tile: str) -> int:
    slot = state.market.index(tile)
    state.events.append(TileTaken(player.seat, tile, slot))
    state.market = replace_item(state.market, slot, None)
    player.hand += (tile,)
    return slot


def slide_market(state: Position, task: tasks.SlideMarket) -> None:
    tiles = [tile for tile in state.market if tile]
    state.events.append(MarketSlid(state.market))
    state.market = (*[None] * (len(state.market) - len(tiles)), *tiles)
    state.push_tasks(tasks.DealTile(task.seat))


def get_tile_distribution(state: Position, _task: tasks.DealTile) -> decks.DrawDistribution | None:
    return decks.get_distribution(state, *decks.TILE_DECKS) if state.market[0] is None else None


def deal_tile(state: Position, task: tasks.DealTile, tile: str) -> None:
    decks.remove_from_deck(
        state, "base" if tile in state.decks["base"].unseen else "advanced", tile
    )
    slot = state.market.count(None) - 1
    state.market = replace_item(state.market, slot, tile)
    state.events.append(TileDealt(tile, slot))
    state.push_tasks(task)
    if not decks.count_remaining_tiles(state):
        resources.meet_condition(state, state.players[task.seat], "tiles")
