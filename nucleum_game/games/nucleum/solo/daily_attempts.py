"""Tracking of daily game attempts. Only a date's first attempt is eligible for high scores.

The seed determines the order of every deck. Any Nucleum game with a date's seed is therefore an
attempt, and the first is valid only while no game with that seed has made more draws.
"""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

import msgspec

from nucleum_game.games.nucleum.solo import challenges
from nucleum_game.i18n import _, describe_os_error
from nucleum_game.match import Match
from nucleum_game.storage.files import (
    get_data_directory,
    lock_data_directory,
    quarantine_file,
    write_file_atomically,
)
from nucleum_game.storage.saves import SAVE_SUFFIX, SaveError, StoredMove
from nucleum_game.storage.saves import format as save_format
from nucleum_game.storage.saves.repository import get_autosaves_directory
from rules import CHANCE, AppliedMove, nucleum


class Attempt(msgspec.Struct, frozen=True):
    """The id of a date's first game, and the most draws made by any game with that seed."""

    game_id: str = msgspec.field(name="game")
    draw_count: int = msgspec.field(name="draws")


def get_attempts_path() -> Path:
    """Return the path of the attempts file."""
    return get_data_directory() / "daily.json"


def record_daily_attempt(match: Match) -> list[str]:
    """Record the draw count of a daily `match`, and return user-facing messages.

    A repeated attempt is excluded from the high scores. Other matches are ignored. Call this when a
    match opens and when it closes.
    """
    day = challenges.parse_daily_seed(match.seed)
    if not (
        day and match.game.NAME == nucleum.NAME and match.records_results and match.autosave_path
    ):
        return []
    messages: list[str] = []
    draw_count = _count_draws((*match.legacy_moves, *match.history))
    try:
        with lock_data_directory():
            attempts = _read_attempts(messages)
            first_attempt = attempts.get(day, Attempt(match.id, 0))
            max_draw_count = max(
                draw_count, first_attempt.draw_count, _count_autosaved_draws(first_attempt.game_id)
            )
            is_repeat = match.id != first_attempt.game_id or draw_count < max_draw_count
            if is_repeat and match.is_live and not (match.is_branch or match.state.is_over):
                match.exclude_from_records()
                messages.append(
                    _("This daily game has been played before, so it stays out of the records.")
                )
            attempts[day] = Attempt(first_attempt.game_id, max_draw_count)
            write_file_atomically(get_attempts_path(), msgspec.json.encode(attempts))
    except OSError as error:
        message = _("The attempt at the daily game could not be noted: {reason}.")
        messages.append(message.format(reason=describe_os_error(error)))
    return messages


def _read_attempts(messages: list[str]) -> dict[date, Attempt]:
    """Return the stored attempts by date, or an empty dict if the file is missing or corrupt.

    A corrupt file is quarantined, and a message is appended to `messages`.
    """
    try:
        return msgspec.json.decode(get_attempts_path().read_bytes(), type=dict[date, Attempt])
    except FileNotFoundError:
        return {}
    except ValueError, msgspec.DecodeError, RecursionError:
        message = _("The list of daily games was damaged, so it starts anew. It is kept as {name}.")
        messages.append(message.format(name=quarantine_file(get_attempts_path()).name))
        return {}


def _count_draws(moves: Iterable[StoredMove | AppliedMove]) -> int:
    return sum(move.seat == CHANCE for move in moves)


def _count_autosaved_draws(game_id: str) -> int:
    """Return the number of draws in the autosave of `game_id`, or 0 if it is unreadable.

    The autosave is current even if the process was killed before `record_daily_attempt` ran.
    """
    try:
        content = save_format.read_save(get_autosaves_directory() / f"{game_id}{SAVE_SUFFIX}")
    except SaveError:
        return 0
    return _count_draws(content.legacy_moves + content.log)
