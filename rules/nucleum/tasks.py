"""Pending tasks, as data. The task on top of a state's stack runs next.

A task is a player decision, a draw, or automatic. `task_handlers` maps each type to its handler.
"""

from msgspec import field

from rules.nucleum.components import Reward
from rules.nucleum.moves import Use
from rules.schema import Amount, BoundedTuple, FrozenStruct


class Perks(FrozenStruct, frozen=True):
    """The modifiers that a tile end, the Directive or a technology applies to one action."""

    thaler_off: Amount = field(name="thaler_off", default=0)
    workers_off: Amount = field(name="workers_off", default=0)
    power: Amount = field(name="power", default=0)
    uranium: Amount = field(name="uranium", default=0)
    double: bool = field(name="double", default=False)
    anywhere: bool = field(name="anywhere", default=False)
    amount: Amount = field(name="amount", default=1)


class Fuel(FrozenStruct, frozen=True):
    """Coal by area, cubes by mine row, and the owner of each rival turbine used."""

    coal: tuple[Amount, ...] = field(name="coal")
    cubes: tuple[Amount, ...] = field(name="cubes", default=(0, 0, 0, 0))
    rented: tuple[Amount, ...] = field(name="rented", default=())


class _Task(FrozenStruct, frozen=True, tag=True, tag_field="task"):
    """Base class of tasks. A subclass declares its stored `tag` and each field's `name`."""


class Decision(_Task, frozen=True):
    seat: Amount = field(name="seat")


class PickExperiment(Decision, frozen=True, tag="PickExperiment"):
    pass


class Turn(Decision, frozen=True, tag="Turn"):
    """The choice between playing a tile, laying a railway and recharging."""


class Actions(Decision, frozen=True, tag="Actions"):
    """The choice among `offers`, which may be used in any order."""

    offers: tuple[Use, ...] = field(name="offers", default=())
    may_fulfil: bool = field(name="may_fulfil", default=False)
    ends_turn: bool = field(name="ends_turn", default=False)


class PickSpace(Decision, frozen=True, tag="PickSpace"):
    """The choice of a railway space for `tile`, as a turn or as a technology's effect."""

    tile: str = field(name="tile")
    optional: bool = field(name="optional", default=False)


class PickBuilding(Decision, frozen=True, tag="PickBuilding"):
    perks: Perks = field(name="perks")


class PickUrbanSite(Decision, frozen=True, tag="PickUrbanSite"):
    perks: Perks = field(name="perks")
    piece: str = field(name="piece")


class PickIndustry(Decision, frozen=True, tag="PickIndustry"):
    perks: Perks = field(name="perks")


class PickIndustrySite(Decision, frozen=True, tag="PickIndustrySite"):
    perks: Perks = field(name="perks")
    piece: str = field(name="piece")


class BuyTile(Decision, frozen=True, tag="BuyTile"):
    """The purchase of a market tile. `thaler_off` is the remaining discount."""

    thaler_off: Amount = field(name="thaler_off", default=0)
    second: bool = field(name="second", default=False)


class PickFreeTile(Decision, frozen=True, tag="PickFreeTile"):
    or_workers: Amount = field(name="or_workers", default=0)
    then_railway: bool = field(name="then_railway", default=False)


class PickContract(Decision, frozen=True, tag="PickContract"):
    perks: Perks = field(name="perks")


class PickSlotReward(Decision, frozen=True, tag="PickSlotReward"):
    other_than: Amount = field(name="other_than")


class PickTarget(Decision, frozen=True, tag="PickTarget"):
    perks: Perks = field(name="perks")


class PickPlant(Decision, frozen=True, tag="PickPlant"):
    perks: Perks = field(name="perks")
    site: str = field(name="site")


class GatherFuel(Decision, frozen=True, tag="GatherFuel"):
    perks: Perks = field(name="perks")
    site: str = field(name="site")
    plant: str = field(name="plant")
    fuel: Fuel = field(name="fuel")


class PickMine(Decision, frozen=True, tag="PickMine"):
    """The choice of a mine for each gained uranium cube. `cubes` is their count."""

    cubes: Amount = field(name="cubes")


class PickTrack(Decision, frozen=True, tag="PickTrack"):
    steps: Amount = field(name="steps")


class PickSubsidy(Decision, frozen=True, tag="PickSubsidy"):
    """The choice between Thaler and a worker."""


class PickTechnology(Decision, frozen=True, tag="PickTechnology"):
    level: Amount = field(name="level")


class PickMilestone(Decision, frozen=True, tag="PickMilestone"):
    pass


class PickNucleumPlant(Decision, frozen=True, tag="PickNucleumPlant"):
    pass


class PickLastMilestone(Decision, frozen=True, tag="PickLastMilestone"):
    pass


class DealTile(_Task, frozen=True, tag="DealTile"):
    """The refill of the market, one draw at a time. `seat` scores if the deck is emptied."""

    seat: Amount = field(name="seat")


