"""A lesson's match: the real rules, with scripted rivals and draws, and no saves."""

from collections.abc import Sequence
from typing import Any

from nucleum_game.bots.worker import MoveRequest
from nucleum_game.frontend.tutorial import TutorialAdapter
from nucleum_game.game_registry import GAMES
from nucleum_game.match import Match
from nucleum_game.seats import COLOURS, HUMAN, NOVICE_NAME, RIVAL_NAME, Seat, get_default_name
from nucleum_game.storage.saves import SavedGame
from nucleum_game.tutorial.course import Course
from rules import AppliedMove, Data, Dealer, GameLog, IllegalMove, Move, State

_SEED = 0
_COLOURS = (
    "red",
    "yellow",
    "blue",
    *[colour for colour in COLOURS if colour not in ("red", "yellow", "blue")],
)


def create_seats(learner_name: str, rival_kinds: Sequence[str]) -> list[Seat]:
    """Return the learner's seat, followed by a seat for each of `rival_kinds`."""
    kinds = (HUMAN, *rival_kinds)
    return [
        Seat(
            learner_name if learner_name and not index else get_default_name(index, kind),
            _COLOURS[index],
            kind,
        )
        for index, kind in enumerate(kinds)
    ]


def find_move(state: State, text: str) -> Move | None:
    """Return the legal move in `state` whose `str` is `text`, or None."""
    return next((move for move in state.legal_moves() if str(move) == text), None)


def parse_move_batch(state: State, move_texts: Sequence[str]) -> list[Move]:
    """Parse `move_texts` as consecutive moves from `state`. Raises `IllegalMove`."""
    state, moves = state.copy(), []
    for text in move_texts:
        if (move := find_move(state, text)) is None:
            raise IllegalMove(f"'{text}' is not among {list(map(str, state.legal_moves()))}")
        state.apply(move)
        moves.append(move)
    return moves


class _Script:
    """A source of draws and rivals' moves that replays the current step's `reply`."""

    def __init__(self, game_log: GameLog) -> None:
        self.move_texts: list[str] = []
        self._game_log = game_log
        self._response: list[Data] = []

    def draw_move(self, state: State) -> Move:
        """Return the scripted outcome of the pending draw, or else a seeded one."""
        return self._pop_move() or Dealer(_SEED).draw(state)

    def submit_request(self, _request: MoveRequest) -> None:
        move = self._pop_move()
        self._response = [] if move is None else [self._game_log.game.encode_move(move)]

    def poll_result(self) -> list[Data]:
        return self._response

    def close(self) -> None:
        """Do nothing, as a script has no process."""

    def _pop_move(self) -> Move | None:
        """Remove and return the next move if it is legal, or else return None."""
        move = find_move(self._game_log.state, self.move_texts[0]) if self.move_texts else None
        if move is not None:
            del self.move_texts[0]
        return move


class LessonMatch(Match):
    """A scripted match. `batch_count` counts the learner's move batches, net of undos."""

    confirms_risky_moves = False
    plays_automatic_moves = False
    records_results = False
    shows_hint_button = False  # the lesson controller draws its own

    def __init__(
        self,
        course: Course,
        adapter_type: type[TutorialAdapter[Any]],
        lesson_name: str,
        learner_name: str = "",
    ) -> None:
        self.course = course
        self.lesson_name = lesson_name
        self.lesson = course.lessons[lesson_name]
        self.batch_count = 0
        rivals = self.lesson.rivals
        state, options = adapter_type.build_position(self.lesson.position, rivals)
        game_log = GameLog(GAMES[course.game], options, base=state.to_data())
        seats = create_seats(learner_name or NOVICE_NAME, rivals)
        if rivals[0] not in GAMES[course.game].OPPONENTS:
            seats[1] = Seat(RIVAL_NAME, seats[1].colour, seats[1].kind)
        self._replies = [step.reply for step in self.lesson.steps if step.moves]
        self._script = _Script(game_log)
        saved_game = SavedGame(course.get_item_id(lesson_name), tuple(seats), _SEED, game_log)
        super().__init__(saved_game, bot_worker=self._script, draw_move=self._script.draw_move)

    def _apply_moves(self, moves: Sequence[Move], undoable: bool = True) -> list[AppliedMove]:
        is_learner_batch = self.is_local_turn
        applied_moves = super()._apply_moves(moves, undoable)
        if is_learner_batch:
            self._script.move_texts = list(self._replies[self.batch_count])
            self.batch_count += 1
        return applied_moves

    def _undo_last_batch(self) -> list[AppliedMove]:
        self.batch_count -= 1
        self._script.move_texts = []
        return super()._undo_last_batch()
