"""The interface of a game's command-line options. Implementations must not import pygame."""

from argparse import Namespace
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules import State


@dataclass(frozen=True, slots=True)
class Flag:
    """A game-specific command-line option. It is a boolean flag if `metavar` is None."""

    name: str
    help: str
    metavar: str | None = None

    @property
    def option_string(self) -> str:
        return f"--{self.name.replace('_', '-')}"


@dataclass(frozen=True, slots=True)
class GameCommandLine[S: State = Any]:
    """One game's options for `play`, `simulate` and `host`, and its statistics for `simulate`."""

    flags: tuple[Flag, ...] = ()
    """The options that are passed to the game's `new_game` under their names."""
    solo_flags: tuple[Flag, ...] = ()
    """The options that `apply_solo_flags` interprets. `host` does not accept them."""
    apply_solo_flags: Callable[[Namespace], None] = lambda _args: None
    """Updates `options`, `seats` (kinds, or None) and `seed`. Raises `ArgumentTypeError`."""
    group_seats: Callable[[S], Mapping[int, str]] = lambda _state: {}
    """Returns, by seat, a label under which `simulate` also totals the seat's final result."""
