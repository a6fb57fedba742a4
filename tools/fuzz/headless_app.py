"""A headless application that plays and renders the inputs that a parser accepted."""

from random import Random
from unittest import mock

from pygame import Surface

from net.replication.peer import Peer
from nucleum_game.app.application import Application
from nucleum_game.match import Match
from nucleum_game.match.lan import credentials, session
from nucleum_game.storage.files import get_data_directory
from nucleum_game.storage.saves import Autosaver, SavedGame
from nucleum_game.ui.scene import Scene
from tools.random_games import play_random_moves


class HeadlessApplication:
    """An application with a fake clock. It loads the settings on creation and must be closed."""

    def __init__(self) -> None:
        self._now = 0.0
        self.app = Application(Surface((1280, 650), 0, 32), lambda: self._now)

    def close(self) -> None:
        """Close the application and its scenes."""
        self.app.close()

    def render_frame(self) -> None:
        """Advance the clock by 0.2 seconds, update, skip animations, render one frame, and evaluate
        every tooltip.
        """
        self._now += 0.2
        self.app.update()
        self.app.scene.skip_animations()
        self.app.render_frame()
        for hotspot in self.app.input_dispatcher.hotspots:
            if callable(hotspot.tooltip):
                hotspot.tooltip()

    def render_scene(self, scene: Scene) -> None:
        """Push `scene`, render one frame, and pop it."""
        self.app.push_scene(scene)
        self.render_frame()
        self.app.pop_scene()

    def play_game(self, saved_game: SavedGame, rng: Random) -> None:
        """Play up to 200 random moves on a copy of `saved_game` and serialize it, then render
        `saved_game` while playing up to two moves with autosave.
        """
        game_copy = saved_game.copy()
        play_random_moves(game_copy, rng, 200)
        game_copy.to_bytes()
        self.app.navigator.show_match(
            match := Match(saved_game, autosaver=Autosaver(get_data_directory() / "autosave"))
        )
        for _ in range(2):
            self.render_frame()
            if match.is_local_turn:
                match.play_moves([rng.choice(match.state.legal_moves())])
        self.render_frame()

    def render_peer(self, peer: Peer) -> None:
        """Render the lobby or table of `peer`, using a session with a mocked transport."""
        credential = credentials.acquire_credential(peer.peer_state.table_id, "")
        with mock.patch.object(session, "PeerRunner"):
            lan_session = session.Session(peer, credential, mock.Mock(), None)
        if lan_session.saved_game:
            lan_session.saved_game.to_bytes()
        lan_session.chat = list(peer.peer_state.chat_history)
        self.app.navigator.open_lobby(lan_session)
        self.render_frame()
        self.render_frame()
