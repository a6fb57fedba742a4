"""Quotes: the price and the moves of one user action, including required conversions."""

from typing import Literal

from msgspec import Struct

from rules.nucleum import fuel_supply, resources, tasks
from rules.nucleum.components import MainAction
from rules.nucleum.moves import CONVERT_WORKER, ConvertUranium, ConvertWorker, Move, Use
from rules.nucleum.position import Player, Position
from rules.nucleum.state import State
from rules.nucleum.tasks import Perks, Task

type ObstacleReason = Literal[
    # Timing
    "waiting", "busy", "no_urbanize", "no_industrialize", "no_develop", "no_contract",
    "no_energize", "no_recharge", "no_tile_played", "one_contract",
    # Insufficient resources
    "thaler", "workers", "achievements", "power", "unmet",
    # Invalid target
    "occupied", "network", "ground", "icon", "reserved", "built", "no_site", "unanchored",
    "directive", "board_full", "slots_full", "sold_out", "not_yours", "energized", "no_plant",
    "no_fuel", "no_target", "tier",
]  # fmt: skip

_TASKS_BY_ACTION: dict[MainAction, tuple[type, ...]] = {
    "urbanize": (tasks.PickBuilding, tasks.PickUrbanSite),
    "industrialize": (tasks.PickIndustry, tasks.PickIndustrySite),
    "develop": (tasks.BuyTile, tasks.PickFreeTile),
    "contract": (tasks.PickContract,),
    "energize": (tasks.PickTarget, tasks.PickPlant, tasks.GatherFuel),
}
_MISSING_ACTION_REASONS: dict[MainAction, ObstacleReason] = {
    "urbanize": "no_urbanize",
    "industrialize": "no_industrialize",
    "develop": "no_develop",
    "contract": "no_contract",
    "energize": "no_energize",
}


class Obstacle(Struct, frozen=True):
    """The reason why a quote cannot be played. `amount` is the resource deficit, if any."""

    reason: ObstacleReason
    amount: int = 0
    convertible_amount: int = 0
    """The part of `amount` that conversions could supply."""


class Quote(Struct, frozen=True):
    """A move batch and its cost.

    `obstacle` blocks it regardless of the current decision; `timing` is an obstacle specific to
    that decision.
    """

    moves: tuple[Move, ...] = ()
    """The complete move batch, starting with `conversions`."""
    thaler: int = 0
    workers: int = 0
    conversions: tuple[ConvertUranium | ConvertWorker, ...] = ()
    obstacle: Obstacle | None = None
    timing: Obstacle | None = None

    @property
    def disabled_reason(self) -> Obstacle | None:
        return self.obstacle or self.timing


class ActionSource(Struct, frozen=True):
    """The source of a main action: the move that begins it, or its task if it is in progress."""

    perks: Perks
    opening_moves: tuple[Move, ...] = ()
    active_task: Task | None = None
    timing: Obstacle | None = None


def create_blocked_quote(reason: ObstacleReason, amount: int = 0) -> Quote:
    return Quote(obstacle=Obstacle(reason, amount))


def get_pending_decision(state: State, seat: int) -> Task | None:
    """Return the task that `seat` must decide now, or None."""
    return state.tasks[-1] if state.decider == seat else None


def get_timing_obstacle(state: State, seat: int, reason: ObstacleReason = "busy") -> Obstacle:
    """Return an obstacle: "waiting" if `seat` is not the decider, `reason` if it is choosing a turn
    or action, and otherwise "busy".
    """
    task = get_pending_decision(state, seat)
    if task is None:
        return Obstacle("waiting")
    return Obstacle(reason if isinstance(task, tasks.Turn | tasks.Actions) else "busy")


def find_action_source(
    state: State, seat: int, action: MainAction, preferred_use: Use | None = None
) -> ActionSource:
    task = get_pending_decision(state, seat)
    if isinstance(task, _TASKS_BY_ACTION[action]):
        return ActionSource(getattr(task, "perks", Perks()), active_task=task)
    if isinstance(task, tasks.Actions):
        uses = [use for use in task.offers if use.action == action]
        if uses:
            use = preferred_use if preferred_use and preferred_use in uses else uses[0]
            return ActionSource(state.component_index.perks[use], (use,))
    return ActionSource(
        Perks(), timing=get_timing_obstacle(state, seat, _MISSING_ACTION_REASONS[action])
    )


def is_mine_connected_to_nucleum(state: Position, player: Player, row: int) -> bool:
    site = player.mines[row]
    return bool(
        site and fuel_supply.get_connected_cities(state, player, site.city) & state.nucleums
    )


def quote_moves(
    state: State,
    seat: int,
    moves: tuple[Move, ...],
    timing: Obstacle | None,
    thaler: int = 0,
    workers: int = 0,
    reserved_cubes: tuple[int, ...] = (0, 0, 0, 0),
) -> Quote:
    """Return a `Quote` for `moves` costing `thaler` and `workers`, with any required conversions
    prepended.

    Surplus workers are converted first, then uranium beyond `reserved_cubes`, from mines without a
    Nucleum connection first. Any remaining deficit is the quote's obstacle.
    """
    player = state.players[seat]
    if player.thaler >= thaler and player.workers >= workers:
        return Quote(moves, thaler, workers, timing=timing)
    state_copy = state.copy()
    player = state_copy.players[seat]
    conversions: list[ConvertUranium | ConvertWorker] = []
    while player.thaler < thaler or player.workers < workers:
        spare_rows = [
            row for row, cube_count in enumerate(player.cubes) if cube_count > reserved_cubes[row]
        ]
        if player.workers > workers:
            conversions.append(CONVERT_WORKER)
        elif spare_rows:
            row = min(
                spare_rows, key=lambda row: is_mine_connected_to_nucleum(state_copy, player, row)
            )
            conversions.append(ConvertUranium(row))
        else:
            original = state.players[seat]
            shortfall = Obstacle(
                "thaler", thaler - original.thaler, player.thaler - original.thaler
            )
            if player.workers < workers:
                shortfall = Obstacle(
                    "workers", workers - original.workers, player.workers - original.workers
                )
            return Quote((), thaler, workers, obstacle=shortfall, timing=timing)
        resources.apply_conversion(state_copy, player, conversions[-1])
    return Quote((*conversions, *moves), thaler, workers, tuple(conversions), timing=timing)


def select_cheapest_quote(quotes: list[Quote], fallback_reason: ObstacleReason) -> Quote:
    """Return the best of `quotes` without an obstacle, by timing, then conversion count, then
    Thaler.

    Falls back to the cheapest that lacks only resources, then to a quote blocked by
    `fallback_reason`.
    """
    playable_quotes = [quote for quote in quotes if not quote.obstacle]
    if playable_quotes:
        return min(
            playable_quotes,
            key=lambda candidate: (
                bool(candidate.timing),
                len(candidate.conversions),
                candidate.thaler,
            ),
        )
    unaffordable_quotes = [
        candidate
        for candidate in quotes
        if candidate.obstacle and candidate.obstacle.reason in ("thaler", "workers")
    ]
    return min(
        unaffordable_quotes,
        key=lambda candidate: candidate.thaler + candidate.workers,
        default=create_blocked_quote(fallback_reason),
    )
