"""The decision card beside the player board: the current options and their effects."""

from functools import partial

from msgspec.structs import replace
from pygame import FRect

from nucleum_game.games.nucleum import interactions, tooltips
from nucleum_game.games.nucleum.interactions import QuotedInteraction
from nucleum_game.games.nucleum.panels.card_layout import CardOption, DecisionCard
from nucleum_game.games.nucleum.panels.selection_card import draw_selected_piece, draw_selected_tile
from nucleum_game.games.nucleum.text import descriptions, phrases, uranium
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.rich_text import RichText, format_rich_text, format_signed
from nucleum_game.ui.text import Content, Icon, Span
from nucleum_game.ui.theme import (
    BRASS,
    WARNING,
)
from rules.nucleum import moves, recharge, tasks
from rules.nucleum.advice import railways, side_board
from rules.nucleum.component_index import DIRECTIVE, TRACKS
from rules.nucleum.components import Reward


def needs_tall_card(view: NucleumViewModel) -> bool:
    """Return whether the decision card extends into the hand's area.

    It does for a task other than `Turn`, a selected piece or a pending choice, unless a tile is
    selected or another seat's board is displayed.
    """
    if view.is_inspecting_other_board or view.selection.tile:
        return False
    has_options = view.task is not None and not isinstance(view.task, tasks.Turn)
    return has_options or bool(view.selection.piece or view.pending_choice)


def draw_decision_card(canvas: Canvas, view: NucleumViewModel, area: FRect) -> None:
    card, selection, task = DecisionCard(canvas, view, area), view.selection, view.task
    if view.is_inspecting_other_board:
        card.draw_main_button(
            ("back",), _("Back"), QuotedInteraction(partial(view.set_selection, None))
        )
        card.draw_lines(
            format_rich_text(
                _("You are looking at the board of {who}."),
                who=view.format_seat_name(view.displayed_seat),
            )
        )
    elif view.pending_choice:
        _draw_choice_controls(card, view)
    elif selection.tile:
        draw_selected_tile(card, view, selection.tile)
    elif selection.piece:
        draw_selected_piece(card, view, selection.piece)
    elif task:
        _draw_task(card, view, task)
    elif view.is_over:
        card.draw_title(_("The game is over"))
        card.draw_lines(_("Point at a player's card for their score in detail."))
    elif not view.is_local_seat(view.viewer_seat):
        card.draw_title(_("Watching"))
        card.draw_lines(
            format_rich_text(_("{who} is to move."), who=view.format_seat_name(view.active_seat))
        )
    else:
        card.draw_title(_("While you wait"))
        card.draw_lines(
            tooltips.format_muted(_("Click your tiles or pieces to try them. Nothing is played."))
        )


def _draw_choice_controls(card: DecisionCard, view: NucleumViewModel) -> None:
    """Draw the cards/map toggle and prompt of a pending choice, plus the VP option of a technology
    reward.
    """
    label = _("Show the map") if view.open_choice else _("Show the cards")
    interaction = QuotedInteraction(view.toggle_choice_cards)
    card.draw_main_button(
        ("choice_cards",),
        label,
        interaction,
        not view.open_choice,
        is_choice=view.is_local_decision,
    )
    if isinstance(task := view.task, tasks.PickTechnology):
        card.draw_title(_("Level {n} reward").format(n=task.level))
        card.draw_lines(_("Unlock a technology of this level or lower."), is_centred=False)
        vp_label = format_rich_text(_("{n}{vp} instead"), n=task.level)
        vp_interaction = interactions.create_move_interaction(view, moves.TAKE_VP)
        card.draw_options([CardOption(("take_vp",), vp_label, vp_interaction)], focus_priority=-1)
    else:
        card.draw_title(_("Experiments"))
        card.draw_lines(_("Each brings its own starting tiles, turbine and technologies."))


