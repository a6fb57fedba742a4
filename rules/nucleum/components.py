"""Schemas of the component files, which define every numeric value of the game."""

from typing import Annotated, Literal

from msgspec import Meta, field

from rules.schema import (
    Amount,
    BoundedTuple,
    FrozenStruct,
    Name,
    NonEmptyTuple,
    PositiveAmount,
    ShortTuple,
    SmallAmount,
    create_name_kind_metadata,
)

type CityName = Annotated[Name, create_name_kind_metadata("city")]
type ExperimentName = Annotated[Name, create_name_kind_metadata("experiment")]
type Four[T] = tuple[T, T, T, T]
type Extent = Annotated[int, Meta(ge=1, le=10_000)]
type Point = tuple[Extent, Extent]

type Colour = Literal["white", "purple", "green", "orange"]
type BuildingKind = Literal["residence", "factory", "laboratory"]
type SiteIcon = BuildingKind | Literal["government"]
type Track = Literal["thaler_income", "worker_income", "vp_income"]
type MainAction = Literal["urbanize", "industrialize", "develop", "contract", "energize"]
type Action = (
    MainAction | Track | Literal["any_income", "paid_income", "achievements", "thaler_or_worker"]
)
type Count = Literal[
    "achievements", "action_tiles", "building_colours", "buildings", "buildings_in_praha",
    "cities", "energized", "energized_cities", "energized_in_praha", "factories", "fulfilled",
    "governments", "green_pieces", "high_milestones", "laboratories", "largest_network", "mines",
    "orange_pieces", "purple_pieces", "railways", "residences", "turbines", "uranium",
    "white_pieces",
]  # fmt: skip
type EffectName = Literal[
    "uranium_after_industry", "thaler_after_energize", "achievement_after_contract",
    "achievement_after_railway", "thaler_after_railway", "virtual_turbine",
    "worker_or_tile_after_energize", "second_contract_reward", "urbanize_anywhere",
    "energize_anywhere", "wild_railways", "urbanize_now", "industrialize_anywhere_now",
    "energize_now", "tile_and_railway_now", "workers_and_thaler_now", "achievements_now",
    "special_tiles_now",
]  # fmt: skip


class Sourced(FrozenStruct, frozen=True, kw_only=True):
    """An entry with provenance metadata for its values."""

    source: Literal["printed", "likely", "designed"] = field(name="source", default="printed")
    unsure: str = field(name="unsure", default="")


class Reward(FrozenStruct, frozen=True):
    """A set of gains. The income fields are track steps, and `technology` is a level."""

    vp: Amount = field(name="vp", default=0)
    thaler: Amount = field(name="thaler", default=0)
    workers: Amount = field(name="workers", default=0)
    achievements: Amount = field(name="achievements", default=0)
    thaler_income: Amount = field(name="thaler_income", default=0)
    worker_income: Amount = field(name="worker_income", default=0)
    vp_income: Amount = field(name="vp_income", default=0)
    any_income: Amount = field(name="any_income", default=0)
    uranium: Amount = field(name="uranium", default=0)
    free_tile: SmallAmount = field(name="free_tile", default=0)
    technology: Amount = field(name="technology", default=0)


EMPTY_REWARD = Reward()


class Start(Sourced, frozen=True):
    thaler: Amount = field(name="thaler")
    workers: Amount = field(name="workers")
    workers_first_games: Amount = field(name="workers_first_games")
    workers_in_all: PositiveAmount = field(name="workers_in_all")


class Costs(Sourced, frozen=True):
    red_fee: Amount = field(name="red_fee")
    directive_discount: SmallAmount = field(name="directive_discount")
    paid_income: Amount = field(name="paid_income")
    turbine_fee: Amount = field(name="turbine_fee")
    coal: tuple[PositiveAmount, PositiveAmount, PositiveAmount] = field(name="coal")


class Power(Sourced, frozen=True):
    per_coal: PositiveAmount = field(name="per_coal")
    per_uranium: PositiveAmount = field(name="per_uranium")
    base_uranium: Amount = field(name="base_uranium")


