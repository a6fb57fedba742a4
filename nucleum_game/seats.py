"""Seat definitions, default names and validation."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Final

import msgspec

import net
from net import limits, sanitize_name
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import N_, _
from rules.text import fold_text

COLOURS: Final = ("red", "teal", "yellow", "blue", "purple", "white")
HUMAN: Final = net.HUMAN
SOLO_OPPONENTS: Final = {
    kind: opponent for game in GAMES.values() for kind, opponent in game.OPPONENTS.items()
}
"""The solo opponents of all games, by seat kind."""
REMOTE: Final = "remote"
"""The kind with which a host requests a human seat for a remote player."""
_DEFAULT_NAMES: Final = {
    HUMAN: N_("Player {number}"),
    "random": N_("Random bot {number}"),
    "easy": N_("Easy bot {number}"),
    "normal": N_("Normal bot {number}"),
    "expert": N_("Expert bot {number}"),
}
_OPPONENT_NAMES: Final = [name for opponent in SOLO_OPPONENTS.values() for name in opponent.names]
NOVICE_NAME: Final = N_("Novice")
RIVAL_NAME: Final = N_("Rival")
"""With `NOVICE_NAME`, the default seat names in a lesson."""
SEAT_KINDS: Final = (*_DEFAULT_NAMES, *SOLO_OPPONENTS)
BOT_KINDS: Final = tuple(kind for kind in _DEFAULT_NAMES if kind != HUMAN)
MIN_SEATS: Final = 2
MAX_SEATS: Final = len(COLOURS)
"""The maximum over all games. Each game defines its own seat range."""
MAX_NAME_LENGTH: Final = limits.MAX_NAME_LENGTH
_TEMPLATES_BY_DEFAULT_NAME: Final = {
    template.format(number=number): (template, number)
    for template in (*_DEFAULT_NAMES.values(), *_OPPONENT_NAMES, NOVICE_NAME, RIVAL_NAME)
    for number in range(1, MAX_SEATS + 1)
}


class SeatError(ValueError):
    """An invalid seat configuration, with a user-facing message."""


class Seat(msgspec.Struct, frozen=True):
    """One player: a name, one of `COLOURS` and one of `SEAT_KINDS`."""

    name: str = msgspec.field(name="name")
    colour: str = msgspec.field(name="colour")
    kind: str = msgspec.field(name="kind")

    @property
    def is_human(self) -> bool:
        """Whether a human plays this seat."""
        return self.kind == HUMAN

    @property
    def is_solo_opponent(self) -> bool:
        """Whether the rules engine generates this seat's moves."""
        return self.kind in SOLO_OPPONENTS

    @property
    def label(self) -> str:
        """The display name, translated if it is a default name."""
        return localize_name(self.name)


def get_default_name(index: int, kind: str) -> str:
    """Return the default name for a seat of `kind` at the zero-based `index`.

    It is in English, because it is stored in saves and sent to other peers.
    """
    if opponent := SOLO_OPPONENTS.get(kind):
        return opponent.names[index - 1]
    return _DEFAULT_NAMES[kind].format(number=index + 1)


def is_default_name(name: str) -> bool:
    """Return whether `name` is one of the default seat names."""
    return name in _TEMPLATES_BY_DEFAULT_NAME


def localize_name(name: str) -> str:
    """Translate `name` if it is a default name; otherwise return it unchanged."""
    if not is_default_name(name):
        return name
    template, number = _TEMPLATES_BY_DEFAULT_NAME[name]
    return _(template).format(number=number)


def get_game_colours(game: str) -> tuple[str, ...]:
    """Return the seat colours of `game`, one per seat at its maximum seat count."""
    return COLOURS[: GAMES[game].SEATS[-1]]


def validate_seats(seats: Sequence[Seat], game: str | None = None) -> tuple[Seat, ...]:
    """Return `seats` with sanitized names, using defaults for blank ones.

    Raises `SeatError` if they are invalid for `game`, or for every game if `game` is None.
    """
    _validate_kinds([seat.kind for seat in seats], game)
    colours = get_game_colours(game) if game else COLOURS
    if len({seat.colour for seat in seats} & set(colours)) != len(seats):
        message = _("Each seat needs a colour of its own: {colours}.")
        raise SeatError(message.format(colours=", ".join(colours)))
    return tuple(
        Seat(sanitize_name(seat.name) or get_default_name(index, seat.kind), seat.colour, seat.kind)
        for index, seat in enumerate(seats)
    )


def count_solo_opponents(seats: Sequence[Seat]) -> Counter[str]:
    """Return the number of solo opponents in `seats`, keyed by their option of `new_game`."""
    return Counter(
        SOLO_OPPONENTS[seat.kind].count_option for seat in seats if seat.is_solo_opponent
    )


def split_list(text: str) -> list[str]:
    """Split `text` at commas and spaces into case-folded items. A trailing comma is allowed.

    Raises `ValueError` for an empty item.
    """
    if re.search(r"(\A|,)\s*,", text):
        raise ValueError(f"{text!r} has an empty item before a comma")
    return fold_text(text).replace(",", " ").split()


def parse_seats(text: str, game: str | None = None) -> tuple[Seat, ...]:
    """Parse `text`, such as "human, easy", into seats with default names and colours.

    Raises `SeatError` if an item is empty or the seat kinds are invalid for `game`.
    """
    try:
        kinds = split_list(text)
    except ValueError as error:
        raise SeatError(str(error)) from error
    _validate_kinds(kinds, game)
    return tuple(
        Seat(get_default_name(index, kind), COLOURS[index], kind)
        for index, kind in enumerate(kinds)
    )


def _validate_kinds(kinds: Sequence[str], game: str | None) -> None:
    for kind in kinds:
        if kind not in SEAT_KINDS:
            message = _("This release has no {kind!r} seat. Choose from: {kinds}.")
            raise SeatError(message.format(kind=kind, kinds=", ".join(SEAT_KINDS)))
    for kind in kinds:
        if kind in SOLO_OPPONENTS:
            _validate_solo_kinds(kinds, kind, game)
    seat_range = GAMES[game].SEATS if game else range(MIN_SEATS, MAX_SEATS + 1)
    if len(kinds) not in seat_range:
        message = _("A game needs {least} to {most} seats, not {count}.")
        raise SeatError(message.format(least=seat_range[0], most=seat_range[-1], count=len(kinds)))


def _validate_solo_kinds(kinds: Sequence[str], opponent_kind: str, game: str | None) -> None:
    opponent = SOLO_OPPONENTS[opponent_kind]
    if game and opponent_kind not in GAMES[game].OPPONENTS:
        valid_kinds = ", ".join((HUMAN, *BOT_KINDS, *GAMES[game].OPPONENTS))
        message = _(opponent.wrong_game_message)
        raise SeatError(message.format(game=GAMES[game].TITLE, kinds=valid_kinds))
    player_kind, *other_kinds = kinds
    if (
        player_kind in SOLO_OPPONENTS
        or set(other_kinds) != {opponent_kind}
        or len(other_kinds) > len(opponent.names)
    ):
        raise SeatError(_(opponent.wrong_seats_message))
