"""All that knows a grammar's node types. A language is one folder here, and one entry below."""

from clonelint.languages import java, python
from clonelint.models.syntax.outline import LanguageName

LANGUAGES = {language.name: language for language in (java.LANGUAGE, python.LANGUAGE)}
SUFFIXES = {suffix: language.name for language in LANGUAGES.values() for suffix in language.suffixes}
NOTEBOOK = ".ipynb"
MODULE_SUFFIXES = tuple(SUFFIXES)
SOURCE_SUFFIXES = (*SUFFIXES, NOTEBOOK)


def language_of(path: str) -> LanguageName:
    """A source file without a language's suffix is a notebook or a script."""
    return SUFFIXES.get(path[path.rfind(".") :], "python")
