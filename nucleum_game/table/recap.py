"""The recap: the rivals' actions since a seat's last turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from nucleum_game.table.log_formatter import LogAction, LogEntry


@dataclass(frozen=True, slots=True)
class Recap:
    actions_by_seat: dict[int, list[LogAction]]
    """Each rival's actions, with the seats in order of their first action."""
    move_index: int
    """The index of the move that starts the first turn with one of these actions."""


def build_recap(entries: Sequence[LogEntry], seat: int) -> Recap | None:
    """Return a `Recap` of the other seats' actions in `entries` since the previous turn of `seat`,
    or None if there are none.

    The recap persists during the current turn of `seat`, and includes other seats' actions during
    its previous and current turns.
    """
    start = len(entries) - 1
    while start and entries[start].seat in (seat, None):
        start -= 1
    while start and entries[start].seat != seat:
        start -= 1
    actions_by_seat: dict[int, list[LogAction]] = {}
    move_indices = []
    for entry in entries[start:]:
        for action in entry.actions:
            if action.seat != seat:
                actions_by_seat.setdefault(action.seat, []).append(action)
                move_indices.append(entry.move_index)
    return Recap(actions_by_seat, move_indices[0]) if move_indices else None
