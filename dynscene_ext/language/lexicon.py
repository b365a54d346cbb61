"""The word lists of the tasks on a table, and a text in which to look them up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from dynscene_ext.language.task_files import TaskFile
from dynscene_ext.language.vocabulary import split_phrase


class Lexicon:
    """Every `words` list of some files. A list replaces an earlier one of the same name."""

    def __init__(self, files: Iterable[TaskFile]) -> None:
        lists = {
            kind: (file.grammar, body, f"{path}: words {kind!r}")
            for file in files
            for path, document in file.documents.items()
            for kind, body in document["words"].items()
        }
        self.phrases: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
        """For each phrase, the lists that hold it, and its key in each or else the phrase."""
        for kind, (grammar, body, origin) in lists.items():
            for key, templates in body.items() if isinstance(body, dict) else [("", body)]:
                for phrase in grammar.phrases(templates, origin):
                    self.phrases[split_phrase(phrase)][kind] = key or phrase
        self.longest = max(map(len, self.phrases))

    def has(self, phrase: str, *kinds: str) -> bool:
        return not self.phrases.get(tuple(phrase.split()), {}).keys().isdisjoint(kinds)


class Text:
    """Words that are being read. It remembers how far any reading got, and what stopped it."""

    def __init__(self, words: Sequence[str], lexicon: Lexicon) -> None:
        self.words, self.lexicon = tuple(words), lexicon
        self.reached, self.cause = 0, ""
        self.nouns: set[str] = set()
        """The last word of each name that was tried."""
        self._found = [
            [
                (senses, end)
                for end in range(min(start + lexicon.longest, len(words)), start, -1)
                if (senses := lexicon.phrases.get(self.words[start:end]))
            ]
            for start in range(len(words) + 1)
        ]

    def word(self, index: int) -> str:
        return "".join(self.words[index : index + 1])

    def find(self, start: int, *kinds: str) -> list[tuple[str, int]]:
        """The meaning and the end of each such phrase at `start`, the longest first."""
        return [(s[kind], end) for s, end in self._found[start] for kind in kinds if kind in s]

    def after(self, start: int, *kinds: str) -> int:
        """The end of the longest such phrase at `start`, or `start` if there is none."""
        return next((end for _, end in self.find(start, *kinds)), start)

    def has(self, *kinds: str) -> bool:
        return any(self.find(start, *kinds) for start in range(len(self.words)))

    def spelled(self, start: int, end: int) -> str:
        return " ".join(self.words[start:end]).replace(" '", "'").replace(" ,", ",")

    def reach(self, index: int, cause: str = "") -> None:
        if index > self.reached or (index == self.reached and not self.cause):
            self.reached, self.cause = index, cause
