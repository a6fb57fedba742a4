"""The registry of supported games, keyed by the name used in saves and commands."""

from collections.abc import Mapping
from typing import Final

from rules import GameDefinition, nucleum, powergrid

GAMES: Final[Mapping[str, GameDefinition]] = {nucleum.NAME: nucleum, powergrid.NAME: powergrid}
DEFAULT_GAME: Final = nucleum.NAME
