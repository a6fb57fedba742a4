"""Guide entries for buying, storing and resupplying fuel."""

from nucleum_game.games.powergrid.guide import illustrations, tables
from nucleum_game.games.powergrid.guide.tables import TermsByPlayerCount
from nucleum_game.games.powergrid.text import phrases
from nucleum_game.guide import figures
from nucleum_game.guide.entries import Block, GuideEntry, Table, parse_markup
from nucleum_game.i18n import _
from nucleum_game.ui.text import Content
from rules.powergrid.component_index import ComponentIndex
from rules.powergrid.components import RESOURCES
from rules.schema import build_stored_dict


def build_entries(
    component_index: ComponentIndex, terms_by_player_count: TermsByPlayerCount
) -> list[GuideEntry]:
    return [
        _build_buying_entry(component_index),
        _build_storage_entry(component_index),
        _build_hybrids_entry(component_index),
        _build_resupply_entry(terms_by_player_count),
    ]


def _build_buying_entry(component_index: ComponentIndex) -> GuideEntry:
    rows: list[list[Content]] = [
        [
            tables.format_fuel_label(name),
            f"{prices[0]}\N{EN DASH}{prices[-1]}",
            phrases.format_money(prices[-market.start]) if market.start else _("Sold out."),
            str(market.total),
        ]
        for name, market, prices in zip(
            RESOURCES, component_index.markets, component_index.prices, strict=True
        )
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "In reverse [order](order), each player buys as many tokens as they like and can "
                "[store](storage). Each costs the price of its space, and the cheapest go first."
            )
        ),
        parse_markup(_("A fuel that is sold out stays so until [the resupply](resupply).")),
        Table(["", _("Prices"), _("First price"), _("Tokens in the game")], rows),
    ]
    synonyms = _("resources, fuel market, price, coal, oil, garbage, uranium, sold out")
    return GuideEntry(
        "fuel", "coal", _("Buying fuel"), synonyms, body, [figures.create_icon_figure(RESOURCES)]
    )


def _build_storage_entry(component_index: ComponentIndex) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "A plant stores the fuel for two runs, and only of a kind that it burns. You "
                "cannot buy fuel that has no room. What you do not burn keeps for later rounds."
            )
        ),
        parse_markup(
            _(
                "Fuel moves freely among your plants, and the table arranges it for you. It is "
                "never sold or thrown away, except when you [scrap](scrapping) a plant."
            )
        ),
    ]
    plants = illustrations.list_lowest_plants(component_index, "coal", "garbage", "none")
    figure = illustrations.build_stored_fuel_figure(plants, 2, _("These plants are full."))
    synonyms = _("store, hold, room, stockpile, move fuel, sell fuel")
    return GuideEntry("storage", "garbage", _("Storage"), synonyms, body, [figure])


def _build_hybrids_entry(component_index: ComponentIndex) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "A hybrid burns {coal} and {oil} in any mix, and the two share its "
                "[storage](storage). Where you have a choice, press Other fuel to change the mix."
            )
        ),
        parse_markup(
            _(
                "It burns only what it can hold. If it is full of {coal} that fits on no other "
                "plant, it cannot burn {oil} from elsewhere. Fuel may move between one plant's run "
                "and the next."
            )
        ),
    ]
    figure = illustrations.build_stored_fuel_figure(
        illustrations.list_lowest_plants(component_index, "hybrid"), 2
    )
    return GuideEntry("hybrids", "oil", _("Hybrids"), _("mix, coal or oil"), body, [figure])


def _build_resupply_entry(terms_by_player_count: TermsByPlayerCount) -> GuideEntry:
    resupply_tables = [
        build_stored_dict(terms.resupply) for terms in terms_by_player_count.values()
    ]
    rows: list[list[Content]] = [
        [
            tables.format_fuel_label(name),
            *(" / ".join(map(str, resupply_table[name])) for resupply_table in resupply_tables),
        ]
        for name in RESOURCES
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "At the end of each round, tokens from the supply fill the dearest empty spaces of "
                "[the fuel market](fuel). These are the numbers for Steps 1, 2 and 3:"
            )
        ),
        Table([_("Players"), *map(str, terms_by_player_count)], rows),
        parse_markup(
            _(
                "Burnt fuel returns to the supply, but stored fuel does not, so the supply can run "
                "short. What is missing is not made up later."
            )
        ),
    ]
    synonyms = _("refill, restock, replenish, supply, shortage")
    return GuideEntry(
        "resupply",
        "recharge",
        _("Resupply"),
        synonyms,
        body,
        [figures.create_icon_figure(RESOURCES)],
    )
