"""The three turn types, turn order, and the end of play."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.nucleum import railway, recharge, tasks
from rules.nucleum.events import GameOver, PlayEnded, TilePlayed, TurnBegan
from rules.nucleum.moves import RECHARGE, Move, PlayTile, StartRailway
from rules.nucleum.position import Player, Position
from rules.tuples import remove_item


def has_free_slot(state: Position, player: Player) -> bool:
    return len(player.played) < state.component_index.boards.player_board.tile_slots


def list_turn_moves(state: Position, task: tasks.Turn) -> Sequence[Move]:
    player = state.players[task.seat]
    hand = [state.component_index.tile[tile] for tile in player.hand]
    moves: list[Move] = [tile.play_move for tile in hand] if has_free_slot(state, player) else []
    if railway.get_legal_spaces(state, player):
        moves += [tile.railway_move for tile in hand if tile.railway_move]
    moves.append(RECHARGE)
    return moves


def apply_turn_move(state: Position, task: tasks.Turn, move: Move) -> None:
    seat, player = task.seat, state.players[task.seat]
    if isinstance(move, PlayTile):
        state.events.append(TilePlayed(seat, move.tile, len(player.played)))
        player.hand = remove_item(player.hand, move.tile)
        player.played += (move.tile,)
        state.push_tasks(
            tasks.Actions(
                seat, state.component_index.tile[move.tile].uses, may_fulfil=True, ends_turn=True
            )
        )
    elif isinstance(move, StartRailway):
        state.push_tasks(tasks.PickSpace(seat, move.tile))
    else:
        recharge.begin_recharge(state, player)


def advance_turn(state: Position, task: tasks.NextTurn) -> None:
    seat_count = len(state.players)
    state.fulfilled_this_turn = False
    if state.solo.card:
        state.solo = replace(state.solo, card="")
    if state.round and state.turn + 1 < seat_count:
        event = TurnBegan(state.turn + 1, state.round)
    elif state.round == state.last_round:
        state.events.append(PlayEnded())
        state.push_tasks(*map(tasks.PickLastMilestone, range(seat_count)), tasks.EndGame())
        return
    else:
        event = TurnBegan(0, state.round + 1)
    state.events.append(event)
    state.turn, state.round = event.seat, event.round
    state.push_tasks(
        (tasks.BaronTurn if state.players[state.turn].is_baron else tasks.Turn)(state.turn), task
    )


def end_game(state: Position, _task: tasks.EndGame) -> None:
    state.events.append(GameOver())
