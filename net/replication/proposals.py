"""Host-side validation of proposals, and generation of random draws."""

from net.protocol import limits
from net.protocol.messages import HUMAN, Proposal, Rejection
from net.replication.peer_state import PeerState
from net.replication.replicated_log import ReplicatedLog
from rules import CHANCE, BadData, Dealer, IllegalMove


def apply_proposal(
    peer_state: PeerState, log: ReplicatedLog, public_key: str, proposal: Proposal
) -> Rejection | None:
    """Append the `proposal` from `public_key` to `log` and restart the move clock.

    Return a `Rejection` instead if it is stale, unauthorized, illegal or over the undo limit.
    """
    game_log, seating = log.game_log, log.seating
    if (proposal.action_count, proposal.digest) != (log.action_count, log.digest):
        return Rejection("late")
    seat = (
        game_log.state.decider if proposal.moves or not game_log.steps else game_log.steps[-1].seat
    )
    if seating is None or seat < 0 or seating.get_controller(seat) != public_key:
        return Rejection("not_yours")
    duration_ms = max(0, round(1000 * (peer_state.now - peer_state.last_move_at)))
    try:
        if proposal.moves:
            moves = list(map(game_log.game.decode_move, proposal.moves))
            log.append_moves(moves, seating.assignments[seat].active_kind == HUMAN, duration_ms)
        elif len(log.entries) < limits.MAX_ENTRIES_FOR_UNDO:
            log.append_undo(duration_ms)
        else:
            return Rejection("too_long")
    except BadData, IllegalMove:
        return Rejection("illegal")
    peer_state.restart_move_clock()
    return None


def append_pending_draws(peer_state: PeerState, log: ReplicatedLog) -> None:
    """Append all pending draws to `log`, each from a fresh random seed so that it cannot be
    predicted.
    """
    while log.game_log.state.decider == CHANCE:
        dealer = Dealer(peer_state.rng.getrandbits(128))
        log.append_moves([dealer.draw(log.game_log.state)], undoable=False)
