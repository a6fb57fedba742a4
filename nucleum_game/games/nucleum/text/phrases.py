"""Translated names and short phrases for resources, pieces, contracts and conditions."""

from collections import Counter
from collections.abc import Callable

from nucleum_game.i18n import N_, _, ngettext
from nucleum_game.ui.rich_text import RichText, format_rich_text, join_rich_text
from nucleum_game.ui.text import Icon
from rules.nucleum.component_index import Piece
from rules.nucleum.components import Contract, Count, MilestoneTile, Reward
from rules.nucleum.counts import KIND_COUNTS
from rules.nucleum.events import Condition
from rules.nucleum.map_index import Link, Site
from rules.schema import build_stored_dict

RESOURCE_ICONS = {
    "vp": "vp",
    "thaler": "thaler",
    "workers": "worker",
    "achievements": "achievement",
    "thaler_income": "thaler_income",
    "worker_income": "worker_income",
    "vp_income": "vp_income",
    "any_income": "any_income",
    "uranium": "uranium",
    "free_tile": "develop",
    "technology": "technology",
}
"""Icon names, by resource name or `Reward` field name."""

_KIND_NAMES = {
    "residence": N_("Residence"),
    "factory": N_("Factory"),
    "laboratory": N_("Laboratory"),
    "government": N_("Government"),
    "mine": N_("Mine"),
    "turbine": N_("Turbine"),
}
_COLOUR_NAMES = {
    "white": N_("white"),
    "purple": N_("purple"),
    "green": N_("green"),
    "orange": N_("orange"),
}
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
_NUMERALS = ("I", "II", "III", "IV")

_AMOUNT_TEMPLATES: dict[str, Callable[[int], str]] = {
    "vp": lambda _n: _("{n} VP"),
    "thaler": lambda n: ngettext("{n} Thaler", "{n} Thaler", n),
    "workers": lambda n: ngettext("{n} worker", "{n} workers", n),
    "achievements": lambda n: ngettext("{n} achievement", "{n} achievements", n),
    "thaler_income": lambda n: ngettext(
        "{n} step of Thaler income", "{n} steps of Thaler income", n
    ),
    "worker_income": lambda n: ngettext(
        "{n} step of worker income", "{n} steps of worker income", n
    ),
    "vp_income": lambda n: ngettext("{n} step of VP income", "{n} steps of VP income", n),
    "any_income": lambda n: ngettext("{n} step of any income", "{n} steps of any income", n),
    "uranium": lambda n: ngettext("{n} uranium", "{n} uranium", n),
    "free_tile": lambda n: ngettext("{n} free tile", "{n} free tiles", n),
    "technology": lambda _n: _("a level {n} technology"),
}

_COUNT_TEMPLATES: dict[Count, Callable[[int], str]] = {
    "achievements": lambda n: ngettext("{n} achievement held", "{n} achievements held", n),
    "action_tiles": lambda n: ngettext("{n} action tile", "{n} action tiles", n),
    "building_colours": lambda n: ngettext(
        "a building in {n} city colour", "buildings in {n} city colours", n
    ),
    "buildings": lambda n: ngettext("{n} building", "{n} buildings", n),
    "buildings_in_praha": lambda n: ngettext("{n} building in Praha", "{n} buildings in Praha", n),
    "cities": lambda n: ngettext("{n} city with a piece", "{n} cities with a piece", n),
    "energized": lambda n: ngettext("{n} energized building", "{n} energized buildings", n),
    "energized_cities": lambda n: ngettext("{n} energized city", "{n} energized cities", n),
    "energized_in_praha": lambda n: ngettext(
        "{n} energized building in Praha", "{n} energized buildings in Praha", n
    ),
    "factories": lambda n: ngettext("{n} factory", "{n} factories", n),
    "fulfilled": lambda n: ngettext("{n} fulfilled contract", "{n} fulfilled contracts", n),
    "governments": lambda n: ngettext("{n} level IV building", "{n} level IV buildings", n),
    "green_pieces": lambda n: ngettext(
        "{n} piece in a green city", "{n} pieces in green cities", n
    ),
    "high_milestones": lambda n: ngettext("{n} high milestone", "{n} high milestones", n),
    "laboratories": lambda n: ngettext("{n} laboratory", "{n} laboratories", n),
    "largest_network": lambda n: ngettext(
        "{n} city in one network", "{n} cities in one network", n
    ),
    "mines": lambda n: ngettext("{n} mine", "{n} mines", n),
    "orange_pieces": lambda n: ngettext(
        "{n} piece in an orange city", "{n} pieces in orange cities", n
    ),
    "purple_pieces": lambda n: ngettext(
        "{n} piece in a purple city", "{n} pieces in purple cities", n
    ),
    "railways": lambda n: ngettext("{n} railway", "{n} railways", n),
    "residences": lambda n: ngettext("{n} residence", "{n} residences", n),
    "turbines": lambda n: ngettext("{n} turbine", "{n} turbines", n),
    "uranium": lambda n: ngettext("{n} uranium held", "{n} uranium held", n),
    "white_pieces": lambda n: ngettext(
        "{n} piece in a white city", "{n} pieces in white cities", n
    ),
}

