"""Dispatch table from task type to handler."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.nucleum import (
    actions,
    contracts,
    develop,
    energize,
    industrialize,
    railway,
    recharge,
    resources,
    setup,
    tasks,
    technologies,
    turn,
    urbanize,
)
from rules.nucleum.baron import actions as baron_actions
from rules.nucleum.baron import power, tie_breaks
from rules.nucleum.baron import setup as baron_setup
from rules.nucleum.baron import turn as baron_turn
from rules.nucleum.decks import DrawDistribution
from rules.nucleum.moves import ConvertUranium, ConvertWorker, Move
from rules.nucleum.position import Position


@dataclass(frozen=True, slots=True)
class DecisionHandler[T: tasks.Decision, M: Move]:
    """Handler of a player decision. With no legal moves, the task is dropped without a prompt.

    `blocking_conversion` is the conversion type that could make the task impossible to finish. Such
    a move is simulated before it is offered.
    """

    task_type: type[T]
    list_moves: Callable[[Position, T], Sequence[M]]
    apply_move: Callable[[Position, T, M], None]
    on_no_moves: Callable[[Position, T], None] | None = None
    blocking_conversion: type[ConvertUranium | ConvertWorker] | None = None


@dataclass(frozen=True, slots=True)
class DrawHandler[T: tasks.Task]:
    """Handler of a draw. The task is dropped if there is nothing to draw."""

    task_type: type[T]
    get_distribution: Callable[[Position, T], DrawDistribution | None]
    deal_item: Callable[[Position, T, str], None]


@dataclass(frozen=True, slots=True)
class AutomaticHandler[T: tasks.Task]:
    """Handler of a task that needs neither a decision nor a draw."""

    task_type: type[T]
    run_task: Callable[[Position, T], None]


type TaskHandler = DecisionHandler[Any, Any] | DrawHandler[Any] | AutomaticHandler[Any]

# Without an annotation, mypy infers each handler's task and move types and checks its functions.
_HANDLERS = (
    DrawHandler(
        tasks.DealInitialContract,
        setup.get_initial_contract_distribution,
        setup.deal_initial_contract,
    ),
    DrawHandler(
        tasks.DealPurpleContract, setup.get_purple_contract_distribution, setup.deal_purple_contract
    ),
    DrawHandler(
        tasks.DealMilestoneTile, setup.get_milestone_distribution, setup.deal_milestone_tile
    ),
    DrawHandler(tasks.DealSetupCard, setup.get_setup_card_distribution, setup.deal_setup_card),
    DrawHandler(
        tasks.DealNeutralBuilding,
        setup.get_neutral_building_distribution,
        setup.deal_neutral_building,
    ),
    AutomaticHandler(tasks.FinishSetupCard, setup.finish_setup_card),
    DecisionHandler(tasks.PickExperiment, setup.list_experiment_moves, setup.pick_experiment),
    #
    AutomaticHandler(tasks.NextTurn, turn.advance_turn),
    DecisionHandler(tasks.Turn, turn.list_turn_moves, turn.apply_turn_move),
    DecisionHandler(
        tasks.Actions, actions.list_action_moves, actions.apply_action_move, actions.forfeit_actions
    ),
    DecisionHandler(
        tasks.PickSpace,
        railway.list_space_moves,
        railway.lay_railway,
        blocking_conversion=ConvertWorker,
    ),
    AutomaticHandler(tasks.Inaugurate, railway.inaugurate_line),
    #
    DecisionHandler(tasks.PickBuilding, urbanize.list_building_moves, urbanize.pick_building),
    DecisionHandler(tasks.PickUrbanSite, urbanize.list_site_moves, urbanize.build_piece),
    DecisionHandler(
        tasks.PickIndustry,
        industrialize.list_piece_moves,
        industrialize.pick_piece,
        blocking_conversion=ConvertWorker,
    ),
    DecisionHandler(
        tasks.PickIndustrySite,
        industrialize.list_site_moves,
        industrialize.build_piece,
        blocking_conversion=ConvertWorker,
    ),
    DecisionHandler(tasks.BuyTile, develop.list_buy_moves, develop.buy_tile),
    DecisionHandler(
        tasks.PickFreeTile,
        develop.list_free_tile_moves,
        develop.take_free_tile,
        develop.take_fallback_workers,
    ),
    AutomaticHandler(tasks.SlideMarket, develop.slide_market),
    DrawHandler(tasks.DealTile, develop.get_tile_distribution, develop.deal_tile),
    DecisionHandler(tasks.PickContract, contracts.list_contract_moves, contracts.take_contract),
    DecisionHandler(
        tasks.PickSlotReward, contracts.list_slot_reward_moves, contracts.take_slot_reward
    ),
    DrawHandler(tasks.DealContract, contracts.get_contract_distribution, contracts.deal_contract),
    DecisionHandler(
        tasks.PickTarget,
        energize.list_target_moves,
        energize.pick_target,
        blocking_conversion=ConvertUranium,
    ),
    DecisionHandler(
        tasks.PickPlant,
        energize.list_plant_moves,
        energize.pick_plant,
        blocking_conversion=ConvertUranium,
    ),
    DecisionHandler(
        tasks.GatherFuel,
        energize.list_fuel_moves,
        energize.gather_fuel,
        blocking_conversion=ConvertUranium,
    ),
    #
    AutomaticHandler(tasks.Gain, resources.run_gain_task),
    DecisionHandler(
        tasks.PickMine,
        resources.list_mine_moves,
        resources.pick_mine,
        resources.take_cubes_as_workers,
    ),
    DecisionHandler(tasks.PickTrack, resources.list_track_moves, resources.pick_track),
    DecisionHandler(tasks.PickSubsidy, resources.list_subsidy_moves, resources.pick_subsidy),
    DecisionHandler(
        tasks.PickTechnology,
        technologies.list_technology_moves,
        technologies.apply_technology_move,
        technologies.take_vp,
    ),
    #
    DecisionHandler(tasks.PickMilestone, recharge.list_milestone_moves, recharge.place_marker),
    DecisionHandler(tasks.PickNucleumPlant, recharge.list_nucleum_moves, recharge.place_nucleum),
    AutomaticHandler(tasks.HoldKingsDay, recharge.hold_kings_day),
    AutomaticHandler(tasks.FinishRecharge, recharge.finish_recharge),
    DecisionHandler(
        tasks.PickLastMilestone, recharge.list_last_milestone_moves, recharge.place_last_marker
    ),
    AutomaticHandler(tasks.EndGame, turn.end_game),
    #
    DrawHandler(
        tasks.DealExperiment, baron_setup.get_experiment_distribution, baron_setup.deal_experiment
    ),
    DrawHandler(
        tasks.DealSpareTile, baron_setup.get_spare_tile_distribution, baron_setup.deal_spare_tile
    ),
    DrawHandler(
        tasks.ShuffleQueue, baron_setup.get_queue_distribution, baron_setup.deal_queue_tile
    ),
    DrawHandler(
        tasks.DealFirstCity, baron_setup.get_first_city_distribution, baron_setup.deal_first_city
    ),
    DrawHandler(
        tasks.DealFirstBuilding,
        baron_setup.get_first_building_distribution,
        baron_setup.deal_first_building,
    ),
    AutomaticHandler(tasks.BaronTurn, baron_turn.begin_turn),
    DrawHandler(tasks.RollDie, baron_turn.get_die_distribution, baron_turn.roll_die),
    AutomaticHandler(tasks.BaronTile, baron_turn.use_tile),
    AutomaticHandler(tasks.BaronActions, baron_actions.run_next_action),
    DrawHandler(
        tasks.DealLogicCard, tie_breaks.get_logic_card_distribution, tie_breaks.deal_logic_card
    ),
    DrawHandler(tasks.DealCoalArea, power.get_coal_area_distribution, power.deal_coal_area),
)

TASK_HANDLERS: dict[type[tasks.Task], TaskHandler] = {
    handler.task_type: handler for handler in _HANDLERS
}
