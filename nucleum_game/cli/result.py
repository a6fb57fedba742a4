"""A game's result as command output, in JSON or as one line of text."""

from collections.abc import Sequence
from typing import Self

import msgspec

from nucleum_game.game_registry import GAMES
from nucleum_game.seats import Seat
from nucleum_game.storage.saves import SavedGame


class GameResult(msgspec.Struct, frozen=True):
    """A game's scores and digest. `winners` is empty until the game is over."""

    scores: list[int] = msgspec.field(name="scores")
    winners: list[int] = msgspec.field(name="winners")
    moves: int = msgspec.field(name="moves")
    digest: str = msgspec.field(name="digest")
    seed: int = msgspec.field(name="seed")
    is_over: bool = msgspec.field(name="is_over")

    @classmethod
    def from_saved_game(cls, saved_game: SavedGame) -> Self:
        """Create the result for the current state of `saved_game`."""
        state = saved_game.game_log.state
        winners = state.winners() if state.is_over else []
        return cls(
            state.scores(),
            winners,
            saved_game.move_count,
            state.digest(),
            saved_game.seed,
            state.is_over,
        )

    def to_json(self) -> str:
        """Return the result as one line of JSON."""
        return msgspec.json.encode(self).decode()

    def format_text(self, seats: Sequence[Seat], game: str) -> str:
        """Return the scores and winners as one line of text, with the names in `seats`."""
        unit = GAMES[game].UNIT
        scores = ", ".join(
            f"{player.name}: {score} {unit}"
            for player, score in zip(seats, self.scores, strict=True)
        )
        if not self.is_over:
            return f"Unfinished. If it ended now: {scores}."
        winners = " and ".join(seats[seat].name for seat in self.winners)
        return f"{winners} won. {scores}."
