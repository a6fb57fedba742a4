"""Display text for solo challenges, and the seed of the daily game."""

from datetime import date, datetime
from typing import Final

from nucleum_game.i18n import N_, _
from rules import Data, nucleum
from rules.nucleum.component_index import ComponentIndex

_CHALLENGE_TEXTS: Final = {
    "deep-pockets": (
        N_("Deep pockets"),
        N_("He starts with {start_thaler} Thaler, and a Recharge gives him {recharge_thaler}."),
    ),
    "full-payroll": (
        N_("Full payroll"),
        N_("He starts with {start_workers} workers, and a Recharge gives him {recharge_workers}."),
    ),
    "head-start": (N_("Head start"), N_("He starts with {start_buildings} buildings.")),
    "royal-favour": (
        N_("Royal favour"),
        N_("Each of his milestone markers climbs {milestone_step} spaces."),
    ),
    "gold-standard": (N_("Gold standard"), N_("He takes gold contracts from the start.")),
    "busy-clerks": (
        N_("Busy clerks"),
        N_("He takes up to {contract_limit} contracts between Recharges."),
    ),
    "grand-openings": (
        N_("Grand openings"),
        N_("He scores {line_vp} VP more for each line that he completes."),
    ),
    "showman": (N_("Showman"), N_("He scores {energize_vp} VP more for each Energize.")),
    "coal-shortage": (N_("Coal shortage"), N_("Coal starts at {coal_start_price} Thaler.")),
    "exacting-king": (
        N_("Exacting king"),
        N_("The milestone tiles score him ×{milestone_multipliers}."),
    ),
}

DAILY_OPTIONS: Final[Data] = {"dealt_experiment": True}
"""Options that, with one Baron and `compute_daily_seed`, fully determine the setup."""


def list_challenge_ids(components: Data | None = None) -> tuple[str, ...]:
    """Return the challenge IDs of `components` (default: the standard set), in order."""
    return tuple((components or nucleum.standard_components())["baron"]["challenges"]["changes"])


def get_challenge_name(challenge: str) -> str:
    """Return the translated name of `challenge`, or its ID if it is a custom challenge."""
    return _(_CHALLENGE_TEXTS[challenge][0]) if challenge in _CHALLENGE_TEXTS else challenge


def describe_challenge(component_index: ComponentIndex, challenge: str) -> str:
    """Return the description of `challenge`, with the values in `component_index`."""
    changes = component_index.components.baron.challenges.changes[challenge]
    formatted_values = {
        name: "/".join(map(str, value)) if isinstance(value, list | tuple) else value
        for name, value in changes.items()
    }
    try:
        return _(_CHALLENGE_TEXTS[challenge][1]).format(**formatted_values)
    except KeyError:  # A custom challenge, or a standard one with different fields.
        return ", ".join(f"{name} = {value}" for name, value in formatted_values.items())


def get_local_date() -> date:
    """Return today's date in the local time zone."""
    return datetime.now().astimezone().date()


def compute_daily_seed(day: date) -> int:
    """Return `day` as a YYYYMMDD integer, such as 20270104."""
    return day.year * 10_000 + day.month * 100 + day.day


def find_daily_date(options: Data, seed: int) -> date | None:
    """Return the date whose daily game has these `options` and `seed`, or None."""
    enabled_options = {name: value for name, value in options.items() if value}
    if enabled_options != {"players": 1, "barons": 1, **DAILY_OPTIONS}:
        return None
    return parse_daily_seed(seed)


def parse_daily_seed(seed: int) -> date | None:
    """Return the date in the years 2000 to 2999 whose daily seed is `seed`, or None."""
    if seed // 10_000 not in range(2000, 3000):
        return None
    try:
        return date(seed // 10_000, seed // 100 % 100, seed % 100)
    except ValueError:
        return None
