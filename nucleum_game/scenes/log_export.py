"""Export of a game's log to a text file."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import GameFrontend
from nucleum_game.frontend.history import GameHistory, replay_moves
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import _, describe_os_error
from nucleum_game.match import Match
from nucleum_game.seats import Seat
from nucleum_game.storage.files import get_data_directory, write_file_atomically
from nucleum_game.storage.saves import SavedGame, SaveError
from nucleum_game.table import seat_labels
from nucleum_game.ui.dialog import Dialog
from nucleum_game.ui.rich_text import RichText
from nucleum_game.ui.text import Icon, Span
from rules import AppliedMove

_TRAILING_AMOUNT_PATTERN = re.compile(r"[0-9]{1,9}\Z")


def export_log(context: AppContext, frontend: GameFrontend, match: Match) -> None:
    """Write the log of `match` in the background, and show the path or the error."""

    def on_success(path: Path) -> None:
        context.scenes.show_dialog(
            Dialog(_("The log was exported"), _("It is in {file}").format(file=path))
        )

    def on_error(error: SaveError) -> None:
        context.scenes.show_dialog(Dialog(_("The log was not exported"), str(error)))

    context.tasks.submit_task(
        partial(write_log, frontend, match.to_saved_game()), on_success, on_error
    )


def write_log(frontend: GameFrontend, saved: SavedGame) -> Path:
    """Write the log of `saved` and return its path. Raises `SaveError` on failure.

    Only an export of the same game at the same move is overwritten.
    """
    path = (
        get_data_directory()
        / "logs"
        / f"{saved.game_log.game.NAME}-{saved.id}-{saved.move_count}.txt"
    )
    try:
        write_file_atomically(
            path, "".join(f"{line}\n" for line in iter_log_lines(frontend, saved)).encode()
        )
    except OSError as error:
        message = _("{file} cannot be written: {reason}.")
        raise SaveError(message.format(file=path, reason=describe_os_error(error))) from error
    return path


def iter_log_lines(frontend: GameFrontend, saved: SavedGame) -> Iterator[str]:
    """Yield the export's lines: the players, every log entry expanded, and the scores."""
    game_log, seats, game_name = saved.game_log, saved.seats, saved.game_log.game.NAME
    game_history = frontend.history
    to_text = partial(_format_plain_line, game_history, seats)
    formatter = frontend.log_formatter_type(
        seats, [(move.seat, move.text) for move in saved.legacy_moves]
    )
    state, steps, round_numbers = game_log.get_state_at(0), list[AppliedMove](), [0]
    for step in replay_moves(state, game_log.steps):
        steps.append(step)
        formatter.format_new_moves(state, steps)
        round_numbers += [game_history.get_round_number(state)] * (
            len(formatter.entries) - len(round_numbers)
        )
    yield _(GAMES[game_name].TITLE)
    yield _("Players: {names}").format(names=", ".join(seat.label for seat in seats))
    for entry, round_number in zip(formatter.entries, round_numbers, strict=False):
        name_prefix = (
            [] if entry.seat is None else [*seat_labels.format_seat_name(seats[entry.seat]), " "]
        )
        is_heading = entry.opens_round and entry.seat is None
        if entry.opens_round:
            yield from ("", "== " + _("Round {number}").format(number=round_number) + " ==")
        if not is_heading:
            yield from ("", to_text([*name_prefix, *entry.headline]))
        for line in entry.lines:
            yield "  " + to_text(formatter.format_line(entry, line))
            yield from ("    " + to_text(reason) for reason in line.reasons)
    yield from ("", _("Final scores") if state.is_over else _("Scores if the game ended here"))
    scores = game_history.list_projected_scores(state)
    yield from (f"  {seat.label}: {score}" for seat, score in zip(seats, scores, strict=True))
    if state.is_over:
        yield _("Won by {names}.").format(
            names=", ".join(seats[index].label for index in state.winners())
        )


def _format_plain_line(game_history: GameHistory, seats: Sequence[Seat], line: RichText) -> str:
    """Convert `line` to plain text, spelling out its icons.

    A name is a `Span`, so its digits are never parsed as an icon's amount.
    """
    name_by_icon = {seat_labels.get_seat_icon(seat).name: seat.label for seat in seats}
    text, previous_literal = "", ""
    for part in line:
        if isinstance(part, str):
            text, previous_literal = text + part, part
            continue
        if isinstance(part, Span):
            text += part.text
        elif isinstance(part, Icon) and part.name in name_by_icon:
            text += f"{name_by_icon[part.name]}: "
        elif amount := _TRAILING_AMOUNT_PATTERN.search(previous_literal):
            text = text.removesuffix(amount[0]) + game_history.format_icon(
                part.name, int(amount[0])
            )
        else:
            text += game_history.format_icon(part.name, None)
        previous_literal = ""
    # A message quoted from an old save must not insert line breaks.
    return re.sub(r"[^\S ]", " ", text).rstrip()
