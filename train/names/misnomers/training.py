"""Building the misnomer model: the verb model and the usage of words, and then the judges."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.errors import ClonelintError
from clonelint.models.folders import DESCRIPTION, THRESHOLDS, WEIGHTS, write_part
from clonelint.models.names.misnomers import USAGE, Lexicon
from clonelint.models.syntax.outline import Module
from clonelint.rules.names.misnomers.subjects import subjects_of
from clonelint.train.data import misnomers
from clonelint.train.data.corpus import SourceFile
from clonelint.train.names.misnomers.judges import fit_judges
from clonelint.train.names.misnomers.lexicons import FOLDS, Settings, learn_lexicons
from clonelint.train.names.misnomers.trials import Project, Trial, planted, project_of, renamed, untouched
from clonelint.train.progress import progress
from clonelint.train.runs import load_preset, publishing


def train(data: Path, out: Path, preset: str = "default") -> None:
    settings = load_preset(Settings, "misnomers", preset)
    parts = progress(misnomers.project_files(data), "Reading the projects")
    projects = [project_of({file.path: _outline(file) for file in misnomers.read_project(part)}) for part in parts]
    if sum(bool(project.paths) for project in projects) < FOLDS:
        raise ClonelintError(f"{data / misnomers.FOLDER}: training needs {FOLDS} projects that have functions")
    subjects = [list(project.paths) for project in projects]
    lexicon, blind = learn_lexicons(subjects, settings)
    trials = list(_trials(projects, blind, data, settings))
    functions = sum(project.functions for project in projects)
    judges, thresholds = fit_judges(trials, misnomers.read_labels(), functions, settings.trees)
    model = lexicon.verbs
    with publishing(out) as folder:
        (folder / WEIGHTS).write_bytes(save({name: part.astype(np.float16) for name, part in model.weights.items()}))
        write_part(
            folder, DESCRIPTION, {"kind": "misnomers", "terms": model.terms, "verbs": model.verbs, "judges": judges}
        )
        write_part(folder, USAGE, {"words": lexicon.usages.stored})
        write_part(folder, THRESHOLDS, thresholds)


def _trials(
    projects: list[Project], blind: list[Lexicon], data: Path, settings: Settings
) -> Iterator[tuple[int, Trial]]:
    """Each with the number of its project. Its evidence comes from a lexicon that never saw that project."""
    numbers = {project.name: number for number, project in enumerate(projects)}
    for number, project in enumerate(progress(projects, "Gathering the doubts")):
        lexicon = blind[number % FOLDS]
        for trial in (*untouched(project, lexicon), *planted(project, lexicon, settings.plants)):
            yield number, trial
    for file, line, new_name in misnomers.read_renames(data):
        number = numbers.setdefault(file.path.partition("/")[0], len(numbers))
        for subject in subjects_of(_outline(file)):
            if subject.function.line == line:
                yield from ((number, trial) for trial in renamed(subject, new_name, blind[number % FOLDS]))


def _outline(file: SourceFile) -> Module:
    return outline(parse(file.text, file.language))._replace(comments=())