class Subsidize(Sourced, frozen=True):
    thaler: Amount = field(name="thaler")
    workers: Amount = field(name="workers")


class Ending(Sourced, frozen=True):
    conditions: dict[int, Annotated[int, Meta(ge=1, le=5)]] = field(name="conditions")
    condition_vp: Amount = field(name="condition_vp")
    vp: PositiveAmount = field(name="vp")
    recharges: PositiveAmount = field(name="recharges")


class Scoring(Sourced, frozen=True):
    uranium_per_vp: PositiveAmount = field(name="uranium_per_vp")
    workers_per_vp: PositiveAmount = field(name="workers_per_vp")
    thaler_per_vp: PositiveAmount = field(name="thaler_per_vp")
    capital_multiplier: Amount = field(name="capital_multiplier")
    high_milestone: PositiveAmount = field(name="high_milestone")


class PlayerBoard(Sourced, frozen=True):
    tile_slots: PositiveAmount = field(name="tile_slots")
    contract_slots: Annotated[tuple[Reward, ...], Meta(min_length=1, max_length=20)] = field(
        name="contract_slots"
    )


class IncomeTrack(FrozenStruct, frozen=True):
    vp: NonEmptyTuple[Amount] = field(name="vp")
    thaler: BoundedTuple[Amount] = field(name="thaler", default=())
    workers: BoundedTuple[Amount] = field(name="workers", default=())


class Income(Sourced, frozen=True):
    reach: NonEmptyTuple[Amount] = field(name="reach")
    end_vp: dict[int, Amount] = field(name="end_vp")
    thaler: IncomeTrack = field(name="thaler")
    worker: IncomeTrack = field(name="worker")
    vp: IncomeTrack = field(name="vp")


class Building(FrozenStruct, frozen=True):
    power: PositiveAmount = field(name="power")
    reward: Reward = field(name="reward")
    vp: Amount = field(name="vp", default=0)
    vp_each: Amount = field(name="vp_each", default=0)


class Buildings(Sourced, frozen=True):
    cost: Four[Amount] = field(name="cost")
    residence: Four[Building] = field(name="residence")
    factory: Four[Building] = field(name="factory")
    laboratory: Four[Building] = field(name="laboratory")


class TurbineEffect(FrozenStruct, frozen=True):
    coal_discount: Amount = field(name="coal_discount", default=0)
    power: Amount = field(name="power", default=0)
    power_per_uranium: Amount = field(name="power_per_uranium", default=0)
    achievements: Amount = field(name="achievements", default=0)
    workers: Amount = field(name="workers", default=0)


class IndustryRow(FrozenStruct, frozen=True):
    workers: Amount = field(name="workers")
    mine_holds: Amount = field(name="mine_holds")
    pair: Reward = field(name="pair")
    turbine: TurbineEffect | None = field(name="turbine", default=None)


class Industry(Sourced, frozen=True):
    rows: Four[IndustryRow] = field(name="rows")


class Market(Sourced, frozen=True):
    prices: NonEmptyTuple[Amount] = field(name="prices")
    second_tile_fee: Amount = field(name="second_tile_fee")
    contract_offer: NonEmptyTuple[Literal["silver", "gold"]] = field(name="contract_offer")
    advanced_tiles: dict[int, Amount] = field(name="advanced_tiles")
    silver_contracts: dict[int, Amount] = field(name="silver_contracts")
    gold_contracts: dict[int, Amount] = field(name="gold_contracts")


class Tier(FrozenStruct, frozen=True):
    multiplier: Amount = field(name="multiplier")
    spaces: NonEmptyTuple[PositiveAmount] = field(name="spaces")


class Segment(FrozenStruct, frozen=True):
    first: PositiveAmount = field(name="first")
    last: PositiveAmount = field(name="last")
    nucleum: bool = field(name="nucleum", default=False)
    reward: Reward = field(name="reward", default=EMPTY_REWARD)


