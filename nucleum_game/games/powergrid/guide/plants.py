"""Guide entries for plant cards, auctions, the plant market and the plant limit."""

from nucleum_game.games.powergrid.guide import illustrations, tables
from nucleum_game.games.powergrid.guide.tables import TermsByPlayerCount
from nucleum_game.games.powergrid.text import phrases
from nucleum_game.guide import figures
from nucleum_game.guide.entries import Block, GuideEntry, Heading, NumberedList, Table, parse_markup
from nucleum_game.i18n import _
from nucleum_game.ui.text import Content
from rules.powergrid.component_index import ComponentIndex
from rules.powergrid.components import CURRENT_MARKET_SIZE, MARKET_SIZE, RESOURCES


def build_entries(
    component_index: ComponentIndex, terms_by_player_count: TermsByPlayerCount
) -> list[GuideEntry]:
    return [
        _build_plants_entry(component_index),
        _build_auction_entry(),
        _build_market_entry(component_index),
        _build_scrapping_entry(terms_by_player_count),
        _build_plant_list_entry(component_index),
    ]


def _build_plants_entry(component_index: ComponentIndex) -> GuideEntry:
    example_plant = component_index.plants[0]
    body: list[Block] = [
        parse_markup(
            _(
                "A plant's number is its lowest bid at [auction](auction). Its foot shows the fuel "
                "that one run burns, and how many cities that [powers](power)."
            )
        ),
        parse_markup(
            _(
                "Most burn {coal} coal, {oil} oil, {garbage} garbage or {uranium} uranium. A "
                "[hybrid](hybrids) takes coal and oil, and a clean plant runs for free."
            )
        ),
        parse_markup(
            _(
                "A plant stands in no city, and can power any of yours. You may own only "
                "[a few](scrapping). [The list](plant-list) has them all."
            )
        ),
    ]
    plant_figures = [
        illustrations.build_stored_fuel_figure(
            [example_plant], 1, phrases.format_plant(example_plant)
        ),
        illustrations.build_cards_figure(
            illustrations.list_lowest_plants(component_index, *RESOURCES, "hybrid", "none")
        ),
    ]
    synonyms = _("card, ecological, wind, fusion, nuclear, capacity")
    return GuideEntry("plants", "coal_plant", _("Reading a plant"), synonyms, body, plant_figures)


def _build_auction_entry() -> GuideEntry:
    auction_steps = [
        parse_markup(
            _(
                "The first player in [the order](order) who has neither bought nor passed offers a "
                "plant from [the market](market), bidding its number or more."
            )
        ),
        parse_markup(
            _(
                "Clockwise, the others bid higher or drop out of this auction. Nobody may bid more "
                "than they have."
            )
        ),
        parse_markup(_("The last bidder pays and takes the plant, and a new one is drawn.")),
    ]
    body: list[Block] = [
        NumberedList(auction_steps),
        parse_markup(
            _(
                "A buyer is out of this round's other auctions. If your offer went to someone "
                "else, you choose again. The last player left pays just the plant's number."
            )
        ),
        parse_markup(
            _(
                "Instead of offering you may pass, but then you cannot bid again this round. In "
                "round 1 everyone must buy a plant."
            )
        ),
    ]
    figure = figures.create_icon_figure(["elektro", "gavel", "coal_plant"])
    synonyms = _("bid, bidding, offer, pass, drop out, buy a plant")
    return GuideEntry("auction", "gavel", _("Auction"), synonyms, body, [figure])


def _build_market_entry(component_index: ComponentIndex) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "The market is always sorted by number. Only its top row is for sale, until "
                "[Step 3](step-3). A plant that leaves is replaced from the deck."
            )
        ),
        Heading(_("When a plant leaves unsold")),
        Table(
            [],
            [
                [
                    _("At any time"),
                    _("A plant leaves the game if anyone has as many cities as its number."),
                ],
                [_("If no plant was sold"), _("The lowest plant leaves the game.")],
                [
                    parse_markup(_("As [Step 2](step-2) begins")),
                    _("The lowest plant leaves the game."),
                ],
                [
                    _("At the end of a round"),
                    _("The highest goes under the deck. In Step 3, the lowest leaves the game."),
                ],
            ],
        ),
        parse_markup(
            _("None of this touches owned plants. Once the deck is empty, the market shrinks.")
        ),
    ]
    caption = _("For sale above, and still to come below.")
    figure = illustrations.build_cards_figure(
        component_index.plants[:MARKET_SIZE], caption, CURRENT_MARKET_SIZE
    )
    synonyms = _("deck, draw, future, current, small plants, removed, discarded")
    return GuideEntry("market", "tile", _("Plant market"), synonyms, body, [figure])


def _build_scrapping_entry(terms_by_player_count: TermsByPlayerCount) -> GuideEntry:
    body: list[Block] = [
        tables.build_player_count_table(
            terms_by_player_count, (_("Plant limit"), lambda terms: terms.plant_limit)
        ),
        parse_markup(
            _(
                "If you buy a plant over the limit, you scrap one of your older ones, and get "
                "nothing for it. You cannot scrap at any other time."
            )
        ),
        parse_markup(
            _(
                "Its fuel moves to your other plants, the new one too, as far as they can "
                "[store](storage) it. The rest returns to the supply, not to the market. If either "
                "{coal} or {oil} must go, you choose."
            )
        ),
    ]
    figure = figures.create_icon_figure(["coal_plant", "→", "trash"])
    synonyms = _("plant limit, how many plants, fourth plant, discard, replace")
    return GuideEntry("scrapping", "trash", _("Scrapping"), synonyms, body, [figure])


def _build_plant_list_entry(component_index: ComponentIndex) -> GuideEntry:
    rows: list[list[Content]] = [
        [phrases.format_plant_name(plant), phrases.format_plant(plant)]
        for plant in component_index.plants
    ]
    return GuideEntry("plant-list", "menu", _("All plants"), _("list, cards"), [Table([], rows)])
