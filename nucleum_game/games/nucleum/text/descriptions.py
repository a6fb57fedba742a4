"""Short and full descriptions of actions, technologies, turbines and counts."""

from nucleum_game.games.nucleum.text import phrases
from nucleum_game.i18n import N_, _
from nucleum_game.ui.rich_text import RichText, format_rich_text, join_rich_text
from nucleum_game.ui.text import Icon
from rules.nucleum.component_index import ComponentIndex, Technology
from rules.nucleum.components import Action, Count, EffectName, TurbineEffect
from rules.nucleum.counts import COLOUR_COUNTS
from rules.nucleum.moves import Use

_ACTION_TEXTS: dict[Action, tuple[str, str, str]] = {
    "urbanize": ("urbanize", N_("Urbanize"), N_("Pay Thaler to put a building in your network.")),
    "industrialize": (
        "industrialize",
        N_("Industrialize"),
        N_("Pay workers to put a mine or a turbine in your network."),
    ),
    "develop": ("develop", N_("Develop"), N_("Buy one or two tiles from the market.")),
    "contract": ("contract", N_("Contract"), N_("Take a contract, and its slot's reward.")),
    "energize": (
        "energize",
        N_("Energize"),
        N_("Burn coal or uranium in a plant to light a connected building."),
    ),
    "achievements": ("achievement", N_("Achievements"), N_("Gain achievements.")),
    "thaler_income": ("thaler_income", N_("Thaler income"), N_("Advance your Thaler income.")),
    "worker_income": ("worker_income", N_("Worker income"), N_("Advance your worker income.")),
    "vp_income": ("vp_income", N_("VP income"), N_("Advance your VP income.")),
    "any_income": ("any_income", N_("Any income"), N_("Advance an income of your choice.")),
    "paid_income": ("any_income", N_("Buy income"), N_("Pay to advance an income of your choice.")),
    "thaler_or_worker": ("thaler", N_("Subsidy"), N_("Take Thaler or a worker.")),
}

_TECHNOLOGY_TEMPLATES: dict[EffectName, tuple[str, str]] = {
    "uranium_after_industry": (
        N_("{industrialize}: +{gain}"),
        N_("Each mine or turbine you build gives {gain}."),
    ),
    "thaler_after_energize": (
        N_("{energize}: +{gain}"),
        N_("Each building you energize gives {gain}."),
    ),
    "achievement_after_contract": (
        N_("{contract}: +{gain}"),
        N_("Each contract you take gives {gain}."),
    ),
    "achievement_after_railway": (
        N_("{railway}: +{gain}"),
        N_("Each railway you lay gives {gain}."),
    ),
    "thaler_after_railway": (N_("{railway}: +{gain}"), N_("Each railway you lay gives {gain}.")),
    "virtual_turbine": (
        N_("+{cubes} {turbine} per plant"),
        N_("Every plant with a Nucleum takes {cubes} more of your uranium, free."),
    ),
    "worker_or_tile_after_energize": (
        N_("{energize}: {gain} or {develop}"),
        N_("Each building you energize gives {gain} or a free tile."),
    ),
    "second_contract_reward": (
        N_("{contract}: 2 rewards"),
        N_("Taking a contract also gives another slot's reward."),
    ),
    "urbanize_anywhere": (
        N_("{urbanize} anywhere"),
        N_("You may always Urbanize outside your networks, for {discount}{thaler} less."),
    ),
    "energize_anywhere": (
        N_("{energize} anywhere"),
        N_("Your fuel and power need no railway lines."),
    ),
    "wild_railways": (
        N_("Wild {railway}"),
        N_("Your railways are wild. You may fulfil a contract when you lay one."),
    ),
    "urbanize_now": (
        N_("Now {urbanize} −{discount}{thaler}"),
        N_("Now: Urbanize for {discount}{thaler} less."),
    ),
    "industrialize_anywhere_now": (
        N_("Now {industrialize}"),
        N_("Now: Industrialize, in or out of your networks."),
    ),
    "energize_now": (
        N_("Now {energize} +{extra}{power}"),
        N_("Now: Energize with {extra} more power."),
    ),
    "tile_and_railway_now": (
        N_("Now {develop} + {railway}"),
        N_("Now: take a free tile, which you may lay as a railway."),
    ),
    "workers_and_thaler_now": (N_("Now {gain}"), N_("Now: gain {gain}.")),
    "achievements_now": (N_("Now {gain}"), N_("Now: gain {gain}.")),
    "special_tiles_now": (
        N_("Now 2 {tile}"),
        N_("Now: gain two strong tiles that are wild at both ends."),
    ),
}

_COUNT_HELP_TEXTS: dict[Count, str] = {
    "achievements": N_("You must hold them all at once, and you keep them."),
    "action_tiles": N_("Tiles in your hand and on your board count, the Directive too."),
    "building_colours": N_(
        "Only your buildings count, not mines or turbines. Praha has no colour."
    ),
    "cities": N_("Count the cities with a building, mine or turbine of yours."),
    "energized": N_("Only your own buildings count."),
    "energized_cities": N_("Count the cities with an energized building of yours."),
    "energized_in_praha": N_("Only your own buildings count."),
    "buildings_in_praha": N_("Only your own buildings count."),
    "fulfilled": N_("This contract does not count itself."),
    "high_milestones": N_("Count your milestone markers on {high} or higher."),
    "largest_network": N_("They must be joined by lines in which you own a railway."),
    "railways": N_("Railways on unfinished lines count."),
    "uranium": N_("It must all be in your mines at once, and you keep it."),
}