class ZeroSpace(FrozenStruct, frozen=True):
    reward: Reward = field(name="reward")
    end_vp: Annotated[int, Meta(ge=-200, le=0)] = field(name="end_vp")


class MilestoneTile(FrozenStruct, frozen=True):
    count: Count = field(name="count")
    per: PositiveAmount = field(name="per")


class Milestones(Sourced, frozen=True):
    tiers: NonEmptyTuple[Tier] = field(name="tiers")
    segments: NonEmptyTuple[Segment] = field(name="segments")
    top_space: Reward = field(name="top_space")
    zero_space: ZeroSpace = field(name="zero_space")
    kings_day: BoundedTuple[Amount] = field(name="kings_day")
    tiles: NonEmptyTuple[MilestoneTile] = field(name="tiles")


class NucleumBonus(Sourced, frozen=True):
    plants: dict[Annotated[str, create_name_kind_metadata("city")], Reward] = field(name="plants")


class NeutralBuilding(Sourced, frozen=True):
    id: Name = field(name="id")
    kind: SiteIcon = field(name="kind")
    power: PositiveAmount = field(name="power")
    reward: Reward = field(name="reward")


class Neutral(FrozenStruct, frozen=True):
    buildings: BoundedTuple[NeutralBuilding] = field(name="buildings")


class Boards(FrozenStruct, frozen=True):
    start: Start = field(name="start")
    costs: Costs = field(name="costs")
    power: Power = field(name="power")
    subsidize: Subsidize = field(name="subsidize")
    ending: Ending = field(name="ending")
    scoring: Scoring = field(name="scoring")
    player_board: PlayerBoard = field(name="player_board")
    income: Income = field(name="income")
    buildings: Buildings = field(name="buildings")
    industry: Industry = field(name="industry")
    market: Market = field(name="market")
    milestones: Milestones = field(name="milestones")
    nucleum_bonus: NucleumBonus = field(name="nucleum_bonus")
    neutral: Neutral = field(name="neutral")


class Contract(FrozenStruct, frozen=True):
    id: Name = field(name="id")
    count: Count = field(name="count")
    at_least: PositiveAmount = field(name="at_least")
    reward: Reward = field(name="reward")


class Contracts(FrozenStruct, frozen=True):
    initial: NonEmptyTuple[Contract] = field(name="initial")
    silver: NonEmptyTuple[Contract] = field(name="silver")
    gold: NonEmptyTuple[Contract] = field(name="gold")
    purple_1: NonEmptyTuple[Contract] = field(name="purple_1")
    purple_2: NonEmptyTuple[Contract] = field(name="purple_2")
    purple_3: NonEmptyTuple[Contract] = field(name="purple_3")


class Effect(FrozenStruct, frozen=True):
    reward: Reward = field(name="reward", default=EMPTY_REWARD)
    discount: SmallAmount = field(name="discount", default=0)
    power: Amount = field(name="power", default=0)
    cubes: Amount = field(name="cubes", default=0)


class Goal(FrozenStruct, frozen=True):
    count: Count = field(name="count")
    at_least: NonEmptyTuple[PositiveAmount] = field(name="at_least")


class Experiment(FrozenStruct, frozen=True):
    turbine: TurbineEffect = field(name="turbine")
    technologies: NonEmptyTuple[EffectName] = field(name="technologies")
    goal: Goal = field(name="goal")


class Experiments(FrozenStruct, frozen=True):
    levels: NonEmptyTuple[PositiveAmount] = field(name="levels")
    goal_vp: NonEmptyTuple[Amount] = field(name="goal_vp")
    effects: dict[EffectName, Effect] = field(name="effects")
    experiments: Annotated[dict[ExperimentName, Experiment], Meta(max_length=20)] = field(
        name="experiments"
    )


class TileEnd(FrozenStruct, frozen=True):
    action: Action = field(name="action")
    wild: bool = field(name="wild", default=False)
    discount: SmallAmount = field(name="discount", default=0)
    power: Amount = field(name="power", default=0)
    uranium: Amount = field(name="uranium", default=0)
    double: bool = field(name="double", default=False)
    amount: PositiveAmount = field(name="amount", default=1)


