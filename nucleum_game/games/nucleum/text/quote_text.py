"""Formatting of a quote's rejection reason, price and resource conversions."""

from nucleum_game.games.nucleum.text import phrases
from nucleum_game.i18n import N_, _, ngettext
from nucleum_game.ui.rich_text import RichText, format_rich_text
from rules.nucleum.advice.quotes import Obstacle, ObstacleReason, Quote
from rules.nucleum.components import Reward
from rules.nucleum.moves import ConvertUranium

_OBSTACLE_TEMPLATES: dict[ObstacleReason, str] = {
    "waiting": N_("Not your decision: this is only a preview."),
    "busy": N_("Finish the current step first."),
    "no_urbanize": N_("Needs an Urbanize action, from a tile that you play or match."),
    "no_industrialize": N_("Needs an Industrialize action, from a tile that you play or match."),
    "no_develop": N_("Needs a Develop action, from a tile that you play or match."),
    "no_contract": N_("Needs a Contract action, from a tile that you play or match."),
    "no_energize": N_("Needs an Energize action, from a tile that you play or match."),
    "no_recharge": N_("A marker is placed when you Recharge."),
    "no_tile_played": N_(
        "Contracts are fulfilled in a turn in which you play a tile on your board."
    ),
    "one_contract": N_("You have already fulfilled a contract this turn."),
    "thaler": N_("Needs {n} more Thaler."),
    "power": N_("Needs {n} more power."),
    "unmet": N_("Needs {n} more."),
    "occupied": N_("Already taken."),
    "network": N_("Not in your network."),
    "ground": N_("This site is for another kind of piece."),
    "icon": N_("This site is for another kind of building."),
    "reserved": N_("Use this city's one-icon site first."),
    "built": N_("Already built."),
    "no_site": N_("No site for it in your networks."),
    "unanchored": N_("A railway must touch a city or another railway."),
    "directive": N_("The Directive cannot become a railway."),
    "board_full": N_("Your board is full until you Recharge."),
    "slots_full": N_("All of your contract slots are full."),
    "sold_out": N_("There is nothing left to take."),
    "not_yours": N_("You can energize only your own and neutral buildings."),
    "energized": N_("Already energized."),
    "no_plant": N_("No finished line connects it to a power plant."),
    "no_fuel": N_("No connected plant can get enough fuel."),
    "no_target": N_("No building of yours, and no neutral one, is connected to a plant."),
    "tier": N_("You already have a marker in this tier."),
}


def format_obstacle(obstacle: Obstacle) -> str:
    text = _format_obstacle_reason(obstacle)
    if obstacle.convertible_amount:
        text += " " + _("Converting gives only {n}.").format(n=obstacle.convertible_amount)
    return text


def _format_obstacle_reason(obstacle: Obstacle) -> str:
    amount = obstacle.amount
    if obstacle.reason == "workers":
        return ngettext("Needs {n} more worker.", "Needs {n} more workers.", amount).format(
            n=amount
        )
    if obstacle.reason == "achievements":
        return ngettext(
            "Needs {n} more achievement.", "Needs {n} more achievements.", amount
        ).format(n=amount)
    return _(_OBSTACLE_TEMPLATES[obstacle.reason]).format(n=amount)


def format_conversions(quote: Quote) -> RichText:
    """Format the net uranium and workers that the conversions of `quote` consume."""
    cube_count = sum(isinstance(move, ConvertUranium) for move in quote.conversions)
    worker_count = max(0, len(quote.conversions) - 2 * cube_count)
    return phrases.format_rewards(Reward(workers=worker_count, uranium=cube_count))


def list_price_lines(quote: Quote) -> list[RichText]:
    if quote.obstacle and not (quote.thaler or quote.workers):
        return []
    lines = [
        format_rich_text(_("Costs {cost}."), cost=phrases.format_cost(quote.thaler, quote.workers))
    ]
    if quote.conversions:
        lines.append(format_rich_text(_("Pay with {goods}."), goods=format_conversions(quote)))
    return lines
