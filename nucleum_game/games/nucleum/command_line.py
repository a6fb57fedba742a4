"""Nucleum's command-line options, and its statistics by Experiment."""

import re
from argparse import ArgumentTypeError, Namespace
from typing import Final

from nucleum_game.frontend.command_line import Flag, GameCommandLine
from nucleum_game.games.nucleum.solo import challenges
from nucleum_game.seats import HUMAN, split_list
from rules import Data
from rules.nucleum import BARON, State
from rules.text import fold_text


def _apply_solo_flags(args: Namespace) -> None:
    if args.daily:
        _apply_daily_options(args)
    if challenge_ids := _parse_challenges(args.challenges or "", args.component_set):
        if BARON not in (args.seats or ()):
            raise ArgumentTypeError("--challenges needs a Baron, as in --seats human,baron")
        args.options["challenges"] = challenge_ids


def _apply_daily_options(args: Namespace) -> None:
    """Set the daily game's seed and options in `args`, and default `args.seats` if None.

    Raises `ArgumentTypeError` if `args` sets a seed, components or game options, or if the opponent
    is not exactly one Baron.
    """
    args.seats = [HUMAN, BARON] if args.seats is None else args.seats
    other_values = (args.seed, args.components, args.first_game, args.challenges)
    if any(value is not None for value in other_values):
        raise ArgumentTypeError("--daily fixes the game, so it takes no --seed or other options")
    if args.seats[1:] != [BARON]:
        raise ArgumentTypeError("the daily game is against one Baron, as in --seats human,baron")
    args.seed = challenges.compute_daily_seed(challenges.get_local_date())
    args.options |= challenges.DAILY_OPTIONS


def _parse_challenges(text: str, component_data: Data | None) -> list[str]:
    try:
        normalized_text = _normalize_separators(" ".join(split_list(text)))
    except ValueError as error:
        raise ArgumentTypeError(f"argument --challenges: {error}") from error
    if not normalized_text:
        return []
    known_ids = challenges.list_challenge_ids(component_data)
    if normalized_text == "all":
        return list(known_ids)
    # Names may contain spaces, as in the GUI, so match substrings instead of splitting.
    matched_ids = [
        name for name in known_ids if f"-{_normalize_separators(name)}-" in f"-{normalized_text}-"
    ]
    matched_tokens = _normalize_separators(" ".join(matched_ids)).split("-")
    if unknown_tokens := [
        token for token in normalized_text.split("-") if token not in matched_tokens
    ]:
        choices = ", ".join(["all", *known_ids])
        raise ArgumentTypeError(
            f"{' '.join(unknown_tokens)!r} is no challenge. Choose from: {choices}"
        )
    return matched_ids


def _normalize_separators(text: str) -> str:
    return re.sub(r"[\s,_-]+", "-", fold_text(text)).strip("-")


def _group_by_experiment(state: State) -> dict[int, str]:
    return {
        player.seat: f"Experiment {player.experiment}"
        for player in state.players
        if not player.is_baron
    }


COMMAND_LINE: Final = GameCommandLine(
    flags=(Flag("first_game", "start with three workers, as newcomers should"),),
    solo_flags=(
        Flag("challenges", "make the Baron harder: all, or any of them", "LIST"),
        Flag("daily", "today's game against the Baron"),
    ),
    apply_solo_flags=_apply_solo_flags,
    group_seats=_group_by_experiment,
)
