"""A single-line text buffer with a caret, selection and undo; no input or rendering."""

import re
import unicodedata
from collections.abc import Callable

_UNDO_LIMIT = 100
_JOINERS = "\u200c\u200d"
"""Zero-width joiners: the only invisible characters that spelling requires."""


def _sanitize_text(text: str) -> str:
    single_line = re.sub(r"[^\S ]+", " ", text)
    return "".join(
        character
        for character in single_line
        if character in _JOINERS or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )


def _is_combining_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


class TextBuffer:
    """Editable text. Callers may assign `text`. The selection spans `anchor` to `caret`."""

    def __init__(
        self, text: str, max_length: int, on_change: Callable[[str], object] | None
    ) -> None:
        self.text = text
        self.max_length = max_length
        self.caret = self.anchor = len(text)
        self._on_change = on_change
        self._undo_stack: list[tuple[str, int, int]] = []
        self._redo_stack: list[tuple[str, int, int]] = []
        self._is_typing_word = False
        """Whether the next typed character joins the current undo step."""

    @property
    def selection(self) -> tuple[int, int]:
        """The start and end index of the selection."""
        start, end = sorted(min(end, len(self.text)) for end in (self.caret, self.anchor))
        return start, end

    def move_caret(self, caret: int, extend_selection: bool = False) -> None:
        """Move the caret to the index `caret`. Clear the selection unless `extend_selection`."""
        self.caret, self._is_typing_word = max(0, min(len(self.text), caret)), False
        if not extend_selection:
            self.anchor = self.caret

    def select_range(self, start: int, end: int) -> None:
        """Select from `start` to `end`, with the caret at `end`."""
        self.move_caret(start)
        self.move_caret(end, extend_selection=True)

    def find_adjacent_boundary(self, direction: int, by_word: bool) -> int:
        """Return the character or word boundary before (-1) or after (1) the caret.

        A combining mark stays with its base character.
        """
        caret, length = min(self.caret, len(self.text)), len(self.text)
        if by_word:
            boundaries = [start if direction < 0 else end for start, end in self._list_word_spans()]
        else:
            boundaries = [
                index
                for index, character in enumerate(self.text)
                if not _is_combining_mark(character)
            ]
        if direction < 0:
            return max((boundary for boundary in boundaries if boundary < caret), default=0)
        return min((boundary for boundary in boundaries if boundary > caret), default=length)

    def _list_word_spans(self) -> list[tuple[int, int]]:
        word_mask = "".join(
            "w" if character.isalnum() or _is_combining_mark(character) else " "
            for character in self.text
        )
        return [word.span() for word in re.finditer("w+", word_mask)]

    def select_word(self, index: int) -> None:
        """Select the word at `index`, or else the character after `index`."""
        word_spans = (
            (start, end) for start, end in self._list_word_spans() if start <= index <= end
        )
        self.select_range(*next(word_spans, (index, index + 1)))

    def insert_text(self, text: str) -> None:
        """Replace the selection with `text`, sanitized and truncated to fit `max_length`.

        A change adds an undo step, unless it continues a typed word, and clears the redo stack.
        """
        start, end = self.selection
        tail = self.text[end:]
        head = unicodedata.normalize(
            "NFC", self.text[:start] + _sanitize_text(text[: 4 * self.max_length])
        )
        head = head[: max(start, self.max_length - len(tail))]
        if head + tail == self.text:
            self.move_caret(len(head))
            return
        is_letter = len(text) == 1 and not text.isspace()
        if not (is_letter and self._is_typing_word):
            self._undo_stack = [*self._undo_stack[-_UNDO_LIMIT:], self._create_snapshot()]
        self._redo_stack.clear()
        self._set_state(head + tail, len(head), len(head))
        self._is_typing_word = len(text) == 1

    def undo_edit(self, redo: bool = False) -> None:
        """Undo the last edit or, if `redo` is true, redo the last undone edit."""
        source, target = (
            (self._redo_stack, self._undo_stack) if redo else (self._undo_stack, self._redo_stack)
        )
        if source:
            target.append(self._create_snapshot())
            self._set_state(*source.pop())

    def _create_snapshot(self) -> tuple[str, int, int]:
        return self.text, self.anchor, self.caret

    def _set_state(self, text: str, anchor: int, caret: int) -> None:
        self.text = text
        self.select_range(anchor, caret)
        if self._on_change:
            self._on_change(text)
