"""The arguments that select a new game, its component set and its options."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from copy import replace

from nucleum_game.cli import components
from nucleum_game.cli.errors import CommandError, UsageError
from nucleum_game.cli.registry import COMMAND_LINES
from nucleum_game.frontend.command_line import Flag
from nucleum_game.game_registry import DEFAULT_GAME, GAMES
from nucleum_game.seats import HUMAN, REMOTE, SOLO_OPPONENTS, Seat, SeatError, parse_seats
from nucleum_game.storage import saves
from nucleum_game.system_text import decode_system_text
from rules import BadData


def add_game_flags(parser: ArgumentParser, with_solo: bool) -> None:
    """Add one argument group of flags per game to `parser`, including the solo flags if
    `with_solo`.
    """
    for game, command_line in COMMAND_LINES.items():
        group = parser.add_argument_group(f"for {GAMES[game].TITLE}")
        for flag in command_line.flags + (command_line.solo_flags if with_solo else ()):
            if flag.metavar:
                group.add_argument(
                    flag.option_string,
                    metavar=flag.metavar,
                    type=decode_system_text,
                    help=flag.help,
                )
            else:
                group.add_argument(
                    flag.option_string, action="store_true", default=None, help=flag.help
                )


def resolve_arguments(args: Namespace, default_kinds: Sequence[str]) -> None:
    """Cross-validate `args`, and set its `game`, `seats`, `options` and `component_set`."""
    args.options, args.component_set = {}, None
    if getattr(args, "file", None):
        _validate_file_arguments(args)
        args.seats = None if args.seats is None else _build_seats(args, args.seats)
        return
    if args.components:
        args.game, args.component_set = components.load_component_set(args.components, args.game)
    args.game = args.game or DEFAULT_GAME
    _apply_game_flags(args)
    args.seats = _build_seats(args, default_kinds if args.seats is None else args.seats)
    if not any(seat.is_solo_opponent for seat in args.seats):
        _validate_options(args, len(args.seats))


def _iter_given_flags(args: Namespace) -> Iterator[tuple[str, Flag]]:
    """Yield `(game, flag)` for each game-specific option in `args`."""
    for game, command_line in COMMAND_LINES.items():
        for flag in command_line.flags + command_line.solo_flags:
            if getattr(args, flag.name, None) is not None:
                yield game, flag


def _apply_game_flags(args: Namespace) -> None:
    command_line = COMMAND_LINES[args.game]
    args.options = {flag.name: False for flag in command_line.flags if not flag.metavar}
    for game, flag in _iter_given_flags(args):
        if game != args.game:
            raise UsageError(
                f"{flag.option_string} is for {GAMES[game].TITLE} (--game {game}), "
                f"not for {GAMES[args.game].TITLE}"
            )
        if flag in command_line.flags:
            args.options[flag.name] = getattr(args, flag.name)
    if args.command != "host":
        try:
            command_line.apply_solo_flags(args)
        except ArgumentTypeError as error:
            raise UsageError(str(error)) from error


def _build_seats(args: Namespace, kinds: Sequence[str]) -> tuple[Seat, ...]:
    is_lan = args.command == "host"
    try:
        for kind in kinds:
            if is_lan and kind in SOLO_OPPONENTS:
                raise SeatError(SOLO_OPPONENTS[kind].lan_message)
        text = ",".join(HUMAN if is_lan and kind == REMOTE else kind for kind in kinds)
        seats = parse_seats(text, args.game)
    except SeatError as error:
        raise UsageError(f"argument --seats: {str(error).removesuffix('.')}") from error
    return tuple(replace(seat, kind=kind) for seat, kind in zip(seats, kinds, strict=True))


def _validate_options(args: Namespace, player_count: int) -> None:
    """Validate `args.options` by creating a game for `player_count` players.

    Raises `UsageError` if the rules reject them.
    """
    try:
        GAMES[args.game].from_options({"players": player_count, **args.options}, args.component_set)
    except BadData as error:
        raise UsageError(str(error)) from error


def _validate_file_arguments(args: Namespace) -> None:
    conflicting_flags = [flag.option_string for _game, flag in _iter_given_flags(args)]
    names = ("components", "seats", "seed") if args.command == "play" else ("components",)
    conflicting_flags += [f"--{name}" for name in names if getattr(args, name) is not None]
    if conflicting_flags:
        verb = "are" if conflicting_flags[1:] else "is"
        raise UsageError(f"{' and '.join(conflicting_flags)} {verb} for a new game, not for a FILE")
    if args.game:
        saved_game_name = saves.load_save(args.file).saved_game.game_log.game.NAME
        if saved_game_name != args.game:
            raise CommandError(f"{args.file.name} is a game of {GAMES[saved_game_name].TITLE}.")