def _draw_task(card: DecisionCard, view: NucleumViewModel, task: tasks.Task) -> None:
    component_index = view.state.component_index

    def create_option(key: ElementKey, label: Content, move: moves.Move) -> CardOption:
        return CardOption(key, label, interactions.create_move_interaction(view, move))

    match task:
        case tasks.Turn():
            quote = side_board.quote_recharge(view.state, view.viewer_seat)
            is_board_full = not railways.quote_tile_play(
                view.state, view.viewer_seat, DIRECTIVE
            ).moves
            card.draw_main_button(
                ("recharge",),
                format_rich_text(_("{recharge} Recharge")),
                interactions.create_quote_interaction(view, quote),
                is_board_full or not view.player.hand,
            )
            income = recharge.compute_income(view.state, view.player)
            income_text = tooltips.format_effective_reward(view, income)
            lines = [format_rich_text(_("A Recharge now pays {gain}."), gain=income_text)]
            if len(quote.moves) > 1:
                vp = format_signed(component_index.boards.milestones.zero_space.end_vp)
                text = _("Its milestone marker would score {n} VP.").format(n=vp)
                lines.append([Span(text, WARNING)])
            card.draw_lines(*lines)
        case tasks.Actions():
            _draw_actions(card, view, task)
        case tasks.PickMine(cubes=cube_count):
            _draw_uranium_destinations(card, view, cube_count)
        case tasks.PickTrack(steps=step_count):
            card.draw_title(phrases.format_amount("any_income", step_count))
            labels: dict[str, RichText] = {
                track: [Icon(track), " ", descriptions.get_action_name(track)] for track in TRACKS
            }
            card.draw_options(
                [
                    create_option(("income", track), labels[track], moves.AdvanceIncome(track))
                    for track in TRACKS
                ]
            )
        case tasks.PickSubsidy():
            card.draw_title(_("Subsidy"))
            thaler = component_index.boards.subsidize.thaler
            workers = component_index.boards.subsidize.workers
            card.draw_options(
                [
                    create_option(
                        ("take", "thaler"),
                        phrases.format_rewards(Reward(thaler=thaler)),
                        moves.TAKE_THALER,
                    ),
                    create_option(
                        ("take", "worker"),
                        phrases.format_rewards(Reward(workers=workers)),
                        moves.TAKE_WORKER,
                    ),
                ]
            )
        case tasks.PickSlotReward(other_than=excluded_slot):
            card.draw_title(_("A second reward"))
            rewards = enumerate(component_index.boards.player_board.contract_slots)
            card.draw_options(
                [
                    create_option(
                        ("reward", slot), phrases.format_rewards(reward), moves.TakeSlotReward(slot)
                    )
                    for slot, reward in rewards
                    if slot != excluded_slot
                ]
            )
        case tasks.PickFreeTile(or_workers=workers):
            card.draw_title(_("A free tile"))
            card.draw_lines(_("Click any tile in the market."), is_centred=False)
            if workers:
                label = format_rich_text(
                    _("{gain} instead"), gain=phrases.format_rewards(Reward(workers=workers))
                )
                card.draw_options([create_option(("take", "worker"), label, moves.TAKE_WORKER)])
        case tasks.PickNucleumPlant():
            card.draw_title(_("Place the Nucleum"))
            bonuses = component_index.boards.nucleum_bonus.plants
            nucleum_moves = [
                move for move in view.state.legal_moves() if isinstance(move, moves.PlaceNucleum)
            ]
            card.draw_options(
                [
                    create_option(
                        ("nucleum", move.city),
                        [
                            move.city,
                            "  +",
                            *tooltips.format_effective_reward(view, bonuses[move.city]),
                        ],
                        move,
                    )
                    for move in nucleum_moves
                ]
            )
        case tasks.PickMilestone() | tasks.PickLastMilestone():
            _draw_milestone_preview(card, view)
        case tasks.BuyTile():
            card.draw_title(_("Develop"))
            card.draw_lines(
                _("Each coin in the market shows what you would pay in all, after any discount.")
            )
        case _:
            card.draw_title(_("Your move"))
            card.draw_lines(tooltips.format_muted(_("What you can use is lit.")))


def _create_action_option(view: NucleumViewModel, use: moves.Use) -> CardOption:
    """Return the `CardOption` for `use`, with a sub-option per reward if `use` is a reward choice.

    Each sub-option submits both the action and the choice.
    """
    component_index = view.state.component_index
    interaction = interactions.get_action_interaction(view, use)
    label = descriptions.format_use(component_index, use)
    help_text = descriptions.get_action_help(use.action)
    if not (interaction.highlighted and interaction.quote):
        return CardOption(("use", use), label, interaction, help_text)
    follow_ups: list[tuple[moves.Move, RichText, Content]] = []
    if use.action == "thaler_or_worker":
        amounts = component_index.boards.subsidize
        label = [descriptions.get_action_name(use.action)]
        follow_ups = [
            (move, phrases.format_rewards_short(reward), phrases.format_rewards(reward))
            for move, reward in (
                (moves.TAKE_THALER, Reward(thaler=amounts.thaler)),
                (moves.TAKE_WORKER, Reward(workers=amounts.workers)),
            )
        ]
    elif use.action in ("any_income", "paid_income"):
        price = interaction.quote.thaler
        label = format_rich_text(_("Buy for {n}{thaler}"), n=price) if price else [_("Income")]
        follow_ups = [
            (moves.AdvanceIncome(track), [Icon(track)], descriptions.get_action_help(track))
            for track in TRACKS
        ]
    quote = interaction.quote
    sub_options = [
        CardOption(
            ("use", use, move),
            short_text,
            interactions.create_quote_interaction(view, replace(quote, moves=(*quote.moves, move))),
            follow_up_help,
        )
        for move, short_text, follow_up_help in follow_ups
    ]
    return CardOption(("use", use), label, interaction, help_text, sub_options)


