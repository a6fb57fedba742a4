"""A worker process for bot searches, so that the UI never blocks on one."""

from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from typing import Any, Final, Protocol

from nucleum_game.bots import choose_bot_moves
from nucleum_game.game_registry import GAMES
from nucleum_game.processes import start_worker_process
from rules import Data

_MAX_PROCESS_FAILURES: Final = 3


class BotError(Exception):
    """A bot raised an exception, or its process terminated repeatedly."""


class Job[Answer](Protocol):
    """A picklable computation for a worker process."""

    def compute_result(self) -> Answer:
        """Run the computation and return its result, which is never None."""


@dataclass(frozen=True, slots=True)
class MoveRequest:
    """All inputs of a bot's decision, as serializable data."""

    game_name: str
    kind: str
    state_data: Data
    components: Data | None
    seed: int
    move_count: int
    think_seconds: float | None = None

    def compute_result(self) -> list[Data]:
        """Return the bot's moves in encoded form."""
        game = GAMES[self.game_name]
        state = game.from_data(self.state_data, self.components)
        moves = choose_bot_moves(
            game.NAME, self.kind, state, self.seed, self.move_count, self.think_seconds
        )
        return [game.encode_move(move) for move in moves]


class Worker[Answer]:
    """A lazily started process that computes the most recently submitted request."""

    def __init__(self) -> None:
        self.process: BaseProcess | None = None
        self._pipe: Any = None  # platform-dependent type
        self._is_idle = False
        self._pending_request: Job[Answer] | None = None
        self._sent_request: Job[Answer] | None = None
        self._failure_count = 0

    def submit_request(self, request: Job[Answer]) -> None:
        """Submit `request`, discarding the result of any earlier request."""
        self._pending_request = request
        self._failure_count = 0

    def poll_result(self) -> Answer | None:
        """Return and consume the pending request's result, or None if it is not ready, without
        blocking.

        Raises `BotError` if the job fails or the process fails `_MAX_PROCESS_FAILURES` times.
        """
        if self._pending_request is None:
            return None
        try:
            return self._exchange_messages()
        except (EOFError, OSError) as error:
            self.close()
            self._failure_count += 1
            if self._failure_count < _MAX_PROCESS_FAILURES:
                return None
            self._pending_request = None
            raise BotError("its process keeps stopping") from error

    def close(self) -> None:
        """Kill and join the process, even during a computation, and close its pipe."""
        if self.process is not None:
            self.process.kill()
            self.process.join()
            self._pipe.close()
        self.process = self._sent_request = None
        self._is_idle = False

    def _exchange_messages(self) -> Answer | None:
        if self.process is None:
            self.process, self._pipe = start_worker_process(_serve_requests, "bot")
        elif not self.process.is_alive():
            raise EOFError  # on Windows, the pipe stays open if the process died while starting
        if self._pipe.poll():
            response: Answer | BotError | None = self._pipe.recv()
            self._is_idle = True
            if self._sent_request is self._pending_request:
                self._sent_request = self._pending_request = None
                if isinstance(response, BotError):
                    raise response
                return response
        # Sending to a process that is not reading could fill the pipe and block.
        if self._is_idle:
            self._pipe.send(self._pending_request)
            self._sent_request, self._is_idle = self._pending_request, False
        return None


class BotWorker(Worker[list[Data]]):
    """A worker for `MoveRequest` jobs."""


def _serve_requests(pipe: Any) -> None:
    with suppress(EOFError, OSError):  # the parent has exited or was killed
        pipe.send(None)
        while True:
            pipe.send(_run_job(pipe.recv()))


def _run_job(request: Job[object]) -> object:
    try:
        return request.compute_result()
    except Exception as error:
        return BotError(repr(error))
