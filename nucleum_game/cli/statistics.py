"""Win rates and mean scores over many games, with their 95% confidence intervals."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

_Z_SCORE: Final = 1.96


@dataclass(slots=True)
class WinStatistics:
    """Win and score totals for one seat or group of seats. A shared win counts as a win."""

    unit: str
    game_count: int = 0
    win_count: int = 0
    score_sum: int = 0
    squared_score_sum: int = 0

    def add_game(self, score: int, won: bool) -> None:
        """Add one game with this `score` and outcome."""
        self.game_count += 1
        self.win_count += won
        self.score_sum += score
        self.squared_score_sum += score * score

    def compute_win_interval(self) -> tuple[float, float]:
        """Return the lower and upper bounds of the win rate's 95% Wilson score interval, as
        fractions.
        """
        game_count, win_count = self.game_count, self.win_count
        centre = win_count + _Z_SCORE**2 / 2
        half_width = _Z_SCORE * sqrt(
            win_count * (game_count - win_count) / game_count + _Z_SCORE**2 / 4
        )
        denominator = game_count + _Z_SCORE**2
        return max(0, centre - half_width) / denominator, (centre + half_width) / denominator

    def __str__(self) -> str:
        game_count, win_count = self.game_count, self.win_count
        low, high = self.compute_win_interval()
        rate_text = f"{win_count / game_count:.0%}, {low:.0%} to {high:.0%}"
        mean_text = f"{self.score_sum / game_count:.1f}"
        if game_count > 1:
            variance = (self.squared_score_sum * game_count - self.score_sum**2) / (
                game_count * (game_count - 1)
            )
            mean_text += f" ± {_Z_SCORE * sqrt(variance / game_count):.1f}"
        return f"won {win_count} of {game_count} ({rate_text}), {mean_text} {self.unit} on average"
