"""Guide entries on the end conditions and final scoring."""

from typing import get_args

from nucleum_game.games.nucleum.text import phrases
from nucleum_game.guide import figures
from nucleum_game.guide.entries import Block, GuideEntry, NumberedList, Table, parse_markup
from nucleum_game.i18n import _
from nucleum_game.ui.text import Content, Icon
from rules.nucleum.component_index import ComponentIndex
from rules.nucleum.events import Condition
from rules.nucleum.position import Position


def build_entries(state: Position) -> list[GuideEntry]:
    return [_build_end_entry(state.component_index), _build_scoring_entry(state.component_index)]


def _build_end_entry(component_index: ComponentIndex) -> GuideEntry:
    end_rules, conditions = component_index.boards.ending, get_args(Condition.__value__)
    rows: list[list[Content]] = [
        [
            [Icon(phrases.get_condition_icon(condition))],
            phrases.format_condition(condition, end_rules.recharges, end_rules.vp),
        ]
        for condition in conditions
    ]
    player_counts, required_counts = zip(*sorted(end_rules.conditions.items()), strict=True)
    body: list[Block] = [
        Table([], rows),
        parse_markup(
            _(
                "Each of these conditions gives {n}{vp}, once, to whoever meets it first, even in "
                "a rival's turn or in the last round."
            ),
            n=end_rules.condition_vp,
        ),
        Table(
            [_("Players"), *map(str, player_counts)],
            [[_("Conditions needed"), *map(str, required_counts)]],
        ),
        parse_markup(
            _(
                "Once enough are met, the round is finished, everyone takes one more turn, and "
                "[final scoring](scoring) follows. [The solo game](baron-end) ends differently."
            )
        ),
    ]
    figure = figures.create_icon_figure(
        [phrases.get_condition_icon(condition) for condition in conditions]
    )
    synonyms = _("game end, endgame, trigger, last round, game over")
    return GuideEntry("end", "flag", _("End conditions"), synonyms, body, [figure])


def _build_scoring_entry(component_index: ComponentIndex) -> GuideEntry:
    scoring = component_index.boards.scoring
    steps = [
        parse_markup(
            _("Your [milestone markers](milestone-tiles), less the penalty for any on 0.")
        ),
        parse_markup(_("Your Experiment's [goal](technologies), if unlocked.")),
        parse_markup(
            _(
                "One VP for each full {u}{uranium}, {w}{worker} or {t}{thaler}. The best "
                "conversions are made for you."
            ),
            u=scoring.uranium_per_vp,
            w=scoring.workers_per_vp,
            t=scoring.thaler_per_vp,
        ),
        parse_markup(
            _("Your energized [buildings](buildings), ×{n} in [the capital](cities)."),
            n=scoring.capital_multiplier,
        ),
        parse_markup(_("Each [income](income) marker near its track's end.")),
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "First, if you have achievements, you may place one last [marker](milestones) in "
                "an unused tier. It gives no reward. Then add to your VP:"
            )
        ),
        NumberedList(steps),
        parse_markup(_("The highest total wins, and tied players win together.")),
        parse_markup(_("The forecast on a player's card is this total, were the game to end now.")),
    ]
    figure = figures.create_icon_figure(["milestone", "goal", "thaler", "bulb", "any_income"])
    synonyms = _("score, victory points, VP, winner, tie, leftovers, forecast")
    return GuideEntry("scoring", "vp", _("Final scoring"), synonyms, body, [figure])
