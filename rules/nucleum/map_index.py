"""Immutable index of one map. Sets of cities, sites and railway spaces are bitmasks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

from rules.bitmasks import iter_members, union_masks
from rules.nucleum.components import Colour, MapEntry, Point, SiteIcon
from rules.nucleum.moves import AddCoal, Build, ChoosePlant, ChooseTarget, LayRailway

type Ground = Literal["urban", "mine", "turbine"]


@dataclass(frozen=True, slots=True, eq=False)
class City:
    """A city. `colour` is None for Praha, which matches every colour and counts as none."""

    name: str
    index: int
    bit: int
    colour: Colour | None
    plant: Literal["coal", "nucleum"] | None
    sites: int
    position: Point
    size: Point
    choose_move: ChoosePlant
    number: int
    clockwise: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Site:
    """A location for one piece, with an id such as "Leipzig 3" or "Brüx mine 2"."""

    id: str
    index: int
    bit: int
    city: City
    ground: Ground
    icons: tuple[SiteIcon, ...]
    red: bool
    bonus: int
    rubble_with_three: bool
    build_move: Build
    target_move: ChooseTarget


@dataclass(frozen=True, slots=True, eq=False)
class Link:
    """A link between two cities. `spaces` indexes `MapIndex.spaces`, from the first city."""

    id: str
    cities: tuple[City, City]
    spaces: range
    mask: int
    inauguration: int
    per_tile: bool


@dataclass(frozen=True, slots=True, eq=False)
class Space:
    """A location for one railway, with an id such as "Leipzig-Riesa 2"."""

    id: str
    index: int
    bit: int
    link: Link
    red: bool
    lay_moves: tuple[LayRailway, LayRailway]


@dataclass(frozen=True, slots=True, eq=False)
class CoalArea:
    """A coal source. `prices` lists successive unit prices on the wagons; further units cost
    `last_price`.
    """

    name: str
    index: int
    cities: int
    wagons: int
    prices: tuple[int, ...]
    last_price: int
    position: Point
    add_move: AddCoal

    def get_next_prices(self, sold_count: int, count: int) -> tuple[int, ...]:
        """Return the prices of the next `count` coal units, after `sold_count` units have been
        sold.
        """
        return (self.prices[sold_count : sold_count + count] + (self.last_price,) * count)[:count]


class MapIndex:
    """Immutable lookup tables of one map, shared by every state that uses it."""

    def __init__(
        self, entry: MapEntry, player_count: int, coal_prices: tuple[int, int, int]
    ) -> None:
        self.size = entry.size
        self.cities, self.sites = _build_cities_and_sites(entry)
        self.city = {city.name: city for city in self.cities}
        self.site = {site.id: site for site in self.sites}
        self.links, self.spaces = _build_links_and_spaces(entry, self.city)
        self.link = {link.id: link for link in self.links}
        self.space = {space.id: space for space in self.spaces}
        self.plants = tuple(city for city in self.cities if city.plant)

        front_price, back_price, last_price = coal_prices
        self.coal = tuple(
            CoalArea(
                name=area.name,
                index=index,
                cities=union_masks(self.city[name].bit for name in area.cities),
                wagons=area.wagons[player_count],
                prices=(front_price,) * area.wagons[player_count]
                + (back_price,) * area.wagons[player_count],
                last_price=last_price,
                position=area.at,
                add_move=AddCoal(area.name),
            )
            for index, area in enumerate(entry.coal)
        )
        self.coal_area = {area.name: area for area in self.coal}

        self.all_sites = (1 << len(self.sites)) - 1
        self.red_sites = self._select_sites(lambda site: site.red)
        self.one_icon_sites = self._select_sites(lambda site: len(site.icons) == 1)
        self.capital_sites = self._select_sites(lambda site: site.city.colour is None)
        self.ground: dict[Ground, int] = {
            ground: union_masks(site.bit for site in self.sites if site.ground == ground)
            for ground in get_args(Ground.__value__)
        }
        self.icon_sites: dict[SiteIcon, int] = {
            icon: union_masks(site.bit for site in self.sites if icon in site.icons)
            for icon in ("residence", "factory", "laboratory", "government")
        }
        self.colour_sites: dict[Colour, int] = {
            colour: union_masks(city.sites for city in self.cities if city.colour == colour)
            for colour in get_args(Colour.__value__)
        }
        self.red_spaces = union_masks(space.bit for space in self.spaces if space.red)
        self.end_spaces = union_masks(
            1 << link.spaces[0] | 1 << link.spaces[-1] for link in self.links
        )

    def _select_sites(self, predicate: Callable[[Site], bool]) -> int:
        return union_masks(site.bit for site in self.sites if predicate(site))

    def get_sites_in(self, cities: int) -> int:
        """Return the bitmask of all sites in the bitmask `cities`."""
        return union_masks([city.sites for city in iter_members(cities, self.cities)])

    def get_cities_containing(self, sites: int) -> int:
        """Return the bitmask of the cities that contain any of the bitmask `sites`."""
        return sum([city.bit for city in self.cities if city.sites & sites])


def _build_cities_and_sites(entry: MapEntry) -> tuple[tuple[City, ...], tuple[Site, ...]]:
    cities: list[City] = []
    sites: list[Site] = []
    for index, city_entry in enumerate(entry.cities):
        site_count = len(city_entry.sites) + len(city_entry.mines) + len(city_entry.turbines)
        city = City(
            name=city_entry.name,
            index=index,
            bit=1 << index,
            colour=None if city_entry.colour == "every" else city_entry.colour,
            plant=city_entry.plant,
            sites=((1 << site_count) - 1) << len(sites),
            position=city_entry.at,
            size=city_entry.size,
            choose_move=ChoosePlant(city_entry.name),
            number=city_entry.number,
            clockwise=city_entry.clockwise,
        )
        cities.append(city)
        groups = (city_entry.sites, city_entry.mines, city_entry.turbines)
        for ground, group in zip(get_args(Ground.__value__), groups, strict=True):
            prefix = city.name if ground == "urban" else f"{city.name} {ground}"
            for number, site in enumerate(group, 1):
                name = f"{prefix} {number}"
                sites.append(
                    Site(
                        id=name,
                        index=len(sites),
                        bit=1 << len(sites),
                        city=city,
                        ground=ground,
                        icons=site.kinds,
                        red=site.red,
                        bonus=site.bonus,
                        rubble_with_three=site.rubble_with_three,
                        build_move=Build(name),
                        target_move=ChooseTarget(name),
                    )
                )
    return tuple(cities), tuple(sites)


def _build_links_and_spaces(
    entry: MapEntry, cities: dict[str, City]
) -> tuple[tuple[Link, ...], tuple[Space, ...]]:
    links: list[Link] = []
    spaces: list[Space] = []
    for link_entry in entry.links:
        first, second = link_entry.between
        indices = range(len(spaces), len(spaces) + link_entry.spaces)
        link = Link(
            id=f"{first}-{second}",
            cities=(cities[first], cities[second]),
            spaces=indices,
            mask=union_masks(1 << index for index in indices),
            inauguration=link_entry.inauguration,
            per_tile=link_entry.per_tile,
        )
        links.append(link)
        for number, index in enumerate(indices, 1):
            name = f"{link.id} {number}"
            lay_moves = (LayRailway(name), LayRailway(name, turned=True))
            spaces.append(Space(name, index, 1 << index, link, link_entry.red, lay_moves))
    return tuple(links), tuple(spaces)
