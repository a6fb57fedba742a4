"""The guide's numeric tables."""

from collections.abc import Callable, Mapping

from nucleum_game.games.powergrid.text import phrases
from nucleum_game.guide.entries import Table
from nucleum_game.i18n import _
from nucleum_game.ui.rich_text import format_rich_text
from nucleum_game.ui.text import Content, Icon
from rules.powergrid.component_index import ComponentIndex
from rules.powergrid.components import Terms
from rules.schema import build_stored_dict

type TermsByPlayerCount = Mapping[int, Terms]
"""The terms for the current game's player count, or for all counts outside a game."""


def build_player_count_table(
    terms_by_player_count: TermsByPlayerCount, *rows: tuple[Content, Callable[[Terms], object]]
) -> Table:
    """Return a table with a column per player count. `rows` are (label, getter) pairs."""
    return Table(
        [_("Players"), *map(str, terms_by_player_count)],
        [
            [label, *(str(get_value(terms)) for terms in terms_by_player_count.values())]
            for label, get_value in rows
        ],
    )


def format_fuel_label(name: str) -> Content:
    return [Icon(name), " ", phrases.format_fuel_name(name)]


def build_resupply_table(terms: Terms) -> Table:
    header: list[Content] = ["", *(format_rich_text(_("Step {n}"), n=step) for step in (1, 2, 3))]
    amounts_by_fuel = build_stored_dict(terms.resupply)
    return Table(
        header, [[format_fuel_label(name), *map(str, row)] for name, row in amounts_by_fuel.items()]
    )


def build_income_tables(component_index: ComponentIndex, column_count: int) -> list[Table]:
    """Return the income by city count, split into tables of `column_count` values."""
    payments = list(enumerate(component_index.tables.payment))
    return [
        Table(
            [[phrases.POWERED_ICON], *(str(city_count) for city_count, _payment in chunk)],
            [[[Icon("elektro")], *(str(payment) for _city_count, payment in chunk)]],
        )
        for chunk in (
            payments[start : start + column_count]
            for start in range(0, len(payments), column_count)
        )
    ]


def get_house_costs(component_index: ComponentIndex) -> dict[str, int]:
    return dict(zip(("first", "second", "third"), component_index.tables.house_cost, strict=True))