class ActionTile(Sourced, frozen=True):
    id: Name = field(name="id")
    ends: tuple[TileEnd, TileEnd] = field(name="ends")


class Tiles(FrozenStruct, frozen=True):
    base: NonEmptyTuple[ActionTile] = field(name="base")
    advanced: NonEmptyTuple[ActionTile] = field(name="advanced")
    special: BoundedTuple[ActionTile] = field(name="special")
    starting: Annotated[dict[ExperimentName, ShortTuple[ActionTile]], Meta(max_length=20)] = field(
        name="starting"
    )
    colours: dict[Colour, BoundedTuple[Action]] = field(name="colours")


class SetupCard(FrozenStruct, frozen=True):
    id: Name = field(name="id")
    nucleum: CityName = field(name="nucleum")
    building: Annotated[str, create_name_kind_metadata("city")] = field(name="building", default="")
    urban_rubble: BoundedTuple[CityName] = field(name="urban_rubble", default=())
    urban_rubble_with_three: BoundedTuple[CityName] = field(
        name="urban_rubble_with_three", default=()
    )
    mining_rubble: BoundedTuple[CityName] = field(name="mining_rubble", default=())
    mining_rubble_with_three: BoundedTuple[CityName] = field(
        name="mining_rubble_with_three", default=()
    )


class RubbleTiles(FrozenStruct, frozen=True):
    urban: Amount = field(name="urban")
    mining: Amount = field(name="mining")


class Setup(FrozenStruct, frozen=True):
    cards_drawn: PositiveAmount = field(name="cards_drawn")
    rubble_tiles: RubbleTiles = field(name="rubble_tiles")
    cards: NonEmptyTuple[SetupCard] = field(name="cards")


class SiteEntry(FrozenStruct, frozen=True):
    kinds: Annotated[tuple[SiteIcon, ...], Meta(max_length=2)] = field(name="kinds", default=())
    red: bool = field(name="red", default=False)
    bonus: SmallAmount = field(name="bonus", default=0)
    rubble_with_three: bool = field(name="rubble_with_three", default=False)


class CityEntry(Sourced, frozen=True):
    number: PositiveAmount = field(name="number")
    name: CityName = field(name="name")
    colour: Colour | Literal["every"] = field(name="colour")
    at: Point = field(name="at")
    size: Point = field(name="size")
    clockwise: BoundedTuple[CityName] = field(name="clockwise")
    plant: Literal["coal", "nucleum"] | None = field(name="plant", default=None)
    sites: ShortTuple[SiteEntry] = field(name="sites", default=())
    mines: ShortTuple[SiteEntry] = field(name="mines", default=())
    turbines: ShortTuple[SiteEntry] = field(name="turbines", default=())


class LinkEntry(FrozenStruct, frozen=True):
    between: tuple[CityName, CityName] = field(name="between")
    spaces: Annotated[int, Meta(ge=1, le=3)] = field(name="spaces")
    red: bool = field(name="red", default=False)
    inauguration: Amount = field(name="inauguration", default=0)
    per_tile: bool = field(name="per_tile", default=False)


class CoalEntry(FrozenStruct, frozen=True):
    name: Name = field(name="name")
    at: Point = field(name="at")
    wagons: dict[int, Amount] = field(name="wagons")
    cities: NonEmptyTuple[CityName] = field(name="cities")


class MapEntry(FrozenStruct, frozen=True):
    players: NonEmptyTuple[PositiveAmount] = field(name="players")
    size: Point = field(name="size")
    links: BoundedTuple[LinkEntry] = field(name="links")
    coal: ShortTuple[CoalEntry] = field(name="coal")
    cities: NonEmptyTuple[CityEntry] = field(name="cities")
    setup_cards: BoundedTuple[SetupCard] = field(name="setup_cards", default=())
    """If not empty, the cards that replace those of setup.toml on this map."""
