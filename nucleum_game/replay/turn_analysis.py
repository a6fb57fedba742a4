"""Replay of one turn by the expert bot, to estimate its gain. It needs no window."""

from collections import deque
from dataclasses import dataclass
from typing import Final, NamedTuple

from nucleum_game.bots import choose_bot_moves, evaluate_position
from nucleum_game.game_registry import GAMES
from rules import CHANCE, Data, Dealer, Move, State

_EXPERT_LEVEL: Final = "expert"
_OPPONENT_LEVEL: Final = "normal"


class TurnAnalysis(NamedTuple):
    """The expert's gain and its encoded turn, including draws and rivals' responses."""

    gain: float
    moves: list[Data]


@dataclass(frozen=True, slots=True)
class TurnAnalysisJob:
    """A `Worker` job that replays one turn with the expert bot.

    The turn ends at an event in `end_event_types` or, if that is empty, when another seat decides.
    To remove random variance, recorded draws and opponent moves are reused while legal. They are
    not inputs to the bot's search.
    """

    game_name: str
    position: Data
    components: Data | None
    played_moves: list[Data]
    end_event_types: tuple[type, ...]
    seed: int
    move_count: int

    def compute_result(self) -> TurnAnalysis:
        """Simulate the played turn and the expert's; return the expert's moves and
        evaluation gain.
        """
        game = GAMES[self.game_name]
        state = game.from_data(self.position, self.components)
        seat, actual_state = state.decider, state.copy()
        recorded_moves: dict[object, deque[Move]] = {}
        for move in map(game.decode_move, self.played_moves):
            if actual_state.decider != seat:
                recorded_moves.setdefault(_get_move_source(actual_state), deque()).append(move)
            actual_state.apply(move)
        moves = self._simulate_expert_turn(state, recorded_moves)
        is_same = state.digest() == actual_state.digest()
        gain = (
            0.0
            if is_same
            else evaluate_position(game.NAME, state, seat)
            - evaluate_position(game.NAME, actual_state, seat)
        )
        return TurnAnalysis(gain, list(map(game.encode_move, moves)))

    def _simulate_expert_turn(
        self, state: State, recorded_moves: dict[object, deque[Move]]
    ) -> list[Move]:
        seat, applied_moves = state.decider, list[Move]()
        while not state.is_over and (self.end_event_types or state.decider in (seat, CHANCE)):
            queued_moves = recorded_moves.get(_get_move_source(state))
            if queued_moves and queued_moves[0] in state.legal_moves():
                moves = [queued_moves.popleft()]
            elif state.decider == CHANCE:
                # Not the game's seed, which would reveal the deck of an unfinished game.
                moves = [Dealer(self.move_count).draw(state)]
            else:
                level = _EXPERT_LEVEL if state.decider == seat else _OPPONENT_LEVEL
                move_number = self.move_count + len(applied_moves)
                moves = choose_bot_moves(self.game_name, level, state, self.seed, move_number)
            for move in moves:
                applied_moves.append(move)
                if any(isinstance(event, self.end_event_types) for event in state.apply(move)):
                    return applied_moves
        return applied_moves


def _get_move_source(state: State) -> object:
    """Return the deck or the seat that produces the next move in `state`."""
    return state.get_pending_draw()[0] if state.decider == CHANCE else state.decider
