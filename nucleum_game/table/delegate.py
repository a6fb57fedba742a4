"""The interface between a table and the code that opens it."""

from collections.abc import Sequence
from typing import Protocol

from nucleum_game.guide import GuideProvider
from nucleum_game.table.extension import TableExtension
from nucleum_game.table.view_model import TableViewModel

type ScoreRow = tuple[str, str, Sequence[int]]
"""A translated label, an icon's name and one number for each seat."""


class TableDelegate(Protocol):
    """The interface for table behaviour that differs between local games, LAN games, lessons and
    replays.
    """

    guide: GuideProvider | None

    def create_extensions(self, view: TableViewModel) -> Sequence[TableExtension]:
        """Return the table's extensions, in drawing order."""

    def open_menu(self) -> None:
        """Push the in-game menu."""

    def show_results(self, rows: Sequence[ScoreRow]) -> None:
        """Push the results scene for the score `rows`."""
