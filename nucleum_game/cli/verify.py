"""The `verify` command, which replays a save and compares the result with its snapshot."""

from pathlib import Path

from nucleum_game.cli.errors import CommandError
from nucleum_game.cli.result import GameResult
from nucleum_game.storage.saves import load_save


def verify_save(path: Path, as_json: bool) -> None:
    """Verify the save at `path` and print its result. Raises `CommandError` on a mismatch."""
    load_result = load_save(path)
    saved_game, game_log = load_result.saved_game, load_result.saved_game.game_log
    version_note = ""
    if load_result.rules_version != game_log.game.RULES_VERSION:
        version_note = (
            f" It was saved under rules version {load_result.rules_version}; "
            f"this is version {game_log.game.RULES_VERSION}."
        )
    if load_result.log_error:
        raise CommandError(
            f"{path.name}: {load_result.log_error}.{version_note} "
            "The game can go on from its snapshot."
        )
    if load_result.snapshot_error:
        raise CommandError(
            f"{path.name}: {load_result.snapshot_error}.{version_note} "
            "The game can go on from its log."
        )
    result = GameResult.from_saved_game(saved_game)
    if as_json:
        print(result.to_json())
        return
    print(
        f"{path.name} is sound: {len(game_log.steps)} moves replay to its snapshot.{version_note}"
    )
    if saved_game.legacy_moves:
        print(
            f"The {len(saved_game.legacy_moves)} moves before them, under other rules, "
            "were not checked."
        )
    print(result.format_text(saved_game.seats, game_log.game.NAME))
    print(f"Digest: {result.digest}")
