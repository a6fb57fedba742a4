"""Guide entries for the round, player order, money and setup."""

from nucleum_game.games.powergrid.guide import illustrations, tables
from nucleum_game.games.powergrid.text import phrases
from nucleum_game.guide import figures
from nucleum_game.guide.entries import Block, GuideEntry, NumberedList, parse_markup
from nucleum_game.i18n import _
from rules.powergrid.component_index import ComponentIndex
from rules.powergrid.components import CURRENT_MARKET_SIZE, MARKET_SIZE
from rules.powergrid.position import Position


def build_entries(state: Position) -> list[GuideEntry]:
    return [
        _build_round_entry(),
        _build_order_entry(),
        _build_money_entry(),
        _build_setup_entry(state.component_index),
    ]


def _build_round_entry() -> GuideEntry:
    phases = [
        parse_markup(_("[The player order](order) is set.")),
        parse_markup(_("[Auction](auction): each player may buy one plant.")),
        parse_markup(_("[Fuel](fuel): each buys what their plants will burn.")),
        parse_markup(_("[Building](building): each adds cities to their network.")),
        parse_markup(_("[Power](power): each runs plants and is paid. Then both markets move on.")),
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "Whoever can power the most cities at [the end](end) wins. That takes plants, fuel "
                "and cities alike, all bought with [money](money). Everyone finishes a phase "
                "before the next begins:"
            )
        ),
        NumberedList(phases),
    ]
    figure = figures.create_icon_figure([icon for icon, _name in phrases.PHASES.values()])
    synonyms = _("turn, phases, goal, overview, how to play")
    return GuideEntry("turn", "play", _("A round"), synonyms, body, [figure])


def _build_order_entry() -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "As each round begins, the player with the most cities goes first, and so on down. "
                "In a tie, the owner of the highest-numbered plant is ahead."
            )
        ),
        parse_markup(
            _(
                "Leading is a burden. The leader chooses a plant first, but buys [fuel](fuel) "
                "and [builds](building) last."
            )
        ),
        parse_markup(
            _(
                "Round 1 begins in a random order, which is set again right after its auctions. "
                "The players' cards lie in this order. [Bids](auction) go clockwise instead, as "
                "the row of shapes in an auction shows."
            )
        ),
    ]
    figure = figures.create_icon_figure(
        ["house", "→", "coal_plant"], _("Cities count first, then plants.")
    )
    synonyms = _("turn order, first player, leader, reverse, clockwise, seat")
    return GuideEntry("order", "people", _("Player order"), synonyms, body, [figure])


def _build_money_entry() -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "Money is counted in Elektro, {elektro}. It comes only from [income](income). "
                "Nothing is ever lent, given, traded or sold back."
            )
        ),
        parse_markup(
            _(
                "Your money is secret unless the table plays with open money, but every payment "
                "is public. At [the end](end) it only breaks ties."
            )
        ),
    ]
    synonyms = _("Elektro, cash, loan, trade, hidden, secret")
    return GuideEntry(
        "money", "elektro", _("Money"), synonyms, body, [figures.create_icon_figure(["elektro"])]
    )


def _build_setup_entry(component_index: ComponentIndex) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "Everyone starts with {n}{elektro} and nothing else. In player order, each picks a "
                "region next to those already picked, until there are enough. Everyone may build "
                "in all of them."
            ),
            n=component_index.tables.starting_money,
        ),
        parse_markup(
            _(
                "The lowest plants open [the market](market). The deck is shuffled, with plant {n} "
                "on top and the [Step 3](step-3) card at the bottom. Some plants may be taken out "
                "unseen."
            ),
            n=component_index.tables.top_plant,
        ),
        tables.build_player_count_table(
            dict(sorted(component_index.terms.items())),
            (_("Regions"), lambda terms: terms.regions),
            (_("Plants taken out"), lambda terms: terms.plants_removed),
            (_("Plant limit"), lambda terms: terms.plant_limit),
            (_("Cities for Step 2"), lambda terms: terms.step2_cities),
            (_("Cities for the end"), lambda terms: terms.end_cities),
        ),
    ]
    figure = illustrations.build_cards_figure(
        component_index.plants[:MARKET_SIZE], _("The first market."), CURRENT_MARKET_SIZE
    )
    synonyms = _("start, regions, areas, map, number of players, two players")
    return GuideEntry("setup", "dice", _("Setup"), synonyms, body, [figure])
