"""File patterns in the syntax of .gitignore."""

import re
from collections.abc import Sequence


class PathPatterns:
    """They match from `folder`, which is "" for the project's root, or like "a/b/". A bad one raises."""

    def __init__(self, patterns: Sequence[str] = (), folder: str = "") -> None:
        self._patterns, self._folder = patterns, folder
        if patterns:
            from pathspec import GitIgnoreSpec

            self._spec = GitIgnoreSpec.from_lines(map(_anchored, patterns))

    def matches(self, path: str) -> bool:
        """The path is from the project's root. A folder's ends in "/"."""
        if not self._patterns or not path.startswith(self._folder):
            return False
        return self._spec.match_file(path.removeprefix(self._folder))

    def sparing(self, folder: str) -> "PathPatterns":
        """Without the patterns that match the folder as a whole."""
        kept = [pattern for pattern in self._patterns if not PathPatterns([pattern], self._folder).matches(folder)]
        return PathPatterns(kept, self._folder)


def escaped(path: str) -> str:
    return re.sub(r"[][*?\\]", r"\\\g<0>", path)


def _anchored(pattern: str) -> str:
    """Git would match nothing with "./src", which flake8's users are used to writing."""
    return pattern[1:] if pattern.startswith("./") else pattern