def _draw_actions(card: DecisionCard, view: NucleumViewModel, task: tasks.Actions) -> None:
    state = view.state
    fulfil_moves = [move for move in state.legal_moves() if isinstance(move, moves.Fulfil)]
    if task.offers:
        is_directive = any(use.source == DIRECTIVE for use in task.offers)
        card.draw_title(_("One action") if is_directive else _("Your actions"))
        card.draw_options([_create_action_option(view, use) for use in task.offers])
        card.draw_lines(
            format_rich_text(_("{contract} You can fulfil a contract: click it."))
            if fulfil_moves
            else tooltips.format_muted(_("Green is usable; orange needs a conversion."))
        )
    elif fulfil_moves:
        card.draw_title(_("Fulfil a contract"))
        card.draw_options([_create_fulfil_option(view, move) for move in fulfil_moves])
    else:
        card.draw_title(_("Nothing left to do"))
        card.draw_lines(
            tooltips.format_muted(
                _("You may still convert resources.")
                if view.match.undo_block_reason
                else _("You may still convert resources or undo.")
            )
        )


def _create_fulfil_option(view: NucleumViewModel, move: moves.Fulfil) -> CardOption:
    contract = view.state.component_index.contract[move.contract]
    return CardOption(
        ("fulfil", move.contract),
        [Icon("contract"), " ", phrases.format_contract_name_short(contract)],
        interactions.create_move_interaction(view, move),
        format_rich_text(_("Gain {gain}"), gain=phrases.format_rewards(contract.reward)),
    )


def _draw_uranium_destinations(card: DecisionCard, view: NucleumViewModel, cube_count: int) -> None:
    destinations = interactions.get_uranium_destinations(view)
    source_text = view.get_cached_value(
        ("source",), partial(uranium.find_source_title, view.match, view.state)
    )
    title = format_rich_text(_("{source}: {n}{uranium}"), source=source_text or "", n=cube_count)
    card.draw_title(
        title if source_text else format_rich_text(_("Store {n}{uranium}"), n=cube_count)
    )
    card.draw_main_button(
        ("store", "confirm"),
        _("Confirm"),
        QuotedInteraction(partial(interactions.submit_uranium_destinations, view)),
    )
    mine_rows: list[tuple[int | None, str, str]] = [
        (row, site.city.name, "uranium") for row, site in enumerate(view.player.mines) if site
    ]
    options = []
    for row, name, icon in [*mine_rows, (None, _("As workers"), "worker")]:
        label: RichText = [name]
        if row in destinations:
            label += [Span(f"  +{destinations.count(row)}", BRASS), Icon(icon)]
        interaction = interactions.get_store_interaction(view, row)
        label = [
            Icon(
                "plus" if interaction.highlighted else "check" if row in destinations else "minus"
            ),
            " ",
            *label,
        ]
        displayed_interaction = (
            interaction
            if interaction != interactions.NO_INTERACTION
            else QuotedInteraction(selected=True)
        )
        options.append(
            CardOption(
                ("store", row), label, displayed_interaction, _("Click to send one more here.")
            )
        )
    card.draw_options(options)


def _draw_milestone_preview(card: DecisionCard, view: NucleumViewModel) -> None:
    match view.context.scenes.pointer.hovered:
        case ("milestone", int(space)) if interactions.get_milestone_interaction(
            view, space
        ).highlighted:
            card.draw_title(_("Milestone {n}").format(n=space))
            card.draw_lines(*tooltips.list_marker_lines(view, space))
        case _:
            card.draw_title(_("Milestone marker"))
            template = _(
                "Click a lit space on the right, up to your {n}{achievement}. Point at one to see "
                "what it gives."
            )
            card.draw_lines(format_rich_text(template, n=view.player.achievements))
