"""The `components export` and `components check` commands, and `--components` loading."""

from pathlib import Path

from nucleum_game import components
from nucleum_game.cli.errors import CommandError
from nucleum_game.game_registry import DEFAULT_GAME, GAMES
from rules import Data
from rules.component_sets import InvalidComponentsError


def run_export(directory: Path, game: str | None) -> None:
    """Write the missing standard files of `game` (default: detected) to `directory`, and print a
    summary. Raises `CommandError` on failure.
    """
    try:
        game = game or components.detect_game(directory)
    except InvalidComponentsError:
        game = DEFAULT_GAME
    try:
        result = components.export_standard_set(game, directory)
    except InvalidComponentsError as error:
        raise CommandError(f"{directory}: {error}") from error
    title = GAMES[game].TITLE
    if result.written:
        print(f"Wrote {title}'s {', '.join(result.written)} to {directory}.")
    else:
        print(f"{directory} already has all of {title}'s files, so nothing was written.")
    if result.edited:
        print(
            f"Kept your edited {', '.join(result.edited)}. To start a file afresh, delete it first."
        )


def run_check(directory: Path, game: str | None) -> None:
    """Validate the component set of `game` in `directory` and print the result.

    On failure, print all errors and raise `CommandError`.
    """
    game, data = load_component_set(directory, game, print_all_errors=True)
    detail = "equals the standard one" if data is None else "was played to the end in trial games"
    print(f"{directory} is a sound set for {GAMES[game].TITLE}. It {detail}.")


def load_component_set(
    directory: Path, game: str | None, print_all_errors: bool = False
) -> tuple[str, Data | None]:
    """Return the game name and the component set in `directory`; the set is None if standard.

    `game` is detected if None. An invalid set raises `CommandError`, after printing every error if
    `print_all_errors`.
    """
    try:
        game = game or components.detect_game(directory)
        return game, components.load(directory, game)
    except InvalidComponentsError as error:
        suffix = ""
        if other_error_count := len(error.lines) - 1:
            location_hint = (
                "listed above" if print_all_errors else "which 'nucleum components check' lists"
            )
            suffix = f" ({other_error_count} more, {location_hint})"
            if print_all_errors:
                print(*error.lines, sep="\n", flush=True)
        raise CommandError(f"{directory}: {error}{suffix}") from error
