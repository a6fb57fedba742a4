"""The argument parser of the `nucleum` command."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from ipaddress import ip_address
from pathlib import Path
from typing import Final, NoReturn

from net import limits, normalize_join_code, sanitize_name
from nucleum_game import __version__
from nucleum_game.cli import new_game
from nucleum_game.cli.errors import UsageError
from nucleum_game.game_registry import DEFAULT_GAME, GAMES
from nucleum_game.seats import BOT_KINDS, HUMAN, REMOTE, SEAT_KINDS, SOLO_OPPONENTS, split_list
from nucleum_game.storage.saves import SEED_RANGE
from nucleum_game.system_text import decode_system_text
from rules.text import fold_text

_DEFAULT_SEATS: Final = "human,easy"
_MAX_GAMES: Final = 1_000_000
_MAX_THINK_SECONDS: Final = 600
_WIDTH_RANGE: Final = range(640, 7680 + 1)
_HEIGHT_RANGE: Final = range(360, 4320 + 1)
_BOT_KINDS_TEXT: Final = ", ".join(BOT_KINDS)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see '{self.prog} --help')")


def parse_arguments(argv: Sequence[str] | None) -> Namespace:
    """Parse and validate `argv`. Raises `UsageError`."""
    args = _build_parser().parse_args(argv)
    if args.command in ("play", "simulate"):
        new_game.resolve_arguments(args, _parse_seat_kinds(_DEFAULT_SEATS))
    if args.command == "host":
        new_game.resolve_arguments(args, [HUMAN, REMOTE])
        if args.headless and any(seat.is_human for seat in args.seats or ()):
            raise UsageError(
                f"with --headless, give --seats that are {REMOTE} or bots: {_BOT_KINDS_TEXT}"
            )
    if args.command == "simulate":
        if any(seat.is_human for seat in args.seats):
            raise UsageError(
                f"simulate has no window, so every seat must be a bot: {_BOT_KINDS_TEXT}"
            )
        if args.seed is not None and args.seed + args.games - 1 not in SEED_RANGE:
            raise UsageError(f"the last game's seed would pass the limit of {SEED_RANGE[-1]}")
    return args


def _build_parser() -> ArgumentParser:
    *other_titles, last_title = (game.TITLE for game in GAMES.values())
    parser = _Parser(
        prog="nucleum",
        description=f"An unofficial edition of the board games {', '.join(other_titles)} "
        f"and {last_title}. With no command, it opens the title screen.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add_command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")

    play_parser = add_command("play", "go straight to a saved or new game")
    play_parser.add_argument(
        "file", metavar="FILE", type=_parse_path, nargs="?", help="a save to go on with"
    )
    play_parser.add_argument(
        "--seats",
        type=_parse_seat_kinds,
        help=f"who plays, in turn order: {', '.join(SEAT_KINDS)} (default: {_DEFAULT_SEATS})",
    )
    _add_new_game_options(play_parser)

    simulate_parser = add_command("simulate", "let bots play without a window, on all cores")
    simulate_parser.add_argument(
        "--seats",
        type=_parse_seat_kinds,
        required=True,
        help=f"the bots, in turn order: {', '.join((*BOT_KINDS, *SOLO_OPPONENTS))}",
    )
    simulate_parser.add_argument(
        "--games",
        metavar="N",
        type=_make_integer_parser(range(1, _MAX_GAMES + 1)),
        default=1,
        help="how many games; each takes the next seed (default: 1)",
    )
    _add_new_game_options(simulate_parser)
    simulate_parser.add_argument(
        "--save", metavar="DIR", type=_parse_path, help="write each game's save here"
    )
    simulate_parser.add_argument(
        "--json", action="store_true", help="print one line of JSON per game"
    )

    verify_parser = add_command("verify", "replay a save and check it")
    verify_parser.add_argument("file", metavar="FILE", type=_parse_path, help="the save")
    verify_parser.add_argument(
        "--json", action="store_true", help="print the result as one line of JSON"
    )

    screenshot_parser = add_command("screenshot", "draw a saved game's table, without a display")
    screenshot_parser.add_argument("file", metavar="FILE", type=_parse_path, help="the save")
    screenshot_parser.add_argument(
        "--out", metavar="PNG", type=_parse_png_path, required=True, help="the picture"
    )
    screenshot_parser.add_argument(
        "--move", metavar="N", type=int, help="after N moves, draws included (default: the last)"
    )
    screenshot_parser.add_argument(
        "--size",
        metavar="WxH",
        type=_parse_size,
        default="1920x1080",
        help="(default: %(default)s)",
    )
    reproduce_parser = add_command("reproduce", "replay a crash report, without a display")
    reproduce_parser.add_argument(
        "report", metavar="REPORT", type=_parse_path, help="the file that was named"
    )
    _add_lan_commands(add_command)
    _add_components_command(
        add_command("components", "write out or check an editable component set")
    )
    for name in ("play", "simulate", "host", "join"):
        commands.choices[name].add_argument(
            "--think",
            metavar="SECONDS",
            type=_parse_seconds,
            help="a bot's time for a whole turn (default: a fixed amount of work for each level)",
        )
    return parser


def _add_lan_commands(add_command: Callable[[str, str], ArgumentParser]) -> None:
    host_parser = add_command("host", "host a new or saved game on the local network")
    host_parser.add_argument(
        "file", metavar="FILE", type=_parse_path, nargs="?", help="a save to go on with"
    )
    host_parser.add_argument(
        "--seats",
        type=_parse_seat_kinds,
        help=f"who plays, in turn order: {REMOTE}, {HUMAN}, {', '.join(BOT_KINDS)} "
        f"(default: {HUMAN},{REMOTE}, or as in FILE)",
    )
    host_parser.add_argument(
        "--port",
        metavar="N",
        type=_make_integer_parser(range(65_536)),
        help=f"(default: {limits.DEFAULT_PORT}, or any if that is in use)",
    )
    host_parser.add_argument(
        "--code", type=_parse_join_code, help="what guests type (default: random)"
    )
    _add_game_options(host_parser, with_solo=False)

    join_parser = add_command("join", "join a table on the local network")
    join_parser.add_argument(
        "address", metavar="HOST:PORT", nargs="?", help="(default: the one table that is found)"
    )
    join_parser.add_argument(
        "--code", type=_parse_join_code, required=True, help="as the host's screen shows it"
    )
    join_parser.add_argument(
        "--bot",
        metavar="LEVEL",
        type=_normalize_token,
        choices=BOT_KINDS,
        help=f"plays your seat: {_BOT_KINDS_TEXT}",
    )
    for parser in (host_parser, join_parser):
        parser.add_argument("--name", type=_parse_name, default="", help="what the others call you")
        parser.add_argument(
            "--headless", action="store_true", help="play without a window, until the game ends"
        )
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    tables_parser = add_command("tables", "list the tables on the local network")
    tables_parser.add_argument(
        "--json", action="store_true", help="print one line of JSON per table"
    )
    for parser in (host_parser, join_parser, tables_parser):
        parser.add_argument(
            "--interface",
            metavar="ADDRESS",
            type=_parse_interface,
            help="use only this address of this machine (default: all)",
        )


def _add_components_command(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name, summary, default in (
        ("export", "write the standard set's files, and keep any that are there", DEFAULT_GAME),
        ("check", "list a set's mistakes", "the one whose files these are"),
    ):
        action = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        action.add_argument("directory", metavar="DIR", type=_parse_path, help="the set's folder")
        action.add_argument(
            "--game", type=_normalize_game_name, choices=list(GAMES), help=f"(default: {default})"
        )


def _add_new_game_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed",
        metavar="N",
        type=_make_integer_parser(SEED_RANGE),
        help="fixes every draw and bot's choice",
    )
    _add_game_options(parser, with_solo=True)


def _add_game_options(parser: ArgumentParser, with_solo: bool) -> None:
    default = f"(default: {DEFAULT_GAME}, or the one that --components is for)"
    parser.add_argument("--game", type=_normalize_game_name, choices=list(GAMES), help=default)
    parser.add_argument(
        "--components", metavar="DIR", type=_parse_path, help="a component set of your own"
    )
    new_game.add_game_flags(parser, with_solo)


def _normalize_game_name(text: str) -> str:
    return re.sub(r"[\s_-]", "", fold_text(text))


def _normalize_token(text: str) -> str:
    return fold_text(text.strip())


def _parse_seat_kinds(text: str) -> list[str]:
    try:
        return split_list(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from error


def _parse_name(text: str) -> str:
    return sanitize_name(decode_system_text(text))


def _parse_join_code(text: str) -> str:
    if not 0 < len(code := normalize_join_code(decode_system_text(text))) <= limits.MAX_CODE_LENGTH:
        raise ArgumentTypeError(f"a code has 1 to {limits.MAX_CODE_LENGTH} letters or digits")
    return code


def _parse_interface(text: str) -> str:
    try:
        return str(ip_address(text.strip().strip("[]")))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not an IP address") from None


def _make_integer_parser(allowed_range: range) -> Callable[[str], int]:
    def parse_integer(text: str) -> int:
        try:
            if int(text) in allowed_range:
                return int(text)
        except ValueError:
            pass
        raise ArgumentTypeError(
            f"{text!r} is not a whole number from {allowed_range[0]} to {allowed_range[-1]}"
        )

    return parse_integer


def _parse_seconds(text: str) -> float:
    try:
        if 0 < (seconds := float(text.replace(",", "."))) <= _MAX_THINK_SECONDS:
            return seconds
    except ValueError:
        pass
    raise ArgumentTypeError(
        f"{text!r} is not a number of seconds above 0 and up to {_MAX_THINK_SECONDS}"
    )


def _parse_path(text: str) -> Path:
    if not text:
        raise ArgumentTypeError("the path is empty")
    # Windows shells never expand a tilde, and no shell expands one after "--save=".
    return Path(text).expanduser() if Path(text).parts[:1] == ("~",) else Path(text)


def _parse_png_path(text: str) -> Path:
    path = _parse_path(text)
    if path.suffix.lower() != ".png":
        raise ArgumentTypeError(f"{text!r} does not end in .png")
    return path


def _parse_size(text: str) -> tuple[int, int]:
    size_match = re.fullmatch(r"(\d{1,9})\s*[x×]\s*(\d{1,9})", _normalize_token(text))
    if (
        not size_match
        or int(size_match[1]) not in _WIDTH_RANGE
        or int(size_match[2]) not in _HEIGHT_RANGE
    ):
        range_text = (
            f"{_WIDTH_RANGE[0]}x{_HEIGHT_RANGE[0]} to {_WIDTH_RANGE[-1]}x{_HEIGHT_RANGE[-1]}"
        )
        raise ArgumentTypeError(f"{text!r} is not a size from {range_text}")
    return int(size_match[1]), int(size_match[2])
