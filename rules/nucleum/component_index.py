"""Immutable index of a component set."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

from msgspec import to_builtins

from rules.bitmasks import union_masks
from rules.component_sets.errors import KeyPath, ValidationIssue, find_duplicates, raise_on_issues
from rules.game import Data
from rules.nucleum import component_files, component_validation
from rules.nucleum.component_files import Components
from rules.nucleum.components import (
    EMPTY_REWARD,
    ActionTile,
    BuildingKind,
    Colour,
    Contract,
    Effect,
    EffectName,
    MainAction,
    Reward,
    SiteIcon,
    TileEnd,
    Track,
)
from rules.nucleum.map_index import Ground, MapIndex
from rules.nucleum.moves import ChoosePiece, PlayTile, StartRailway, Use
from rules.nucleum.tasks import Perks
from rules.schema import build_stored_dict, convert_data

MAIN_ACTIONS: tuple[MainAction, ...] = get_args(MainAction.__value__)
BUILDING_KINDS: tuple[BuildingKind, ...] = get_args(BuildingKind.__value__)
TRACKS: tuple[Track, ...] = get_args(Track.__value__)
DIRECTIVE = "Directive"
"""The id of each player's Special Directive tile."""

type PieceKind = SiteIcon | Literal["mine", "turbine"]


@dataclass(frozen=True, slots=True, eq=False)
class Tile:
    """An action tile. `colours` holds None for a wild end. The Directive has five uses, no ends."""

    id: str
    uses: tuple[Use, ...]
    colours: tuple[Colour | None, ...]
    play_move: PlayTile
    railway_move: StartRailway | None


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """A building, mine or turbine. `cost` is in Thaler for a building, otherwise in workers.

    `bit` is its bit in `Player.built`, and 0 for a neutral building.
    """

    id: str
    kind: PieceKind
    ground: Ground
    choose_move: ChoosePiece
    row: int = 0
    bit: int = 0
    cost: int = 0
    icons: tuple[SiteIcon, ...] = ()
    power: int = 0
    reward: Reward = EMPTY_REWARD
    vp: int = 0
    vp_each: int = 0
    uranium_capacity: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Technology:
    """A technology. `name` is None for an Experiment's goal; `use` is any immediate action."""

    id: str
    level: int
    name: EffectName | None
    effect: Effect
    use: Use | None

    @property
    def is_immediate(self) -> bool:
        return self.name is not None and self.name.endswith("_now")


@dataclass(frozen=True, slots=True, eq=False)
class Milestone:
    """One space of the milestone track above 0."""

    space: int
    tier: int
    multiplier: int
    segment: int


