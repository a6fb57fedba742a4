"""Translated names and short phrases for game elements."""

from nucleum_game.i18n import N_, _, ngettext
from nucleum_game.ui.rich_text import RichText, format_rich_text, format_signed, join_rich_text
from nucleum_game.ui.text import Icon
from nucleum_game.ui.theme import ELECTRIC
from rules.powergrid.components import RESOURCES, Plant
from rules.powergrid.events import Phase
from rules.powergrid.moves import Fuel

ICONS: dict[str, str] = {resource: resource for resource in RESOURCES}
ICONS["money"] = "elektro"
POWERED_ICON = Icon("house", ELECTRIC)

PHASES: dict[Phase, tuple[str, str]] = {
    "auction": ("gavel", N_("Auction")),
    "resources": ("coal", N_("Fuel")),
    "building": ("house", N_("Building")),
    "bureaucracy": ("power", N_("Power")),
}
"""The (icon, label) pair of each phase in which players decide."""

_FUEL_NAMES = {
    "coal": N_("Coal"),
    "oil": N_("Oil"),
    "garbage": N_("Garbage"),
    "uranium": N_("Uranium"),
}
_PLANT_NAME_TEMPLATES = {
    "coal": N_("Coal plant {n}"),
    "oil": N_("Oil plant {n}"),
    "garbage": N_("Garbage plant {n}"),
    "uranium": N_("Nuclear plant {n}"),
    "hybrid": N_("Hybrid plant {n}"),
    "none": N_("Clean plant {n}"),
}
_REGION_NAMES = {
    "northwest": N_("Northwest"),
    "northeast": N_("Northeast"),
    "west": N_("West"),
    "east": N_("East"),
    "midwest": N_("Midwest"),
    "southwest": N_("Southwest"),
    "southeast": N_("Southeast"),
    "south": N_("South"),
}


def format_fuel_name(resource: str) -> str:
    return _(_FUEL_NAMES[resource])


def format_plant_name(plant: Plant) -> str:
    return _(_PLANT_NAME_TEMPLATES[plant.fuel]).format(n=plant.number)


def format_region_name(region: str) -> str:
    """Return the translated name of `region`, or its id for a custom region."""
    return _(_REGION_NAMES[region]) if region in _REGION_NAMES else region


def format_money(amount: int) -> RichText:
    return [format_signed(amount), Icon("elektro")]


def format_city_count(count: int) -> str:
    return ngettext("{n} city", "{n} cities", count).format(n=count)


def format_fuel_tokens(fuel: Fuel) -> RichText:
    counts_and_names = zip(fuel, RESOURCES, strict=True)
    return join_rich_text(
        ([str(count), Icon(name)] for count, name in counts_and_names if count), " "
    )


def list_fuel_icons(plant: Plant) -> list[str]:
    """Return the icon names of the fuels that `plant` can burn."""
    return ["coal", "oil"] if plant.fuel == "hybrid" else [plant.fuel] * bool(plant.amount)


def format_plant(plant: Plant) -> RichText:
    city_count = plant.cities
    if not plant.amount:
        return format_rich_text(
            ngettext(
                "Powers {n} city with no fuel.", "Powers {n} cities with no fuel.", city_count
            ),
            n=city_count,
        )
    fuel_text = [
        str(plant.amount),
        *join_rich_text(([Icon(icon)] for icon in list_fuel_icons(plant)), "/"),
    ]
    return format_rich_text(
        ngettext(
            "Burns {fuel} to power {n} city.", "Burns {fuel} to power {n} cities.", city_count
        ),
        fuel=fuel_text,
        n=city_count,
    )


def format_step_changes(step: int) -> str:
    if step == 2:
        return _("Every city now has room for a second player.")
    return _("Every city has room for a third player, and every plant in the market is for sale.")
