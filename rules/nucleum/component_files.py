"""The files of a component set, and the loader of the standard set."""

from functools import cache

from msgspec import field

from rules import component_sets
from rules.game import Data
from rules.nucleum.baron_components import Baron
from rules.nucleum.components import Boards, Contracts, Experiments, MapEntry, Setup, Tiles
from rules.schema import FrozenStruct


class Components(FrozenStruct, frozen=True):
    """A complete component set, with one field per file."""

    boards: Boards = field(name="boards")
    contracts: Contracts = field(name="contracts")
    experiments: Experiments = field(name="experiments")
    tiles: Tiles = field(name="tiles")
    setup: Setup = field(name="setup")
    map_small: MapEntry = field(name="map-small")
    map_large: MapEntry = field(name="map-large")
    baron: Baron = field(name="baron")

    @property
    def maps(self) -> dict[str, MapEntry]:
        """The maps by file stem."""
        return {"map-small": self.map_small, "map-large": self.map_large}


@cache
def standard_components() -> Data:
    """Return the packaged component set as plain data, which the caller must not modify."""
    return component_sets.load_standard_set("rules.nucleum")
