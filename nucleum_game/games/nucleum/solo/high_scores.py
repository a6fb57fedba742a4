"""Solo results and high scores, stored as JSON in the data directory."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Annotated, Final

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
from rules.nucleum import BARON, State

_MAX_FILE_SIZE: Final = 32 * 2**20
"""Maximum size in bytes, enough for about 100,000 results."""

type ScoreCategory = tuple[int, tuple[str, ...]]
"""The Baron count and the challenges. Each category has its own high-score list."""


class HighScoresError(Exception):
    """A failure to read or write the high scores, with a user-facing message."""


class SoloResult(msgspec.Struct, frozen=True):
    """The result of one completed solo game. `game_id` is the ID in its saves."""

    game_id: str = msgspec.field(name="game")
    day: date = msgspec.field(name="day")
    name: str = msgspec.field(name="name")
    score: int = msgspec.field(name="score")
    baron_scores: Annotated[tuple[int, ...], msgspec.Meta(min_length=1, max_length=2)] = (
        msgspec.field(name="baron_scores")
    )
    won: bool = msgspec.field(name="won")
    challenges: tuple[str, ...] = msgspec.field(name="challenges", default=())
    first_game: bool = msgspec.field(name="first_game", default=False)
    daily: date | None = msgspec.field(name="daily", default=None)
    used_aids: tuple[str, ...] = msgspec.field(name="aids", default=())
    """The subset of "hints" and "undo" that was used."""

    @property
    def category(self) -> ScoreCategory:
        """The high-score category: the Baron count and the challenges."""
        return len(self.baron_scores), self.challenges


def get_high_scores_path() -> Path:
    """Return the path of the high-score file."""
    return get_data_directory() / "records.json"


def load_results() -> list[SoloResult]:
    """Return all stored results, oldest first, or an empty list if the file does not exist.

    Raises `HighScoresError` if the file is unreadable or corrupt. A corrupt file is quarantined.
    """
    try:
        with get_high_scores_path().open("rb") as file:
            content = file.read(_MAX_FILE_SIZE)
        try:
            return msgspec.json.decode(content.decode("utf-8-sig"), type=list[SoloResult])
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            message = _(
                "The solo records were damaged, so they start anew. They are kept as {name}."
            )
            raise _CorruptFileError(
                message.format(name=quarantine_file(get_high_scores_path()).name)
            ) from error
    except FileNotFoundError:
        return []
    except OSError as error:
        message = _("The solo records could not be read: {reason}.")
        raise HighScoresError(message.format(reason=describe_os_error(error))) from error


class _CorruptFileError(HighScoresError):
    """An error for a corrupt high-score file that has been quarantined and can be recreated."""


def extract_result(match: Match) -> SoloResult | None:
    """Return the `SoloResult` of `match`, or None if it is not eligible.

    An eligible match is a human's completed game against the Baron with the standard set, with
    `records_results` true and `is_branch` false.
    """
    state, player = match.state, match.seats[0]
    if match.components is not None:
        return None
    if not (match.seats[-1].kind == BARON and player.is_human and state.is_over):
        return None
    if match.is_branch or not match.records_results:
        return None
    assert isinstance(state, State)
    score, *baron_scores = state.scores()
    return SoloResult(
        game_id=match.id,
        day=challenges.get_local_date(),
        name=player.name,
        score=score,
        baron_scores=tuple(baron_scores),
        won=state.winners() == [0],
        challenges=state.solo.challenges,
        first_game=bool(match.options.get("first_game")),
        daily=challenges.find_daily_date(match.options, match.seed),
        used_aids=match.used_aids,
    )


def record_result(result: SoloResult) -> list[str]:
    """Store `result` unless its game already has one, and return user-facing error messages."""
    messages: list[str] = []
    try:
        with lock_data_directory():
            _append_result(result, messages)
    except HighScoresError as error:
        messages.append(str(error))
    except OSError as error:
        message = _("The result could not be recorded: {reason}.")
        messages.append(message.format(reason=describe_os_error(error)))
    return messages


def _append_result(result: SoloResult, messages: list[str]) -> None:
    try:
        results = load_results()
    except _CorruptFileError as error:
        results = []
        messages.append(str(error))
    if any(
        stored.game_id == result.game_id or (result.daily and stored.daily == result.daily)
        for stored in results
    ):
        return
    content = msgspec.json.format(msgspec.json.encode([*results, result]))
    write_file_atomically(get_high_scores_path(), content)
    ranking = rank_results(results, result.category)
    if ranking and result.score > ranking[0].score:
        messages.append(_("A new high score! The best so far was {n}.").format(n=ranking[0].score))


def rank_results(results: Iterable[SoloResult], category: ScoreCategory) -> list[SoloResult]:
    """Return the `results` in `category` by descending score, with ties in original order."""
    return sorted(
        (result for result in results if result.category == category),
        key=lambda result: -result.score,
    )
