"""The rematch dialog shown after a LAN game."""

from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import Frontends
from nucleum_game.i18n import _
from nucleum_game.scenes.lan import join, lobby
from nucleum_game.ui.dialog import Dialog, DialogButton


def show_rematch_dialog(context: AppContext, frontends: Frontends) -> None:
    """Show the rematch dialog, with Host and Join buttons.

    Every peer has both, because the host role migrates as peers leave the previous table.
    """

    def open_join_scene() -> None:
        context.navigator.show_title()
        join.open_table_list(context)

    buttons = [
        DialogButton(_("Cancel")),
        DialogButton(_("Host"), lambda: lobby.host_new_game(context, frontends)),
        DialogButton(
            _("Join"), lambda: context.navigator.confirm_leave(open_join_scene), "primary"
        ),
    ]
    text = _("One of you hosts the next game, and the others join it with its new code.")
    context.scenes.show_dialog(Dialog(_("Play again"), text, buttons))
