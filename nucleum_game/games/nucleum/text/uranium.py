"""Lookup of the source of pending uranium in the move log, as the state omits it."""

from nucleum_game.i18n import _
from nucleum_game.match import Match
from rules import Move
from rules.nucleum import industrialize, moves, tasks
from rules.nucleum.state import State


def find_source_title(match: Match, state: State) -> str | None:
    """Return a translated title for the source of the pending `PickMine` task.

    Return None if the move that caused it precedes the log or has no title.
    """
    stack_depth = len(state.tasks)
    for move_index in reversed(range(len(match.history))):
        previous_state = match.get_state_at(move_index)
        assert isinstance(previous_state, State)
        # Skip decisions higher on the task stack, which came between the cause and this task.
        if len(previous_state.tasks) <= stack_depth and not isinstance(
            previous_state.tasks[-1], tasks.PickMine
        ):
            return _get_source_title(
                previous_state,
                match.history[move_index].move,
                stack_depth - len(previous_state.tasks),
            )
    return None


def _get_source_title(previous_state: State, move: Move, pending_count: int) -> str | None:
    """Return the translated title of the uranium source in `move`, or None if it has none.

    `pending_count` is the number of rewards of `move` that are still queued.
    """
    match move, previous_state.tasks[-1]:
        case moves.Build(site), tasks.PickIndustrySite(seat, perks, piece_id):
            player = previous_state.players[seat]
            piece = previous_state.component_index.piece[piece_id]
            rewards = industrialize.list_rewards(
                previous_state, player, perks, piece, previous_state.map.site[site]
            )
            index, is_mine = len(rewards) - 1 - pending_count, piece.ground == "mine"
            if is_mine and not index:
                return _("From your new mine")
            if perks.uranium and not pending_count:
                return _("From your tile's bonus")
            if "uranium_after_industry" in player.effects and index == is_mine:
                return _("From your technology")
            return _("From the finished pair")
        case moves.TakeContract() | moves.TakeSlotReward(), _:
            return _("From the contract slot")
        case moves.Fulfil(), _:
            return _("From the contract")
        case moves.PlaceNucleum(), _:
            return _("From the plant's bonus")
        case _:
            return None