_PER_COUNT_TEMPLATES: dict[Count, Callable[[int], str]] = {
    "achievements": lambda n: ngettext("per achievement", "per {n} achievements", n),
    "action_tiles": lambda n: ngettext("per action tile", "per {n} action tiles", n),
    "building_colours": lambda n: ngettext(
        "per city colour with a building", "per {n} city colours with a building", n
    ),
    "buildings": lambda n: ngettext("per building", "per {n} buildings", n),
    "buildings_in_praha": lambda n: ngettext(
        "per building in Praha", "per {n} buildings in Praha", n
    ),
    "cities": lambda n: ngettext("per city with a piece", "per {n} cities with a piece", n),
    "energized": lambda n: ngettext("per energized building", "per {n} energized buildings", n),
    "energized_cities": lambda n: ngettext("per energized city", "per {n} energized cities", n),
    "energized_in_praha": lambda n: ngettext(
        "per energized building in Praha", "per {n} energized buildings in Praha", n
    ),
    "factories": lambda n: ngettext("per factory", "per {n} factories", n),
    "fulfilled": lambda n: ngettext("per fulfilled contract", "per {n} fulfilled contracts", n),
    "governments": lambda n: ngettext("per level IV building", "per {n} level IV buildings", n),
    "green_pieces": lambda n: ngettext(
        "per piece in a green city", "per {n} pieces in green cities", n
    ),
    "high_milestones": lambda n: ngettext("per high milestone", "per {n} high milestones", n),
    "laboratories": lambda n: ngettext("per laboratory", "per {n} laboratories", n),
    "largest_network": lambda n: ngettext(
        "per city in a network", "per {n} cities in a network", n
    ),
    "mines": lambda n: ngettext("per mine", "per {n} mines", n),
    "orange_pieces": lambda n: ngettext(
        "per piece in an orange city", "per {n} pieces in orange cities", n
    ),
    "purple_pieces": lambda n: ngettext(
        "per piece in a purple city", "per {n} pieces in purple cities", n
    ),
    "railways": lambda n: ngettext("per railway", "per {n} railways", n),
    "residences": lambda n: ngettext("per residence", "per {n} residences", n),
    "turbines": lambda n: ngettext("per turbine", "per {n} turbines", n),
    "uranium": lambda n: ngettext("per uranium held", "per {n} uranium held", n),
    "white_pieces": lambda n: ngettext(
        "per piece in a white city", "per {n} pieces in white cities", n
    ),
}
"""Complete phrases, because some languages inflect the noun after "per"."""

_SHORT_COUNT_TEMPLATES: dict[Count, str] = {
    "building_colours": N_("Buildings: {n} colours"),
    "energized": N_("{n} energized"),
    "energized_in_praha": N_("{n} lit in Praha"),
    "fulfilled": N_("{n} fulfilled"),
    "largest_network": N_("Network of {n}"),
    "green_pieces": N_("{n} in green cities"),
    "orange_pieces": N_("{n} in orange cities"),
    "purple_pieces": N_("{n} in purple cities"),
    "white_pieces": N_("{n} in white cities"),
}

_COUNT_ICONS: dict[Count, tuple[str, ...]] = {
    **{count_kind: (kind,) for count_kind, kind in KIND_COUNTS.items()},
    "buildings": ("building",),
    "energized_cities": ("bulb", "city"),
    "railways": ("railway",),
}

_STANDARD_AREA_NAMES = (N_("Ruhr"), N_("Silesia"))

_CONDITION_TEXTS: dict[Condition, tuple[str, str]] = {
    "tiles": ("tile", N_("The tile deck runs out")),
    "contracts": ("contract", N_("The contract decks run out")),
    "recharges": ("recharge", N_("Everyone has made {recharges} Recharges")),
    "technologies": ("technology", N_("Someone unlocks every technology")),
    "vp": ("vp", N_("Someone reaches {vp} VP")),
}


