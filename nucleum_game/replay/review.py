"""Analysis of one seat's turns, ranked by the expert bot's estimated gain."""

from typing import Final, NamedTuple

from nucleum_game.bots.worker import BotError, Worker
from nucleum_game.frontend.history import Turn
from nucleum_game.replay.match import ReplayMatch
from nucleum_game.replay.turn_analysis import TurnAnalysis, TurnAnalysisJob
from rules import Move

MAX_FINDINGS: Final = 3
_MIN_GAIN: Final = 0.5
"""The smallest reported gain. Anything less would be displayed as 0."""


class Finding(NamedTuple):
    """A turn for which the expert bot found better moves.

    Both move lists end with the seat's last move.
    """

    turn: Turn
    round_number: int
    gain: float
    played_moves: list[Move]
    expert_moves: list[Move]


class Review:
    """An analysis of a seat's turns, one at a time in a worker process, driven by `update`."""

    def __init__(self, replay_match: ReplayMatch, seat: int) -> None:
        self._replay_match, self.seat = replay_match, seat
        is_setup = not replay_match.game_history.get_round_number(
            replay_match.full_match.get_state_at(0)
        )
        start_index = (
            min(replay_match.round_starts, default=replay_match.last_index) if is_setup else 0
        )
        self.turns = [
            turn for turn in replay_match.turns if turn.seat == seat and turn.start >= start_index
        ]
        self.analysed_count = 0
        self.failures: list[str] = []
        self._findings: list[Finding] = []
        self._pending_job: TurnAnalysisJob | None = None

    @property
    def is_done(self) -> bool:
        """Whether every turn has been analysed."""
        return self.analysed_count == len(self.turns)

    @property
    def findings(self) -> list[Finding]:
        """Up to `MAX_FINDINGS` findings so far, by descending gain."""
        return sorted(self._findings, key=lambda finding: -finding.gain)[:MAX_FINDINGS]

    def discard_pending_job(self) -> None:
        """Discard the pending job, so that it is resubmitted after other use of the worker."""
        self._pending_job = None

    def update(self, worker: Worker[TurnAnalysis]) -> bool:
        """Submit the next turn to `worker` or poll its result, without blocking.

        Returns whether an analysis finished. A gain of at least `_MIN_GAIN` adds a finding, and a
        `BotError` is recorded in `failures`.
        """
        if self.is_done:
            return False
        turn = self.turns[self.analysed_count]
        if self._pending_job is None:
            self._pending_job = self.create_job(turn)
            worker.submit_request(self._pending_job)
        try:
            if (analysis := worker.poll_result()) is None:
                return False
            if analysis.gain >= _MIN_GAIN:
                self._findings.append(self._create_finding(turn, analysis))
        except BotError as failure:
            self.failures.append(str(failure))
        self.analysed_count, self._pending_job = self.analysed_count + 1, None
        return True

    def create_job(self, turn: Turn) -> TurnAnalysisJob:
        """Return the analysis job for `turn`."""
        full_match, game_history = self._replay_match.full_match, self._replay_match.game_history
        return TurnAnalysisJob(
            full_match.game.NAME,
            full_match.get_state_at(turn.start).to_data(),
            full_match.components,
            [
                full_match.game.encode_move(step.move)
                for step in full_match.history[turn.start : turn.end]
            ],
            (*game_history.TURN_START_EVENTS, *game_history.PLAY_END_EVENTS),
            full_match.seed,
            len(full_match.legacy_moves) + turn.start,
        )

    def _create_finding(self, turn: Turn, analysis: TurnAnalysis) -> Finding:
        full_match = self._replay_match.full_match
        played_moves = [step.move for step in full_match.history[turn.start : turn.end]]
        expert_moves = list(map(full_match.game.decode_move, analysis.moves))
        round_number = self._replay_match.game_history.get_round_number(
            full_match.get_state_at(turn.start)
        )
        return Finding(
            turn,
            round_number,
            analysis.gain,
            self._trim_to_last_own_move(turn, played_moves),
            self._trim_to_last_own_move(turn, expert_moves),
        )

    def _trim_to_last_own_move(self, turn: Turn, moves: list[Move]) -> list[Move]:
        state, length = self._replay_match.full_match.get_state_at(turn.start), 0
        for count, move in enumerate(moves, 1):
            length = count if state.decider == self.seat else length
            state.apply(move)
        return moves[:length]


class SeatReviews:
    """A `Review` for each seat of a replay. The first human's seat is selected initially."""

    def __init__(self, replay_match: ReplayMatch) -> None:
        self.replay_match = replay_match
        seats = replay_match.seats
        self.by_seat = [Review(replay_match, index) for index in range(len(seats))]
        self.selected_seat = next((index for index, seat in enumerate(seats) if seat.is_human), 0)
