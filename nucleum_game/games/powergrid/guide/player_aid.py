"""The one-page player aid, which is the first page of the rules guide."""

from nucleum_game.games.powergrid.guide import tables
from nucleum_game.guide.entries import Block, Columns, GuideEntry, Heading, format_aid_item
from nucleum_game.i18n import _
from rules.powergrid.position import Position

_INCOME_COLUMN_COUNT = 21


def build_entry(state: Position, in_game: bool) -> GuideEntry:
    """Return the player aid entry for `state`.

    Values that depend on the player count are included only if `in_game` is True.
    """
    columns = Columns(
        [_build_round_column(), _build_reminders_column(state), _build_steps_column(state, in_game)]
    )
    body: list[Block] = [
        columns,
        Heading(_("Income")),
        *tables.build_income_tables(state.component_index, _INCOME_COLUMN_COUNT)[:1],
    ]
    return GuideEntry("aid", "help", _("Player aid"), _("summary"), body)


def _build_round_column() -> list[Block]:
    return [
        Heading(_("Each round")),
        format_aid_item("people", _("[Order](order): most cities first, then the highest plant.")),
        format_aid_item(
            "gavel",
            _(
                "[Auction](auction), leader first. Offer a plant for its number or more, or pass "
                "for this round. Bids go clockwise. You buy one plant at most."
            ),
        ),
        format_aid_item(
            "coal",
            _(
                "[Fuel](fuel), last player first. The cheapest tokens go first, and a plant "
                "[stores](storage) two runs."
            ),
        ),
        format_aid_item(
            "house",
            _(
                "[Building](building), last player first. Pay for the house and the cheapest path "
                "from any of your cities."
            ),
        ),
        format_aid_item(
            "power",
            _(
                "[Power](power), leader first. Burn fuel, and take the [income](income) below for "
                "the cities that you power. Then [new fuel](resupply) arrives."
            ),
        ),
    ]


def _build_reminders_column(state: Position) -> list[Block]:
    return [
        Heading(_("Easy to forget")),
        format_aid_item(
            "house",
            _("A city's houses cost {first}, {second} and {third}{elektro}, in order of arrival."),
            **tables.get_house_costs(state.component_index),
        ),
        format_aid_item(
            "pylon", _("[Paths](paths) may cross full cities, and are paid for every time.")
        ),
        format_aid_item(
            "coal_plant",
            _("A [plant](plants) runs once in a round, on all its fuel or not at all."),
        ),
        format_aid_item("oil", _("A [hybrid](hybrids) burns any mix of {coal} and {oil}.")),
        format_aid_item(
            "trash", _("A plant over your limit makes you [scrap](scrapping) an older one.")
        ),
        format_aid_item(
            "gavel",
            _("A plant leaves [the market](market) once anyone has as many cities as its number."),
        ),
        format_aid_item("help", _("At the table, F1 explains whatever you point at.")),
    ]


def _build_steps_column(state: Position, in_game: bool) -> list[Block]:
    step_two_text = (
        _("[Step 2](step-2) follows the building in which someone reaches {n}{house}.")
        if in_game
        else _("[Step 2](step-2) follows the building in which someone has enough cities.")
    )
    end_text = (
        _("[The game ends](end) after the building in which someone reaches {n}{house}.")
        if in_game
        else _("[The game ends](end) after the building in which a network is large enough.")
    )
    resupply_blocks: list[Block] = (
        [Heading(_("Resupply")), tables.build_resupply_table(state.terms)] if in_game else []
    )
    return [
        Heading(_("Steps and the end")),
        format_aid_item("house", _("A city holds as many players as the number of the Step.")),
        format_aid_item("arrow_right", step_two_text, n=state.terms.step2_cities),
        format_aid_item(
            "arrow_right", _("[Step 3](step-3) comes with its card, at the bottom of the deck.")
        ),
        format_aid_item("flag", end_text, n=state.terms.end_cities),
        format_aid_item(
            "crown", _("Whoever can then power the most cities wins. Money breaks a tie.")
        ),
        *resupply_blocks,
    ]
