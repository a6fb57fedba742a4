"""Move types. Items are referenced by id; rows, slots, ends and seats are zero-based."""

from msgspec import field

from rules import game
from rules.game import Data
from rules.nucleum.components import Action, Track
from rules.schema import FrozenStruct, convert_data


class _Move(FrozenStruct, game.Move, frozen=True, tag=True, tag_field="move", cache_hash=True):
    """Base class of moves. A subclass declares its stored `tag` and each field's `name`."""


class Draw(_Move, frozen=True, tag="Draw"):
    """A chance move that draws a tile, contract, card or building."""

    item: str = field(name="item")

    def __str__(self) -> str:
        return f"draw {self.item}"


class ChooseExperiment(_Move, frozen=True, tag="ChooseExperiment"):
    experiment: str = field(name="experiment")

    def __str__(self) -> str:
        return f"choose Experiment {self.experiment}"


class PlayTile(_Move, frozen=True, tag="PlayTile"):
    tile: str = field(name="tile")

    def __str__(self) -> str:
        return f"play {self.tile}"


class StartRailway(_Move, frozen=True, tag="StartRailway"):
    tile: str = field(name="tile")

    def __str__(self) -> str:
        return f"make {self.tile} a railway"


class LayRailway(_Move, frozen=True, tag="LayRailway"):
    """A railway placement. Unless `turned`, the tile's first end faces the link's first city."""

    space: str = field(name="space")
    turned: bool = field(name="turned", default=False)

    def __str__(self) -> str:
        return f"lay it on {self.space}{', turned' if self.turned else ''}"


class Recharge(_Move, frozen=True, tag="Recharge"):
    def __str__(self) -> str:
        return "recharge"


class Use(_Move, frozen=True, tag="Use"):
    """The start of an action granted by one end of a tile, or by a technology."""

    action: Action = field(name="action")
    source: str = field(name="source")
    end: int = field(name="end", default=0)

    def __str__(self) -> str:
        end = "ab"[self.end % 2] if self.source[-1:].isdigit() else "b" * bool(self.end)
        return f"{self.action.replace('_', ' ')} ({self.source}{end})"


class ChoosePiece(_Move, frozen=True, tag="ChoosePiece"):
    """The choice of a building, mine or turbine from the player board, such as "factory 2"."""

    piece: str = field(name="piece")

    def __str__(self) -> str:
        return f"pick {self.piece}"


class Build(_Move, frozen=True, tag="Build"):
    site: str = field(name="site")

    def __str__(self) -> str:
        return f"build on {self.site}"


class TakeTile(_Move, frozen=True, tag="TakeTile"):
    tile: str = field(name="tile")

    def __str__(self) -> str:
        return f"take tile {self.tile}"


class TakeContract(_Move, frozen=True, tag="TakeContract"):
    contract: str = field(name="contract")
    slot: int = field(name="slot")

    def __str__(self) -> str:
        return f"take {self.contract} into slot {self.slot + 1}"


class TakeSlotReward(_Move, frozen=True, tag="TakeSlotReward"):
    slot: int = field(name="slot")

    def __str__(self) -> str:
        return f"take the reward of slot {self.slot + 1}"


class Fulfil(_Move, frozen=True, tag="Fulfil"):
    contract: str = field(name="contract")

    def __str__(self) -> str:
        return f"fulfil {self.contract}"


class ChooseTarget(_Move, frozen=True, tag="ChooseTarget"):
    site: str = field(name="site")

    def __str__(self) -> str:
        return f"aim at {self.site}"


class ChoosePlant(_Move, frozen=True, tag="ChoosePlant"):
    city: str = field(name="city")

    def __str__(self) -> str:
        return f"use the plant in {self.city}"


class AddCoal(_Move, frozen=True, tag="AddCoal"):
    area: str = field(name="area")

    def __str__(self) -> str:
        return f"add coal from {self.area}"


class AddUranium(_Move, frozen=True, tag="AddUranium"):
    """A move that loads one cube from row `mine`, renting a turbine of seat `rival` unless that is
    None.
    """

    mine: int = field(name="mine")
    rival: int | None = field(name="rival", default=None)

    def __str__(self) -> str:
        through = "" if self.rival is None else f" through a turbine of seat {self.rival}"
        return f"add uranium from mine {self.mine + 1}{through}"


class Energize(_Move, frozen=True, tag="Energize"):
    """Payment for the loaded fuel, which energizes the target."""

    def __str__(self) -> str:
        return "switch on"


class StoreUranium(_Move, frozen=True, tag="StoreUranium"):
    mine: int = field(name="mine")

    def __str__(self) -> str:
        return f"store uranium on mine {self.mine + 1}"


class TakeWorker(_Move, frozen=True, tag="TakeWorker"):
    def __str__(self) -> str:
        return "take a worker"


class TakeThaler(_Move, frozen=True, tag="TakeThaler"):
    def __str__(self) -> str:
        return "take Thaler"


class AdvanceIncome(_Move, frozen=True, tag="AdvanceIncome"):
    track: Track = field(name="track")

    def __str__(self) -> str:
        return f"advance {self.track.replace('_', ' ')}"


class Unlock(_Move, frozen=True, tag="Unlock"):
    technology: str = field(name="technology")

    def __str__(self) -> str:
        return f"unlock {self.technology}"


class TakeVP(_Move, frozen=True, tag="TakeVP"):
    def __str__(self) -> str:
        return "take VP instead"


class PlaceMarker(_Move, frozen=True, tag="PlaceMarker"):
    space: int = field(name="space")

    def __str__(self) -> str:
        return f"place a marker on {self.space}"


class PlaceNucleum(_Move, frozen=True, tag="PlaceNucleum"):
    city: str = field(name="city")

    def __str__(self) -> str:
        return f"place the Nucleum in {self.city}"


class ConvertUranium(_Move, frozen=True, tag="ConvertUranium"):
    mine: int = field(name="mine")

    def __str__(self) -> str:
        return f"convert uranium from mine {self.mine + 1}"


class ConvertWorker(_Move, frozen=True, tag="ConvertWorker"):
    def __str__(self) -> str:
        return "convert a worker"


class Skip(_Move, frozen=True, tag="Skip"):
    def __str__(self) -> str:
        return "skip"


class EndTurn(_Move, frozen=True, tag="EndTurn"):
    def __str__(self) -> str:
        return "end turn"


type Move = (
    Draw | ChooseExperiment | PlayTile | StartRailway | LayRailway | Recharge | Use | ChoosePiece
    | Build | TakeTile | TakeContract | TakeSlotReward | Fulfil | ChooseTarget | ChoosePlant
    | AddCoal | AddUranium | Energize | StoreUranium | TakeWorker | TakeThaler | AdvanceIncome
    | Unlock | TakeVP | PlaceMarker | PlaceNucleum | ConvertUranium | ConvertWorker | Skip | EndTurn
)  # fmt: skip

RECHARGE = Recharge()
ENERGIZE = Energize()
TAKE_WORKER = TakeWorker()
TAKE_THALER = TakeThaler()
TAKE_VP = TakeVP()
CONVERT_WORKER = ConvertWorker()
SKIP = Skip()
END_TURN = EndTurn()


def decode_move(data: Data) -> Move:
    """Restore the move that `encode_move` serialized to `data`, or raise `BadData`."""
    move: Move = convert_data(data, Move, "not a Nucleum move")
    return move