class DealContract(_Task, frozen=True, tag="DealContract"):
    """The refill of `space` in the offer, from the `colour` deck unless it is empty."""

    seat: Amount = field(name="seat")
    colour: str = field(name="colour")
    space: Amount = field(name="space")


class DealPurpleContract(_Task, frozen=True, tag="DealPurpleContract"):
    deck: str = field(name="deck")


class DealInitialContract(_Task, frozen=True, tag="DealInitialContract"):
    seat: Amount = field(name="seat")


class DealMilestoneTile(_Task, frozen=True, tag="DealMilestoneTile"):
    pass


class DealSetupCard(_Task, frozen=True, tag="DealSetupCard"):
    first: bool = field(name="first", default=False)


class DealNeutralBuilding(_Task, frozen=True, tag="DealNeutralBuilding"):
    city: str = field(name="city")


class FinishSetupCard(_Task, frozen=True, tag="FinishSetupCard"):
    """The placement of the first setup card's Nucleum and rubble."""

    card: str = field(name="card")


class Gain(_Task, frozen=True, tag="Gain"):
    seat: Amount = field(name="seat")
    reward: Reward = field(name="reward")


class SlideMarket(_Task, frozen=True, tag="SlideMarket"):
    seat: Amount = field(name="seat")


class Inaugurate(_Task, frozen=True, tag="Inaugurate"):
    link: str = field(name="link")


class HoldKingsDay(_Task, frozen=True, tag="HoldKingsDay"):
    pass


class FinishRecharge(_Task, frozen=True, tag="FinishRecharge"):
    seat: Amount = field(name="seat")


class NextTurn(_Task, frozen=True, tag="NextTurn"):
    pass


class EndGame(_Task, frozen=True, tag="EndGame"):
    pass


class DealExperiment(_Task, frozen=True, tag="DealExperiment"):
    seat: Amount = field(name="seat")


class BaronTask(_Task, frozen=True):
    """An automatic task or a draw of the Baron in `seat`."""

    seat: Amount = field(name="seat")


class DealSpareTile(BaronTask, frozen=True, tag="DealSpareTile"):
    pass


class ShuffleQueue(BaronTask, frozen=True, tag="ShuffleQueue"):
    """The shuffle of a Baron's queue. The first `placed` tiles are already in order."""

    placed: Amount = field(name="placed", default=0)


class DealFirstCity(BaronTask, frozen=True, tag="DealFirstCity"):
    pass


class DealFirstBuilding(BaronTask, frozen=True, tag="DealFirstBuilding"):
    city: str = field(name="city")


class BaronTurn(BaronTask, frozen=True, tag="BaronTurn"):
    """The start of a Baron's turn. `retry` is set after both actions of a tile are forfeited."""

    retry: bool = field(name="retry", default=False)


class RollDie(BaronTask, frozen=True, tag="RollDie"):
    retry: bool = field(name="retry", default=False)


class BaronTile(BaronTask, frozen=True, tag="BaronTile"):
    """The use of the `tile` that the die selected: as a railway, or else for its actions."""

    tile: str = field(name="tile")


class BaronActions(BaronTask, frozen=True, tag="BaronActions"):
    """The execution of `uses` in the Baron's order. Then any `tile` moves to the back of the queue.

    `coal` holds the coal areas drawn so far for the next action.
    """

    uses: BoundedTuple[Use] = field(name="uses")
    tile: str = field(name="tile", default="")
    acted: bool = field(name="acted", default=False)
    free: bool = field(name="free", default=False)
    coal: BoundedTuple[str] = field(name="coal", default=())


class DealLogicCard(BaronTask, frozen=True, tag="DealLogicCard"):
    then: BaronTile | BaronActions = field(name="then")


class DealCoalArea(BaronTask, frozen=True, tag="DealCoalArea"):
    areas: BoundedTuple[str] = field(name="areas")
    then: BaronActions = field(name="then")


type Task = (
    PickExperiment | Turn | Actions | PickSpace | PickBuilding | PickUrbanSite | PickIndustry
    | PickIndustrySite | BuyTile | PickFreeTile | PickContract | PickSlotReward | PickTarget
    | PickPlant | GatherFuel | PickMine | PickTrack | PickSubsidy | PickTechnology | PickMilestone
    | PickNucleumPlant | PickLastMilestone | DealTile | DealContract | DealPurpleContract
    | DealInitialContract | DealMilestoneTile | DealSetupCard | DealNeutralBuilding
    | FinishSetupCard | Gain | SlideMarket | Inaugurate | HoldKingsDay | FinishRecharge | NextTurn
    | EndGame | DealExperiment | DealSpareTile | ShuffleQueue | DealFirstCity | DealFirstBuilding
    | BaronTurn | RollDie | BaronTile | BaronActions | DealLogicCard | DealCoalArea
)  # fmt: skip
