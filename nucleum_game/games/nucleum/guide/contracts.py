"""Guide entries on taking and fulfilling contracts, and the list of all contracts."""

from collections.abc import Sequence

from nucleum_game.games.nucleum.guide import actions, illustrations
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.guide.entries import Block, GuideEntry, Heading, Table, parse_markup
from nucleum_game.i18n import _
from nucleum_game.ui.rich_text import join_rich_text
from nucleum_game.ui.text import Content, Span
from nucleum_game.ui.theme import MUTED
from rules.nucleum.component_index import ComponentIndex
from rules.nucleum.components import Contract
from rules.nucleum.position import Position


def build_entries(state: Position) -> list[GuideEntry]:
    return [
        _build_contract_entry(state.component_index),
        _build_fulfil_entry(state.component_index),
        _build_purple_entry(state.component_index),
        _build_list_entry(state.component_index),
    ]


def _build_contract_entry(component_index: ComponentIndex) -> GuideEntry:
    rewards = join_rich_text(
        map(phrases.format_rewards, component_index.boards.player_board.contract_slots), "; "
    )
    body: list[Block] = [
        parse_markup(
            _(
                "Take a silver or gold contract from the offer into an empty slot of your choice, "
                "and gain that slot's reward. The slots give: {rewards}."
            ),
            rewards=rewards,
        ),
        parse_markup(
            _(
                "Only [fulfilling](fulfil) a contract frees its slot: you cannot discard one. "
                "An unfulfilled one costs nothing at the end."
            )
        ),
        parse_markup(
            _(
                "The offer refills in the same colour, or else in the other. Drawing the last "
                "contract of all meets an [end condition](end)."
            )
        ),
    ]
    decks = component_index.components.contracts
    entry_figures = [
        actions.create_action_figure(component_index, "contract"),
        illustrations.create_contracts_figure(component_index, [decks.silver[0], decks.gold[0]]),
    ]
    synonyms = _("contract, offer, silver, gold, contract slot")
    return GuideEntry("contract", "contract", _("Taking a contract"), synonyms, body, entry_figures)


def _build_fulfil_entry(component_index: ComponentIndex) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "When you [play a tile](play) on your board, you may fulfil one contract that you "
                "meet: one in your slots, even if just [taken](contract), or a "
                "[purple](purple) one. Do it before, between or after the actions."
            )
        ),
        parse_markup(
            _(
                "It takes no action, and you spend nothing that it counts. Having more than it "
                "asks is fine. Its slot is freed, and then you take [its reward](contract-list)."
            )
        ),
        parse_markup(
            _("You cannot do it in a railway turn or a Recharge, unless a technology says so.")
        ),
    ]
    figure = illustrations.create_contracts_figure(
        component_index,
        component_index.components.contracts.silver[:2],
        _("What it asks, and gives."),
    )
    synonyms = _("fulfill, complete a contract")
    return GuideEntry("fulfil", "check", _("Fulfilling a contract"), synonyms, body, [figure])


def _list_purple_decks(component_index: ComponentIndex) -> list[Sequence[Contract]]:
    decks = component_index.components.contracts
    return [decks.purple_1, decks.purple_2, decks.purple_3]


def _build_purple_entry(component_index: ComponentIndex) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "These are open to everyone and need no slot. The Contract action cannot take "
                "them. The first player to [fulfil](fulfil) one gains [its reward](contract-list), "
                "as that turn's one contract, and it is not replaced."
            )
        )
    ]
    figure = illustrations.create_contracts_figure(
        component_index, [deck[0] for deck in _list_purple_decks(component_index)]
    )
    return GuideEntry(
        "purple", "people", _("Purple contracts"), _("public, shared"), body, [figure]
    )


def _build_list_entry(component_index: ComponentIndex) -> GuideEntry:
    decks = component_index.components.contracts
    groups = [
        (_("Starting contracts"), decks.initial),
        (_("Silver contracts"), decks.silver),
        (_("Gold contracts"), decks.gold),
        (
            _("Purple contracts"),
            [contract for deck in _list_purple_decks(component_index) for contract in deck],
        ),
    ]
    body: list[Block] = [
        parse_markup(_("Buildings count whether lit or dark, unless it says energized."))
    ]
    for title, deck in groups:
        body += [
            Heading(title),
            Table([], [_build_contract_row(component_index, contract) for contract in deck]),
        ]
    return GuideEntry("contract-list", "menu", _("All contracts"), _("list"), body)


def _build_contract_row(component_index: ComponentIndex, contract: Contract) -> list[Content]:
    count_help = [Span(descriptions.get_count_help(component_index, contract.count), MUTED)]
    return [
        contract.id,
        phrases.format_contract_name(contract),
        phrases.format_rewards_short(contract.reward),
        count_help,
    ]
