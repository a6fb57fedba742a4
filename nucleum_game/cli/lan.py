"""The `host`, `join` and `tables` commands."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from typing import Final

from net import LobbyState, PeerSnapshot, PlayerRequest, ProbeResult, SeatRequest
from nucleum_game.cli.errors import CommandError
from nucleum_game.cli.result import GameResult
from nucleum_game.frontend.setup import GameOptionsForm
from nucleum_game.i18n import _
from nucleum_game.match.lan import errors, session_factory
from nucleum_game.match.lan.discovery import TableBrowser, start_address_probe
from nucleum_game.match.lan.errors import LanError
from nucleum_game.match.lan.match import LanMatch
from nucleum_game.match.lan.session import Session
from nucleum_game.match.lan.session_factory import ListenAddress
from nucleum_game.seats import HUMAN, Seat
from nucleum_game.storage import settings
from rules.schema import build_stored_dict
lazy from nucleum_game.app.frontends import FRONTENDS
lazy from nucleum_game.app.main_loop import run_application
lazy from nucleum_game.context import AppContext
lazy from nucleum_game.scenes.lan.lobby import open_lobby

_DISCOVERY_WINDOW: Final = 1.5
"""Seconds within which every table on the LAN is expected to respond."""
_JOIN_TIMEOUT: Final = 4.0
"""Seconds for which `join` retries, since the host may still be starting."""
_HOST_LINGER_TIMEOUT: Final = 5.0
"""Seconds for which a host stays after the game, so absent players can get the result."""


def run_lan_command(args: Namespace) -> None:
    """Run the `host`, `join` or `tables` command in `args`."""
    listen_address = ListenAddress(args.interface, getattr(args, "port", None))
    try:
        if args.command == "tables":
            _print_tables(listen_address, args.json)
            return
        name = args.name or ("" if args.headless else settings.load_settings()[0].name)
        session = (
            _create_host_session(args, name, listen_address)
            if args.command == "host"
            else _create_guest_session(args, name, listen_address)
        )
    except LanError as error:
        raise CommandError(str(error)) from error
    session.think_seconds = args.think
    with closing(session):
        if args.headless:
            _play_headless_game(session, args.json)
            return
        if args.command == "join":
            _wait_until(session, lambda snapshot: snapshot.lobby_state is not None)

        def show_lobby(context: AppContext) -> None:
            options_form = None
            if args.command == "host" and not args.file:
                options_form = GameOptionsForm(
                    FRONTENDS[args.game].setup,
                    context.settings.current,
                    args.components,
                    args.options,
                )
            open_lobby(context, FRONTENDS, session, options_form)

        run_application(None, show_lobby)
        if args.json and session.saved_game and session.saved_game.game_log.state.is_over:
            print(GameResult.from_saved_game(session.saved_game).to_json())


def _create_host_session(args: Namespace, name: str, listen_address: ListenAddress) -> Session:
    kinds = [seat.kind for seat in args.seats or ()]
    if args.file:
        return session_factory.host_saved_game(
            args.file, kinds, name, args.code or "", listen_address
        )
    first_human_index = kinds.index(HUMAN) if HUMAN in kinds else None
    seats = [
        Seat(name * (index == first_human_index), seat.colour, seat.kind)
        for index, seat in enumerate(args.seats)
    ]
    return session_factory.host_new_game(
        args.game, seats, args.options, name, args.code or "", listen_address, args.component_set
    )


def _create_guest_session(args: Namespace, name: str, listen_address: ListenAddress) -> Session:
    probe_result = (
        _probe_address_with_retry(args.address, listen_address)
        if args.address
        else _find_single_table(listen_address)
    )
    is_spectator = args.headless and not args.bot
    players = () if is_spectator else (PlayerRequest(name, kind=args.bot or HUMAN),)
    return session_factory.join_table(
        probe_result, args.code, SeatRequest(name, players, is_ready=bool(args.bot)), listen_address
    )


def _probe_address_with_retry(address: str, listen_address: ListenAddress) -> ProbeResult:
    deadline = time.monotonic() + _JOIN_TIMEOUT
    while not (
        probe_result := start_address_probe(
            address, listen_address.effective_interface
        ).future.result()
    ):
        if time.monotonic() > deadline:
            raise LanError(errors.format_no_response(address.strip()))
        time.sleep(0.2)
    return probe_result


def _discover_tables(listen_address: ListenAddress, timeout: float) -> list[ProbeResult]:
    with closing(TableBrowser(listen_address.effective_interface)) as browser:
        deadline = time.monotonic() + timeout
        time.sleep(_DISCOVERY_WINDOW)
        while not browser.tables and time.monotonic() < deadline:
            time.sleep(0.1)
        return browser.tables


def _find_single_table(listen_address: ListenAddress) -> ProbeResult:
    tables = _discover_tables(listen_address, _JOIN_TIMEOUT)
    if not tables:
        raise LanError(_format_no_tables_message())
    if len(tables) > 1:
        descriptions = "; ".join(map(_format_table, tables))
        raise LanError(f"There are several tables. Give the address of one: {descriptions}")
    return tables[0]


def _format_no_tables_message() -> str:
    return " ".join([_("No table was found."), *map(_, errors.TROUBLESHOOTING_TIPS)])


def _format_table(probe_result: ProbeResult) -> str:
    table_info = probe_result.table_info
    host_name, status = errors.format_host_name(table_info), errors.format_table_status(table_info)
    details = f"{host_name}, {table_info.game}, {table_info.seats} seats, {status}"
    return f"{probe_result.address} ({details})"


def _print_tables(listen_address: ListenAddress, as_json: bool) -> None:
    tables = _discover_tables(listen_address, 0)
    for probe_result in tables:
        if as_json:
            fields = {
                "address": str(probe_result.address),
                **build_stored_dict(probe_result.table_info),
            }
            del fields["hosting"]
            # ASCII, for any stdout encoding
            print(json.dumps(fields, separators=(",", ":")))
        else:
            mismatch_note = errors.describe_version_mismatch(probe_result.table_info)
            print(*filter(None, (_format_table(probe_result), mismatch_note)))
    if not tables and not as_json:
        print(_format_no_tables_message())


def _wait_until(
    session: Session, predicate: Callable[[PeerSnapshot], bool], poll_interval: float = 0.1
) -> None:
    """Evaluate `predicate` on each change, or every `poll_interval` seconds, until true.

    Raises `CommandError` if the session closes first.
    """
    while True:
        session.changed.clear()
        session.poll_chat()
        if predicate(snapshot := session.snapshot):
            return
        if snapshot.close_reason:
            raise CommandError(errors.format_close_reason(snapshot))
        session.changed.wait(poll_interval)


class _StatusReporter:
    """A reporter that prints one line whenever the session's status changes."""

    def __init__(self, as_json: bool) -> None:
        self._stream = sys.stderr if as_json else sys.stdout
        self._last_line = ""

    def print_line(self, line: str) -> None:
        print(line, file=self._stream, flush=True)

    def report_status(self, snapshot: PeerSnapshot) -> None:
        line = self._last_line
        if snapshot.role == "host" and snapshot.lobby_state:
            line = f"Hosting at {snapshot.addresses[0]} with the code {snapshot.lobby_state.code}."
        elif snapshot.role == "guest" and snapshot.lobby_state:
            seats = snapshot.lobby_state.seating.list_owned_seats(snapshot.public_key)
            line = f"Joined in seat {', '.join(map(str, seats))}." if seats else "Watching."
        elif self._last_line and not snapshot.close_reason:
            line = "Looking for the host."
        if line != self._last_line:
            self._last_line = line
            self.print_line(line)