class ComponentIndex:
    """Immutable lookup tables, shared by every state that uses this component set."""

    def __init__(self, data: Data) -> None:
        components: Components = convert_data(data, Components, "the component set is malformed")
        raise_on_issues(component_validation.find_issues(components), data)
        self.data: Data = to_builtins(data, str_keys=True)
        self.components = components
        self.boards = boards = components.boards
        self.costs = boards.costs
        self.maps = {
            player_count: MapIndex(entry, player_count, boards.costs.coal)
            for entry in components.maps.values()
            for player_count in entry.players
        }

        self.perks: dict[Use, Perks] = {}
        self.tile = {tile.id: tile for tile in self._build_tiles()}
        self.experiments = components.experiments.experiments
        self.technologies = {
            name: tuple(self._build_technologies(name)) for name in self.experiments
        }
        self.technology = {tech.id: tech for row in self.technologies.values() for tech in row}

        self.pieces = tuple(self._build_pieces())
        self.buildings = tuple(piece for piece in self.pieces if piece.ground == "urban")
        self.mines = tuple(piece for piece in self.pieces if piece.ground == "mine")
        self.turbines = tuple(piece for piece in self.pieces if piece.ground == "turbine")
        self.industry = self.mines + self.turbines
        self.neutral = tuple(
            Piece(b.id, b.kind, "urban", ChoosePiece(b.id), 0, 0, 0, (b.kind,), b.power, b.reward)
            for b in boards.neutral.buildings
        )
        self.piece = {piece.id: piece for piece in self.pieces + self.neutral}
        kinds: tuple[PieceKind, ...] = (*BUILDING_KINDS, "government", "mine", "turbine")
        self.piece_bits = {
            kind: union_masks(p.bit for p in self.pieces if p.kind == kind or kind in p.icons)
            for kind in kinds
        }

        self.contract_decks: dict[str, tuple[Contract, ...]] = build_stored_dict(
            components.contracts
        )
        self.contract = {c.id: c for deck in self.contract_decks.values() for c in deck}
        self.contract_deck = {
            c.id: name for name, contracts in self.contract_decks.items() for c in contracts
        }
        self.setup_decks = {
            player_count: tuple(
                card for _, card in component_validation.list_setup_cards(components, file)
            )
            for file, entry in components.maps.items()
            for player_count in entry.players
        }
        self.setup_card = {card.id: card for deck in self.setup_decks.values() for card in deck}
        self.logic_card = {card.id: card for card in components.baron.logic_cards}
        self.challenges = tuple(components.baron.challenges.changes)

        self.tracks = (boards.income.thaler, boards.income.worker, boards.income.vp)
        self.last_income_space = len(boards.income.vp.vp)
        self.milestone_tile = {str(tile.count): tile for tile in boards.milestones.tiles}
        self.milestone = {
            m.space: m for m in sorted(self._build_milestones(), key=lambda m: m.space)
        }
        raise_on_issues(self._find_id_collisions(), data)

    def _find_id_collisions(self) -> Iterator[ValidationIssue]:
        """Yield an issue for each duplicate tile, technology, building, site or link id."""
        sources: list[tuple[KeyPath, str]] = [(("tiles",), DIRECTIVE)]
        for name, row in self.technologies.items():
            sources += [(("experiments", "experiments", name), tech.id) for tech in row]
        sources += [
            (key_path, tile.id)
            for key_path, tile in component_validation.list_tiles_with_paths(self.components.tiles)
        ]
        yield from find_duplicates("tile or technology", sources)
        neutral_path = ("boards", "neutral", "buildings")
        yield from find_duplicates(
            "building", ((neutral_path, item.id) for item in self.pieces + self.neutral)
        )
        for file, entry in self.components.maps.items():
            for map_index in (self.maps[player_count] for player_count in entry.players[:1]):
                yield from find_duplicates(
                    "site", (((file, "cities"), item.id) for item in map_index.sites)
                )
                yield from find_duplicates(
                    "link", (((file, "links"), item.id) for item in map_index.links)
                )

    def _build_tiles(self) -> Iterator[Tile]:
        tiles = self.components.tiles
        for group in (tiles.base, tiles.advanced, tiles.special, *tiles.starting.values()):
            yield from map(self._build_tile, group)
        uses = tuple(Use(action, DIRECTIVE) for action in MAIN_ACTIONS)
        self.perks.update(dict.fromkeys(uses, Perks(thaler_off=self.costs.directive_discount)))
        yield Tile(DIRECTIVE, uses, (), PlayTile(DIRECTIVE), None)

    def _build_tile(self, tile: ActionTile) -> Tile:
        colour_by_action = {
            a: c for c, actions in self.components.tiles.colours.items() for a in actions
        }
        uses = tuple(Use(end.action, tile.id, index) for index, end in enumerate(tile.ends))
        self.perks.update(zip(uses, map(_create_perks, tile.ends), strict=True))
        colours = tuple(None if end.wild else colour_by_action[end.action] for end in tile.ends)
        return Tile(tile.id, uses, colours, PlayTile(tile.id), StartRailway(tile.id))

    def _build_technologies(self, experiment: str) -> Iterator[Technology]:
        table = self.components.experiments
        names = (*self.experiments[experiment].technologies, None)
        for number, (name, level) in enumerate(zip(names, table.levels, strict=True), 1):
            technology_id, use = f"{experiment}{number}", None
            effect = table.effects[name] if name else Effect()
            if name in _IMMEDIATE_ACTIONS:
                use = Use(_IMMEDIATE_ACTIONS[name], technology_id)
                anywhere = name == "industrialize_anywhere_now"
                self.perks[use] = Perks(effect.discount, power=effect.power, anywhere=anywhere)
            yield Technology(technology_id, level, name, effect, use)

    def _build_pieces(self) -> Iterator[Piece]:
        table = self.boards.buildings
        buildings_by_kind = build_stored_dict(table)
        bits = (1 << index for index in range(64))
        for kind in BUILDING_KINDS:
            for row, (cost, building) in enumerate(
                zip(table.cost, buildings_by_kind[kind], strict=True)
            ):
                name = f"{kind} {row + 1}"
                is_top_row = row == len(table.cost) - 1
                icons: tuple[SiteIcon, ...] = (kind, "government") if is_top_row else (kind,)
                yield Piece(
                    id=name,
                    kind=kind,
                    ground="urban",
                    choose_move=ChoosePiece(name),
                    row=row,
                    bit=next(bits),
                    cost=cost,
                    icons=icons,
                    power=building.power,
                    reward=building.reward,
                    vp=building.vp,
                    vp_each=building.vp_each,
                )
        for ground in ("mine", "turbine"):
            for row, entry in enumerate(self.boards.industry.rows):
                name = f"{ground} {row + 1}"
                uranium_capacity = entry.mine_holds if ground == "mine" else 0
                choose_move = ChoosePiece(name)
                yield Piece(
                    name,
                    ground,
                    ground,
                    choose_move,
                    row,
                    next(bits),
                    entry.workers,
                    uranium_capacity=uranium_capacity,
                )

    def _build_milestones(self) -> Iterator[Milestone]:
        track = self.boards.milestones
        for index, tier in enumerate(track.tiers):
            for space in tier.spaces:
                for segment_index, segment_entry in enumerate(track.segments):
                    if segment_entry.first <= space <= segment_entry.last:
                        yield Milestone(space, index, tier.multiplier, segment_index)


_IMMEDIATE_ACTIONS: dict[EffectName | None, MainAction] = {
    "urbanize_now": "urbanize",
    "industrialize_anywhere_now": "industrialize",
    "energize_now": "energize",
}


def _create_perks(end: TileEnd) -> Perks:
    is_worker_discount = end.action == "industrialize"
    return Perks(
        thaler_off=0 if is_worker_discount else end.discount,
        workers_off=end.discount if is_worker_discount else 0,
        power=end.power,
        uranium=end.uranium,
        double=end.double,
        amount=end.amount,
    )


@cache
def get_standard_index() -> ComponentIndex:
    return ComponentIndex(component_files.standard_components())


def load_component_index(data: Data | None) -> ComponentIndex:
    """Return the index of the component set `data`, or of the standard set if it is None."""
    standard_index = get_standard_index()
    return standard_index if data is None or data == standard_index.data else ComponentIndex(data)
