"""What a run of `verify` came to, in words."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from rich.console import Console
from rich.text import Text

from clonelint.compare.as_table import witness_lines
from clonelint.compare.verdicts import NAMES, Name, Verdict
from clonelint.reports.escaping import printable, printable_path
from clonelint.reports.totals import counted
from clonelint.rules.finding import Finding
from clonelint.run import Run
from clonelint.verify.calls import Twin
from clonelint.verify.findings import finding, headline
from clonelint.verify.verification import Verification

_MOST_NAMED, _MOST_HEIRS, _MOST_CAUSES = 10, 3, 6
_WORDS: dict[Name, tuple[str, str]] = {
    "differs": ("differs", "differ"),
    "edge": ("parts only at the edges", "part only at the edges"),
    "inherited": ("parts through another", "part through another"),
    "agrees": ("agrees", "agree"),
    "suspect": ("is suspect", "are suspect"),
    "unknown": ("is unknown", "are unknown"),
}
_CLASS_PATH_HELP = """\
If a library or a generated class is missing, give --classpath. Your build tool prints it:
  Maven   mvn -q compile dependency:build-classpath -Dmdep.outputFile=cp.txt
          then --classpath "target/classes:$(cat cp.txt)"
  Gradle  tasks.register("cp") { dependsOn("classes"); doLast { println(sourceSets["main"].runtimeClasspath.asPath) } }
          then --classpath "$(gradle -q cp)\""""


def findings_in_full(verdicts: Mapping[Twin, Verdict], run: Run, colour: bool) -> str:
    """Each finding, with its witness and the twins that part through it."""
    heirs = defaultdict(list)
    for twin, verdict in verdicts.items():
        if verdict.name == "inherited":
            heirs[verdict.cause].append(twin.members[1].title)
    output = io.StringIO()
    console = Console(file=output, color_system="standard" if colour else None, soft_wrap=True)
    failing = ((finding(twin, one, run), twin, one.witness) for twin, one in verdicts.items() if one.fails)
    for found, twin, witness in sorted(failing, key=lambda one: one[0]):
        assert witness
        lines = [_heading(found, run), *witness_lines(witness)]
        if names := list(dict.fromkeys(heirs[twin.members[0].symbol])):
            rest = f" and {len(names) - _MOST_HEIRS:,} more" * (len(names) > _MOST_HEIRS)
            lines.append(Text(printable(f"  It also shows in {', '.join(names[:_MOST_HEIRS])}{rest}."), "dim"))
        console.print(Text("\n").join(lines), end="\n\n")
    return output.getvalue()


def _heading(found: Finding, run: Run) -> Text:
    place = f"{printable_path(run.shown(found.path))}:{found.line}:{found.column}:"
    return Text.assemble((place, "bold"), " ", (found.code, "bold red"), " ", printable(headline(found.symbol)))


def obstacles(verification: Verification) -> str:
    """What didn't compile or import, with the way out."""
    errors = verification.compile_errors
    lines = _listed(
        [
            f"Not compiled{'' if error.is_fatal else ' in part'}: {path}:{error.line}: {error.message}"
            for path, error in errors.items()
        ]
    )
    lines += _CLASS_PATH_HELP.split("\n") * bool(errors)
    lines += _listed([f"Not imported: {path}: {error}" for path, error in verification.import_errors.items()])
    if any("ModuleNotFoundError" in error or "SyntaxError" in error for error in verification.import_errors.values()):
        lines.append(
            f"The port ran on {verification.interpreter}. Install what it needs there, or name its own with --python."
        )
    return "".join(f"{printable(line)}\n" for line in lines)


def _listed(lines: Sequence[str]) -> list[str]:
    rest = len(lines) - _MOST_NAMED
    return [*lines[:_MOST_NAMED], *[f"And {rest:,} more, which `--format json` lists."] * (rest > 0)]


def totals(verdicts: Mapping[Twin, Verdict], calls: int, has_details: bool) -> str:
    """`has_details` says that the report lists every twin."""
    counts = Counter(one.name for one in verdicts.values())
    parts = [f"{counts[name]:,} {_WORDS[name][counts[name] != 1]}" for name in _WORDS if counts[name]]
    if accepted := sum(one.name == "differs" and one.is_accepted for one in verdicts.values()):
        parts[0] += f" ({accepted:,} accepted)"
    ran = len(verdicts) - counts["suspect"] - counts["unknown"]
    lines = [f"Ran {ran:,} of {counted(len(verdicts), 'twin')}, in {counted(calls, 'call')}: {', '.join(parts)}."]
    whys = Counter(
        re.sub(r" \(.*", "", re.sub(r"no `.*?`", "no object", one.why)) for one in verdicts.values() if one.why
    )
    lines += [f"{count:>6,} not judged: {printable(why)}" for why, count in whys.most_common(_MOST_CAUSES)]
    if not has_details and any(counts[name] for name in NAMES if name not in ("differs", "agrees", "inherited")):
        lines.append("`--format table` and `--format html` show every twin.")
    return "".join(f"{line}\n" for line in lines)
