"""Technology names and pictures, keyed by effect so that they apply to any component set."""

from typing import NamedTuple

from pygame import FRect

from nucleum_game.i18n import N_, _
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import BRASS, ELECTRIC, FAINT, INK, PAPER, URANIUM, blend_colours
from rules.nucleum.component_index import Technology
from rules.nucleum.components import EffectName

_MIN_BADGED_SIZE = 30
"""The smallest picture, in units, whose secondary icon is legible."""


class _Appearance(NamedTuple):
    name: str
    primary_icon: str
    secondary_icon: str


_APPEARANCES: dict[EffectName | None, _Appearance] = {
    "uranium_after_industry": _Appearance(N_("Rich Seams"), "industrialize", "uranium"),
    "thaler_after_energize": _Appearance(N_("Power Meters"), "energize", "thaler"),
    "achievement_after_contract": _Appearance(N_("Good Name"), "contract", "achievement"),
    "achievement_after_railway": _Appearance(N_("Rail Pioneer"), "railway", "achievement"),
    "thaler_after_railway": _Appearance(N_("Freight Tolls"), "wagon", "thaler"),
    "virtual_turbine": _Appearance(N_("Spare Turbine"), "turbine", "uranium"),
    "worker_or_tile_after_energize": _Appearance(N_("Night School"), "bulb", "worker"),
    "second_contract_reward": _Appearance(N_("Fine Print"), "contract", "plus"),
    "urbanize_anywhere": _Appearance(N_("Free Charter"), "city", "colour_wild"),
    "energize_anywhere": _Appearance(N_("Wireless Power"), "wifi", "power"),
    "wild_railways": _Appearance(N_("Any Gauge"), "train", "colour_wild"),
    "urbanize_now": _Appearance(N_("Building Boom"), "urbanize", "thaler"),
    "industrialize_anywhere_now": _Appearance(N_("Prospectors"), "mine", "flag"),
    "energize_now": _Appearance(N_("Power Surge"), "pylon", "power"),
    "tile_and_railway_now": _Appearance(N_("Branch Line"), "develop", "railway"),
    "workers_and_thaler_now": _Appearance(N_("Royal Grant"), "people", "thaler"),
    "achievements_now": _Appearance(N_("World's Fair"), "crown", "achievement"),
    "special_tiles_now": _Appearance(N_("Prototypes"), "tile", "colour_wild"),
    None: _Appearance(N_("Life's Work"), "goal", "vp"),
}


def get_technology_name(technology: Technology) -> str:
    """Return the translated display name of `technology`."""
    return _(_APPEARANCES[technology.name].name)


def get_technology_icon(technology: Technology) -> str:
    """Return the icon name that represents `technology` in a line of text."""
    return _APPEARANCES[technology.name].primary_icon


def draw_technology_picture(
    canvas: Canvas, technology: Technology, rect: FRect, is_active: bool = True
) -> None:
    """Draw the circular icon of `technology` centred in `rect`, dimmed unless `is_active`."""
    appearance, size = _APPEARANCES[technology.name], min(rect.size)
    accent = BRASS if technology.name is None else ELECTRIC if technology.is_immediate else URANIUM
    accent, alpha = (accent, 255) if is_active else (FAINT, 140)
    canvas.draw_circle(rect.center, size / 2, blend_colours(INK, accent, 0.2), accent, size / 22)
    canvas.draw_icon(appearance.primary_icon, rect.center, size * 0.6, PAPER, alpha)
    if size >= _MIN_BADGED_SIZE:
        badge_centre = (rect.centerx + size * 0.3, rect.centery + size * 0.3)
        canvas.draw_circle(badge_centre, size * 0.22, INK, accent)
        canvas.draw_icon(appearance.secondary_icon, badge_centre, size * 0.32, PAPER, alpha)
