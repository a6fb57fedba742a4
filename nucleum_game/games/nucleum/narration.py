"""Step-by-step descriptions of a Baron's turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from nucleum_game.games.nucleum.text.baron_messages import format_reasons
from nucleum_game.table.display_step import DisplayStep
from nucleum_game.ui.text import convert_to_plain_text, create_runs
from nucleum_game.ui.theme import BODY, PAPER
from rules import AppliedMove
from rules.nucleum import events
from rules.nucleum.baron_reasons import Reason
from rules.nucleum.events import Event
from rules.nucleum.position import Position
from rules.nucleum.state import State

PAUSE_SECONDS: dict[type, float] = {
    events.TurnBegan: 0.35,
    events.DieRolled: 1.2,
    events.TileUsed: 0.9,
    events.LogicCardDrawn: 1.1,
    events.RailwayLaid: 0.9,
    events.Built: 0.9,
    events.TileTaken: 0.6,
    events.ContractTaken: 0.8,
    events.Energized: 0.8,
    events.ThalerTaken: 0.7,
    events.ActionsLost: 1.2,
    events.Recharged: 1.0,
    events.MarkerPlaced: 0.5,
    events.LastTurnBegan: 1.2,
}
"""Reading time before each step is animated, in seconds, by the type of its first event."""
_SECONDS_PER_REASON_WORD, _MAX_REASON_SECONDS = 0.25, 16


@dataclass(frozen=True, slots=True)
class BaronStep:
    """One step of a Baron, with the die roll, Logic card and reasons to display during it."""

    seat: int
    event: Event
    is_own_turn: bool
    roll: events.DieRolled | None
    logic_card_id: str
    reasons: tuple[Reason, ...]


def is_narrated_event(state: Position, event: Event) -> bool:
    """Return whether `event` starts a narrated Baron step. Always False during setup."""
    return (
        type(event) in PAUSE_SECONDS
        and state.round > 0
        and state.players[getattr(event, "seat", 0)].is_baron
    )


def compute_reading_seconds(state: Position, event: events.Reasoned) -> float:
    """Return the display duration of `event.reasons` in seconds: proportional to their word count,
    at most `_MAX_REASON_SECONDS`.
    """
    word_count = sum(
        len(convert_to_plain_text(create_runs(text, PAPER, BODY)).split())
        for text in format_reasons(state, event.reasons)
    )
    return min(_MAX_REASON_SECONDS, word_count * _SECONDS_PER_REASON_WORD)


def describe_step(
    steps: Sequence[DisplayStep[State, Event]], history: Sequence[AppliedMove]
) -> BaronStep:
    """Return the `BaronStep` for `steps`, which are a narrated step and its continuations.

    `history` must end with the events of `steps`.
    """
    seat, state = steps[0].actor, steps[0].state
    assert seat is not None
    step_events = [event for step in steps for event in step.events]
    newest_first: Iterator[Event] = (
        event for applied_move in reversed(history) for event in reversed(applied_move.events)
    )
    roll, card_id = None, ""
    turn_events = takewhile(
        lambda event: not isinstance(event, events.TurnBegan),
        islice(newest_first, len(step_events) - 1, None),
    )
    for event in reversed(list(turn_events)):
        match event:
            case events.DieRolled():
                roll = event
            case events.TileQueued():
                roll = None
            case events.LogicCardDrawn():
                card_id = event.card
            case _:
                pass
    reasons = next(
        (event.reasons for event in reversed(step_events) if isinstance(event, events.Reasoned)), ()
    )
    is_own_turn = seat == state.turn
    return BaronStep(
        seat, step_events[0], is_own_turn, roll if is_own_turn else None, card_id, reasons
    )
