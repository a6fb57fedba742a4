"""The game-independent rules guide. Each game's `guide` package provides the entries."""

from functools import partial
from typing import Any, Protocol

from nucleum_game.context import AppContext
from nucleum_game.guide.entries import Guide
from nucleum_game.guide.scene import GuideScene
from nucleum_game.ui.hotspots import Action, ElementKey


class GuideProvider(Protocol):
    """The interface of a game's `guide` module."""

    def build_guide(self, state: Any | None) -> Guide:
        """Return the guide for `state`, or for the standard component set if it is None."""

    def find_topic(self, state: Any, key: ElementKey) -> str | None:
        """Return the topic for the table hotspot `key`, or None if it is not a game element."""


def open_guide(
    context: AppContext, provider: GuideProvider, state: object = None, topic: str | None = None
) -> None:
    """Push the guide for `state`, opened at `topic`, or at its first page if `topic` is None."""
    context.scenes.push_scene(GuideScene(context, provider.build_guide(state), topic))


def get_help_action(
    context: AppContext, provider: GuideProvider, state: object, key: ElementKey
) -> Action | None:
    """Return the action that opens the entry for the hotspot `key`, or None."""
    topic = provider.find_topic(state, key)
    return partial(open_guide, context, provider, state, topic) if topic else None
