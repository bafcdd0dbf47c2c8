"""What a rule is, and all that it may ask of the project that it checks."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeVar

from clonelint.models.analysis import Analysis, Codec, Excerpt, Need
from clonelint.models.sides import Files
from clonelint.models.syntax.outline import LanguageName
from clonelint.models.twins.stored import Revision
from clonelint.rules.baseline import Baseline
from clonelint.rules.finding import Commit, Finding, Location, Remark

if TYPE_CHECKING:
    from clonelint.models.code.library import Library

T = TypeVar("T")


class Settings(Protocol):
    @property
    def sensitivity(self) -> str: ...

    @property
    def name_model(self) -> Path | str: ...

    @property
    def clone_model(self) -> Path: ...

    @property
    def drift(self) -> str: ...

    def ignores_name(self, owner: str, name: str) -> bool: ...


class Project(Protocol):
    """A project during one run. Paths are from its root, with "/"."""

    files: Sequence[str]  # every source file but notebooks and scripts, sorted
    named: frozenset[str]  # those to report on, with any notebooks and scripts
    explains: bool  # whether remarks are shown in full, and so are worth a look at git's history
    is_focused: bool  # whether only the named files matter, and not even counts are wanted of the rest
    cores: int  # that a rule may use
    is_whole: bool  # if not, the named files are all that is known of it

    @property
    def settings(self) -> Settings:
        """For what can't differ from file to file."""

    def settings_of(self, path: str) -> Settings:
        """Those of the nearest settings file."""

    def islands(self) -> Iterable[Sequence[str]]:
        """The files, in the groups that no pair may cross. Only the groups with a named file."""

    @property
    def baseline(self) -> Baseline: ...

    @property
    def reachable(self) -> Sequence[str]:
        """The files that a name may refer to: `files`, or its whole work tree's where a run sees one file."""

    def language_of(self, path: str) -> LanguageName: ...

    def library(self, language: LanguageName) -> "Library":
        """What that language's own library means."""

    def exists(self, path: str) -> bool:
        """Whether the project has the file, be it checked out or not."""

    def obstacle(self, path: str) -> str | None:
        """Why a file has no results."""

    def is_excluded(self, path: str) -> bool: ...

    def is_upstream(self, path: str) -> bool:
        """Whether it is in read-only code outside the project."""

    def command(self, *words: str) -> str:
        """A command line that works on this project, for the user to paste."""

    def shown(self, path: str) -> str:
        """As the user would type it."""

    def text(self, path: str) -> str:
        """Empty if the file can't be read."""

    def results(self, analysis: Analysis[T], paths: Iterable[str]) -> dict[str, T]:
        """By path. Unreadable and generated files are left out."""

    def prepare(self, paths: Sequence[str], *analyses: Analysis[Any]) -> None:
        """Have these results at hand, with one parse of each file."""

    def excerpts(self, analysis: Analysis[T], part: Callable[[T], bytes], paths: Iterable[str]) -> dict[str, Excerpt]:
        """A short part of each result, for a rule that needs one of every file. They are cached as one entry."""

    def expect_excerpts(self, analysis: Analysis[T]) -> None:
        """Have that entry read meanwhile."""

    def remembered(
        self, name: str, paths: Sequence[str], given: object, compute: Callable[[], T], codec: Codec[T]
    ) -> T:
        """`compute()`, unless the last run had the same files and the same `given`, which JSON must hold."""

    def stamp(self, model: Path | str) -> str:
        """What changes whenever the model does."""

    def history(self, analysis: Analysis[T], path: str) -> Iterable[tuple[Commit, T | None]]:
        """The latest commits that changed a file, the newest first, with the result for each one's version."""

    def result_for_text(self, analysis: Analysis[T], path: str, text: str) -> T | None:
        """For a text in the language of that path. It is cached. None if the text is past a limit."""

    def assembled(self, path: str, sources: Mapping[str, str]) -> str:
        """A text in the language of that path, put together from members' stored sources, which are by symbol."""

    def result_at(self, analysis: Analysis[T], path: str, revision: Revision) -> T | None:
        """For a file as that commit has it. None if git can't give that."""

    def revision(self, path: str) -> Revision | None:
        """The commit that the clone of a file's upstream is at."""

    def is_behind(self, path: str, revision: Revision) -> bool:
        """Whether the clone of a file's upstream has yet to reach that commit."""

    def once(self, compute: Callable[..., T], *arguments: object) -> T:
        """`compute(*arguments)`, which all who ask during this run share."""

    def is_silenced(self, finding: Finding) -> bool:
        """For a rule that joins findings: a suppression of one must not hide the others."""

    def settled_pairs(self) -> Container[Files]:
        """Those that the baseline dismisses or watches, as their files are named now."""

    def unreadable(self) -> Mapping[str, str]:
        """The causes, for the named files and folders."""

    def idle_suppressions(self) -> Iterable[tuple[Location, str]]:
        """Where each stands, and its selector: those that the rules before this one have shown to silence nothing."""


class Rule(NamedTuple):
    code: str
    name: str
    summary: str
    doc: str | None  # its module's docstring, which is its only documentation
    check: Callable[[Project], Iterable[Finding | Remark]]
    stands_on: Literal["name", "line", "file", "two files", "twin"]
    needs: Callable[[Project], Iterable[Need]] = lambda _: ()  # so that one parse of a file serves every rule
    is_major: bool = False
    # For a rule that judges code as it stands, and no change to it: whether this run shows all that it would ever
    # report on the named files. Only then can a suppression of it be called unused.
    is_conclusive: Callable[[Project], bool] | None = None
    # For a rule about pairs, whose findings have no entries in the baseline: whether its pairs settle one.
    is_settled: Callable[[Project, Finding], bool] = lambda _project, _finding: False
    # The code of the rule that this one took some findings over from. Whatever silences or accepts a finding of either
    # covers the other.
    branch_of: str | None = None
    # Makes one finding of those that repeat each other. Each is silenced and accepted alone, so this comes last.
    joined: Callable[[Project, list[Finding]], list[Finding]] = lambda _project, findings: findings

    @property
    def is_about_pairs(self) -> bool:
        return self.stands_on in ("two files", "twin")

    def explanation(self) -> str:
        return (self.doc or self.summary).strip()