def _play_headless_game(session: Session, as_json: bool) -> None:
    reporter = _StatusReporter(as_json)
    started_lobby_state: LobbyState | None = None
    snapshot = session.snapshot
    assignments = (
        snapshot.lobby_state.seating.assignments
        if snapshot.lobby_state and snapshot.role == "host"
        else ()
    )
    if any(
        assignment.kind == HUMAN and assignment.owner == snapshot.public_key
        for assignment in assignments
    ):
        raise CommandError("a person has a seat at this laptop: say with --seats who plays it")

    def start_when_full(snapshot: PeerSnapshot) -> bool:
        """Report status and, as host, start the game if no seat is unfilled.

        Return whether `snapshot.is_live` or the session has rolled back.
        """
        nonlocal started_lobby_state
        reporter.report_status(snapshot)
        lobby_state = snapshot.lobby_state
        if (
            snapshot.role == "host"
            and lobby_state
            and lobby_state is not started_lobby_state
            and not lobby_state.unfilled_seat_count
        ):
            started_lobby_state = lobby_state
            session_factory.start_game(session)
        return snapshot.is_live or session.rollback_count > 0  # a short game may already be over

    def update_match(snapshot: PeerSnapshot) -> bool:
        """Return True if `snapshot.is_over`; otherwise report status, run local bots, print errors
        and return False.
        """
        if snapshot.is_over:
            return True
        reporter.report_status(snapshot)
        match.update(bots_may_move=True)
        match.drain_updates()
        for error_message in match.drain_error_messages():
            reporter.print_line(error_message)
        return False

    def is_result_delivered(snapshot: PeerSnapshot) -> bool:
        lobby_state = snapshot.lobby_state
        if snapshot.role != "host" or lobby_state is None or time.monotonic() > deadline:
            return True
        absent_keys.difference_update([key for key in absent_keys if lobby_state.is_connected(key)])
        return not absent_keys

    _wait_until(session, start_when_full)
    with LanMatch(session) as match:
        _wait_until(session, update_match, poll_interval=0.002)
        absent_keys = {
            assignment.owner for assignment in match.seating.assignments if assignment.owner
        }
        assert session.saved_game
        result = GameResult.from_saved_game(session.saved_game)
        print(
            result.to_json() if as_json else result.format_text(match.seats, match.game.NAME),
            flush=True,
        )
        deadline = time.monotonic() + _HOST_LINGER_TIMEOUT
        _wait_until(session, is_result_delivered)
