"""Division of a game log into turns and rounds, and the per-game history interface."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from nucleum_game.match import Match
from nucleum_game.seats import Seat
from nucleum_game.table.delegate import ScoreRow
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.rich_text import RichText
from rules import AppliedMove, State


class Turn(NamedTuple):
    """The moves from index `start` to `end`, exclusive.

    `seat` is None if the turn is incomplete or has no player.
    """

    start: int
    end: int
    seat: int | None


class ChartPoint(NamedTuple):
    """Each seat's chart value at the end of a round, after `move_count` moves."""

    round_number: int
    move_count: int
    values: Sequence[int]


class ScoreSource(NamedTuple):
    """One source of a seat's points, and the table elements that it refers to."""

    label: RichText
    points: int
    element_keys: tuple[ElementKey, ...] = ()


class GameHistory(ABC):
    """Base class of a game's history adapter, for replays, charts and exports."""

    TURN_START_EVENTS: ClassVar[tuple[type, ...]] = ()
    """The event types that start a turn. If empty, a turn is one seat's consecutive moves."""
    PLAY_END_EVENTS: ClassVar[tuple[type, ...]] = ()
    """The event types after which the remaining moves belong to no seat's turn."""

    @abstractmethod
    def get_round_number(self, state: Any) -> int:
        """Return the round of `state`, which is 0 during setup."""

    @abstractmethod
    def get_chart_title(self) -> str:
        """Return the translated name of the quantity that `get_chart_values` returns."""

    def get_chart_values(self, state: Any) -> Sequence[int]:
        """Return each seat's chart value for `state` at the end of a round."""
        return self.list_projected_scores(state)

    def list_projected_scores(self, state: Any) -> Sequence[int]:
        """Return each seat's final score if the game ended in `state`."""
        scores: Sequence[int] = state.scores()
        return scores

    @abstractmethod
    def list_score_sources(self, match: Match, seat: int) -> list[list[ScoreSource]]:
        """Return the sources that sum to each of the table's score rows, for `seat`."""

    def list_tie_breaks(self, state: Any) -> list[ScoreRow]:
        """Return the criteria that break equal scores, in order of precedence."""
        return []

    @abstractmethod
    def format_gain(self, amount: int) -> str:
        """Format `amount` in the unit of the bots' evaluation function."""

    @abstractmethod
    def format_icon(self, icon: str, amount: int | None) -> str:
        """Return the log icon `icon` as text, with its preceding `amount` if there is one."""

    @abstractmethod
    def draw_thumbnail(self, canvas: Canvas, state: Any, seats: Sequence[Seat]) -> None:
        """Fill the small, opaque `canvas` with the map and pieces of `state`."""

    def list_turns(self, steps: Sequence[AppliedMove], is_over: bool) -> list[Turn]:
        """Return every turn that has started in `steps`, in order."""
        starts: list[tuple[int, int | None]] = []
        for index, step in enumerate(steps):
            if not self.TURN_START_EVENTS:
                if step.seat >= 0 and not (starts and starts[-1][1] == step.seat):
                    starts.append((index, step.seat))
            elif any(isinstance(event, self.PLAY_END_EVENTS) for event in step.events):
                starts.append((index + 1, None))
            elif any(isinstance(event, self.TURN_START_EVENTS) for event in step.events):
                next_seats = [
                    next_step.seat
                    for next_step in steps[index + 1 : index + 2]
                    if next_step.seat >= 0
                ]
                starts.append((index + 1, next_seats[0] if next_seats else None))
        ends = [start for start, _seat in starts[1:]]
        turns = [Turn(start, end, seat) for (start, seat), end in zip(starts, ends, strict=False)]
        if starts:
            start, seat = starts[-1]
            turns.append(Turn(start, len(steps), seat if is_over else None))
        return turns

    def list_chart_points(self, match: Match) -> list[ChartPoint]:
        """Return a chart point for the end of setup and for each later round of `match`."""
        points, move_count, state = [], 0, match.get_state_at(0)
        round_number = self.get_round_number(state)
        if round_number:  # the game has no setup moves
            points.append(ChartPoint(0, 0, self.get_chart_values(state)))
        for move_count, _step in enumerate(replay_moves(state, match.history), 1):
            if self.get_round_number(state) != round_number:
                points.append(ChartPoint(round_number, move_count, self.get_chart_values(state)))
                round_number = self.get_round_number(state)
        return [*points, ChartPoint(round_number, move_count, self.get_chart_values(state))]


def replay_moves(state: State, steps: Sequence[AppliedMove]) -> Iterator[AppliedMove]:
    """Apply each of `steps` to `state` in place, yielding the step after it is applied."""
    for step in steps:
        state.apply(step.move)
        yield step
