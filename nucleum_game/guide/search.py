"""Full-text search of the guide's entries."""

import re
from collections import Counter
from collections.abc import Iterable
from math import log

from nucleum_game.guide.entries import GuideEntry, iter_searchable_text
from rules.text import fold_text

_TITLE_WEIGHT, _SYNONYM_WEIGHT, _BODY_WEIGHT = 10, 7, 1
_MIN_STEM_LENGTH, _MAX_SUFFIX_LENGTH = 4, 2
_NAME_MATCH_WEIGHT = 20
"""The weight of a query that equals a synonym or is a prefix of the title."""


def tokenize_text(text: str) -> list[str]:
    """Return the words of `text`, case-folded and with accents removed."""
    return re.findall(r"[^\W_]+", fold_text(text))


def _compute_similarity(term: str, word: str) -> float:
    """Return 1 if `word` equals `term`, 0.8 if it starts with `term`, 0.6 if it starts with the
    stem of `term`, and otherwise 0.
    """
    if word.startswith(term):
        return 1 if word == term else 0.8
    return 0.6 * word.startswith(term[: max(_MIN_STEM_LENGTH, len(term) - _MAX_SUFFIX_LENGTH)])


class _IndexedEntry:
    def __init__(self, entry: GuideEntry) -> None:
        self.entry = entry
        self._title = " ".join(tokenize_text(entry.title))
        self._synonyms = [" ".join(tokenize_text(name)) for name in entry.synonyms.split(",")]
        counts = Counter(tokenize_text(" ".join(iter_searchable_text(entry))))
        self._weights = {
            word: _BODY_WEIGHT * (1 + log(count) / 2) for word, count in counts.items()
        }
        self._weights |= dict.fromkeys(tokenize_text(entry.synonyms), _SYNONYM_WEIGHT)
        self._weights |= dict.fromkeys(tokenize_text(entry.title), _TITLE_WEIGHT)

    def score_term(self, term: str) -> float:
        return max(
            (
                _compute_similarity(term, word) * word_weight
                for word, word_weight in self._weights.items()
            ),
            default=0,
        )

    def score_name_match(self, query: str) -> float:
        if self._title.startswith(query):
            return _NAME_MATCH_WEIGHT * (0.5 + len(query) / len(self._title))
        return _NAME_MATCH_WEIGHT * (query in self._synonyms)


class SearchIndex:
    """A weighted word index of the titles, synonyms and bodies of guide entries."""

    def __init__(self, entries: Iterable[GuideEntry]) -> None:
        self._indexed_entries = [_IndexedEntry(entry) for entry in entries]

    def search_entries(self, query: str) -> list[GuideEntry]:
        """Return the entries that match any term of `query`, by descending relevance.

        Rare terms have a higher weight.
        """
        query_terms = tokenize_text(query)
        if not query_terms:
            return []
        scores = [
            indexed_entry.score_name_match(" ".join(query_terms))
            for indexed_entry in self._indexed_entries
        ]
        match_counts = [0] * len(self._indexed_entries)
        for word in query_terms:
            weights = [indexed_entry.score_term(word) for indexed_entry in self._indexed_entries]
            inverse_frequency = log(1 + len(weights) / max(1, sum(map(bool, weights))))
            for index, weight in enumerate(weights):
                scores[index] += weight * inverse_frequency
                match_counts[index] += bool(weight)
        matching_indices = [index for index, count in enumerate(match_counts) if count]
        matching_indices.sort(key=lambda index: -scores[index] * match_counts[index])
        return [self._indexed_entries[index].entry for index in matching_indices]
