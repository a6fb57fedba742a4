"""Detection of decisions that have one outcome and no downside, which need no player input."""

from rules.nucleum import resources, tasks
from rules.nucleum.advice import side_board
from rules.nucleum.component_index import TRACKS
from rules.nucleum.events import ConditionMet
from rules.nucleum.moves import END_TURN, ConvertUranium, ConvertWorker, Move, StoreUranium, Use
from rules.nucleum.state import State

_FREE_ACTIONS = ("achievements", *TRACKS)


def list_automatic_moves(state: State, seat: int, may_end_turn: bool) -> list[Move]:
    """Return the consecutive moves of `seat` from `state` that need no input.

    If `may_end_turn`, they include `END_TURN` once no action or contract is usable.
    """
    state = state.copy()
    moves: list[Move] = []
    while state.decider == seat and (move := _find_automatic_move(state, may_end_turn)):
        state.apply(move)
        moves.append(move)
    return moves


def _find_automatic_move(state: State, may_end_turn: bool) -> Move | None:
    options = [
        move for move in state.legal_moves() if not isinstance(move, ConvertUranium | ConvertWorker)
    ]
    match state.tasks[-1]:
        case tasks.PickExperiment() | tasks.PickMilestone() | tasks.PickNucleumPlant():
            return options[0] if len(options) == 1 else None
        case tasks.PickMine(seat, cube_count):
            # A stored cube converts to a worker at any time, so storing it is never worse.
            capacities = resources.get_free_mine_capacity(state, state.players[seat])
            store_moves = [move for move in options if isinstance(move, StoreUranium)]
            has_one_outcome = len(store_moves) == 1 or cube_count >= sum(capacities)
            return store_moves[0] if has_one_outcome else None
        case tasks.Actions(seat, offers):
            for use in offers:
                if _is_free_gain(state, use, offers):
                    return use
            is_turn_complete = options == [END_TURN] and all(
                side_board.quote_action(state, seat, use).disabled_reason for use in offers
            )
            return END_TURN if may_end_turn and is_turn_complete else None
        case _:
            return None


def _is_free_gain(state: State, use: Use, offers: tuple[Use, ...]) -> bool:
    """Return whether `use` is a free action, has no alternative in `offers` on the same source and
    end, and triggers no end condition.
    """
    return (
        use.action in _FREE_ACTIONS
        and sum((offer.source, offer.end) == (use.source, use.end) for offer in offers) == 1
        and not any(isinstance(event, ConditionMet) for event in state.copy().apply(use))
    )
