"""Computer players. A bot is a function `choose_moves(state, rng)`.

It returns one or more consecutive moves of the deciding seat, legal in that order, and does not
mutate `state`. A state holds no hidden information, and bots never receive the dealer's seed.
"""

from random import Random

from nucleum_game.bots import random_bot
from nucleum_game.bots.registry import load_bot_package
from rules import Move, State


def choose_bot_moves(
    game_name: str,
    kind: str,
    state: State,
    seed: int,
    move_count: int,
    think_seconds: float | None = None,
) -> list[Move]:
    """Return the moves of a bot of `kind` in `state`.

    `think_seconds` is the time limit for a whole turn. If it is None, the level's fixed budget
    applies, and the result depends only on `seed`, `move_count` and `state`.
    """
    rng = Random(f"{seed}/{move_count}")
    if kind == "random":
        return random_bot.choose_moves(state, rng)
    bot = load_bot_package(game_name)
    return list(bot.choose_moves(state, rng, bot.LEVELS[kind], think_seconds))


def evaluate_position(game_name: str, state: State, seat: int) -> float:
    """Return the value of `state` for `seat`, as estimated by the bots of `game_name`."""
    return load_bot_package(game_name).evaluate_position(state, seat)
