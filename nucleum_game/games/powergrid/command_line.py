"""Power Grid's command-line options."""

from typing import Final

from nucleum_game.frontend.command_line import Flag, GameCommandLine

COMMAND_LINE: Final = GameCommandLine(
    flags=(
        Flag("map", "germany, usa, or a map of your own set (default: germany)", "NAME"),
        Flag("open_money", "show everyone's money"),
    )
)
