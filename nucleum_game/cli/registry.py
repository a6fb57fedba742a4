"""The registry of game-specific command-line extensions."""

from collections.abc import Mapping
from typing import Final

from nucleum_game.frontend.command_line import GameCommandLine
from nucleum_game.games.nucleum import command_line as nucleum
from nucleum_game.games.powergrid import command_line as powergrid

COMMAND_LINES: Final[Mapping[str, GameCommandLine]] = {
    "nucleum": nucleum.COMMAND_LINE,
    "powergrid": powergrid.COMMAND_LINE,
}
