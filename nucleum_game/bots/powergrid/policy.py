"""The heuristic policy for a complete turn in any phase."""

from random import Random

from nucleum_game.bots.powergrid import building, fuel, plants
from nucleum_game.bots.powergrid.parameters import BotParameters
from rules.powergrid import State, advice
from rules.powergrid.moves import FINISH, Move


def plan_turn(state: State, parameters: BotParameters, rng: Random) -> list[Move]:
    """Return the deciding seat's moves, legal in order if no draw occurs between them."""
    player = state.players[state.decider]
    match state.phase:
        case "auction":
            return [plants.choose_auction_move(state, player, parameters, rng)]
        case "resources":
            return fuel.choose_fuel_moves(state, player, parameters)
        case "building":
            return building.choose_build_moves(state, player, parameters)
        case "bureaucracy":
            firings = advice.firings(state, player.seat)
            best_firing = max(
                firings,
                key=lambda firing: (
                    firing.income - parameters.fuel_value_weight * firing.fuel_value,
                    firing.powered,
                ),
            )
            return [*best_firing.moves, FINISH]
        case _:
            return [rng.choice(state.legal_moves())]
