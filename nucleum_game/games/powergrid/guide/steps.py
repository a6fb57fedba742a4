"""Guide entries for Steps 2 and 3 and the end of the game."""

from collections.abc import Sequence

from nucleum_game.games.powergrid.guide import illustrations, tables
from nucleum_game.games.powergrid.guide.illustrations import (
    OPPONENT_COLOUR,
    READER_COLOUR,
    SECOND_OPPONENT_COLOUR,
)
from nucleum_game.games.powergrid.guide.tables import TermsByPlayerCount
from nucleum_game.games.powergrid.text import phrases
from nucleum_game.guide import figures
from nucleum_game.guide.entries import Block, GuideEntry, NumberedList, Table, parse_markup
from nucleum_game.i18n import _
from rules.powergrid.map_index import Link
from rules.powergrid.position import Position


def build_entries(
    state: Position, terms_by_player_count: TermsByPlayerCount, path: Sequence[Link]
) -> list[GuideEntry]:
    return [
        _build_step_two_entry(state, terms_by_player_count, path[:1]),
        _build_step_three_entry(state, path[:1]),
        _build_end_entry(terms_by_player_count),
    ]


def _build_step_two_entry(
    state: Position, terms_by_player_count: TermsByPlayerCount, path: Sequence[Link]
) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "The game begins in Step 1, with one player to a city. Step 2 begins once everyone "
                "has finished [building](building) and someone has enough cities."
            )
        ),
        tables.build_player_count_table(
            terms_by_player_count, (_("Cities for Step 2"), lambda terms: terms.step2_cities)
        ),
        parse_markup(
            _(
                "The lowest plant in [the market](market) is replaced, once. This round's "
                "[resupply](resupply) is already that of Step 2. From the next round on, a city "
                "takes a second player, for {n}{elektro}."
            ),
            n=state.component_index.tables.house_cost[1],
        ),
    ]
    figure = illustrations.build_path_figure(
        state.map,
        path,
        [[OPPONENT_COLOUR, READER_COLOUR], [OPPONENT_COLOUR]],
        phrases.format_step_changes(2),
        2,
    )
    return GuideEntry(
        "step-2", "arrow_right", _("Step 2"), _("Step 1, second house"), body, [figure]
    )


def _build_step_three_entry(state: Position, path: Sequence[Link]) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "When the Step 3 card is drawn, the plants that went under it are shuffled into a "
                "new deck. The card and the lowest plant leave [the market](market) and are not "
                "replaced. In an auction phase, they stay until it ends."
            )
        ),
        Table(
            [_("Drawn during"), _("Step 3 begins")],
            [
                [_("Auction"), _("With the fuel phase, so this round allows third houses.")],
                [_("Building"), _("With the power phase, so in time for the resupply.")],
                [_("Power"), _("With the next round, after the old Step's resupply.")],
            ],
        ),
        parse_markup(
            _(
                "In Step 3, every plant in the market is for sale, and a city takes a third "
                "player, for {n}{elektro}. If the card comes in Step 1, there is no "
                "[Step 2](step-2), unless someone has enough cities for it in that same building "
                "phase. Then its plant is replaced first."
            ),
            n=state.component_index.tables.house_cost[2],
        ),
    ]
    houses = [
        [OPPONENT_COLOUR, SECOND_OPPONENT_COLOUR, READER_COLOUR],
        [OPPONENT_COLOUR, SECOND_OPPONENT_COLOUR],
    ]
    figure = illustrations.build_path_figure(
        state.map, path, houses, phrases.format_step_changes(3), 3
    )
    return GuideEntry("step-3", "arrow_right", _("Step 3"), _("third house"), body, [figure])


def _build_end_entry(terms_by_player_count: TermsByPlayerCount) -> GuideEntry:
    ranking = [
        parse_markup(_("How many of their cities they can [power](power) with the fuel in hand.")),
        parse_markup(_("Their money.")),
        parse_markup(_("How many cities they have. Players who are still tied win together.")),
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "The game ends, in any Step, once everyone has finished [building](building) and "
                "someone has enough cities. There is no last income."
            )
        ),
        tables.build_player_count_table(
            terms_by_player_count, (_("Cities for the end"), lambda terms: terms.end_cities)
        ),
        parse_markup(_("Whoever ended the game need not win it. Players are ranked by:")),
        NumberedList(ranking),
    ]
    figure = figures.create_icon_figure(["flag", "power", "crown"])
    synonyms = _("game end, winner, win, score, tie, last round, game over")
    return GuideEntry("end", "flag", _("The end"), synonyms, body, [figure])