def format_amount_short(resource: str, amount: int) -> RichText:
    """Format `amount` of `resource` as a number and an icon.

    For a technology, `amount` is its level.
    """
    parts: RichText = [str(amount), Icon(RESOURCE_ICONS[resource])]
    return parts[::-1] if resource == "technology" else parts


def format_amount(resource: str, count: int) -> str:
    return _AMOUNT_TEMPLATES[resource](count).format(n=count)


def _sum_rewards(rewards: tuple[Reward, ...]) -> list[tuple[str, int]]:
    """Return the (resource, amount) totals of `rewards`.

    `technology`, `any_income` and `free_tile` rewards are not summed, as each is a separate choice.
    """
    totals: Counter[tuple[str, int]] = Counter()
    for index, reward in enumerate(rewards):
        for resource, count in build_stored_dict(reward).items():
            if count:
                is_choice = resource in ("technology", "any_income", "free_tile")
                totals[resource, index if is_choice else 0] += count
    return [(resource, count) for (resource, _index), count in totals.items()]


def list_rewards_short(*rewards: Reward) -> list[RichText]:
    return [format_amount_short(*total) for total in _sum_rewards(rewards)]


def format_rewards_short(*rewards: Reward) -> RichText:
    return join_rich_text(list_rewards_short(*rewards), " ")


def format_rewards(*rewards: Reward) -> RichText:
    totals = _sum_rewards(rewards)
    return join_rich_text(
        [
            Icon(RESOURCE_ICONS[resource]),
            _NO_BREAK_SPACE,
            format_amount(resource, count).replace(" ", _NO_BREAK_SPACE, 1),
        ]
        for resource, count in totals
    )


def format_cost(thaler: int, workers: int = 0) -> RichText:
    return format_rewards(Reward(thaler=thaler, workers=workers)) or [_("nothing")]


def get_kind_name(kind: str) -> str:
    return _(_KIND_NAMES[kind])


def get_colour_name(colour: str) -> str:
    return _(_COLOUR_NAMES[colour])


def get_level_numeral(piece: Piece) -> str:
    return _NUMERALS[piece.row]


def format_piece_name(piece: Piece) -> str:
    if not piece.bit:
        return _("{kind} (neutral)").format(kind=get_kind_name(piece.kind))
    return f"{get_kind_name(piece.kind)} {get_level_numeral(piece)}"


def format_piece_location(piece: Piece, site: Site) -> str:
    return _("{piece} in {city}").format(piece=format_piece_name(piece), city=site.city.name)


def format_link_name(link: Link) -> str:
    return "–".join(city.name for city in link.cities)


def format_count(count_kind: Count, count: int) -> str:
    return _COUNT_TEMPLATES[count_kind](count).format(n=count)


def format_contract_name(contract: Contract) -> str:
    name = format_count(contract.count, contract.at_least)
    return name[:1].upper() + name[1:]


def format_contract_name_short(contract: Contract) -> str:
    """Return an abbreviated name of `contract`, or its full name if it has none."""
    template = _SHORT_COUNT_TEMPLATES.get(contract.count)
    return _(template).format(n=contract.at_least) if template else format_contract_name(contract)


def translate_area_name(name: str) -> str:
    """Return the translation of a standard coal area's `name`, or a custom one unchanged."""
    return _(name) if name in _STANDARD_AREA_NAMES else name


def format_milestone_name(tile: MilestoneTile) -> str:
    return _PER_COUNT_TEMPLATES[tile.count](tile.per).format(n=tile.per)


def format_milestone_name_short(tile: MilestoneTile) -> RichText:
    """Return the name of `tile` with icons for the counted items, or its full name if `tile.count`
    has no icons.
    """
    if not (icon_names := _COUNT_ICONS.get(tile.count)):
        return [format_milestone_name(tile)]
    items: RichText = [str(tile.per)] if tile.per > 1 else []
    return format_rich_text(_("per {items}"), items=[*items, *map(Icon, icon_names)])


def get_condition_icon(condition: Condition) -> str:
    return _CONDITION_TEXTS[condition][0]


def format_condition(condition: Condition, recharges: int, vp: int) -> str:
    return _(_CONDITION_TEXTS[condition][1]).format(recharges=recharges, vp=vp)
