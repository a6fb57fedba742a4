"""The one-page player aid, which is the first page of the rules guide."""

from typing import get_args

from nucleum_game.games.nucleum.text import baron_messages, phrases
from nucleum_game.guide.entries import (
    Block,
    Columns,
    GuideEntry,
    Heading,
    format_aid_item,
    parse_markup,
)
from nucleum_game.i18n import _
from nucleum_game.ui.rich_text import RichText
from rules.nucleum import resources
from rules.nucleum.events import Condition
from rules.nucleum.position import Position

type Section = tuple[str, list[RichText]]


def _build_columns(state: Position, is_in_game: bool) -> list[list[Section]]:
    boards = state.component_index.boards
    scoring = boards.scoring
    turn_items = [
        format_aid_item(
            "tile",
            _(
                "[Play a tile](play) on your board. Use both of its actions in any order, and "
                "fulfil up to one contract."
            ),
        ),
        format_aid_item(
            "railway",
            _(
                "[Lay a railway](railways): a tile and a worker go on the map for good. Each end "
                "that touches a city or tile of its colour gives its action, and a touched tile "
                "gives its owner one too."
            ),
        ),
        format_aid_item(
            "recharge",
            _(
                "[Recharge](recharge): take income, spend all your {achievement} on one milestone "
                "marker, and take back your played tiles."
            ),
        ),
    ]
    map_items = [
        format_aid_item(
            "network",
            _(
                "[Your networks](networks) are where you may build: cities with your pieces or "
                "railways. Until you have one, build anywhere."
            ),
        ),
        format_aid_item(
            "connected",
            _(
                "[Connected](connected) means joined by finished lines, whoever owns them. Fuel "
                "and power need that."
            ),
        ),
        format_aid_item(
            "thaler",
            _("[Red sites](sites) take any building, for {n}{thaler} more."),
            n=boards.costs.red_fee,
        ),
        format_aid_item(
            "worker",
            _(
                "[Convert](resources) at any decision: {uranium} to {worker}, and {worker} to "
                "{thaler}."
            ),
        ),
    ]
    action_items = [
        format_aid_item(
            "urbanize",
            _(
                "[Urbanize](urbanize). Pay {thaler} to build on a site that shows the building's "
                "icon."
            ),
        ),
        format_aid_item(
            "industrialize",
            _(
                "[Industrialize](industrialize). Pay {worker} for a mine, which brings 1{uranium} "
                "for each mine you have, or a turbine, which helps every Energize."
            ),
        ),
        format_aid_item(
            "develop",
            _("[Develop](develop). Buy a tile, and a second for {n}{thaler} more."),
            n=boards.market.second_tile_fee,
        ),
        format_aid_item(
            "contract",
            _(
                "[Contract](contract). Take one into a free slot, for that slot's reward. Purple "
                "ones are open to all."
            ),
        ),
        format_aid_item(
            "energize",
            _(
                "[Energize](energize) one of your buildings or a neutral one from a connected "
                "plant. {coal} gives {c}{power} and costs Thaler. {uranium} gives {u}{power} but "
                "needs a {nucleum}; a plant takes {base}, and one more for each turbine. A "
                "rival's turbine costs {fee}{thaler}. You gain the building's reward, and as many "
                "{achievement} as it needed {power}."
            ),
            c=boards.power.per_coal,
            u=boards.power.per_uranium,
            base=boards.power.base_uranium,
            fee=boards.costs.turbine_fee,
        ),
        format_aid_item(
            "directive",
            _("[The Directive](directive) gives any one of these five for {n}{thaler} less."),
            n=boards.costs.directive_discount,
        ),
    ]
    growth_items = [
        format_aid_item(
            "any_income",
            _(
                "[Income](income) is the last value on each track that you have passed and that "
                "lies under a played tile."
            ),
        ),
        format_aid_item(
            "technology",
            _(
                "[Technologies](technologies) come from contracts and laboratories. A reward "
                "unlocks one of its level or lower."
            ),
        ),
    ]
    milestone_items = [
        format_aid_item(
            "milestone",
            _(
                "[Markers](milestones) go no higher than your {achievement}, and one at each "
                "multiplier. The first in a row places that row's {nucleum}."
            ),
        ),
        format_aid_item(
            "crown",
            _(
                "[King's Day](kings-day) comes each time that all have recharged, up to "
                "{n}{recharge}. The highest marked spaces score {points}{vp}."
            ),
            n=boards.ending.recharges,
            points="/".join(map(str, boards.milestones.kings_day)),
        ),
    ]
    is_solo = bool(state.solo.barons)
    conditions: list[Condition] = [
        condition
        for condition in get_args(Condition.__value__)
        if not is_solo or condition != "recharges"
    ]
    end_items: list[RichText] = [
        parse_markup(
            _("When {n} of [these](end) are met, finish the round and play one more:")
            if is_in_game
            else _("When [enough of these](end) are met, finish the round and play one more:"),
            n=resources.get_required_condition_count(state),
        ),
        *(
            format_aid_item(
                phrases.get_condition_icon(condition),
                "{name}",
                name=baron_messages.format_condition(state, condition),
            )
            for condition in conditions
        ),
        format_aid_item(
            "vp",
            _(
                "[Then score](scoring) your markers, your Experiment's goal, energized buildings "
                "(×{n} in the capital), the ends of your income tracks, and 1{vp} for each "
                "{u}{uranium}, {w}{worker} or {t}{thaler}."
            ),
            n=scoring.capital_multiplier,
            u=scoring.uranium_per_vp,
            w=scoring.workers_per_vp,
            t=scoring.thaler_per_vp,
        ),
    ]
    columns = [
        [(_("On your turn, do one"), turn_items), (_("The map"), map_items)],
        [(_("Main actions"), action_items), (_("Getting ahead"), growth_items)],
        [(_("Milestones"), milestone_items), (_("The end"), end_items)],
    ]
    if is_solo:  # A solo game has four narrower columns, so move a section out of the longest.
        columns.append([columns[1].pop(), (_("The Baron"), baron_messages.list_aid_items(state))])
    return columns


def build_entry(state: Position, is_in_game: bool) -> GuideEntry:
    """Build the guide entry of the player aid for `state`.

    If `is_in_game` is False, omit the required number of end conditions, which depends on the
    player count.
    """
    legend = _(
        "{thaler} Thaler    {worker} worker    {uranium} uranium    {coal} coal    {power} "
        "power    {achievement} achievement    {vp} victory point    {nucleum} Nucleum    "
        "{technology} technology    [All icons](icons)"
    )
    columns: list[list[Block]] = []
    for sections in _build_columns(state, is_in_game):
        columns.append([])
        for title, items in sections:
            columns[-1] += [Heading(title), *items]
    columns[2].append(
        format_aid_item("help", _("At the table, F1 explains whatever you point at."))
    )
    return GuideEntry(
        "aid", "help", _("Player aid"), _("summary"), [Columns(columns), parse_markup(legend)]
    )
