"""The geography of a map: Saxony's rivers and mountains, or generated ones for a custom map."""

from dataclasses import dataclass, replace
from functools import lru_cache

from nucleum_game.games.nucleum.geometry import MapGeometry
from nucleum_game.table.landscape.geography import Geography, Path, River, create_path
from rules.nucleum.component_index import get_standard_index
from rules.nucleum.map_index import MapIndex

_ELBE_WIDTH, _TRIBUTARY_WIDTH = 21, 7


@dataclass(frozen=True, slots=True)
class _SaxonyFeatures:
    """Paths in the map file's coordinates. Rivers run downstream."""

    ore_mountains: Path
    elbe: Path
    tributaries: tuple[Path, ...]


# fmt: off
_FEATURES_BY_PLAYER_COUNT = {
    2: _SaxonyFeatures(
        ((-400, 900), (40, 800), (330, 700), (570, 640), (790, 560), (1020, 500), (1450, 480),
         (1800, 420)),
        ((1020, 1200), (1060, 1000), (1090, 860), (1200, 760), (1200, 640), (1175, 500),
         (1170, 380), (1130, 270), (1080, 150), (990, 50), (860, 20), (790, -60), (640, -160),
         (560, -340)),
        (((520, 470), (500, 360), (470, 260), (480, 130), (420, 10), (370, -120), (400, -340)),
         ((330, 950), (480, 880), (640, 850), (800, 900), (950, 900), (1080, 880)),
         ((1470, 400), (1420, 300), (1440, 200), (1490, 90), (1460, -50), (1520, -340))),
    ),
    4: _SaxonyFeatures(
        ((-400, 900), (0, 760), (270, 640), (510, 550), (740, 530), (930, 600), (1150, 610),
         (1400, 500), (1800, 430)),
        ((1090, 1200), (1110, 1000), (1130, 860), (1210, 760), (1205, 640), (1225, 520),
         (1130, 410), (1020, 340), (965, 240), (915, 160), (800, 130), (770, 20), (700, -110),
         (680, -340)),
        (((450, 470), (420, 380), (330, 310), (290, 200), (320, 60), (380, -70), (400, -340)),
         ((150, 900), (320, 850), (500, 850), (660, 810), (820, 870), (980, 900), (1125, 880)),
         ((1470, 420), (1410, 320), (1420, 220), (1470, 100), (1440, -50), (1510, -340))),
    ),
}
# fmt: on


@lru_cache(maxsize=4)
def get_geography(map_index: MapIndex, aspect_ratio: float) -> Geography:
    """Return the geography of `map_index` on a board of `aspect_ratio`."""
    geometry = MapGeometry(map_index, aspect_ratio)
    geography = Geography(
        (0, 0, *geometry.size),
        tuple(map(tuple, (*geometry.cities.values(), *geometry.coal_areas.values()))),
        tuple(
            create_path(geometry.positions[city.name] for city in link.cities)
            for link in map_index.links
        ),
    )

    def stretch_path(path: Path) -> Path:
        (width, height), size = map_index.size, geometry.size
        return create_path((x * size.x / width, y * size.y / height) for x, y in path)

    for player_count, features in _FEATURES_BY_PLAYER_COUNT.items():
        if _get_layout_key(map_index) == _get_layout_key(get_standard_index().maps[player_count]):
            tributaries = (
                River(stretch_path(path), _TRIBUTARY_WIDTH) for path in features.tributaries
            )
            return replace(
                geography,
                rivers=(*tributaries, River(stretch_path(features.elbe), _ELBE_WIDTH)),
                ridges=(stretch_path(features.ore_mountains),),
            )
    return geography


def _get_layout_key(map_index: MapIndex) -> object:
    """Return the map size and city positions, which must match for Saxony's features to apply."""
    return map_index.size, {city.name: city.position for city in map_index.cities}
