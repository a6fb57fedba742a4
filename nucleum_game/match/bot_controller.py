"""The bot controller of a match: worker requests, and the fallback for a failed bot."""

from typing import Protocol

from nucleum_game.bots import choose_bot_moves
from nucleum_game.bots.worker import BotError, MoveRequest
from nucleum_game.i18n import _
from nucleum_game.seats import Seat
from nucleum_game.storage.saves import SavedGame
from rules import BadData, Data, IllegalMove, Move


class MoveWorker(Protocol):
    """An asynchronous source of encoded bot moves: a `BotWorker`, or a lesson's script."""

    def submit_request(self, request: MoveRequest, /) -> None:
        """Submit `request`, discarding the response to any earlier request."""

    def poll_result(self) -> list[Data] | None:
        """Return the response once it is ready, else None. Raises `BotError`."""

    def close(self) -> None:
        """Release the worker's resources."""


class BotController:
    """A non-blocking source of legal moves for the bot seats of one match."""

    def __init__(self, worker: MoveWorker) -> None:
        self.think_seconds: float | None = None
        """The time limit per turn, which overrides a level's budget."""
        self._worker = worker
        self._requested_revision: int | None = None
        self._moves: list[Move] | None = None
        self._failed_seats: set[int] = set()
        self._error_messages: list[str] = []

    def create_request(self, saved_game: SavedGame, kind: str) -> MoveRequest:
        """Return a request for the moves of a bot of `kind` in the state of `saved_game`."""
        game_log = saved_game.game_log
        return MoveRequest(
            game_log.game.NAME,
            kind,
            game_log.state.to_data(),
            game_log.components,
            saved_game.seed,
            saved_game.move_count,
            self.think_seconds,
        )

    def poll_moves(self, saved_game: SavedGame, seat: Seat, revision: int) -> list[Move] | None:
        """Return the move batch of the deciding bot `seat`, or None while it is being computed.

        A new `revision` starts a new request. If the bot fails, the batch is random, so that the
        game continues.
        """
        if self._requested_revision != revision:
            self._requested_revision, self._moves = revision, None
            self._worker.submit_request(self.create_request(saved_game, seat.kind))
        if self._moves is None:
            game_log = saved_game.game_log
            try:
                if (response := self._worker.poll_result()) is not None:
                    self._moves = list(map(game_log.game.decode_move, response))
                    game_log.copy().play_moves(self._moves)
            except (BotError, BadData, IllegalMove) as error:
                self._report_failure(game_log.state.decider, seat, error)
                self._moves = choose_bot_moves(
                    game_log.game.NAME,
                    "random",
                    game_log.state,
                    saved_game.seed,
                    saved_game.move_count,
                )
        return self._moves

    def drain_error_messages(self) -> list[str]:
        """Return and clear the user-facing error messages, at most one per seat in a match."""
        error_messages, self._error_messages = self._error_messages, []
        return error_messages

    def close(self) -> None:
        """Stop the worker."""
        self._worker.close()

    def _report_failure(self, seat_index: int, seat: Seat, error: Exception) -> None:
        if seat_index not in self._failed_seats:
            self._failed_seats.add(seat_index)
            message = _("{name} could not decide and played at random ({why}).")
            self._error_messages.append(message.format(name=seat.label, why=error))