def get_action_icon(action: Action) -> str:
    return _ACTION_TEXTS[action][0]


def get_action_name(action: Action) -> str:
    return _(_ACTION_TEXTS[action][1])


def format_tile_name(component_index: ComponentIndex, tile_id: str) -> str:
    if not component_index.tile[tile_id].colours:
        return _("the Directive")
    return " / ".join(get_action_name(use.action) for use in component_index.tile[tile_id].uses)


def get_action_help(action: Action) -> str:
    return _(_ACTION_TEXTS[action][2])


def format_modifiers(component_index: ComponentIndex, use: Use) -> RichText:
    """Format the discounts, bonuses or amounts that are specific to `use`."""
    perks = component_index.perks[use]
    if use.action == "thaler_or_worker":
        amounts = component_index.boards.subsidize
        return format_rich_text(
            _("{t}{thaler} or {w}{worker}"), t=amounts.thaler, w=amounts.workers
        )
    if use.action == "paid_income":
        return format_rich_text(_("for {n}{thaler}"), n=component_index.costs.paid_income)
    if use.action in phrases.RESOURCE_ICONS:
        return [f"+{perks.amount}"]
    modifiers = (
        (perks.thaler_off * (use.action != "contract"), "−{n}{thaler}"),
        (perks.workers_off, "−{n}{worker}"),
        (perks.power, "+{n}{power}"),
        (perks.uranium, "+{n}{uranium}"),
        (perks.double, _("reward ×2")),
        (perks.anywhere, _("anywhere")),
    )
    return join_rich_text(
        (format_rich_text(template, n=amount) for amount, template in modifiers if amount), " "
    )


def format_use(component_index: ComponentIndex, use: Use) -> RichText:
    modifier_text = format_modifiers(component_index, use)
    return [
        Icon(get_action_icon(use.action)),
        " ",
        get_action_name(use.action),
        *([" ", *modifier_text] if modifier_text else []),
    ]


def get_count_help(component_index: ComponentIndex, count_kind: Count) -> str:
    if count_kind in COLOUR_COUNTS:
        return _("Your buildings, mines and turbines count. Praha does not.")
    return (
        _(_COUNT_HELP_TEXTS[count_kind]).format(high=component_index.boards.scoring.high_milestone)
        if count_kind in _COUNT_HELP_TEXTS
        else ""
    )


def _format_technology_template(
    technology: Technology, template: str, reward_text: RichText
) -> RichText:
    effect = technology.effect
    return format_rich_text(
        _(template),
        gain=reward_text,
        discount=effect.discount,
        extra=effect.power,
        cubes=effect.cubes,
    )


def format_technology_short(component_index: ComponentIndex, technology: Technology) -> RichText:
    if technology.name is None:
        return format_rich_text(
            _("Goal: {n}{vp}"), n=max(component_index.components.experiments.goal_vp)
        )
    return _format_technology_template(
        technology,
        _TECHNOLOGY_TEMPLATES[technology.name][0],
        phrases.format_rewards_short(technology.effect.reward),
    )


def format_technology(
    component_index: ComponentIndex, experiment_id: str, technology: Technology
) -> RichText:
    if technology.name is None:
        goal = component_index.experiments[experiment_id].goal
        *lower_thresholds, top_threshold = goal.at_least
        return format_rich_text(
            _("At the end: {points} VP for {steps}."),
            points="/".join(map(str, component_index.components.experiments.goal_vp)),
            steps="/".join(
                [*map(str, lower_thresholds), phrases.format_count(goal.count, top_threshold)]
            ),
        )
    return _format_technology_template(
        technology,
        _TECHNOLOGY_TEMPLATES[technology.name][1],
        phrases.format_rewards(technology.effect.reward),
    )


def _list_turbine_templates(effect: TurbineEffect) -> list[tuple[int, str, str]]:
    rows = (
        (effect.coal_discount, _("{coal} −{n}{thaler}"), _("Your coal bill is {n}{thaler} lower.")),
        (effect.power, "+{n}{power}", _("Each Energize has {n} more power.")),
        (effect.power_per_uranium, "{uranium} = {n}{power}", _("Each uranium gives {n} power.")),
        (effect.achievements, "+{n}{achievement}", _("Each Energize gives {n}{achievement} more.")),
        (effect.workers, "+{n}{worker}", _("Each Energize gives {n}{worker}.")),
    )
    return [row for row in rows if row[0]]


def format_turbine_effect_short(effect: TurbineEffect) -> RichText:
    return join_rich_text(
        (
            format_rich_text(template, n=amount)
            for amount, template, _full_template in _list_turbine_templates(effect)
        ),
        " ",
    )


def format_turbine_effect(effect: TurbineEffect) -> RichText:
    return join_rich_text(
        (
            format_rich_text(template, n=amount)
            for amount, _short_template, template in _list_turbine_templates(effect)
        ),
        " ",
    )
