"""Schema of the Baron's component file."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from rules.nucleum.components import BuildingKind, Four, Sourced
from rules.schema import (
    Amount,
    FrozenStruct,
    Name,
    NonEmptyTuple,
    PositiveAmount,
    SmallAmount,
    annotate_partial_struct,
    build_stored_dict,
    convert_data,
)


class LogicCard(Sourced, frozen=True):
    id: Name = field(name="id")
    city: Literal["highest", "lowest"] = field(name="city")
    urbanize: tuple[BuildingKind, BuildingKind, BuildingKind] = field(name="urbanize")
    industrialize: Literal["mine", "turbine", "fewest"] = field(name="industrialize")


class BaronRules(Sourced, frozen=True):
    die: NonEmptyTuple[PositiveAmount] = field(name="die")
    start_thaler: Amount = field(name="start_thaler")
    start_workers: Amount = field(name="start_workers")
    start_marker: PositiveAmount = field(name="start_marker")
    start_buildings: SmallAmount = field(name="start_buildings")
    spare_tiles: SmallAmount = field(name="spare_tiles")
    stack_order: Four[PositiveAmount] = field(name="stack_order")
    action_cost: Amount = field(name="action_cost")
    develop_tiles: PositiveAmount = field(name="develop_tiles")
    contract_limit: SmallAmount = field(name="contract_limit")
    contract_limit_thaler: Amount = field(name="contract_limit_thaler")
    gold_after_recharges: Amount = field(name="gold_after_recharges")
    vp_per_piece: Amount = field(name="vp_per_piece")
    recharge_thaler: Amount = field(name="recharge_thaler")
    recharge_workers: Amount = field(name="recharge_workers")
    milestone_step: PositiveAmount = field(name="milestone_step")
    end_conditions: PositiveAmount = field(name="end_conditions")
    last_energizes: SmallAmount = field(name="last_energizes")
    milestone_multipliers: NonEmptyTuple[Amount] = field(name="milestone_multipliers")
    coal_start_price: PositiveAmount = field(name="coal_start_price")
    line_vp: Amount = field(name="line_vp")
    energize_vp: Amount = field(name="energize_vp")


class BaronSubsidize(Sourced, frozen=True):
    thaler: Amount = field(name="thaler")


type Changes = Annotated[dict[str, Any], annotate_partial_struct(BaronRules)]


class Challenges(Sourced, frozen=True):
    changes: Annotated[dict[Name, Changes], Meta(max_length=20)] = field(name="changes")


class Baron(FrozenStruct, frozen=True):
    logic_cards: NonEmptyTuple[LogicCard] = field(name="logic_cards")
    rules: BaronRules = field(name="rules")
    subsidize: BaronSubsidize = field(name="subsidize")
    challenges: Challenges = field(name="challenges")

    def apply_challenges(self, challenges: Iterable[str]) -> BaronRules:
        """Return the Baron's rules with the overrides of `challenges` applied."""
        fields = build_stored_dict(self.rules)
        for name in challenges:
            fields |= self.challenges.changes[name]
        rules: BaronRules = convert_data(
            fields, BaronRules, "the component set has a malformed challenge"
        )
        return rules
