"""What the judges learn from: doubts about untouched names, names that were later changed, and planted ones."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from clonelint.models.names.misnomers import Lexicon
from clonelint.models.syntax.outline import Module
from clonelint.models.words import spell, split_name
from clonelint.rules.names.hierarchy import Hierarchy
from clonelint.rules.names.misnomers.cases import doubts_about, naming_of
from clonelint.rules.names.misnomers.doubts import Doubt
from clonelint.rules.names.misnomers.habits import Habits, namings_of
from clonelint.rules.names.misnomers.inflection import plural, singular
from clonelint.rules.names.misnomers.subjects import Family, Subject, subjects_of
from clonelint.train.data.corpus import is_example

_DOC_FOLLOWS_NAME = 0.3  # how often a planted word is in the docstring too


class Project(NamedTuple):
    name: str  # as "owner+name"
    paths: dict[Subject, str]  # the functions that the rule would judge
    habits: Habits
    functions: int  # all that are no stubs, tests or marked overrides: rates of alarms are out of these


class Trial(NamedTuple):
    origin: str  # "untouched", "renamed" or "planted"
    subject: Subject
    doubt: Doubt
    path: str = ""


def project_of(modules: Mapping[str, Module]) -> Project:
    hierarchy = Hierarchy({path: module.classes for path, module in modules.items()})
    paths = {
        subject: path
        for path, module in modules.items()
        for subject in subjects_of(module)
        if not hierarchy.imposes(path, subject.function.owner, subject.function.name)
    }
    functions = sum(is_example(function) for module in modules.values() for function in module.functions)
    return Project(
        next(iter(modules), "").partition("/")[0], paths, Habits(map(namings_of, modules.values())), functions
    )


def untouched(project: Project, lexicon: Lexicon) -> Iterator[Trial]:
    for subject, doubt in doubts_about(list(project.paths), lexicon):
        if not project.habits.excuse(naming_of(subject, doubt, lexicon)):
            yield Trial("untouched", subject, doubt, project.paths[subject])


def renamed(subject: Subject, new_name: str, lexicon: Lexicon) -> Iterator[Trial]:
    """The doubts about a word that the rename dropped for more than a synonym, or put in the other number."""
    new = split_name(new_name)
    for _, doubt in doubts_about([subject], lexicon):
        old = subject.name[doubt.place]
        is_about_number = singular(old) in map(singular, new)
        is_synonym = doubt.kind == "verb" and lexicon.are_synonyms(old, new[0])
        if old not in new and not is_synonym and (doubt.kind == "number") == is_about_number:
            yield Trial("renamed", subject, doubt)


def planted(project: Project, lexicon: Lexicon, most: int) -> Iterator[Trial]:
    """Swapped verbs, numbers and objects. The wrong words come from the project's other names."""
    rng, usages, model = random.Random(project.name), lexicon.usages, lexicon.verbs
    subjects = [subject for subject in project.paths if usages[subject.name[0]].is_verb]
    verbs = [verb for verb in model.verbs if usages[verb].may_lead]
    weights = [float(model.prior[model.numbers[verb]]) ** 0.6 for verb in verbs]
    wanted: dict[Subject, tuple[str, str]] = {}  # the kind of fault, and the true word
    for subject in rng.choices(subjects, k=most) if subjects else ():
        name, place, (verb,) = subject.name, subject.head, rng.choices(verbs, weights)
        if not lexicon.are_synonyms(name[0], verb):
            wanted[_with_word(subject, 0, verb, rng)] = "verb", ""
        if place > 0:
            noun = name[place]
            flipped = plural(noun) if singular(noun) == noun else singular(noun)
            wanted[_with_word(subject, place, flipped, rng)] = "number", noun
        for place in range(1, len(name)):
            if singular(other := _some_noun(subject, subjects, rng)) not in map(singular, name):
                wanted[_with_word(subject, place, other, rng)] = "object", name[place]
    for subject, doubt in doubts_about(list(wanted), lexicon):
        if wanted[subject] in ((doubt.kind, ""), (doubt.kind, doubt.word)):
            yield Trial("planted", subject, doubt)


def _some_noun(subject: Subject, subjects: Sequence[Subject], rng: random.Random) -> str:
    """A sibling's or a stranger's."""
    other = rng.choice(subjects)
    return rng.choice([other.name[other.head], *rng.choice(list(subject.family.names))[1:]])


def _with_word(subject: Subject, place: int, word: str, rng: random.Random) -> Subject:
    old, name, kin = subject.function, subject.name, subject.family
    spelled = spell((*name[:place], word, *name[place + 1 :]), old.name, camel=subject.is_java)
    doc = rng.choice(["", old.doc])
    if rng.random() < _DOC_FOLLOWS_NAME:
        doc = re.sub(re.escape(name[place]), word, old.doc, flags=re.IGNORECASE)
    function = old._replace(name=spelled, doc=doc, body=old.body.replace(f"{old.name}(", f"{spelled}("))
    family = Family(kin.file, kin.owner, kin.bases, kin.fields)
    family.functions = [function if one.name == old.name else one for one in kin.functions]
    family.called_words = kin.called_words
    changed = Subject(function, family)
    changed.called_as = old.name
    return changed
